package record

import (
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Before implements vm.Watcher.
func (r *Recorder) Before(in *vm.Instruction) bool {
	f := r.frameOf(r.self(), in)
	f.place, f.operands = f.method.at(r, in.Position).place, nil
	for len(f.tests) > 0 && f.tests[len(f.tests)-1].merge == in.Position {
		f.tests = f.tests[:len(f.tests)-1]
	}
	if r.registers = in.Uses(r.registers[:0]); in.Op.IsCall() && in.Op != code.InvokeStatic && in.Op != code.InvokeDynamic {
		r.registers = append(r.registers, in.A)
	}
	for _, register := range r.registers {
		f.operands = f.operands.plus(f.registers[register])
	}
	if f.accessing = nil; in.Field != nil || in.Op >= code.LoadByte && in.Op <= code.StoreRef {
		f.pending, f.accessing = accessOf(in), &f.pending
	}
	return true
}

// access is a read or a write of a field, or else of an element.
type access struct {
	ref   vm.Ref
	field *vm.Field
	index int
	write bool
}

func accessOf(in *vm.Instruction) access {
	a := access{ref: vm.Ref(in.Operands[1]), field: in.Field, write: !in.Defines()}
	if in.Field == nil {
		a.index = int(int32(in.Operands[2]))
	} else if in.Field.IsStatic() {
		a.ref = in.Field.Class.Statics()
	}
	return a
}

// Paused implements vm.Watcher.
func (r *Recorder) Paused(*vm.Instruction) {}

// After implements vm.Watcher.
func (r *Recorder) After(in *vm.Instruction) {
	t := r.self()
	f := t.top()
	if f.depth != in.Depth || !f.own() { // skimming began or ended within the instruction
		return
	}
	result := f.operands
	switch op := in.Op; {
	case op.IsCall() && r.m.Depth() == in.Depth: // it was linked to a constant
		f.registers[in.A] = nil
	case op.IsCall():
		r.enter(t, in)
	case op >= code.Return && op <= code.ReturnVoid:
		r.leave(t, in.Operands[1], f.inputs())
	case in.Tests():
		r.branch(t, f, in)
	case f.accessing != nil:
		result = r.access(t, accessOf(in))
	case len(f.tests) > 0:
		result = result.plus(f.control())
	}
	if in.Defines() {
		r.define(t, f, in, result)
	}
	r.spend()
}

func (r *Recorder) branch(t *thread, f *frame, in *vm.Instruction) {
	if len(f.operands) == 0 {
		return
	}
	e := trace.Event{Kind: trace.Branch, Causes: f.inputs()}
	if f.method.at(r, in.Position).loops {
		e.Value = "loop"
	}
	governs := test{r.emit(t, e), f.method.merges[in.Position]}
	for len(f.tests) > 0 && f.tests[len(f.tests)-1].merge == governs.merge { // an earlier round of a loop
		f.tests = f.tests[:len(f.tests)-1]
	}
	f.tests = append(f.tests, governs)
}

func (r *Recorder) define(t *thread, f *frame, in *vm.Instruction, from causes) {
	if s := f.method.at(r, in.Position); s.local != nil {
		v := r.valueOf(s.letter, in.Registers[in.A])
		r.hold(slot{kind: variable, member: s.local}, v.object)
		from = causes{r.emit(t, trace.Event{Kind: trace.Assign, Member: s.local, Value: v.text, Ref: v.object.public(), Causes: from.plus(f.control())})}
	}
	f.registers[in.A] = from
}

// access records a read or a write that has just been made, and returns what the value read depends on.
func (r *Recorder) access(t *thread, a access) causes {
	f, ref, field, index := t.top(), a.ref, a.field, a.index
	e := trace.Event{Kind: trace.Read, Library: !f.own(), Member: r.field(field), Index: int32(index), Causes: f.inputs()}
	var holder *object
	if field == nil || !field.IsStatic() {
		holder = r.object(ref)
		e.Object = holder.Object
	}
	v, location := r.valueAt(ref, field, index), e.Location()
	e.Value, e.Ref = v.text, v.object.public()
	if r.skimming {
		e.Place, e.Library = r.ownPlace(r.m.Self()), !r.method(r.m.Running()).own
	}
	if a.write {
		e.Kind = trace.Write
		id := r.emit(t, e)
		if r.writers[location] = id; field == nil {
			holder.changed = id
		}
		if !e.Library {
			r.hold(slotAt(location, holder), v.object)
		}
		return causes{id}
	}
	// A write that went unrecorded, such as arraycopy's, shows in the value.
	if writer := r.trace.Event(r.writers[location]); writer != nil && writer.Value == e.Value && writer.Ref == e.Ref {
		e.Causes = causes(e.Causes).with(writer.ID)
	} else if holder != nil {
		e.Causes = causes(e.Causes).with(holder.changed)
	}
	if !e.Library {
		r.hold(slotAt(location, holder), v.object)
	}
	// A final field is no news, unless it is read before its constructor has set it.
	unset := holder != nil && !e.Library && r.writers[location] == 0 && field != nil && r.m.Heap.Word(ref, field.Word) == 0
	if field != nil && (e.Member.Final && !unset || field.IsDead()) {
		return e.Causes
	}
	return causes{r.emit(t, e)}
}
