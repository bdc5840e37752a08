package engine

import (
	"time"

	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// guidedTransitions bounds a pass over the window.
const guidedTransitions = 1 << 21

// searchWindow interleaves only the threads that a scan suspects, and those that start them. It
// proves nothing, so the whole search follows it.
func (c *check) searchWindow() {
	execution, err := c.scan()
	if err != nil {
		c.fail(err)
	}
	if !c.goesOn() {
		return
	}
	suspected, window := map[*trace.Thread]bool{}, map[uint64]bool{}
	for _, t := range c.options.Suspects(execution.Trace) {
		suspected[t] = true
	}
	for i := len(execution.Trace.Events) - 1; i >= 0; i-- {
		if e := &execution.Trace.Events[i]; e.Kind == trace.Start && suspected[e.Peer] {
			suspected[e.Thread] = true
		}
	}
	for t := range suspected {
		window[execution.lineages[t]] = true
	}
	for again := len(window) > 0; again && c.goesOn() && c.failures == nil; {
		c.passes.Add(1)
		c.passOver.Store(c.stopped.Load())
		w, outcome := c.ready(0)
		if outcome != search.Alive {
			return
		}
		guided := &windowed{worker: w, window: window}
		pass := &search.Pass{Workers: 1, Stop: &c.passOver, MayGrow: c.mayGrow, OutOfMemory: c.outOfMemory}
		c.pass.Store(pass)
		complete := pass.DepthFirst(guided)
		again = (c.learn() || !complete) && !guided.spent()
	}
}

// windowed offers only the choices of the threads in a window. When those cannot go on, the first
// of the others does.
type windowed struct {
	*worker
	window      map[uint64]bool
	offered     []int
	transitions int
}

func (g *windowed) offer() []int {
	g.offered = g.offered[:0]
	first := 0
	g.EachOption(func(thread, _, _ uint64, count int) {
		for i := 0; i < count && g.window[thread]; i++ {
			g.offered = append(g.offered, first+i)
		}
		first += count
	})
	if len(g.offered) == 0 {
		g.offered = append(g.offered, 0)
	}
	return g.offered
}

func (g *windowed) spent() bool {
	limit := g.check.options.TimeLimit
	return g.transitions > guidedTransitions || limit != 0 && time.Since(g.check.began) > limit/2
}

func (g *windowed) Restart() int {
	g.worker.Restart()
	return len(g.offer())
}

func (g *windowed) Advance(choice int) search.Outcome {
	g.transitions++
	return g.worker.Advance(g.offer()[choice])
}

func (g *windowed) Choices() (int, search.Outcome) {
	if _, outcome := g.worker.Choices(); outcome != search.Alive {
		return 0, outcome
	}
	return len(g.offer()), search.Alive
}

func (g *windowed) Redundant() uint64 { return 0 }
func (g *windowed) Obsolete() bool    { return g.worker.Obsolete() || g.spent() }

// Stalled is never so, since it cannot be known that threads only cycle when some were not tried.
func (g *windowed) Stalled() bool { return false }

// Halted takes the path again, to learn the machine's own numbers for its choices.
func (g *windowed) Halted(path []int) bool {
	if !g.Failed() {
		return g.worker.Halted(nil)
	}
	g.worker.Restart()
	choices := make([]int, len(path))
	for i, choice := range path {
		choices[i] = g.offer()[choice]
		if g.step(choices[i]) == 0 {
			break
		}
	}
	if g.Failed() { // what the table has learned meanwhile may have pruned it
		g.worker.Halted(choices)
	}
	return true
}
