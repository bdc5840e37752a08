package search

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// Product is a system with an automaton beside it, whose state the search keeps.
type Product interface {
	System
	// Initial lists the automaton's states at the root.
	Initial() []uint32
	// Take is Advance. It lists the automaton's ways of following, which are valid until the next call.
	Take(choice int, from uint32) (Outcome, []Edge)
	// Offered counts the choices of the present state, once Choices has.
	Offered() int
	// Overdue lists the further choices of a stalled state, given the threads that a cycle through it neglects.
	Overdue(neglected uint64) []int
}

// Edge is a transition of a product.
type Edge struct {
	To uint32
	Debts
}

// Debts are what a transition leaves undone. Those of a cycle are what all its transitions do.
type Debts struct {
	// Postponed are the automaton's promises, and Neglected the threads that could have moved.
	Postponed, Neglected uint64
}

var allDebts = Debts{^uint64(0), ^uint64(0)}

func (d Debts) and(other Debts) Debts {
	return Debts{d.Postponed & other.Postponed, d.Neglected & other.Neglected}
}

// Lasso is an endless execution: a path from the root, and then a loop for ever.
type Lasso struct{ Stem, Loop []int }

// Cycles is what a search for cycles found.
type Cycles struct {
	// Lasso keeps every promise. Lost is set if there is one, but no path could be made of it.
	Lasso *Lasso
	Lost  bool
	// Complete is set if there is none. Whole is set if the search was also a search of all the system's states.
	Complete, Whole bool
}

// point is a state of the product on the depth-first path.
type point struct {
	expansion
	state uint32
	// edge is the first of the present choice's edges that is still to be followed, or 0.
	edge, order, depth int32
	stalled            bool
	// neglected is what the latest cycle closed here neglects.
	neglected uint64
}

// component is a strongly connected set of states: those on the live stack from its order on.
type component struct {
	order          int32
	inside, behind Debts
}

// cycleSearch finds the strongly connected components on the fly, by Couvreur's method, and stops at the
// first that has no debts. So fairness costs no copies of the states, and each is explored once.
type cycleSearch struct {
	worker
	hunting
	product Product
	// counted masks the debts that matter.
	counted    Debts
	points     []point
	components []component
	// live holds the states whose components are unfinished, and orders their places in it.
	live   []hash.Sum
	orders map[hash.Sum]int32
	// overdue holds the further choices that some states were given.
	overdue map[hash.Sum][]int
	partial bool
}

// FindCycle looks for an endless execution that the automaton accepts. If fair, that must also move each
// thread that is ready in all of its loop.
func (p *Pass) FindCycle(product Product, fair bool) (found Cycles) {
	var err error
	if p.visited, err = newVisitedSet(1); err != nil {
		p.OutOfMemory()
		return found
	}
	defer p.visited.release()
	p.visited.RLock()
	defer p.visited.RUnlock()
	s := &cycleSearch{worker: worker{System: product, pass: p}, hunting: p.newHunting(), product: product, counted: allDebts, orders: map[hash.Sum]int32{}, overdue: map[hash.Sum][]int{}}
	if !fair {
		s.counted.Neglected = 0
	}
	s.Restart()
	for _, initial := range product.Initial() {
		count := s.Restart()
		s.path = s.path[:0]
		if sum := pair(s.Fingerprint(), initial); !p.Stop.Load() && s.isFresh(sum) {
			if s.push(sum, Edge{To: initial}, count); s.explore() {
				s.report()
				found.Lasso = s.lasso(initial)
				found.Lost = found.Lasso == nil && !p.Stop.Load()
				return found
			}
		}
	}
	found.Complete = s.report()
	found.Whole = !s.partial && p.states.Load() > 0
	return found
}

func pair(sum hash.Sum, state uint32) hash.Sum {
	return sum.Plus(hash.Sum{Lo: (uint64(state) + 1) * (seatBits + 1)})
}

