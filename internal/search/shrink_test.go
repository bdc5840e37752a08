package search

import (
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// namedToy tells the shrinker whose each choice is.
type namedToy struct{ *toy }

func (s namedToy) Mover(choice int) (uint64, bool) { return uint64(s.live()[choice]), false }

// preempts is 1 if moving a thread takes the turn from one that could go on.
func (s *toy) preempts(last, thread int) int {
	if last >= 0 && last != thread && s.state.pc[last] < len(s.code[last]) {
		return 1
	}
	return 0
}

// fewestPreemptions tries every path to a state.
func fewestPreemptions(s toy, goal toyState, last int) int {
	fewest := 1000
	if s.state == goal {
		return 0
	}
	for choice, thread := range s.live() {
		next := s
		next.Advance(choice)
		fewest = min(fewest, s.preempts(last, thread)+fewestPreemptions(next, goal, thread))
	}
	return fewest
}

func TestShrinkFindsTheFewestPreemptions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, small := &toy{modulus: 7, reached: &sync.Map{}}, rapid.IntRange(0, 1)
		for thread := range 3 {
			for i := range 3 {
				s.code[thread] = append(s.code[thread], toyStep{small.Draw(t, "from"), small.Draw(t, "to"), 1 + thread, i + 1})
			}
		}
		var path []int
		for count := s.Restart(); count > 0; count, _ = s.Choices() {
			path = append(path, rapid.IntRange(0, count-1).Draw(t, "choice"))
			s.Advance(path[len(path)-1])
		}
		goal := s.state
		shrunk := Shrink(namedToy{s}, path, Goal{Reached: func(Outcome) bool { return s.state == goal }, Work: func() uint64 { return 0 }, Effort: 1 << 30})
		s.Restart()
		want, got, last := fewestPreemptions(*s, goal, -1), 0, -1
		for _, choice := range shrunk {
			thread := s.live()[choice]
			got, last = got+s.preempts(last, thread), thread
			s.Advance(choice)
		}
		if s.state != goal || got != want {
			t.Fatalf("%v shrank to %v, which reaches %v with %d preemptions; want %v with %d", path, shrunk, s.state, got, goal, want)
		}
	})
}
