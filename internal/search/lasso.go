package search

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// stemEffort is the number of transitions spent on finding a shorter way to a loop than the search took.
const stemEffort = 200_000

// way is a path to a state of the product, from the latest checkpoint.
type way struct {
	path  *trail
	sum   hash.Sum
	state uint32
	// last is the debts of its last transition.
	last Debts
}

// lasso makes a short execution of the component that the search has stopped in.
func (s *cycleSearch) lasso(initial uint32) *Lasso {
	first := s.components[len(s.components)-1].order
	inside := func(w *way) bool {
		order, live := s.orders[w.sum]
		return live && order >= first
	}
	root := s.points[slices.IndexFunc(s.points, func(p point) bool { return p.order == first })]
	stem, entry := slices.Clone(s.path[:root.depth]), way{sum: s.live[first], state: root.state}
	s.Restart()
	if short := s.shortest(way{sum: pair(s.Fingerprint(), initial), state: initial}, nil, inside, stemEffort); short != nil && len(short.path.path()) < len(stem) {
		if loop := s.loop(short.path.path(), *short, inside); loop != nil {
			return &Lasso{short.path.path(), loop}
		}
	}
	if loop := s.loop(stem, entry, inside); loop != nil {
		return &Lasso{stem, loop}
	}
	return nil
}

// loop pays off one debt after another, each by the shortest way, and then returns to its start.
func (s *cycleSearch) loop(stem []int, start way, inside func(*way) bool) (choices []int) {
	s.Restart()
	s.walk(stem)
	at, owed := start, s.counted
	for owed != (Debts{}) || at.sum != start.sum {
		s.Mark()
		next := s.shortest(at, inside, func(w *way) bool {
			return inside(w) && (owed.and(w.last) != owed || owed == Debts{} && w.sum == start.sum)
		}, -1)
		if next == nil {
			return nil
		}
		s.Rewind()
		s.walk(next.path.path())
		at, owed, choices = *next, owed.and(next.last), append(choices, next.path.path()...)
	}
	return choices
}

// walk takes choices that are known to lead on.
func (s *cycleSearch) walk(path []int) {
	for _, choice := range path {
		s.Advance(choice)
		s.Fingerprint()
		s.Choices()
	}
}

// shortest searches breadth first from the latest checkpoint, through the states that pass if that
// is not nil, for a way that is a goal. It gives up after so many transitions, unless that is negative.
func (s *cycleSearch) shortest(from way, passes, goal func(*way) bool, effort int) *way {
	from.path = &trail{}
	seen, spent := map[hash.Sum]bool{from.sum: true}, 0
	for queue := []way{from}; len(queue) > 0 && (effort < 0 || spent < effort) && !s.pass.Stop.Load(); queue = queue[1:] {
		path := queue[0].path.path()
		s.Rewind()
		s.walk(path)
		count := s.product.Offered()
		s.Mark()
		choices := slices.Clone(s.overdue[queue[0].sum])
		for choice := range count {
			choices = append(choices, choice)
		}
		spent += len(path) + len(choices)
		for _, choice := range choices {
			s.Rewind()
			outcome, edges := s.product.Take(choice, queue[0].state)
			if outcome != Alive {
				continue
			}
			state := s.Fingerprint()
			if _, outcome = s.Choices(); outcome != Alive {
				continue
			}
			for _, edge := range edges {
				next := way{queue[0].path.then(choice), pair(state, edge.To), edge.To, edge.Debts}
				if goal(&next) {
					s.Drop()
					return &next
				} else if !seen[next.sum] && (passes == nil || passes(&next)) {
					seen[next.sum], queue = true, append(queue, next)
				}
			}
		}
		s.Drop()
	}
	return nil
}
