package search

import (
	"math/rand/v2"
	"slices"
)

// RandomWalk picks any thread at each step.
type RandomWalk struct{ random *rand.Rand }

// Begin implements Strategy.
func (r *RandomWalk) Begin(random *rand.Rand, _ int) { r.random = random }

// Pick implements Strategy.
func (r *RandomWalk) Pick(options []Option) int { return r.random.IntN(len(options)) }

// Demote implements Strategy. A random walk is fair already.
func (r *RandomWalk) Demote(uint64) {}

// priorities gives threads random priorities as they appear.
type priorities struct {
	random   *rand.Rand
	byThread map[uint64]float64
	lowest   float64
}

func (p *priorities) reset(random *rand.Rand) {
	if p.byThread == nil {
		p.byThread = map[uint64]float64{}
	}
	clear(p.byThread)
	p.random, p.lowest = random, 0
}

func (p *priorities) highest(options []Option) (index int) {
	var best float64
	for i, option := range options {
		priority, known := p.byThread[option.Thread]
		if !known {
			priority = p.random.Float64()
			p.byThread[option.Thread] = priority
		}
		if i == 0 || priority > best || priority == best && p.random.IntN(2) == 0 {
			index, best = i, priority
		}
	}
	return index
}

// Demote puts a thread behind all the others.
func (p *priorities) Demote(thread uint64) {
	p.lowest--
	p.byThread[thread] = p.lowest
}

// PCT is probabilistic concurrency testing (Burckhardt, Kothari, Musuvathi and Nagarakatte, 2010):
// the thread of highest priority runs, and is demoted at a few random steps. Here the number of
// those varies from one execution to the next, since the depth of the bug is unknown.
type PCT struct {
	priorities
	step    int
	changes []int
}

const maxChangePoints = 3

// Begin implements Strategy.
func (p *PCT) Begin(random *rand.Rand, steps int) {
	p.reset(random)
	p.step, p.changes = 0, p.changes[:0]
	for range 1 + random.IntN(maxChangePoints) {
		// Squaring favours early steps, where a change decides the most.
		where := random.Float64()
		if random.IntN(2) == 0 {
			where *= where
		}
		p.changes = append(p.changes, int(where*float64(steps)))
	}
}

// Pick implements Strategy.
func (p *PCT) Pick(options []Option) int {
	index := p.highest(options)
	for _, step := range p.changes {
		if step == p.step {
			p.Demote(options[index].Thread)
		}
	}
	p.step++
	return index
}

// POS is partial order sampling (Yuan, Yang and Gu, 2018): every pending step has a random
// priority, which is drawn again when a step that conflicts with it is taken.
type POS struct{ priorities }

// Begin implements Strategy.
func (p *POS) Begin(random *rand.Rand, _ int) { p.reset(random) }

// Pick implements Strategy.
func (p *POS) Pick(options []Option) int {
	index := p.highest(options)
	for _, option := range options {
		if option.Focus == options[index].Focus {
			delete(p.byThread, option.Thread)
		}
	}
	return index
}

// InTurn lets a thread run until it blocks, spins or has had a long turn, and then the next.
type InTurn struct {
	thread      uint64
	index, left int
}

const longTurn = 1 << 10

// Begin implements Strategy.
func (r *InTurn) Begin(*rand.Rand, int) { *r = InTurn{index: -1} }

// Pick implements Strategy.
func (r *InTurn) Pick(options []Option) int {
	index := slices.IndexFunc(options, func(o Option) bool { return o.Thread == r.thread })
	if r.left--; index < 0 {
		index, r.left = max(r.index, 0)%len(options), longTurn
	} else if r.left < 0 {
		index, r.left = (index+1)%len(options), longTurn
	}
	r.thread, r.index = options[index].Thread, index
	return index
}

// Demote implements Strategy.
func (r *InTurn) Demote(uint64) { r.left = 0 }
