package engine

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// steered shows the search only some of a machine's choices, in an order of its own.
type steered struct {
	*worker
	// pick lists the choices to try at the present state, which has count.
	pick func(count int) []int
	// spent, if set, reports whether the pass has gone on long enough.
	spent func() bool
	// These follow the present execution.
	offer offer
	taken *taken
}

type offer struct {
	choices []int
	whole   bool
}

// taken is a path in the machine's own numbers, last choice first.
type taken struct {
	before *taken
	choice int
}

func (s *steered) offerOf(count int) (o offer, outcome search.Outcome) {
	outcome = s.try(func() { o.choices = s.pick(count) })
	o.whole = len(o.choices) == count
	return o, outcome
}

// steer readies a worker that stands at the root.
func steer(w *worker, pick func(int) []int) (*steered, search.Outcome) {
	s := &steered{worker: w, pick: pick}
	var outcome search.Outcome
	if s.offer, outcome = s.offerOf(w.Restart()); outcome == search.Alive && len(s.offer.choices) == 0 {
		outcome = search.Over
	}
	return s, outcome
}

// own gives the machine's number for a choice. Those after the counted ones keep theirs.
func (s *steered) own(choice int) int {
	if choice < len(s.offer.choices) {
		return s.offer.choices[choice]
	}
	return choice
}

func (s *steered) Restart() int {
	s.worker.Restart()
	return len(s.offer.choices)
}

func (s *steered) Advance(choice int) search.Outcome {
	choice = s.own(choice)
	vm.Assign(s.Machine, &s.taken, &taken{s.taken, choice})
	return s.worker.Advance(choice)
}

func (s *steered) Choices() (int, search.Outcome) {
	count, outcome := s.worker.Choices()
	if outcome != search.Alive {
		return 0, outcome
	}
	o, outcome := s.offerOf(count)
	if vm.Assign(s.Machine, &s.offer, o); outcome == search.Alive && len(o.choices) == 0 {
		outcome = search.Over
	}
	return len(o.choices), outcome
}

func (s *steered) EachOption(visit func(thread, focus, place uint64, count int)) {
	var all [][3]uint64
	s.worker.EachOption(func(thread, focus, place uint64, count int) {
		for range count {
			all = append(all, [3]uint64{thread, focus, place})
		}
	})
	for _, choice := range s.offer.choices {
		visit(all[choice][0], all[choice][1], all[choice][2], 1)
	}
}

func (s *steered) Mover(choice int) (uint64, bool) { return s.worker.Mover(s.own(choice)) }
func (s *steered) Redundant() uint64               { return 0 }
func (s *steered) Obsolete() bool                  { return s.worker.Obsolete() || s.spent != nil && s.spent() }

// Stalled is never so where choices are left out, since it cannot be known that the threads only cycle.
func (s *steered) Stalled() bool { return s.offer.whole && s.worker.Stalled() }

func (s *steered) Halted([]int) bool {
	var path []int
	for t := s.taken; t != nil; t = t.before {
		path = append(path, t.choice)
	}
	slices.Reverse(path)
	return s.worker.Halted(path)
}

// arrived tells the listeners of a transition.
func (w *worker) arrived(state hash.Sum, outcome search.Outcome, fresh bool) search.Outcome {
	if outcome == search.Halt && !w.Failed() {
		return outcome
	}
	if told := w.try(func() { w.listeners.Arrived(state, outcome == search.Alive, fresh) }); outcome == search.Alive {
		return told
	}
	return outcome
}

func (w *worker) rank() (rank int) {
	w.try(func() { rank = w.listeners.Rank() })
	return rank
}
