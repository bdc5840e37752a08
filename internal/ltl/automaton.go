package ltl

import (
	"fmt"
	"slices"
	"sync"
)

// These keep a refusal within about a second.
const (
	maxStates = 2000
	maxWork   = 1 << 21
	// maxPromises leaves some bits of a set of promises spare: no transition puts those off.
	maxPromises = 60
)

var errTooLarge = &Mistake{Text: fmt.Sprintf("its automaton is too large (the limits are %d states, %d eventualities and %d steps to build it); check its parts one at a time",
	maxStates, maxPromises, maxWork)}

// Automaton is a generalised Büchi automaton, with its conditions on the transitions. It starts in
// state 0, and accepts a run that puts off no promise for ever. It is safe for concurrent use.
type Automaton struct {
	*normal
	states []state
	// resting caches normal.constantly.
	resting sync.Map
}

// state is the nodes that must all hold from here on, in order.
type state struct {
	obligations []int32
	transitions []transition
}

type transition struct {
	set, clear Letter
	to         uint32
	// postponed has a bit for each until that it puts off.
	postponed uint64
}

func (t *transition) allows(letter Letter) bool { return letter&(t.set|t.clear) == t.set }

// Counterexamples builds the automaton of the words that break the formula. Its error is a *Mistake.
func (f *Formula) Counterexamples() (*Automaton, error) { return f.automaton(false) }

// Follow visits the transitions of a state that allow a letter.
func (a *Automaton) Follow(from uint32, letter Letter, visit func(to uint32, postponed uint64)) {
	for i := range a.states[from].transitions {
		if t := &a.states[from].transitions[i]; t.allows(letter) {
			visit(t.to, t.postponed)
		}
	}
}

// Rests reports whether a state accepts the word that repeats one letter for ever.
func (a *Automaton) Rests(in uint32, letter Letter) bool {
	holds, known := a.resting.Load(letter)
	if !known {
		holds, _ = a.resting.LoadOrStore(letter, a.constantly(letter))
	}
	return !slices.ContainsFunc(a.states[in].obligations, func(number int32) bool { return !holds.([]bool)[number] })
}

// tableau builds an automaton by splitting each obligation into what holds now and what is left for later.
type tableau struct {
	*Automaton
	numbered map[string]uint32
	work     int
	covers   []cover
}

// cover is one way to meet some obligations for a step.
type cover struct {
	transition
	later []int32
}

func (f *Formula) automaton(value bool) (*Automaton, error) {
	t := &tableau{Automaton: &Automaton{normal: newNormal()}, numbered: map[string]uint32{}}
	t.number([]int32{t.convert(f.root, value)})
	for i := 0; i < len(t.states); i++ {
		if t.covers = nil; len(t.promises) <= maxPromises {
			t.expand(t.states[i].obligations, nil, cover{})
		}
		for _, c := range t.covers {
			c.to = t.number(c.later)
			t.states[i].transitions = append(t.states[i].transitions, c.transition)
		}
		if t.work > maxWork || len(t.states) > maxStates || len(t.promises) > maxPromises {
			return nil, errTooLarge
		}
	}
	t.dropHopeless()
	return t.Automaton, nil
}

func (t *tableau) number(obligations []int32) uint32 {
	key := fmt.Sprint(obligations)
	number, known := t.numbered[key]
	if !known {
		number = uint32(len(t.states))
		t.numbered[key], t.states = number, append(t.states, state{obligations: obligations})
	}
	return number
}

func with(list []int32, more ...int32) []int32 { return append(slices.Clip(list), more...) }

// expand finds the covers of the nodes to do, given that of those that are done.
func (t *tableau) expand(toDo, done []int32, c cover) {
	if t.work += 1 + (len(toDo)+len(done))/32; t.work > maxWork {
		return
	} else if len(toDo) == 0 {
		t.keep(c)
		return
	}
	number, toDo := toDo[len(toDo)-1], toDo[:len(toDo)-1]
	if slices.Contains(done, number) {
		t.expand(toDo, done, c)
		return
	}
	x, done, putOff := t.nodes[number], with(done, number), c
	putOff.later, putOff.postponed = with(c.later, number), c.postponed|t.promises[number]
	switch x.operator {
	case truth:
		if x.value {
			t.expand(toDo, done, c)
		}
	case proposition:
		if x.value {
			c.set |= x.atom
		} else {
			c.clear |= x.atom
		}
		if c.set&c.clear == 0 {
			t.expand(toDo, done, c)
		}
	case and:
		t.expand(with(toDo, x.left, x.right), done, c)
	case or:
		t.expand(with(toDo, x.left), done, c)
		t.expand(with(toDo, x.right), done, c)
	case next:
		c.later = with(c.later, x.left)
		t.expand(toDo, done, c)
	case until:
		t.expand(with(toDo, x.right), done, c)
		t.expand(with(toDo, x.left), done, putOff)
	case release:
		t.expand(with(toDo, x.right, x.left), done, c)
		t.expand(with(toDo, x.right), done, putOff)
	}
}

// keep adds a cover unless another asks no more, and drops those that ask more.
func (t *tableau) keep(c cover) {
	all := slices.Compact(slices.Sorted(slices.Values(c.later)))
	// A release renews its right side at each step, so that need not be listed beside it.
	c.later = slices.DeleteFunc(slices.Clone(all), func(number int32) bool {
		return slices.ContainsFunc(all, func(other int32) bool { return t.nodes[other].operator == release && t.nodes[other].right == number })
	})
	if t.work += len(all) + len(t.covers)/32; !slices.ContainsFunc(t.covers, func(other cover) bool { return other.asksNoMoreThan(&c) }) {
		t.covers = append(slices.DeleteFunc(t.covers, func(other cover) bool { return c.asksNoMoreThan(&other) }), c)
	}
}

func (c *cover) asksNoMoreThan(other *cover) bool {
	return c.set&^other.set == 0 && c.clear&^other.clear == 0 && c.postponed&^other.postponed == 0 &&
		!slices.ContainsFunc(c.later, func(number int32) bool { return !slices.Contains(other.later, number) })
}

// dropHopeless removes the transitions to states that accept no word. It finds the strongly connected
// components by Tarjan's method, which finishes each after all that it leads to.
func (a *Automaton) dropHopeless() {
	const finished = maxStates + 1
	low, hopeful := make([]int, len(a.states)), make([]bool, len(a.states))
	var stack []uint32
	var visit func(uint32)
	visit = func(s uint32) {
		stack = append(stack, s)
		place := len(stack)
		low[s] = place
		for _, t := range a.states[s].transitions {
			if low[t.to] == 0 {
				visit(t.to)
			}
			low[s] = min(low[s], low[t.to])
		}
		if low[s] < place {
			return
		}
		component, neverKept, leads := stack[place-1:], ^uint64(0), false
		for _, member := range component {
			for _, t := range a.states[member].transitions {
				if leads = leads || hopeful[t.to]; low[t.to] != finished {
					neverKept &= t.postponed
				}
			}
		}
		for _, member := range component {
			low[member], hopeful[member] = finished, leads || neverKept == 0
		}
		stack = stack[:place-1]
	}
	visit(0)
	for i := range a.states {
		a.states[i].transitions = slices.DeleteFunc(a.states[i].transitions, func(t transition) bool { return !hopeful[t.to] })
	}
}
