package verifyapi

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

func randomObject(c *vm.Call) {
	chooseAmong(c, objectsOffer(liveInstances(c, c.Text(0)), true), 'L')
}

func randomReachable(c *vm.Call) {
	class := surveyed(c, c.Text(0))
	var found []vm.Ref
	seen := map[vm.Ref]bool{0: true}
	for pending := []vm.Ref{c.Ref(1)}; len(pending) > 0; pending = pending[1:] {
		if object := pending[0]; !seen[object] {
			if seen[object] = true; c.ClassOf(object).Extends(class) {
				found = append(found, object)
			}
			c.Heap.EachRef(object, func(at uint64) { pending = append(pending, vm.Ref(c.Heap.Mem[at])) })
		}
	}
	chooseAmong(c, objectsOffer(found, true), 'L')
}

// liveInstances counts a variable that is in scope as keeping its object alive.
func liveInstances(c *vm.Call, name string) []vm.Ref {
	c.Observe(vm.Locals)
	return c.Instances(surveyed(c, name))
}

// surveyed finds a class whose instances are about to be listed. Any step of another thread could change that list.
func surveyed(c *vm.Call, name string) *vm.Class {
	class := c.Lookup(strings.ReplaceAll(name, ".", "/"))
	if class == nil {
		panic(&verdict.InputError{Text: "the program chooses among the objects of " + text.Escape(name) + ", and there is no such class.\nGive its binary name, such as shop.Outer$Inner."})
	}
	c.ObserveOrder()
	c.TouchEverything()
	return class
}

func objectsOffer(objects []vm.Ref, withNull bool) offer {
	values := make([]uint64, len(objects), len(objects)+1)
	for i, object := range objects {
		values[i] = uint64(object)
	}
	return listed(values[:len(objects)+int(vm.Bool(withNull))])
}
