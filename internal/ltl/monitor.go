package ltl

import (
	"fmt"
	"slices"
	"sync"
)

// Monitor reads a word from state 0, and tells when no continuation can satisfy the formula. Its states
// are sets of those of the formula's automaton, made as they are met. It is safe for concurrent use.
type Monitor struct {
	automaton *Automaton
	mutex     sync.RWMutex
	sets      [][]uint32
	numbers   map[string]uint32
	steps     map[step]uint32
}

type step struct {
	from   uint32
	letter Letter
}

// Broken is the state after a bad prefix.
const Broken = 1

// Monitor builds one. Its error is a *Mistake.
func (f *Formula) Monitor() (*Monitor, error) {
	a, err := f.automaton(true)
	m := &Monitor{automaton: a, numbers: map[string]uint32{}, steps: map[step]uint32{}}
	m.number([]uint32{0})
	m.number(nil)
	return m, err
}

func (m *Monitor) number(set []uint32) uint32 {
	key := fmt.Sprint(set)
	number, known := m.numbers[key]
	if !known {
		number = uint32(len(m.sets))
		m.numbers[key], m.sets = number, append(m.sets, set)
	}
	return number
}

// Step reads a letter.
func (m *Monitor) Step(from uint32, letter Letter) uint32 {
	m.mutex.RLock()
	to, known := m.steps[step{from, letter}]
	if m.mutex.RUnlock(); known {
		return to
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var set []uint32
	for _, member := range m.sets[from] {
		m.automaton.Follow(member, letter, func(to uint32, _ uint64) { set = append(set, to) })
	}
	slices.Sort(set)
	to = m.number(slices.Compact(set))
	m.steps[step{from, letter}] = to
	return to
}

// Rests reports whether the formula holds if the word goes on with one letter for ever.
func (m *Monitor) Rests(in uint32, letter Letter) bool {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	return slices.ContainsFunc(m.sets[in], func(member uint32) bool { return m.automaton.Rests(member, letter) })
}

// Suffices reports whether every word that breaks the formula does so by a prefix that ends at a change of letter.
func (m *Monitor) Suffices() bool { return len(m.automaton.promises) == 0 && !m.automaton.hasNext }

// NeverBreaks reports whether it is plain that the formula has no bad prefix.
func (m *Monitor) NeverBreaks() bool {
	return !slices.ContainsFunc(m.automaton.states, func(s state) bool {
		return !slices.ContainsFunc(s.transitions, func(t transition) bool { return t.set|t.clear == 0 })
	})
}

// MonitorOfEvents builds a monitor for words in which at most one atom holds at each step.
func (f *Formula) MonitorOfEvents() (*Monitor, error) {
	m, err := f.Monitor()
	if err != nil {
		return nil, err
	}
	for i := range m.automaton.states {
		s := &m.automaton.states[i]
		s.transitions = slices.DeleteFunc(s.transitions, func(t transition) bool { return t.set&(t.set-1) != 0 })
	}
	m.automaton.dropHopeless()
	return m, nil
}
