package tags

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// returning holds the labels of a result on its way to the caller.
var returning = Slot{Index: Whole}

// Watches implements vm.Watcher.
func (t *Table) Watches(m *vm.Method) bool { return !t.spread || m.Class.Program }

func register(in *vm.Instruction, r uint16) Slot { return Slot{Depth: in.Depth, Index: int(r)} }

// Accessed is the slot that an instruction reads or writes, if it does.
func Accessed(in *vm.Instruction) (s Slot, accesses bool) {
	switch {
	case in.Field != nil && in.Field.IsStatic():
		return Slot{Object: in.Field.Class.Statics(), Index: int(in.Field.Word)}, true
	case in.Field != nil:
		return Slot{Object: vm.Ref(in.Operands[1]), Index: int(in.Field.Word)}, true
	}
	return Slot{Object: vm.Ref(in.Operands[1]), Index: int(int32(in.Operands[2]))}, in.Op >= code.LoadByte && in.Op <= code.StoreRef
}

// Before implements vm.Watcher.
func (t *Table) Before(in *vm.Instruction) bool {
	if len(t.labels.Entries()) == 0 {
		return true
	}
	if result := t.get(returning); result != "" {
		if t.set(returning, ""); in.Position > 0 && in.Method.Body().Instrs[in.Position-1].Op.IsCall() {
			into := register(in, in.Method.Body().Instrs[in.Position-1].A)
			t.set(into, t.get(into).plus(result))
		}
	}
	if t.spread {
		t.callBack(in)
	}
	return true
}

// After implements vm.Watcher.
func (t *Table) After(in *vm.Instruction) {
	if len(t.labels.Entries()) == 0 {
		return
	}
	a := register(in, in.A)
	switch place, accesses := Accessed(in); {
	case in.Op.IsCall() && t.m.Depth() > in.Depth:
		t.call(in)
	case in.Op >= code.Return && in.Op <= code.ReturnVoid:
		if in.Op != code.ReturnVoid {
			t.set(returning, t.get(register(in, in.B)))
		}
		for r := range in.Method.Body().Registers {
			t.set(register(in, uint16(r)), "")
		}
	case accesses && !in.Defines():
		t.set(place, t.get(a))
	case accesses && t.spread && in.Field == nil: // as the parts of a labelled string are
		t.set(a, t.get(place).plus(t.get(register(in, in.B))).plus(t.get(Slot{Object: place.Object, Index: Whole})))
	case accesses:
		t.set(a, t.get(place))
	case in.Op == code.Move || in.Op == code.MoveRef:
		t.set(a, t.get(register(in, in.B)))
	case in.Defines() || in.Op.IsCall():
		var labels set
		if t.spread {
			t.uses = in.Uses(t.uses[:0])
			for _, r := range t.uses {
				labels = labels.plus(t.get(register(in, r)))
			}
		}
		t.set(a, labels)
	}
}

// call hands the arguments' labels to the callee, or else sums its effect up.
func (t *Table) call(in *vm.Instruction) {
	callee, args := t.m.Running(), in.Registers[in.A:]
	followed := callee.HasCode() && t.Watches(callee)
	var all set
	var buffers []vm.Ref
	slot := 0
	for _, descriptor := range callee.Parameters() {
		from := register(in, in.A+uint16(slot))
		labels := t.get(from)
		if t.set(from, ""); followed {
			t.set(Slot{Depth: in.Depth + 1, Index: slot}, labels)
		} else if all = all.plus(labels); (descriptor[0] == 'L' || descriptor[0] == '[') && args[slot] != 0 {
			if all = all.plus(t.within(vm.Ref(args[slot]))); descriptor == "[C" || descriptor == "[B" {
				buffers = append(buffers, vm.Ref(args[slot]))
			}
		}
		slot += cf.Slots(descriptor)
	}
	if followed && t.offered(in.Depth) != "" {
		t.set(offer(in.Depth+1), withheld)
	}
	if t.set(register(in, in.A), ""); callee.Name == "arraycopy" && callee.Class.Name == "java/lang/System" {
		t.copyElements(vm.Ref(args[0]), int(int32(args[1])), vm.Ref(args[2]), int(int32(args[3])), int(int32(args[4])))
	} else if !followed && t.spread && all != "" {
		t.set(register(in, in.A), all)
		t.set(offer(in.Depth+1), all)
		for _, buffer := range buffers { // the call may fill it
			t.set(Slot{Object: buffer, Index: Whole}, all)
		}
		if !callee.IsStatic() && (callee.Name == "<init>" || t.m.ClassOf(vm.Ref(args[0])) != t.m.Known.String) {
			t.set(Slot{Object: vm.Ref(args[0]), Index: Whole}, all)
		}
	}
}

// within gives an object's own labels and, for an array such as that of a variadic call, its elements'.
func (t *Table) within(object vm.Ref) set {
	all, class := t.get(Slot{Object: object, Index: Whole}), t.m.ClassOf(object)
	if !t.spread || !class.IsArray() {
		return all
	}
	_, pinned := t.keyOf(Slot{Object: object})
	holdsRefs := class.Element.Primitive == 0
	for i := 0; (pinned || holdsRefs) && i < t.m.Heap.Len(object); i++ {
		all = all.plus(t.get(Slot{Object: object, Index: i}))
		if element := vm.Ref(t.m.Element(object, i)); holdsRefs && element != 0 {
			all = all.plus(t.get(Slot{Object: element, Index: Whole}))
		}
	}
	return all
}

func (t *Table) copyElements(source vm.Ref, from int, target vm.Ref, to, count int) {
	if source == 0 || target == 0 || min(from, to, count) < 0 || from+count > t.m.Heap.Len(source) || to+count > t.m.Heap.Len(target) {
		return
	}
	_, fromPinned := t.keyOf(Slot{Object: source})
	if _, toPinned := t.keyOf(Slot{Object: target}); !fromPinned && !toPinned {
		return
	}
	copied := make([]set, count)
	for i := range copied {
		copied[i] = t.get(Slot{Object: source, Index: from + i})
	}
	for i, labels := range copied {
		t.set(Slot{Object: target, Index: to + i}, labels)
	}
}

// Caught implements vm.Watcher.
func (t *Table) Caught(_ vm.Ref, depth int) {
	caught := -2
	if running := t.m.Running(); running != nil {
		caught = int(running.Body().Caught)
	}
	for k := range t.labels.Entries() {
		if k.owner == t.m.Self().Name() && (k.depth > depth || k.depth == depth && k.index == caught) {
			t.labels.Set(k, "")
		}
	}
}

// Paused implements vm.Watcher.
func (t *Table) Paused(*vm.Instruction) {}

// Did implements vm.Watcher.
func (t *Table) Did(*vm.Deed) {}
