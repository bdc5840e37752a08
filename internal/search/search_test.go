package search

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

const toyThreads, toyCells = 4, 4

// toyStep adds one cell, and a constant, to another, and goes on at next.
type toyStep struct{ from, to, add, next int }

type toyState struct {
	pc    [toyThreads]int
	cells [toyCells]uint64
}

// toy is a system of looping threads over a few small cells.
type toy struct {
	code    [toyThreads][]toyStep
	modulus uint64
	state   toyState
	marks   []toyState
	touched [2]uint64
	reached *sync.Map
}

func (s *toy) live() (threads []int) {
	for thread, code := range s.code {
		if s.state.pc[thread] < len(code) {
			threads = append(threads, thread)
		}
	}
	return threads
}

func (s *toy) Restart() int {
	s.state, s.marks = toyState{}, []toyState{{}}
	return len(s.live())
}

func (s *toy) Advance(choice int) Outcome {
	thread := s.live()[choice]
	step := s.code[thread][s.state.pc[thread]]
	s.state.cells[step.to] = (s.state.cells[step.from] + uint64(step.add)) % s.modulus
	s.state.pc[thread], s.touched = step.next, [2]uint64{1 << step.from, 1 << step.to}
	return Alive
}

func (s *toy) Fingerprint() hash.Sum {
	s.reached.Store(s.state, true)
	words := slices.Clone(s.state.cells[:])
	for _, pc := range s.state.pc {
		words = append(words, uint64(pc))
	}
	return hash.Words(words)
}

func (s *toy) Choices() (int, Outcome) {
	if count := len(s.live()); count > 0 {
		return count, Alive
	}
	return 0, Over
}

func (s *toy) ChoicesOf(seats uint16) (choices uint64, all bool) {
	for choice, thread := range s.live() {
		if seats>>thread&1 != 0 {
			choices, seats = choices|1<<choice, seats&^(1<<thread)
		}
	}
	return choices, seats == 0
}

func (s *toy) EachOption(visit func(thread, focus, place uint64, count int)) {
	for _, thread := range s.live() {
		visit(uint64(thread), 0, 0, 1)
	}
}

func (s *toy) Mark()                           { s.marks = append(s.marks, s.state) }
func (s *toy) Rewind()                         { s.state = s.marks[len(s.marks)-1] }
func (s *toy) Drop()                           { s.marks = s.marks[:len(s.marks)-1] }
func (s *toy) Seat(choice int) int             { return s.live()[choice] }
func (s *toy) Touched() [2]uint64              { return s.touched }
func (s *toy) Redundant() uint64               { return 0 }
func (s *toy) Stalled() bool                   { return false }
func (s *toy) Releases([]uint64) ([]int, bool) { return nil, true }
func (s *toy) Mover(int) (uint64, bool)        { return 0, false }
func (s *toy) Halted([]int) bool               { return true }
func (s *toy) Obsolete() bool                  { return false }

// countStates is a search too simple to be wrong.
func countStates(s toy) int {
	seen, todo := map[toyState]bool{{}: true}, []toyState{{}}
	for len(todo) > 0 {
		state := todo[len(todo)-1]
		todo, s.state = todo[:len(todo)-1], state
		for choice := range s.live() {
			s.state = state
			if s.Advance(choice); !seen[s.state] {
				seen[s.state], todo = true, append(todo, s.state)
			}
		}
	}
	return len(seen)
}

func explore(program toy, workers int, sleepSets, breadthFirst bool) (reached int, states, transitions uint64, complete bool) {
	program.reached = &sync.Map{}
	pass := &Pass{Workers: workers, SleepSets: sleepSets, Stop: new(atomic.Bool), MayGrow: func(uint64) bool { return true }}
	pass.Recruit = func(int) System {
		recruit := program
		return &recruit
	}
	first := program
	if breadthFirst {
		complete = pass.BreadthFirst(&first)
	} else {
		complete = pass.DepthFirst(&first)
	}
	for range program.reached.Range {
		reached++
	}
	states, transitions, _ = pass.Figures()
	return reached, states, transitions, complete
}

func drawToy(t *rapid.T) toy {
	program := toy{modulus: 2, reached: &sync.Map{}}
	for thread := range program.code {
		length := rapid.IntRange(1, 3).Draw(t, "length")
		for pc := range length {
			cell := rapid.IntRange(0, toyCells-1)
			next := rapid.SampledFrom([]int{pc + 1, pc + 1, 0}).Draw(t, "next")
			program.code[thread] = append(program.code[thread], toyStep{cell.Draw(t, "from"), cell.Draw(t, "to"), rapid.IntRange(0, 1).Draw(t, "add"), next})
		}
	}
	return program
}

func TestEverySearchReachesEveryState(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		program := drawToy(t)
		want := countStates(program)
		for _, mode := range [][2]bool{{false, false}, {true, false}, {false, true}} {
			if reached, states, _, complete := explore(program, 1, mode[0], mode[1]); !complete || reached != want || states != uint64(want) {
				t.Fatalf("sleep sets %v, breadth first %v: reached %d and counted %d of %d states", mode[0], mode[1], reached, states, want)
			}
		}
	})
}

// The space is large enough to recruit workers and to make the table of states grow.
func TestWorkersShareOneSearch(t *testing.T) {
	program := toy{modulus: 9}
	for thread := range program.code {
		program.code[thread] = []toyStep{{thread, thread, 1, 1}, {thread, (thread + 1) % toyCells, 0, 0}}
	}
	want := countStates(program)
	if want < recruitAfter {
		t.Fatalf("only %d states", want)
	}
	counts := []int{1, 2, 5}
	if testing.Short() {
		counts = []int{3}
	}
	for _, workers := range counts {
		for _, sleepSets := range []bool{false, true} {
			if reached, states, _, complete := explore(program, workers, sleepSets, false); !complete || reached != want || states != uint64(want) {
				t.Errorf("%d workers, sleep sets %v: reached %d and counted %d of %d states", workers, sleepSets, reached, states, want)
			}
		}
	}
}

func TestSleepSetsEnterEachStateOfIndependentThreadsOnce(t *testing.T) {
	program := toy{modulus: 4}
	for thread := range program.code {
		program.code[thread] = []toyStep{{thread, thread, 1, 1}, {thread, thread, 1, 2}}
	}
	if _, states, transitions, _ := explore(program, 1, true, false); states != 81 || transitions != 80 {
		t.Errorf("%d states and %d transitions, want 81 and 80", states, transitions)
	}
}
