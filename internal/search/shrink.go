package search

import (
	"cmp"
	"slices"
)

// Goal is what a shrunk path must still reach.
type Goal struct {
	// Reached is asked at each state, with the outcome there.
	Reached func(Outcome) bool
	// Work counts what the system has done so far, in instructions, and Effort is how much more it may do.
	Work   func() uint64
	Effort uint64
}

// move is a choice in terms that outlast a change to the path before it.
type move struct {
	thread uint64
	way    int
}

// attempt is a path, and what makes it hard to read.
type attempt struct {
	path                  []int
	moves                 []move
	preemptions, switches int
}

func (a *attempt) simpler(b *attempt) bool {
	return cmp.Or(cmp.Compare(a.preemptions, b.preemptions), cmp.Compare(a.switches, b.switches), cmp.Compare(len(a.path), len(b.path))) < 0
}

type shrinker struct {
	System
	goal      Goal
	best, now attempt
	options   []Option
	// overhead stands for the work of transitions that is not instructions.
	overhead, deadline uint64
}

// Shrink looks for a path to the same goal with fewer preemptions, then fewer switches, then fewer
// steps. Its effort is counted rather than timed, so that a report does not depend on the load.
func Shrink(system System, path []int, goal Goal) []int {
	s := &shrinker{System: system, goal: goal}
	began := goal.Work()
	if !s.follow(path) {
		return path
	}
	s.keep()
	s.deadline = began + goal.Effort/3
	for bound := 0; bound < s.best.preemptions && !s.spent(); bound++ {
		s.restart()
		s.explore(bound, map[[2]uint64]int{})
	}
	for s.deadline = began + goal.Effort; s.dropThreads() || s.mergeTurns() || s.dropMoves(); {
	}
	return s.best.path
}

func (s *shrinker) spent() bool { return s.goal.Work()+s.overhead >= s.deadline }

func (s *shrinker) keep() {
	s.best = s.now
	s.best.path, s.best.moves = slices.Clone(s.now.path), slices.Clone(s.now.moves)
}

func (s *shrinker) restart() {
	s.Restart()
	s.now = attempt{path: s.now.path[:0], moves: s.now.moves[:0]}
	s.options = listOptions(s.System, s.options)
}

// choicesOf gives the present choices that go to a thread.
func (s *shrinker) choicesOf(thread uint64) (first, count int) {
	for _, o := range slices.Backward(s.options) {
		if o.Thread == thread {
			first, count = o.first, count+o.count
		}
	}
	return first, count
}

// take makes a choice, and reports whether the goal is reached and whether the execution goes on.
func (s *shrinker) take(choice int) (reached, alive bool) {
	now := &s.now
	thread, _ := s.Mover(choice)
	if n := len(now.moves); n > 0 && now.moves[n-1].thread != thread {
		now.switches++
		if _, count := s.choicesOf(now.moves[n-1].thread); count > 0 {
			now.preemptions++
		}
	}
	first, _ := s.choicesOf(thread)
	now.path, now.moves = append(now.path, choice), append(now.moves, move{thread, choice - first})
	s.overhead += 300 + 30*uint64(len(s.options))
	outcome := s.Advance(choice)
	if outcome == Alive {
		s.Fingerprint()
		_, outcome = s.Choices()
	}
	if outcome == Alive {
		s.options = listOptions(s.System, s.options)
	}
	return s.goal.Reached(outcome), outcome == Alive
}

func (s *shrinker) follow(path []int) (reached bool) {
	s.restart()
	for i, alive := 0, true; i < len(path) && alive && !reached; i++ {
		reached, alive = s.take(path[i])
	}
	return reached
}

