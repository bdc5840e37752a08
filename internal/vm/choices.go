package vm

import (
	"math"
	"slices"
)

// option is a run of choices that all go to one thread.
type option struct {
	thread     *Thread
	way, count int
	// lazy options do not count as something that the threads can do, when a long wait asks.
	lazy bool
}

type optionRange struct {
	start, end, count int
	stalled           bool
}

// Choices counts the ways in which the present state can go on. It also judges the state: if
// Status is no longer Running afterwards, the execution is over.
func (m *Machine) Choices() int {
	start := 0
	if len(m.checkpoints) > 0 {
		start = m.checkpoints[len(m.checkpoints)-1].options.end
	}
	m.options = m.options[:start]
	candidates := m.order
	if only := m.soleCandidate(); only >= 0 {
		candidates = m.order[only : only+1]
	}
	bounded := len(candidates) > 1 && m.outOfPreemptions()
	if bounded {
		candidates = []*Thread{m.state.last}
	}
	shortest, plain, userRuns := int64(math.MaxInt64), 0, false
	for _, t := range candidates {
		before := len(m.options)
		if remaining, held := m.addOptions(t); held {
			shortest = min(shortest, remaining)
		}
		userRuns = userRuns || !t.daemon && (t.stance == diverged && !t.suspended || len(m.options) > before && !m.options[before].lazy)
		plain += int(Bool(t.spans[0].object|t.spans[1].object != 0))
	}
	stalled := !userRuns || shortest != math.MaxInt64
	if restricted := len(candidates) < len(m.order); restricted {
		stalled = !bounded && m.stallsBehindChoice()
	} else if shortest != math.MaxInt64 {
		m.addLongTimeouts(start, shortest)
	}
	stalled = stalled || m.joinsTwin()
	count, eager := 0, false
	for i := range m.options[start:] {
		o := &m.options[start+i]
		count, eager = count+o.count, eager || !o.lazy
	}
	m.present = optionRange{start, len(m.options), count, stalled}
	switch {
	case (plain > 1 || bounded) && m.findRace():
	case eager || shortest != math.MaxInt64:
		return count
	case !userRuns:
		m.deadlock()
	case count > 0:
		return count
	default:
		m.finish(Endless)
	}
	return 0
}

// soleCandidate is the index of the thread that alone may go on, or -1.
func (m *Machine) soleCandidate() int {
	only := -1
	for i, t := range m.order {
		if t.atomic > 0 || t.exclusive && only < 0 {
			only = i
		}
	}
	return only
}

// stallsBehindChoice reports whether a state would be stalled if every thread could go on.
func (m *Machine) stallsBehindChoice() bool {
	userRuns := false
	for _, t := range m.order {
		_, held := m.heldBack(t)
		if held && m.blocked(t) {
			return true
		}
		userRuns = userRuns || !t.daemon && !t.suspended && (!m.blocked(t) || t.wait.Timeout > 0)
	}
	return !userRuns
}

// addOptions lists what a thread can do, and says how long it has to go if its timeout is held back.
func (m *Machine) addOptions(t *Thread) (remaining int64, held bool) {
	if t.stance == diverged || t.suspended {
		return 0, false
	}
	if ways := m.ways(t); ways > 0 || t.wait.Interruptible && m.IsInterrupted(t.object) {
		m.options = append(m.options, option{thread: t, count: max(ways, 1)})
		return 0, false
	}
	if remaining, held = m.heldBack(t); !held && t.wait.Timeout > 0 {
		m.options = append(m.options, option{thread: t, way: chooseTimeout, count: 1})
	}
	if m.wakesSpuriously(&t.wait) {
		m.options = append(m.options, option{thread: t, way: chooseSpurious, count: 1, lazy: true})
	}
	return remaining, held
}

// remaining is how long a timed wait has to go. Until the program reads the clock, time passes
// only when a long wait expires.
func (m *Machine) remaining(t *Thread) int64 {
	if t.deadline != 0 {
		return t.deadline - m.state.clock
	}
	return t.wait.Timeout - t.waited
}

// passTime brings the other long waits nearer to their end, when one expires.
func (m *Machine) passTime(nanos int64) {
	for _, t := range m.order {
		if remaining, held := m.heldBack(t); held && t != m.self && t.wait.Timeout < endless {
			m.edit(t)
			t.waited += min(nanos, remaining)
			m.seal(t)
		}
	}
}

func (m *Machine) heldBack(t *Thread) (remaining int64, held bool) {
	if t.wait.Timeout == 0 || t.suspended || t.wait.Guard == asleep || m.expiresFreely(t.wait.Timeout) {
		return 0, false
	}
	return m.remaining(t), m.remaining(t) > 0
}

// addLongTimeouts lets the shortest long waits expire if the other threads can only sleep as long.
func (m *Machine) addLongTimeouts(start int, shortest int64) {
	idle := true
	for i := range m.options[start:] {
		o := &m.options[start+i]
		if o.way == chooseTimeout && o.thread.wait.Guard == asleep && m.remaining(o.thread) >= shortest {
			o.lazy = true
		}
		idle = idle && o.lazy
	}
	if !idle {
		m.Assume("Timed waits of a second or more expired only when the other threads could do nothing else. Use --timeouts any to let them expire at any moment.")
		return
	}
	for _, t := range m.order {
		if remaining, held := m.heldBack(t); held && remaining == shortest && m.blocked(t) {
			m.options = append(m.options, option{thread: t, way: chooseTimeout, count: 1})
		}
	}
}

