package guardapi

import (
	"math"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

func survivors(c *vm.Call) {
	larger, result := max(math.Abs(c.Double(0)), math.Abs(c.Double(1))), c.Double(2)
	if result == 0 || math.IsInf(result, 0) || math.IsNaN(result) {
		c.ReturnInt(math.MaxInt32)
	} else {
		c.ReturnInt(max(c.Int(3)-math.Ilogb(larger)+math.Ilogb(result), 1))
	}
}

// isHashing reports whether the running thread is inside a hashCode method, where numbers are meant to wrap.
func isHashing(c *vm.Call) {
	c.EachCall(func(method *vm.Method, _ func() vm.Ref) bool {
		hashes := method.Name == "hashCode" && method.Descriptor == "()I"
		if c.ReturnBool(hashes); hashes {
			c.Assume("Integers that overflowed inside hashCode() were meant to.")
		}
		return !hashes
	})
}
