// Package search explores a transition system: exhaustively, depth or breadth first, or by
// sampling. It sees an interface, and knows nothing of Java.
package search

import (
	"cmp"
	"errors"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// Outcome is what a system says of the execution under way.
type Outcome uint8

// The outcomes.
const (
	// Alive executions go on.
	Alive Outcome = iota
	// Over executions have nothing more to show.
	Over
	// Halt ends the whole pass.
	Halt
)

// System is one copy of the system under search. A state is reached by Advance; then Fingerprint
// is called, and then Choices if the search goes on from there.
type System interface {
	// Restart returns to the root, which is then the only checkpoint, and counts its choices.
	Restart() int
	Advance(choice int) Outcome
	Fingerprint() hash.Sum
	// Choices counts the ways to go on. It may find that the execution has ended.
	Choices() (int, Outcome)

	// Mark pushes a checkpoint, Rewind returns to the latest, and Drop pops it.
	Mark()
	Rewind()
	Drop()

	// EachOption visits the present choices, in order, in runs that go to one thread. Steps with
	// the same focus are likely to conflict, and those with the same place run the same code.
	EachOption(visit func(thread, focus, place uint64, count int))

	// Seat is a number under 16 for the thread of a choice, or negative if it cannot sleep.
	Seat(choice int) int
	// ChoicesOf gives, as bits, the choices of the threads with some seats, and reports whether each has one.
	ChoicesOf(seats uint16) (choices uint64, all bool)
	// Redundant gives, as bits, choices that lead to mirror images of where earlier ones lead.
	Redundant() uint64
	// Touched gives what the latest transition read and wrote. Transitions commute unless one
	// writes what the other reads or writes.
	Touched() [2]uint64

	// Stalled reports whether the present state has further choices once it is known that its
	// threads can only cycle. Releases lists them, given the threads that move in the cycles.
	Stalled() bool
	Releases(movers []uint64) (choices []int, known bool)
	// Mover names a choice's thread. A lazy choice is no way out of a cycle.
	Mover(choice int) (thread uint64, lazy bool)

	// Halted is told the choices that led to a Halt. If it returns false, only that execution is over.
	Halted(path []int) (endsPass bool)
	// Obsolete reports whether the pass has learned something that makes it worth starting again.
	Obsolete() bool
}

// pollEvery is the number of transitions between a worker's looks at the world outside.
const pollEvery = 256

// Pass is one search from the root.
type Pass struct {
	// Workers is the most systems that may search at once. Recruit supplies those after the first,
	// each on its own goroutine, and returns nil if it cannot.
	Workers int
	Recruit func(index int) System
	// SleepSets makes a depth-first search skip transitions that only reorder independent ones.
	// It must not be set if any choice can be Redundant.
	SleepSets bool
	// Hunter, if set, gets a share of the first worker's time.
	Hunter *Sampler
	// Arrived, if set, is told of each transition and may cut its execution short.
	Arrived func(state hash.Sum, outcome Outcome, fresh bool) Outcome
	// Rank, if set, makes BreadthFirst go on from the state of lowest rank. Frontier, if not 0, is the
	// most states that it then keeps, and Dropped is set once it has had to drop one.
	Rank     func() int
	Frontier int
	Dropped  bool
	// Guesses, if set, reports whether a choice of the present state is one. The pass must have one worker.
	Guesses func(choice int) bool
	// Retracing, if set, is true while a transition is taken again to get back to a state.
	Retracing *bool
	// Enough, if set, is asked now and then whether to give the pass up.
	Enough func(transitions uint64, depth int) bool
	// Stop ends the pass once it is set, from outside or by a Halt.
	Stop *atomic.Bool
	// MayGrow says whether so many more bytes may be used. OutOfMemory is called if they may not.
	MayGrow     func(bytes uint64) bool
	OutOfMemory func()

	// The rest are for depth-first passes. Resumed, if set, takes the place of the root, and Fitted is called once it has
	// proved to. Paused is called after a Pause, when no worker runs. Files, if set, takes the states that do not fit in memory.
	Resumed        *Snapshot
	Fitted, Paused func()
	Files          Files
	// Remote, if set, takes the place of the visited set. The pass then releases nothing.
	Remote Remote
	// Err is why the pass could not go on with those.
	Err error

	states, transitions atomic.Uint64
	// recalled is what must be added to the states to count the table's insertions.
	recalled atomic.Uint64
	depth    atomic.Int64
	// deadline is the count of transitions at which an obsolete pass is given up.
	deadline atomic.Uint64
	visited  *visitedSet
	stalls   stallGraph
	guesses  guessGraph
	jobs     jobQueue
	recruit  sync.Once
	recruits sync.WaitGroup
}

// Figures are a pass's counts so far. They may be read while it runs.
func (p *Pass) Figures() (states, transitions uint64, depth int) {
	return p.states.Load(), p.transitions.Load(), int(p.depth.Load())
}

// worker is one system and what the pass has not yet heard from it.
type worker struct {
	System
	pass                *Pass
	path                []int
	states, transitions uint64
	deepest             int
	// recalled counts the states that were found on disk, and block is room to read there.
	recalled uint64
	block    *[blockEntries]entry
	// reached is half the fingerprint of the state last retraced, and astray is set if a retraced path has ended.
	reached uint64
	astray  bool
}

func (p *Pass) fail(err error) {
	p.jobs.update(func() { p.Err = cmp.Or(p.Err, err) })
	p.Stop.Store(true)
}

// expansion is the choices of a state that are to be explored.
type expansion struct {
	next, end int
	// skipped has a bit for each of the first choices that is not.
	skipped uint64
	stall   *stallNode
	// state is half the fingerprint, or 0.
	state uint64
}

// take returns the next choice, or false if there is none.
func (e *expansion) take() (choice int, ok bool) {
	if e.skipped != 0 && e.next < 64 {
		e.next = min(e.next+bits.TrailingZeros64(^(e.skipped>>e.next)), e.end)
	}
	if e.next == e.end {
		return 0, false
	}
	e.next++
	return e.next - 1, true
}

func (e *expansion) left() int {
	if e.skipped == 0 || e.next >= 64 {
		return e.end - e.next
	}
	return e.end - e.next - bits.OnesCount64(e.skipped>>e.next&(1<<min(e.end-e.next, 64)-1))
}

// advance takes a choice from the present state.
func (w *worker) advance(choice int) Outcome {
	w.transitions++
	w.path = append(w.path, choice)
	return w.Advance(choice)
}

// origin is the stalled state, if any, that a transition leaves, and the thread that takes it.
type origin struct {
	node    *stallNode
	mover   uint64
	guessed bool
}

func (w *worker) originOf(choice int, from *stallNode) origin {
	if from != nil {
		if mover, lazy := w.Mover(choice); !lazy {
			return origin{from, mover, w.pass.Guesses != nil && w.pass.Guesses(choice)}
		}
	}
	return origin{}
}

// arrive enters the state that a transition led to, where the threads with the given seats sleep.
// It returns what is left to explore there, and the seats that go on sleeping.
func (w *worker) arrive(outcome Outcome, from origin, asleep uint16) (e expansion, stillAsleep uint16) {
	var fresh bool
	var slept uint16
	var sum hash.Sum
	if outcome == Alive {
		sum = w.Fingerprint()
		if w.pass.Remote != nil {
			fresh, slept = w.pass.Remote.Claim(sum, asleep)
		} else if fresh, slept = w.pass.visited.insert(sum, asleep); fresh && w.pass.visited.runs != nil {
			fresh, slept = w.recall(sum)
		}
		if e.state = sum.Hi; fresh {
			w.states++
			w.deepest = max(w.deepest, len(w.path))
		}
		if fresh || slept&^asleep != 0 || from.node != nil {
			if e.end, outcome = w.Choices(); outcome == Alive && w.Stalled() {
				e.stall = w.pass.stalls.node(sum)
			}
		}
	}
	if w.pass.Arrived != nil {
		if outcome = w.pass.Arrived(sum, outcome, fresh); outcome != Alive {
			w.pass.stalls.forsake(e.stall)
			e = expansion{}
		}
	}
	if from.node != nil {
		if w.pass.stalls.connect(from.node, e.stall, from.mover); w.pass.Guesses != nil {
			w.pass.guesses.connect(from.node, e.stall, from.guessed)
		}
	}
	switch woken := slept &^ asleep; {
	case outcome == Halt:
		w.halt()
		return expansion{}, 0
	case !fresh && (woken == 0 || e.stall != nil):
		return expansion{}, 0
	case e.stall != nil: // the stall graph needs every edge, but for mirror images
		e.skipped = w.Redundant()
		return e, 0
	case !fresh:
		// What slept on the earlier visits, and does not now, is all that is left.
		asleep &= slept
		if choices, all := w.ChoicesOf(woken); all && e.end <= 64 {
			e.skipped = ^choices
			return e, asleep
		}
	}
	if asleep != 0 {
		e.skipped, _ = w.ChoicesOf(asleep)
	} else {
		e.skipped = w.Redundant()
	}
	return e, asleep
}

func (w *worker) halt() {
	if w.Halted(w.path) {
		w.pass.Stop.Store(true)
	}
}

// retrace takes a choice that has been taken before, and counts the choices after it.
func (w *worker) retrace(choice int) (count int, ok bool) {
	if flag := w.pass.Retracing; flag != nil {
		*flag = true
		defer func() { *flag = false }()
	}
	w.path = append(w.path, choice)
	outcome := w.Advance(choice)
	if outcome == Alive {
		w.reached = w.Fingerprint().Hi
		count, outcome = w.Choices()
	}
	if outcome != Alive {
		w.astray = !w.pass.Stop.Load() && !w.Obsolete()
		w.Halted(w.path)
		w.pass.Stop.Store(true)
	}
	return count, outcome == Alive
}

// goTo reaches a state from the root.
func (w *worker) goTo(path []int) bool {
	w.Restart()
	w.path = w.path[:0]
	for _, choice := range path {
		if _, ok := w.retrace(choice); !ok {
			return false
		}
	}
	return true
}

// report passes on the worker's counts, and reports whether the pass goes on.
func (w *worker) report() bool {
	p := w.pass
	states, transitions := p.states.Add(w.states), p.transitions.Add(w.transitions)
	w.states, w.transitions = 0, 0
	if int64(w.deepest) > p.depth.Load() {
		p.depth.Store(int64(w.deepest))
	}
	if p.Remote == nil {
		w.makeRoom(states)
	}
	if p.Enough != nil && p.Enough(transitions, w.deepest) {
		p.Stop.Store(true)
	}
	// An obsolete pass goes on a little, to learn more before the next.
	if deadline := p.deadline.Load(); deadline != 0 && transitions >= deadline {
		p.Stop.Store(true)
	} else if deadline == 0 && w.Obsolete() {
		p.deadline.Store(transitions + min(transitions/2, 1<<14))
	}
	return !p.Stop.Load()
}

func (w *worker) makeRoom(states uint64) {
	p, recalled := w.pass, w.recalled
	w.recalled = 0
	switch err := p.visited.makeRoom(states+p.recalled.Add(recalled), p.MayGrow); {
	case errors.Is(err, errFull):
		p.OutOfMemory()
		p.Stop.Store(true)
	case err != nil:
		p.fail(err)
	}
}

// begin enters the root, and returns its choices.
func (p *Pass) begin(w *worker) (root expansion, ok bool) {
	var err error
	if p.visited, err = newVisitedSet(p.Workers); err != nil {
		p.OutOfMemory()
		return root, false
	}
	if p.visited.files = p.Files; p.Resumed != nil {
		return root, true
	}
	root.end = w.Restart()
	sum := w.Fingerprint()
	if root.state = sum.Hi; p.Remote != nil {
		p.Remote.Enter()
		p.Remote.Claim(sum, 0)
		p.Remote.Leave()
	}
	p.visited.insert(sum, 0)
	if p.states.Add(1); w.Stalled() {
		root.stall = p.stalls.node(sum)
		root.stall.at = &trail{}
	}
	return root, true
}
