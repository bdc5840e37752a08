package verifyapi

import (
	"fmt"
	"strconv"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Counters, values and bits stand outside the state: they are neither undone nor matched.
func registerOutside(t *vm.Treatment) {
	t.Native("counter", searchOnly(func(c *vm.Call) { update(c, strconv.Itoa(c.Int(0)), c.Int(1), c.Int(2)) })).
		Native("bit", searchOnly(func(c *vm.Call) { update(c, fmt.Sprint("bit ", c.Int(0), c.Int(1)), c.Int(2), c.Int(3)) })).
		Native("put", searchOnly(func(c *vm.Call) { update(c, "value "+c.Text(0), 0, c.Int(1)) })).
		Native("get", searchOnly(func(c *vm.Call) {
			c.Observe(vm.Paths)
			c.Return(c.Arg(1))
			if value, known := c.PathCounters()["value "+c.Text(0)]; known {
				c.ReturnInt(int(value))
			}
		}))
}

func update(c *vm.Call, key string, scale, add int) {
	c.Observe(vm.Paths)
	numbers := c.PathCounters()
	numbers[key] = numbers[key]*int32(scale) + int32(add)
	c.ReturnInt(int(numbers[key]))
}
