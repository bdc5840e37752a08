package search

import (
	"math/rand/v2"
	"sync/atomic"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// Option is a run of choices that go to one thread.
type Option struct {
	Thread, Focus, Place uint64
	first, count         int
}

// Strategy picks the threads of sampled executions.
type Strategy interface {
	// Begin starts an execution that is expected to take about so many steps.
	Begin(random *rand.Rand, steps int)
	// Pick returns the index of an option.
	Pick(options []Option) int
	// Demote is told that a thread's step led back to an earlier state, as a spin loop does.
	Demote(thread uint64)
}

const (
	firstSampleLimit = 1 << 11
	maxSampleLimit   = 1 << 20
	// maxRepeats ends a sample that has met only old states for so many steps.
	maxRepeats = 256
)

// Sampler runs single executions from the root. It proves nothing, but finds bugs in spaces that
// are too large to exhaust, and teaches the reduction before a proof begins.
type Sampler struct {
	strategies []Strategy
	random     *rand.Rand
	// Samples and Transitions count the work so far.
	Samples, Transitions atomic.Uint64
	// Limit is the most steps that an execution takes. It grows while executions reach it.
	Limit int

	// widest is the most threads that have been able to go on at once.
	longest, widest int
	path            []int
	options         []Option
	seen            map[uint64]struct{}
}

// NewSampler returns a sampler that takes its strategies in turn.
func NewSampler(seed uint64, strategies ...Strategy) *Sampler {
	return &Sampler{strategies: strategies, random: rand.New(rand.NewPCG(seed, 0)), Limit: firstSampleLimit, seen: map[uint64]struct{}{}}
}

// Sample runs one execution, and reports whether the pass goes on.
func (s *Sampler) Sample(system System, stop *atomic.Bool) bool {
	samples := s.Samples.Add(1)
	strategy := s.strategies[int(samples-1)%len(s.strategies)]
	strategy.Begin(s.random, max(s.longest, 8))
	system.Restart()
	s.path = s.path[:0]
	clear(s.seen)
	outcome := Alive
	for repeats := 0; outcome == Alive && len(s.path) < s.Limit && repeats < maxRepeats && !stop.Load(); {
		option := s.pick(system, strategy)
		choice := option.first + s.random.IntN(option.count)
		s.path = append(s.path, choice)
		if outcome = system.Advance(choice); outcome != Alive {
			break
		}
		if s.isNew(system.Fingerprint()) {
			repeats = 0
		} else {
			repeats++
			strategy.Demote(option.Thread)
		}
		if _, outcome = system.Choices(); outcome == Alive && len(s.path) <= 2 {
			system.Redundant() // so that it sees which threads start alike
		}
	}
	if len(s.path) == s.Limit && samples%32 == 0 {
		s.Limit = min(2*s.Limit, maxSampleLimit)
	}
	s.longest = max(s.longest-s.longest/16, len(s.seen))
	s.Transitions.Add(uint64(len(s.path)))
	if outcome == Halt && system.Halted(s.path) {
		stop.Store(true)
	}
	return !stop.Load()
}

// Path is the choices of the latest execution.
func (s *Sampler) Path() []int { return s.path }

func (s *Sampler) isNew(sum hash.Sum) bool {
	before := len(s.seen)
	s.seen[sum.Hi] = struct{}{}
	return len(s.seen) > before
}

func (s *Sampler) pick(system System, strategy Strategy) Option {
	s.options = listOptions(system, s.options)
	s.widest = max(s.widest, len(s.options))
	return s.options[strategy.Pick(s.options)]
}

// listOptions lists the present options, in the room of an earlier list.
func listOptions(system System, options []Option) []Option {
	options, first := options[:0], 0
	system.EachOption(func(thread, focus, place uint64, count int) {
		options = append(options, Option{thread, focus, place, first, count})
		first += count
	})
	return options
}
