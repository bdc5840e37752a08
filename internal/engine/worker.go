package engine

import (
	"errors"
	"slices"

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
	// choice is the argument of advance, a function that is made once.
	choice  int
	advance func()
	// rootChoices is the number of choices at the freeze, and hoisted the classes initialised before it.
	rootChoices, hoisted int
	ended, foundDead     bool
	counted, polls       uint64
}

var _ search.System = (*worker)(nil)

func (w *worker) guarded(run func()) search.Outcome {
	if err := w.Guarded(run); err != nil {
		w.check.fail(err)
		return search.Halt
	}
	return w.judge()
}

func (w *worker) judge() search.Outcome {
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
		if w.check.addGap(gap); gap.Kind == verdict.MemoryLimit {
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
		if outcome := w.guarded(w.Begin); outcome != search.Alive {
			return outcome
		}
	}
	if w.Heap.Frozen() && w.hoisted == len(w.check.hoist) {
		w.NewPass()
		return search.Alive
	}
	w.hoisted = len(w.check.hoist)
	return w.guarded(func() { w.rootChoices = w.Freeze(w.check.hoist) })
}

func (w *worker) Restart() int {
	w.ToRoot()
	return w.rootChoices
}

func (w *worker) Advance(choice int) search.Outcome {
	w.choice = choice
	if w.advance == nil {
		w.advance = func() { w.Machine.Advance(w.choice) }
	}
	return w.guarded(w.advance)
}

func (w *worker) Choices() (int, search.Outcome) {
	if count := w.Machine.Choices(); count > 0 {
		return count, search.Alive
	}
	return 0, w.judge()
}

func (w *worker) Halted(path []int) {
	c := w.check
	c.update(func() {
		switch status := w.Status(); {
		case status == vm.Failed && c.failed == nil:
			c.failed, c.path = w, slices.Clone(path)
		case status != vm.Failed && status != vm.Enlightened && status != vm.Cancelled && c.err == nil && !c.stopped.Load():
			c.err = errDiverged
		}
	})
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
		if c.growth.wrote(field, value) && !c.options.NoReduction && c.program.extend == nil && !slices.Contains(c.dead, field) && w.IsUnread(field) {
			c.unread, w.foundDead = append(c.unread, field), true
		}
	})
}

// follow takes the choices of a counterexample from the root, with its steps recorded, and reports
// whether they lead to a failure.
func (w *worker) follow(path []int) bool {
	w.ToRoot()
	w.StartTrace()
	for i, choice := range path {
		if !w.Allows(choice) {
			return false
		}
		outcome := w.Advance(choice)
		if outcome == search.Alive {
			w.Fingerprint()
			_, outcome = w.Choices()
		}
		if outcome != search.Alive && i < len(path)-1 {
			return false
		}
	}
	return w.Status() == vm.Failed
}