func (m *Machine) blocked(t *Thread) bool {
	return t.suspended || t.stance == poised && m.ways(t) == 0 && (!t.wait.Interruptible || !m.IsInterrupted(t.object))
}

// OthersStuck reports whether every thread but the daemons and the running one is blocked with no timeout.
func (m *Machine) OthersStuck() bool {
	return !slices.ContainsFunc(m.order, func(t *Thread) bool {
		return t != m.self && !t.daemon && (!m.blocked(t) || t.wait.Timeout > 0)
	})
}

// decode finds the thread of a choice. After the counted choices come those of Releases: a
// timeout for each live thread, and then, with no thread, a deadlock.
func (m *Machine) decode(choice int) (t *Thread, way int) {
	if o, offset := m.optionOf(choice); o != nil {
		return o.thread, o.way + offset
	}
	if choice -= m.present.count; choice < len(m.order) {
		return m.order[choice], chooseTimeout
	}
	return nil, 0
}

func (m *Machine) optionOf(choice int) (o *option, offset int) {
	for i := m.present.start; i < m.present.end; i++ {
		if choice < m.options[i].count {
			return &m.options[i], choice
		}
		choice -= m.options[i].count
	}
	return nil, 0
}

// Allows reports whether a choice exists in the present state, whose Choices have been counted.
func (m *Machine) Allows(choice int) bool {
	extra := choice - m.present.count
	if choice < 0 || extra < 0 || !m.present.stalled {
		return choice >= 0 && extra < 0
	}
	return extra == len(m.order) || extra < len(m.order) && m.blocked(m.order[extra]) && m.order[extra].wait.Timeout > 0
}

// Stalled reports whether something waits on the present state's cycles: a long timeout that is
// held back, or a deadlock of all but the daemons.
func (m *Machine) Stalled() bool { return m.present.stalled }

// Mover names the thread of a choice, and says whether the choice is lazy.
func (m *Machine) Mover(choice int) (thread uint64, lazy bool) {
	if o, _ := m.optionOf(choice); o != nil {
		return o.thread.Name(), o.lazy
	}
	if t, _ := m.decode(choice); t != nil {
		return t.Name(), false
	}
	return 0, false
}

// EachOption visits the present choices in runs that go to one thread. The focus stands for the
// location that the thread is about to use, and the place for where it is in the code.
func (m *Machine) EachOption(visit func(thread, focus, place uint64, count int)) {
	for _, o := range m.options[m.present.start:m.present.end] {
		visit(o.thread.Name(), o.thread.focus, m.arena[o.thread.stack+chunkPlace], o.count)
	}
}

// Releases lists the further choices of a stalled state whose threads can only cycle, given those
// that move in the cycles. It cannot tell in a state where one thread alone may go on.
func (m *Machine) Releases(movers []uint64) (choices []int, known bool) {
	if m.giveUpSymmetryIfJoining(); m.Table.Stale() {
		return nil, true
	}
	if m.soleCandidate() >= 0 {
		return nil, false
	}
	shortest, userMoves := int64(math.MaxInt64), false
	for i, t := range m.order {
		moves := slices.Contains(movers, t.Name())
		userMoves = userMoves || !t.daemon && !t.suspended && (moves || t.stance == diverged || t.wait.Guard == asleep)
		if remaining, held := m.heldBack(t); held && !moves && m.blocked(t) && remaining <= shortest {
			if remaining < shortest {
				choices, shortest = nil, remaining
			}
			choices = append(choices, m.present.count+i)
		}
	}
	if choices == nil && !userMoves {
		return []int{m.present.count + len(m.order)}, true
	}
	return choices, true
}

// Seat gives a number under 16, the same in every state, to the thread of a choice. It is
// negative for a thread that has no such number, or has other choices too.
func (m *Machine) Seat(choice int) int {
	if o, _ := m.optionOf(choice); o != nil && o.count == 1 && !m.Rules.Spurious {
		return o.thread.epoch.Seat()
	}
	return -1
}

// ChoicesOf gives, as bits, the choices of the threads with the given seats, and reports whether each has one.
func (m *Machine) ChoicesOf(seats uint16) (choices uint64, all bool) {
	first := 0
	for _, o := range m.options[m.present.start:m.present.end] {
		if seat := o.thread.epoch.Seat(); seat >= 0 && seats>>seat&1 != 0 && o.count == 1 && first < 64 {
			choices, seats = choices|1<<first, seats&^(1<<seat)
		}
		first += o.count
	}
	return choices, seats == 0
}

func (m *Machine) couldGoOn(t *Thread) bool {
	return t != nil && t.stance == poised && !m.blocked(t)
}

func (m *Machine) countPreemption(next *Thread) {
	if next != m.state.last && m.couldGoOn(m.state.last) && !next.exclusive {
		m.state.preemptions++
	}
	m.state.last = next
}

func (m *Machine) outOfPreemptions() bool {
	bound := m.Rules.Preemptions
	if bound == nil || m.state.preemptions < *bound || !m.couldGoOn(m.state.last) {
		return false
	}
	withholds := slices.ContainsFunc(m.order, func(t *Thread) bool {
		return t != m.state.last && (!m.blocked(t) || t.wait.Timeout > 0 || m.wakesSpuriously(&t.wait))
	})
	m.Withheld = m.Withheld || withholds
	return withholds
}
