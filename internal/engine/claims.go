package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Claim is a property of whole executions, endless ones included.
type Claim interface {
	Kind() verdict.Kind
	// NeedsCycles reports whether an execution can break it by a loop alone.
	NeedsCycles() bool
	// Attach begins to follow a machine that has booted, given its main class. It runs under the machine's Guarded.
	Attach(m *vm.Machine, main string) Judge
	// Conclude may add to the result of a search.
	Conclude(*verdict.Result)
}

// Judge follows one machine for a claim. What it has heard is undone on backtracking.
type Judge interface {
	// Begin is called at the root, or at the end of an execution that has none. It may call the machine's Fail.
	Begin()
	// Heard counts what has been heard on the present path.
	Heard() int
	// Follow appends the ways in which an automaton of counterexamples, which starts in state 0, reads what has
	// been heard since some count. Its states are under 2^31. An accepted loop puts off no promise in all its steps.
	Follow(edges []search.Edge, from uint32, since int) []search.Edge
	// Rests says how the claim is broken if nothing more is heard, because the execution has ended or
	// not. Repeats says so for a loop of what has been heard since some count. Both give "" if it holds.
	Rests(ended bool) string
	Repeats(since int) string
}

func (o *Options) needsCycles() bool { return slices.ContainsFunc(o.Claims, Claim.NeedsCycles) }

func (w *worker) beginClaims() {
	for _, judge := range w.judges {
		judge.Begin()
	}
}

// rest judges an execution that has ended, or that can go on for ever unseen.
func (w *worker) rest() {
	ended := w.Status() == vm.Ended
	if w.beginClaims(); w.Doubtful() {
		return
	}
	for i, judge := range w.judges {
		if message := judge.Rests(ended); message != "" {
			w.FailForEver(w.check.options.Claims[i].Kind(), message, 0, w.Ready())
			return
		}
	}
}

// mayRest reports whether a state that has choices may also be left as it is, while a thread spins.
func (w *worker) mayRest() bool {
	return w.Spinning() != 0 && (w.check.options.Unfair || w.Ready() == 0 && len(w.Threads()) <= vm.MostFairThreads)
}

// trapped marks the automaton's states in an execution that never again leaves an atomic section.
// Fairness asks nothing of such a one.
const trapped = 1 << 31

// product shows the search a machine beside a claim's automaton.
type product struct {
	*worker
	judge Judge
	edges []search.Edge
}

func (p *product) Initial() (states []uint32) {
	for _, edge := range p.judge.Follow(nil, 0, 0) {
		states = append(states, edge.To)
	}
	return states
}

func (p *product) Take(choice int, from uint32) (search.Outcome, []search.Edge) {
	if len(p.Threads()) > vm.MostFairThreads {
		p.check.Leave(verdict.Gap{Kind: verdict.Unsupported, Detail: fmt.Sprintf("endless executions with more than %d live threads", vm.MostFairThreads)})
		return search.Over, nil
	}
	neglected, since := p.Ready()&^p.BitOfChoice(choice), p.judge.Heard()
	if outcome := p.Advance(choice); outcome != search.Alive {
		return outcome, nil
	}
	atomic := p.InAtomic() && !p.check.options.Unfair
	if from&trapped != 0 && !atomic {
		return search.Alive, nil
	}
	p.edges = p.judge.Follow(p.edges[:0], from&^trapped, since)
	for i, edge := range p.edges {
		if edge.To |= trapped; from&trapped != 0 {
			p.edges[i] = edge
		} else if p.edges[i].Neglected = neglected; atomic {
			p.edges = append(p.edges, edge)
		}
	}
	return search.Alive, p.edges
}

// searchCycles looks for an endless execution that breaks a claim. It reports whether the pass goes on,
// and if so whether it has already seen all the states.
func (c *check) searchCycles(w *worker, hunter *search.Sampler) (goesOn, whole bool) {
	if w.listeners != nil { // the pass that follows shows them each transition, and just once
		w.listeners.Again = true
		defer func() { w.listeners.Again = c.retraces }()
	}
	for i, claim := range c.options.Claims {
		if !claim.NeedsCycles() {
			continue
		}
		pass := c.newPass()
		pass.Hunter = hunter
		c.pass.Store(pass)
		switch found := pass.FindCycle(&product{worker: w, judge: w.judges[i]}, !c.options.Unfair); {
		case found.Lasso != nil:
			if w.failedByLoop(found.Lasso) {
				return false, false
			}
		case found.Lost:
			c.Leave(verdict.Gap{Kind: verdict.Unsupported, Detail: "a loop that breaks the " + string(claim.Kind()) + " property, but that could not be taken again"})
		case !found.Complete:
			return false, false
		default:
			whole = whole || found.Whole
		}
	}
	return true, whole
}

var errNoLoop = errors.New("the search found an endless execution that does not break the claim when it is run again")

func (w *worker) failedByLoop(lasso *search.Lasso) (endsPass bool) {
	path := slices.Concat(lasso.Stem, lasso.Loop)
	w.Restart()
	if w.takeLasso(path, len(lasso.Loop)) {
		return w.failed(path, len(lasso.Loop))
	} else if !w.Doubtful() && w.Status() != vm.Cancelled {
		w.check.fail(errNoLoop)
	}
	return true
}

// takeLasso takes a path whose last choices are a loop, and fails the execution if that breaks a claim.
// The claim is judged by what is heard, with no automaton.
func (w *worker) takeLasso(path []int, loop int) bool {
	if loop > len(path) || !w.takeAll(path[:len(path)-loop]) {
		return false
	}
	var since []int
	for _, judge := range w.judges {
		since = append(since, judge.Heard())
	}
	start := w.Fingerprint()
	w.Announce(vm.Deed{Kind: trace.Loop, Peers: []vm.Ref{w.Threads()[0].Object()}})
	var movers, ready uint64
	for _, choice := range path[len(path)-loop:] {
		if movers, ready = movers|w.BitOfChoice(choice), ready|w.Ready(); !w.takeAll([]int{choice}) {
			return false
		}
	}
	if w.Fingerprint() != start || w.Doubtful() {
		return false
	}
	for i, judge := range w.judges {
		if message := judge.Repeats(since[i]); message != "" {
			w.FailForEver(w.check.options.Claims[i].Kind(), message, movers, ready)
			return true
		}
	}
	return false
}

// takeAll reports whether the execution goes on after some choices.
func (w *worker) takeAll(choices []int) bool {
	return !slices.ContainsFunc(choices, func(choice int) bool { return !w.Allows(choice) || w.step(choice) == 0 })
}
