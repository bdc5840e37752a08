// Package verifyapi implements the primitives under gov.nasa.jpf.vm.Verify.
package verifyapi

import (
	"strconv"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Register adds this area to a library.
func Register(l *vm.Library) {
	registerAttributes(l.Class("gov/nasa/jpf/vm/Verify"))
	l.Class("gov/nasa/jpf/jvm/Verify")
	l.Class("gov/nasa/jpf/vm/Verify").
		Native("choose", func(c *vm.Call) { choose(c, 0, c.Int(0)-1) }).
		Native("getInt(II)I chooseBetween", func(c *vm.Call) { choose(c, min(c.Int(0), c.Int(1)), max(c.Int(0), c.Int(1))) }).
		Native("prune", searchOnly(func(c *vm.Call) { c.Prune() })).
		Native("pause", func(c *vm.Call) { c.Pause() }).
		Native("atomic", searchOnly(func(c *vm.Call) {
			if c.Bool(0) {
				c.BeginAtomic()
			} else {
				c.EndAtomic()
			}
		})).
		Native("counter", searchOnly(counter)).
		Native("isRunningInJPF", searchOnly(host.Constant(1)))
}

// searchOnly leaves a single execution to behave as it would on any JVM.
func searchOnly(native vm.Native) vm.Native {
	return func(c *vm.Call) {
		if c.Checking() {
			native(c)
		} else {
			c.Proceed()
		}
	}
}

func choose(c *vm.Call, low, high int) {
	if index, ok := c.Choose(int64(high-low) + 1); ok {
		if c.ReturnInt(low + index); c.Watched() {
			c.Note(vm.Deed{Kind: trace.Choose, Value: strconv.Itoa(low + index)})
		}
	}
}

// counter stands outside the state: it is neither undone nor matched.
func counter(c *vm.Call) {
	c.Observe(vm.Paths)
	counters := c.PathCounters()
	counters[c.Int(0)] = counters[c.Int(0)]*int32(c.Int(1)) + int32(c.Int(2))
	c.ReturnInt(int(counters[c.Int(0)]))
}
