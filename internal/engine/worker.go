package engine

import (
	"errors"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// errDiverged reports that a path, taken again, went another way.
var errDiverged = errors.New("the same choices led to a different execution; did a file that the program reads change meanwhile?")

// worker shows a machine to the search.
type worker struct {
	*vm.Machine
	check *check
	// listeners is nil if there are no extensions.
	listeners *ext.Session
	// judges follow the options' claims.
	judges []Judge
	// choice is the argument of advance, a function that is made once.
	choice  int
	advance func()
	// rootChoices is the number of choices at the freeze, and hoisted the classes initialised before it.
	rootChoices, hoisted int
	ended, foundDead     bool
	counted, polls       uint64
	// prelude counts the instructions from the start of the program to the freeze.
	prelude uint64
}

var _ search.System = (*worker)(nil)

func (w *worker) attach() {
	if a := w.check.options.Approximation; a != nil {
		if w.listeners != nil && w.listeners.SeesValues() {
			w.check.Leave(verdict.Gap{Kind: verdict.Unsupported, Detail: "a listener, which is not shown symbolic or abstract values"})
		}
		if err := a.Attach(w.Machine); err != nil {
			panic(err)
		}
	}
	if w.listeners != nil {
		w.listeners.Attach(w.Machine)
	}
	for _, claim := range w.check.options.Claims {
		w.judges = append(w.judges, claim.Attach(w.Machine, w.check.program.Main))
	}
}

func (w *worker) guarded(run func()) search.Outcome {
	if err := w.Guarded(run); err != nil {
		w.check.fail(err)
		return search.Halt
	}
	return w.judge()
}

// try is guarded, for the hooks that see states: an execution that they do not end stays as it was.
func (w *worker) try(hook func()) search.Outcome {
	before := w.Status()
	if err := w.Guarded(hook); err != nil {
		w.check.fail(err)
		w.check.passOver.Store(true)
		return search.Halt
	} else if w.Status() == before {
		return search.Alive
	}
	return w.judge()
}

func (w *worker) judge() search.Outcome {
	if w.listeners != nil && w.Status() == vm.Ended {
		if outcome := w.try(w.listeners.End); outcome != search.Alive {
			return outcome
		}
	}
	if w.listeners != nil && (w.Status() == vm.Ended || w.Status() == vm.Endless) {
		if outcome := w.try(w.listeners.Glimpse); outcome != search.Alive {
			return outcome
		}
	}
	if w.judges != nil && (w.Status() == vm.Ended || w.Status() == vm.Endless) {
		if outcome := w.try(w.rest); outcome != search.Alive {
			return outcome
		}
	}
	if status := w.Status(); (status == vm.Ended || status == vm.Failed) && w.check.settles != nil && w.check.settles(w) {
		return search.Over
	}
	switch w.Status() {
	case vm.Running:
		return search.Alive
	case vm.Ended:
		if w.Rules.Outcomes || !w.ended {
			w.ended = true
			w.check.addOutcome(w.Output())
		}
	case vm.Abandoned:
		gap := w.Gap()
		if w.check.Leave(gap); gap.Kind == verdict.MemoryLimit || gap.Kind == verdict.Steered {
			w.check.stopped.Store(true)
			return search.Halt
		}
	case vm.Failed, vm.Enlightened, vm.Cancelled:
		return search.Halt
	}
	return search.Over
}

// prepare brings the machine to the root of a pass, under what the search has learned.
func (w *worker) prepare() search.Outcome {
	w.Table = w.check.table
	w.SetObserved(w.check.honoured)
	if !w.Heap.Frozen() {
		booted := w.Executed()
		outcome := w.guarded(func() {
			if w.Begin(); w.Status() == vm.Running {
				w.beginClaims()
			}
		})
		if w.prelude = w.Executed() - booted; outcome != search.Alive {
			return outcome
		}
	}
	if w.Heap.Frozen() && w.hoisted == len(w.check.hoist) {
		w.NewPass()
		return search.Alive
	}
	w.hoisted = len(w.check.hoist)
	return w.guarded(func() {
		if w.rootChoices = w.Freeze(w.check.hoist); w.listeners != nil && w.rootChoices > 0 {
			w.listeners.State()
		}
	})
}

func (w *worker) Restart() int {
	w.ToRoot()
	return w.rootChoices
}

func (w *worker) Advance(choice int) search.Outcome {
	w.choice = choice
	if w.advance == nil {
		w.advance = func() {
			if w.listeners != nil {
				w.listeners.Advancing(w.choice)
			}
			w.Machine.Advance(w.choice)
		}
	}
	outcome := w.guarded(w.advance)
	if w.Laboured && outcome == search.Alive && w.countsInVain() {
		return search.Over
	}
	return outcome
}

// countsInVain looks for dead fields in a long unseen loop, if the search needs that loop to close. It ends the pass if it finds one.
func (w *worker) countsInVain() bool {
	if w.Laboured = false; w.check.fixed || !w.Rules.Cycles && !w.Stalled() {
		return false
	}
	if w.check.update(w.glimpse); w.foundDead {
		w.check.passOver.Store(true)
	}
	return w.foundDead
}

func (w *worker) Choices() (int, search.Outcome) {
	count, outcome := w.Machine.Choices(), search.Alive
	if count == 0 {
		return 0, w.judge()
	} else if w.listeners != nil {
		outcome = w.try(w.listeners.State)
	}
	if w.judges != nil && outcome == search.Alive && w.mayRest() {
		outcome = w.try(w.rest)
	}
	return count * int(vm.Bool(outcome == search.Alive)), outcome
}

func (w *worker) Halted(path []int) (endsPass bool) {
	c, status := w.check, w.Status()
	if status == vm.Failed {
		return w.failed(path, 0)
	}
	if status != vm.Enlightened && status != vm.Cancelled && !c.stopped.Load() && (status != vm.Pruned || !w.Table.Stale()) { // unless there is an error already
		c.fail(errDiverged)
	}
	return true
}

// failed notes a violation if it is new. A race ends the pass even when all are wanted, since the
// executions that go on from it are still to be explored.
func (w *worker) failed(path []int, loop int) (endsPass bool) {
	c, key := w.check, w.FailureKey()
	known := func(f failure) bool { return f.key == key }
	var wanted bool
	c.update(func() { wanted = !slices.ContainsFunc(c.failures, known) })
	if !wanted {
		return !c.all || w.Races()
	}
	f, err := c.newFailure(w, path)
	if f.schedule.Loop = loop; err != nil {
		c.fail(err)
	} else if w.listeners != nil && !c.options.approximates() {
		w.try(func() { w.listeners.Violation(&f.found) })
	}
	c.update(func() {
		if !slices.ContainsFunc(c.failures, known) && (c.all || c.failures == nil) {
			c.failures = append(c.failures, f)
		}
	})
	return !c.all || f.found.Kind == verdict.DataRace || err != nil
}

func (w *worker) Obsolete() bool {
	w.check.instructions.Add(w.Executed() - w.counted)
	w.counted = w.Executed()
	if w.polls++; w.polls%glimpseEvery == 0 {
		w.check.update(w.glimpse)
	}
	return w.foundDead || w.Table.Stale() || w.Table.HopesForTwins() || w.WantsHoisting()
}

func (w *worker) glimpse() {
	c := w.check
	w.Glimpse(c.growth.stands, func(field string, value uint64) {
		if c.growth.wrote(field, value) && !c.options.NoReduction && !w.Rules.EveryStep && !w.Observes(vm.Tags) && c.program.extend == nil && !slices.Contains(c.dead, field) && w.IsUnread(field) {
			c.unread, w.foundDead = append(c.unread, field), true
		}
	})
}

// step takes a choice, and counts those that follow it: none if the execution is over.
func (w *worker) step(choice int) (count int) {
	if w.Advance(choice) == search.Alive {
		w.Fingerprint()
		count, _ = w.Choices()
	}
	return count
}

// follow takes the choices of a counterexample from the root, and reports whether they lead to a failure.
func (w *worker) follow(schedule verdict.Schedule) bool {
	path := schedule.Choices
	if !w.Heap.Frozen() || len(path) == 0 && w.Failed() {
		return len(path) == 0 && w.Failed()
	}
	if w.NewPass(); schedule.Loop > 0 {
		return w.takeLasso(path, schedule.Loop)
	} else if len(path) == 0 { // a deadlock at the root shows only when its choices are counted
		w.Choices()
	}
	for i, choice := range path {
		if !w.Allows(choice) || w.step(choice) == 0 && i < len(path)-1 {
			return false
		}
	}
	return w.Status() == vm.Failed
}
