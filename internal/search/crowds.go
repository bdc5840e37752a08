package search

import (
	"math"
	"math/rand/v2"
)

// Crowds samples places in the code instead of threads. A hundred threads that stand at one place
// count once, so the odds of a bug depend on how many kinds of thread there are, not on their number.
//
// It alternates between two phases. In the first, places have priorities, which drains some and
// lets threads pile up at others. That ends at some step or when a crowd is nearly gone; then, for a
// few steps, every place is as likely as any other.
type Crowds struct {
	random     *rand.Rand
	priorities map[uint64]float64
	crowds     []crowd
	// ordered and mixed count the steps left in each phase.
	ordered, mixed int
	steps          int
	// remnant is the size of crowd at which the first phase ends, if it has been larger.
	remnant int
	lowest  float64
	place   uint64
	crowded map[uint64]bool
}

type crowd struct {
	place       uint64
	size, index int
}

// Begin implements Strategy.
func (c *Crowds) Begin(random *rand.Rand, steps int) {
	c.random, c.steps, c.priorities, c.crowded = random, steps, map[uint64]float64{}, map[uint64]bool{}
	c.plan()
}

func (c *Crowds) plan() {
	clear(c.priorities)
	clear(c.crowded)
	c.ordered, c.remnant, c.lowest = math.MaxInt, 0, 0
	switch c.random.IntN(5) {
	case 0:
		c.ordered = 0
	case 1: // every scale is as likely as any other
		c.ordered = int(math.Pow(float64(c.steps), c.random.Float64()))
	case 2, 3:
		c.remnant = 1 + c.random.IntN(2)
	}
	c.mixed = 2 << c.random.IntN(5)
}

// Pick implements Strategy.
func (c *Crowds) Pick(options []Option) int {
	c.gather(options)
	chosen := c.foremost()
	if chosen.size > c.remnant {
		c.crowded[chosen.place] = true
	} else if c.crowded[chosen.place] {
		c.ordered = 0
	}
	if c.ordered--; c.ordered < 0 {
		chosen = c.crowds[c.random.IntN(len(c.crowds))]
		if c.mixed--; c.mixed == 0 {
			c.plan()
		}
	}
	c.place = chosen.place
	return chosen.index
}

// gather groups the options by place, and picks one of each at random.
func (c *Crowds) gather(options []Option) {
	c.crowds = c.crowds[:0]
	for index, option := range options {
		i := 0
		for i < len(c.crowds) && c.crowds[i].place != option.Place {
			i++
		}
		if i == len(c.crowds) {
			c.crowds = append(c.crowds, crowd{place: option.Place})
		}
		if c.crowds[i].size++; c.random.IntN(c.crowds[i].size) == 0 {
			c.crowds[i].index = index
		}
	}
}

func (c *Crowds) foremost() (best crowd) {
	highest := math.Inf(-1)
	for _, crowd := range c.crowds {
		priority, known := c.priorities[crowd.place]
		if !known {
			priority = c.random.Float64()
			c.priorities[crowd.place] = priority
		}
		if priority > highest {
			best, highest = crowd, priority
		}
	}
	return best
}

// Demote implements Strategy.
func (c *Crowds) Demote(uint64) {
	c.lowest--
	c.priorities[c.place] = c.lowest
}