func (s *cycleSearch) isFresh(sum hash.Sum) bool {
	fresh, _ := s.pass.visited.insert(sum, 0)
	if fresh {
		s.states++
		s.deepest = max(s.deepest, len(s.path))
	}
	return fresh
}

func (s *cycleSearch) push(sum hash.Sum, by Edge, choices int) {
	order := int32(len(s.live))
	s.live, s.orders[sum] = append(s.live, sum), order
	s.components = append(s.components, component{order, allDebts, by.Debts})
	s.points = append(s.points, point{expansion: expansion{end: choices}, state: by.To, order: order, depth: int32(len(s.path)), stalled: s.Stalled()})
	s.partial = s.partial || s.Stalled()
	s.Mark()
}

func (s *cycleSearch) pop() {
	order := s.points[len(s.points)-1].order
	s.points = s.points[:len(s.points)-1]
	if s.Drop(); s.components[len(s.components)-1].order == order {
		for _, sum := range s.live[order:] {
			delete(s.orders, sum)
		}
		s.live, s.components = s.live[:order], s.components[:len(s.components)-1]
	}
}

func (s *cycleSearch) poll() bool {
	return s.report() && (!s.huntIsDue() || s.hunt(&s.worker, len(s.points), func(i int) int { return int(s.points[i].depth) }))
}

// explore reports whether it stopped at a component with no debts.
func (s *cycleSearch) explore() bool {
	for len(s.points) > 0 && !s.pass.Stop.Load() && (s.transitions < pollEvery || s.poll()) {
		top := &s.points[len(s.points)-1]
		if top.next == top.end && (!top.stalled || top.neglected == 0) {
			s.pop()
			continue
		}
		if len(s.path) > int(top.depth) {
			s.Rewind()
			s.path = s.path[:top.depth]
		}
		if top.next < top.end {
			if s.follow(top) {
				return true
			}
		} else if choices := s.product.Overdue(top.neglected); choices == nil {
			top.neglected = 0
		} else {
			s.overdue[s.live[top.order]] = choices
			top.stalled, top.next, top.end = false, choices[0], choices[len(choices)-1]+1
		}
	}
	return false
}

// follow takes the next choice of the top point, as far as the first state that is new.
func (s *cycleSearch) follow(top *point) (accepts bool) {
	choice, first := top.next, int(top.edge)
	if top.next, top.edge = top.next+1, 0; len(s.overdue) > 0 && !s.offers(s.live[top.order], choice) {
		return false
	}
	s.transitions++
	s.path = append(s.path, choice)
	outcome, edges := s.product.Take(choice, top.state)
	if outcome != Alive {
		if outcome == Halt {
			s.halt()
		}
		return false
	}
	s.partial = s.partial || len(edges) == 0
	state := s.Fingerprint()
	for i := first; i < len(edges); i++ {
		sum := pair(state, edges[i].To)
		if order, live := s.orders[sum]; live {
			if s.merge(top, order, edges[i].Debts) {
				return true
			}
		} else if s.isFresh(sum) {
			switch count, outcome := s.Choices(); {
			case outcome == Halt:
				s.halt()
			case outcome == Alive && i+1 < len(edges):
				top.next, top.edge = choice, int32(i+1)
				fallthrough
			case outcome == Alive:
				s.push(sum, edges[i], count)
			}
			return false
		}
	}
	return false
}

// offers leaves out the gaps between a state's overdue choices.
func (s *cycleSearch) offers(sum hash.Sum, choice int) bool {
	choices := s.overdue[sum]
	return choices == nil || slices.Contains(choices, choice)
}

// merge closes a cycle at a live state, and reports whether its component then has no debts.
func (s *cycleSearch) merge(top *point, order int32, debts Debts) bool {
	last := len(s.components) - 1
	for ; s.components[last].order > order; last-- {
		debts = debts.and(s.components[last].inside).and(s.components[last].behind)
	}
	s.components = s.components[:last+1]
	debts = debts.and(s.components[last].inside)
	s.components[last].inside, top.neglected = debts, debts.Neglected
	return debts.and(s.counted) == Debts{}
}
