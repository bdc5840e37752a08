package verifyapi

import (
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Whether a contract is due is read from the stack, so that it adds nothing to the state.
func registerContracts(t *vm.Treatment) {
	t.Native("isNested", func(c *vm.Call) {
		c.ReturnBool(c.AnyCaller(func(caller vm.Caller) bool { return caller.Added }))
	}).Native("isUnfinished", func(c *vm.Call) {
		object := c.Ref(0)
		c.ReturnBool(c.AnyCaller(func(caller vm.Caller) bool {
			return caller.Added || object == 0 && caller.Method.Name == "<clinit>" || object != 0 && caller.Constructs == object
		}))
	}).Native("refuse", func(c *vm.Call) { panic(&verdict.InputError{Text: c.Text(0)}) })
}