// explore tries every path within a bound on preemptions, until one reaches the goal. It keeps in
// fewest the preemptions with which each state has been reached by each thread.
func (s *shrinker) explore(bound int, fewest map[[2]uint64]int) (found bool) {
	s.Mark()
	defer s.Drop()
	here, options := s.now, slices.Clone(s.options)
	for choice := range options[len(options)-1].first + options[len(options)-1].count {
		if s.spent() || len(here.path) > 2*len(s.best.path)+slack {
			return false
		}
		s.Rewind()
		s.now, s.options = here, append(s.options[:0], options...)
		if n := len(here.moves); here.preemptions == bound && n > 0 {
			if first, count := s.choicesOf(here.moves[n-1].thread); count > 0 && (choice < first || choice >= first+count) {
				continue
			}
		}
		reached, alive := s.take(choice)
		if reached {
			s.keep()
			return true
		}
		if !alive {
			continue
		}
		key := [2]uint64{s.Fingerprint().Hi, s.now.moves[len(here.moves)].thread}
		if before, seen := fewest[key]; !seen || before > s.now.preemptions {
			if fewest[key] = s.now.preemptions; s.explore(bound, fewest) {
				return true
			}
		}
	}
	return false
}

// slack is how many steps longer than the best path an attempt may grow.
const slack = 64

// try makes the moves that can be made, then lets each thread run on for as long as it can, and
// reports whether that is a simpler way to the goal.
func (s *shrinker) try(moves []move) bool {
	if s.spent() {
		return false
	}
	s.restart()
	reached, alive := false, true
	for alive && !reached && !s.spent() && len(s.now.path) < len(s.best.path)+slack && s.now.preemptions <= s.best.preemptions {
		choice := 0
		if len(moves) > 0 {
			first, count := s.choicesOf(moves[0].thread)
			if choice, moves = first+min(moves[0].way, count-1), moves[1:]; count == 0 {
				continue
			}
		} else if n := len(s.now.moves); n > 0 {
			choice, _ = s.choicesOf(s.now.moves[n-1].thread)
		}
		reached, alive = s.take(choice)
	}
	if !reached || !s.now.simpler(&s.best) {
		return false
	}
	s.keep()
	return true
}

// dropThreads leaves threads to run last, if at all: half of them at a time, and in the end one.
func (s *shrinker) dropThreads() (improved bool) {
	var threads []uint64
	for _, m := range s.best.moves {
		if !slices.Contains(threads, m.thread) {
			threads = append(threads, m.thread)
		}
	}
	for size := len(threads) / 2; size > 0 && !s.spent(); size /= 2 {
		for group := range slices.Chunk(threads, size) {
			rest := slices.DeleteFunc(slices.Clone(s.best.moves), func(m move) bool { return slices.Contains(group, m.thread) })
			improved = len(rest) < len(s.best.moves) && s.try(rest) || improved
		}
	}
	return improved
}

// mergeTurns joins a thread's turn to its next one, at the place of either.
func (s *shrinker) mergeTurns() (improved bool) {
	for start := 0; start < len(s.best.moves) && !s.spent(); {
		moves := s.best.moves
		thread := moves[start].thread
		until := func(from int, same bool) int {
			for from < len(moves) && (moves[from].thread == thread) == same {
				from++
			}
			return from
		}
		end := until(start, true)
		next := until(end, false)
		turn, between, following, rest := moves[start:end], moves[end:next], moves[next:until(next, true)], moves[until(next, true):]
		if len(following) > 0 && (s.try(slices.Concat(moves[:end], following, between, rest)) || s.try(slices.Concat(moves[:start], between, turn, following, rest))) {
			improved = true
		} else {
			start = end
		}
	}
	return improved
}

// dropMoves leaves out runs of moves, which shortens loops and walks over data choices.
func (s *shrinker) dropMoves() (improved bool) {
	for size := len(s.best.moves) / 2; size > 0; size /= 2 {
		for start := 0; start+size <= len(s.best.moves) && !s.spent(); {
			if s.try(slices.Concat(s.best.moves[:start], s.best.moves[start+size:])) {
				improved = true
			} else {
				start += size
			}
		}
	}
	return improved
}
