package insourceapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// allocations watches every method for the goal NoAlloc, from when a test asks until the search backtracks past that.
type allocations struct {
	m        *vm.Machine
	attached bool
	// first has one entry, which says how far a measurement has come: "" outside one, then looking, then a place.
	first *vm.Shadow[struct{}, string]
}

const looking = "?"

// allocators are the natives that make an object for the program.
var allocators = []string{"clone", "newArray", "multiNewArray", "allocateInstance", "fillInStackTrace"}

func allocationsOf(m *vm.Machine) *allocations {
	type key struct{}
	if m.Extensions[key{}] == nil {
		sum := func(_ struct{}, place string) hash.Sum { return hash.Pair(hash.Name("NoAlloc"), hash.Name(place)) }
		m.Extensions[key{}] = &allocations{m: m, first: vm.NewShadow(m, sum)}
	}
	return m.Extensions[key{}].(*allocations)
}

func watchAllocations(c *vm.Call) {
	a := allocationsOf(c.Machine)
	if !a.attached {
		vm.Assign(a.m, &a.attached, true)
		a.m.Watch(a)
		a.m.Change(hash.Sum{}, func() { a.m.Unwatch(a) })
	}
	a.first.Set(struct{}{}, looking)
	c.ReturnBool(true)
}

func firstAllocation(c *vm.Call) {
	a := allocationsOf(c.Machine)
	if c.ReturnRef(0); !a.isLooking() {
		c.ReturnString(a.first.Get(struct{}{}))
	}
	a.first.Set(struct{}{}, "")
}

func (a *allocations) isLooking() bool { return a.first.Get(struct{}{}) == looking }

func (a *allocations) After(in *vm.Instruction) {
	if !a.isLooking() {
		return
	}
	callee := a.m.Running() // nil when a thread has made its last return
	if in.Op >= code.New && in.Op <= code.NewMultiArray || callee != nil && !callee.HasCode() && slices.Contains(allocators, callee.Name) {
		a.first.Set(struct{}{}, cmp.Or(a.culprit(), looking))
	}
}

// culprit is the program's innermost place, or "" if the allocation is not the tested call's own doing.
func (a *allocations) culprit() (place string) {
	if a.m.IsSilent() {
		return ""
	}
	for frame := range a.m.Frames(a.m.Self()) {
		switch method := frame.Method; {
		case method.Class.Name == folder+"/Trial" && method.Name == "invoke":
			return place
		case method.Name == "<clinit>", method.Name == "loadClass", strings.HasSuffix(method.Class.Name, "/MethodHandleNatives"):
			return ""
		case place == "" && method.Class.Program && frame.Listed():
			if place = method.Class.JavaName() + "." + method.Name; frame.Line() > 0 {
				place = fmt.Sprintf("%s:%d", method.File.SourceFile(), frame.Line())
			}
		}
	}
	return ""
}

func (*allocations) Watches(*vm.Method) bool     { return true }
func (*allocations) Before(*vm.Instruction) bool { return true }
func (*allocations) Paused(*vm.Instruction)      {}
func (*allocations) Caught(vm.Ref, int)          {}
func (*allocations) Did(*vm.Deed)                {}
func (*allocations) Moved(func(vm.Ref) vm.Ref)   {}
