package engine

import (
	"context"
	"time"

	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// guidedTransitions bounds a pass over the window.
const guidedTransitions = 1 << 21

// searchWindow interleaves only the threads that a scan suspects, and those that start them. It
// proves nothing, so the whole search follows it.
func (c *check) searchWindow(ctx context.Context) {
	scan := c.scan
	if c.options.approximates() {
		scan = func() (*Execution, error) { return Scan(ctx, c.program, c.options) }
	}
	execution, err := scan()
	if err != nil {
		c.fail(err)
	}
	if !c.goesOn() || execution.Trace == nil {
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
		w, outcome := c.fresh()
		if outcome != search.Alive {
			return
		}
		guided, _ := steer(w, func(int) []int { return w.choicesWithin(window) })
		pass := &search.Pass{Workers: 1, Stop: &c.passOver, MayGrow: c.mayGrow, OutOfMemory: c.outOfMemory}
		guided.spent = func() bool {
			_, transitions, _ := pass.Figures()
			return transitions > guidedTransitions || c.options.TimeLimit != 0 && time.Since(c.began) > c.options.TimeLimit/2
		}
		c.pass.Store(pass)
		complete := pass.DepthFirst(guided)
		again = (c.learn() || !complete) && !guided.spent()
	}
}

// choicesWithin lists the choices of the threads in a window. When those cannot go on, the first of the others does.
func (w *worker) choicesWithin(window map[uint64]bool) []int {
	var choices []int
	first := 0
	w.EachOption(func(thread, _, _ uint64, count int) {
		for i := 0; i < count && window[thread]; i++ {
			choices = append(choices, first+i)
		}
		first += count
	})
	if choices == nil {
		return []int{0}
	}
	return choices
}
