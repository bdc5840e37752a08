package ext

import (
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/tags"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Event is what a hook is told. It is valid, and so are its values, only until the hook returns.
// What does not apply to an event is zero.
type Event struct {
	s        *Session
	listener *Listener
	kind     string
	text     string

	method    *vm.Method
	in        *vm.Instruction
	jumped    bool
	deed      *vm.Deed
	throwable vm.Ref
	step      *Step

	// before is set for a hook that comes before its instruction, and powerless for one that can only look.
	before, powerless bool
	// anyOrder is set if what the hook sees need not be the same in every order of independent steps.
	anyOrder bool
	// over is set once the hook has returned.
	over bool
	effects
}

// Kind names the event: its hook in lower case, or for Sync one of lock, unlock, wait, wake, notify,
// notifyAll, acquire, release, park, unpark, start, join, interrupt, sleep, timeout, choose and end.
func (e *Event) Kind() string { return e.kind }

// Text is what was printed or chosen, or a violation's message.
func (e *Event) Text() string { return e.text }

// Thread is the running thread, or at a state the one that was chosen last.
func (e *Event) Thread() Thread {
	if self := e.s.m.Self(); self != nil && self.Object() != 0 {
		return e.s.describeThread(self)
	}
	return e.s.last.Choice.Thread
}

// Threads lists the live threads.
func (e *Event) Threads() []Thread {
	e.seesOthers()
	var all []Thread
	for _, t := range e.s.m.Threads() {
		all = append(all, e.s.describeThread(t))
	}
	return all
}

// seesOthers notes that the hook looks at what other threads change.
func (e *Event) seesOthers() {
	if !e.anyOrder && !e.listener.bystander {
		e.s.m.ObserveOrder()
	}
}

func placeOf(f vm.Frame) Place {
	class := f.Method.Class
	return Place{class.JavaName(), f.Method.Name, f.Method.Descriptor, class.File.SourceFile(), max(f.Line(), 0), f.BCI}
}

// Place is the event's instruction. For a Throw it is where the throwable was made, and for the other
// events outside a watched method, the innermost place in the program's own code.
func (e *Event) Place() Place {
	if e.in != nil {
		return placeOf(vm.Frame{Method: e.method, BCI: int(e.method.Body().Origins[e.in.Position].BCI)})
	}
	frames := e.frames(e.Thread().Number)
	for _, frame := range frames {
		if frame.Method.Class.Program || e.method != nil {
			return placeOf(frame)
		}
	}
	return Place{}
}

func (e *Event) frames(thread int) []vm.Frame {
	m := e.s.m
	if e.requireLive(); e.throwable != 0 {
		return m.Backtrace(m.RefField(e.throwable, "backtrace"))
	}
	for _, t := range m.Threads() {
		if t.Number() == thread {
			return m.TraceOf(t, nil)
		}
	}
	return nil
}

// Stack lists the frames of a live thread, by its number, innermost first and at most 1,024.
func (e *Event) Stack(thread int) []Place {
	if thread != e.Thread().Number {
		e.seesOthers()
	}
	var places []Place
	for _, frame := range e.frames(thread) {
		places = append(places, placeOf(frame))
	}
	return places
}

// Op is the bytecode's mnemonic, such as "iadd". Loads and constants are folded into their uses, and
// whatever only moves a value or jumps is "move".
func (e *Event) Op() string {
	if e.in == nil {
		return ""
	} else if op := e.in.Op; op <= code.Null || op == code.Goto || op == code.OwnClass {
		return "move"
	} else if op == code.MonitorEnter || op == code.MonitorExit { // those of a synchronized method have no bytecode
		return [...]string{"monitorenter", "monitorexit"}[op-code.MonitorEnter]
	}
	switch opcode := e.method.OpcodeAt(e.in.Position); {
	case opcode == cf.Wide:
		return "iinc"
	case returns(e.in) && (opcode < cf.Ireturn || opcode > cf.Return):
		return "return"
	default:
		return cf.Mnemonic(opcode)
	}
}

// Name is what the event is about: a field, "shop.Cart.total"; a local variable; the method of a Call,
// a Return or a native, "shop.Cart.add"; or the method or class that an instruction names.
func (e *Event) Name() string {
	switch {
	case e.method == nil:
		return ""
	case e.kind == onCall || e.kind == onReturn || e.kind == onNative:
		return e.method.Class.JavaName() + "." + e.method.Name
	case e.kind == "assign":
		name, _ := e.method.LocalSetBy(e.in.Position)
		return name
	case e.in.Op >= code.GetField && e.in.Op <= code.PutStaticRef && e.in.Field != nil:
		return e.in.Field.Class.JavaName() + "." + e.in.Field.Name
	case e.in.Op >= code.InvokeStatic && e.in.Op <= code.InvokeInterface:
		ref := e.method.File.Pool.Ref(uint16(e.in.K))
		return strings.ReplaceAll(ref.Class, "/", ".") + "." + ref.Name
	case e.in.Op >= code.New && e.in.Op <= code.InstanceOf && e.in.Op != code.NewArray:
		return strings.ReplaceAll(e.method.File.Pool.ClassName(uint16(e.in.K)), "/", ".")
	}
	return ""
}

// Object is a Call's receiver, the object or array that is accessed, or the lock or thread acted on.
func (e *Event) Object() Value {
	switch e.requireLive(); {
	case e.deed != nil && e.deed.Object == 0 && len(e.deed.Peers) > 0:
		return e.reference(e.deed.Peers[0])
	case e.deed != nil:
		return e.reference(e.deed.Object)
	case e.kind == onCall || e.kind == onNative:
		if !e.method.IsStatic() {
			return e.register(0, e.method.Class.Descriptor())
		}
	case e.in != nil:
		if slot, accesses := tags.Accessed(e.in); accesses && (e.in.Field == nil || !e.in.Field.IsStatic()) {
			return e.reference(slot.Object)
		}
	}
	return Value{}
}

// Index is that of the element that is accessed.
func (e *Event) Index() int {
	if e.in == nil || e.in.Op < code.LoadByte || e.in.Op > code.StoreRef {
		return 0
	}
	return int(int32(e.in.Operands[2]))
}

// Value is what was read, written, assigned, computed or thrown, or what is being returned.
func (e *Event) Value() Value {
	e.requireLive()
	switch in := e.in; {
	case e.throwable != 0:
		return e.reference(e.throwable)
	case in == nil || e.kind == onCall || e.kind == onNative || e.kind == onInstruction:
	case e.kind == onReturn:
		if result := resultOf(e.method); result != "V" {
			return e.register(in.B, result)
		}
	case e.kind == "assign":
		_, descriptor := e.method.LocalSetBy(in.Position)
		return e.register(in.A, descriptor)
	case in.Op >= code.InvokeStatic && in.Op <= code.InvokeInterface:
		if _, result := cf.SplitDescriptor(e.method.File.Pool.Ref(uint16(in.K)).Descriptor); result != "V" {
			return e.register(in.A, result)
		}
	case in.Tests() && in.Op != code.Switch:
		return Value{e: e, descriptor: "Z", bits: vm.Bool(e.jumped != in.Negated())}
	case in.Defines() && e.resultType() != "":
		return e.register(in.A, e.resultType())
	case e.accessedType() != "":
		slot, _ := tags.Accessed(in)
		return Value{e: e, descriptor: e.accessedType(), bits: in.Operands[0], slot: &slot, field: in.Field}
	}
	return Value{}
}

func resultOf(method *vm.Method) string {
	return method.Descriptor[strings.LastIndexByte(method.Descriptor, ')')+1:]
}

// Args are a Call's arguments, without the receiver, or an Instruction's operands: those of arithmetic
// and of calls in order, those of a test in either order, and for a write the value.
func (e *Event) Args() []Value {
	if e.requireLive(); e.kind == onCall || e.kind == onNative {
		params, _ := cf.SplitDescriptor(e.method.Descriptor)
		return e.registers(uint16(vm.Bool(!e.method.IsStatic())), params)
	} else if e.kind != onInstruction {
		return nil
	}
	operands := e.operands()
	if !e.in.Op.IsCall() {
		for i := range operands { // each may be a variable's own register, of a narrower type than the instruction's
			operands[i].register = nil
		}
	}
	return operands
}

func (e *Event) registers(first uint16, descriptors []string) []Value {
	values := make([]Value, len(descriptors))
	for i, descriptor := range descriptors {
		values[i] = e.register(first, descriptor)
		first += uint16(cf.Slots(descriptor))
	}
	return values
}

func (e *Event) register(r uint16, descriptor string) Value {
	registers, depth := e.s.m.Registers(), e.s.m.Depth()
	if e.in != nil {
		registers, depth = e.in.Registers, e.in.Depth
	}
	return Value{e: e, descriptor: descriptor, bits: registers[r], slot: &tags.Slot{Depth: depth, Index: int(r)}, register: &registers[r]}
}

const anyObject = "Ljava/lang/Object;"

func (e *Event) reference(ref vm.Ref) Value {
	return Value{e: e, descriptor: anyObject, bits: uint64(ref)}
}

// Local is a variable of the running thread's innermost method of the program's own, which must have
// been compiled with -g; "this" is one. It cannot be Set.
func (e *Event) Local(name string) Value {
	if e.s.m.Self() != nil {
		if local, found := e.s.m.Local(name); found {
			return Value{e: e, descriptor: local.Descriptor, bits: local.Value, slot: &tags.Slot{Depth: local.Depth, Index: local.Register}}
		}
	}
	return Value{missing: misuse("no variable " + name + " is in scope")}
}

// Static is a static field, named as "shop.Cart.count". Until its class is initialised it is 0 or null.
func (e *Event) Static(name string) Value {
	dot := max(strings.LastIndexByte(name, '.'), 0)
	if class := e.class(name[:dot]); class != nil {
		if field := class.Field(name[dot+1:]); field != nil && field.IsStatic() {
			return e.field(field.Class.Statics(), field)
		}
	}
	return Value{missing: misuse(NoStatic(e, name))}
}

func (e *Event) class(name string) *vm.Class { return e.s.m.Lookup(internalName(name)) }

// ClassFile gives the bytes of a class on the class path, by binary name, or nil.
func (e *Event) ClassFile(class string) []byte { return e.s.classFile(class) }

// Instances lists the live objects of a class, by its binary name.
func (e *Event) Instances(class string) []Value {
	var values []Value
	if of := e.class(class); of != nil {
		e.seesOthers()
		for _, ref := range e.s.m.Instances(of) {
			values = append(values, e.reference(ref))
		}
	}
	return values
}

// Depth counts the transitions from the start. A hook that judges by it needs EveryPath.
func (e *Event) Depth() int {
	e.seesPath()
	return e.s.last.depth
}

// seesPath has a proof admit that a hook which can judge has looked at what matched states do not share.
func (e *Event) seesPath() {
	if !e.powerless && e.step == nil && !e.listener.EveryPath {
		e.s.m.Assume("The listener " + e.listener.Name + " does not judge by the path, though it looked at it: each state was reached by one path only.")
	}
}

// Step is the latest transition. Only a Transition hook is told From, To and New.
func (e *Event) Step() Step {
	if e.step != nil {
		return *e.step
	}
	return Step{Choice: e.s.last.Choice, Choices: e.s.last.Choices}
}

// Instructions counts those that this pass of the search has run.
func (e *Event) Instructions() uint64 { return e.s.m.Executed() }

// Again reports whether the search has shown this event before, and is only finding its way back to a
// state, as a breadth-first or best-first one does. A hook must act as it did then, but need not count or log.
func (e *Event) Again() bool { return e.s.Again }
