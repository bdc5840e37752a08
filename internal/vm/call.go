package vm

import (
	"math"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
)

// Call is one call of a native. Arguments are numbered from 0, which is the receiver if there is
// one, and a long counts once.
//
// A native that uses shared memory first declares it with Touch and its kin, and then calls Step or
// Await, once. If that stops the thread, the native must return without having changed anything:
// it is called again, from the top, when the thread is next chosen.
//
// References stay valid for the whole call, calls back into Java included.
type Call struct {
	*Machine
	// Target is the method that the native implements.
	Target *Method

	args     []uint64
	result   uint64
	diverted bool
}

func (m *Machine) callNative() {
	method := m.current()
	native := method.native
	if m.Substitute != nil {
		if substitute := m.Substitute(method); substitute != nil {
			native = substitute
		}
	}
	if native == nil {
		if method.Is(cf.AccAbstract) {
			m.Throw("java/lang/AbstractMethodError", quoteMethod(method.Class, method.Name, method.Descriptor))
		}
		m.Unsupported("the native method " + method.String())
	}
	m.collectIfDue(0)
	for len(m.natives) <= m.nest {
		m.natives = append(m.natives, &Call{Machine: m})
	}
	c := m.natives[m.nest]
	c.Target, c.args, c.result, c.diverted = method, m.stack[m.fp:], 0, false
	pc := m.pc
	if m.Symbols == nil {
		native(c)
	} else {
		m.Symbols.Screen(c, native)
	}
	if m.running && !c.diverted && m.pc == pc {
		c.args[0] = c.result
		m.pc += code.InstrSize
	}
}

// Arg is an argument as its register holds it.
func (c *Call) Arg(i int) uint64 { return c.args[c.Target.argSlots[i]] }

// Args lists all the arguments.
func (c *Call) Args() []uint64 {
	args := make([]uint64, len(c.Target.argSlots))
	for i := range args {
		args[i] = c.Arg(i)
	}
	return args
}

// Ref is a reference argument.
func (c *Call) Ref(i int) Ref { return Ref(c.Arg(i)) }

// Int is an int, short, char or byte argument.
func (c *Call) Int(i int) int { return int(int32(c.Arg(i))) }

// Long is a long argument.
func (c *Call) Long(i int) int64 { return int64(c.Arg(i)) }

// Bool is a boolean argument.
func (c *Call) Bool(i int) bool { return c.Arg(i) != 0 }

// Double is a double argument.
func (c *Call) Double(i int) float64 { return math.Float64frombits(c.Arg(i)) }

// Text is a String argument, which must not be null.
func (c *Call) Text(i int) string { return c.String(c.NotNull(c.Ref(i))) }

// ClassArg is a Class argument, which must not be null.
func (c *Call) ClassArg(i int) *Class { return c.Reflected(c.Ref(i)) }

// Return sets the result as a register holds it. A native that sets none returns zero.
func (c *Call) Return(value uint64) { c.result = value }

// ReturnRef sets a reference result.
func (c *Call) ReturnRef(r Ref) { c.result = uint64(r) }

// ReturnInt sets an int result.
func (c *Call) ReturnInt(value int) { c.result = Int(value) }

// ReturnLong sets a long result.
func (c *Call) ReturnLong(value int64) { c.result = uint64(value) }

// ReturnBool sets a boolean result.
func (c *Call) ReturnBool(value bool) { c.result = Bool(value) }

// ReturnDouble sets a double result.
func (c *Call) ReturnDouble(value float64) { c.result = math.Float64bits(value) }

// ReturnString sets the result to a new String.
func (c *Call) ReturnString(text string) { c.ReturnRef(c.NewString(text)) }

// Int is an int as a register holds it.
func Int(value int) uint64 { return uint64(uint32(value)) }

// Bool is a boolean as a register holds it.
func Bool(value bool) uint64 {
	if value {
		return 1
	}
	return 0
}

// TailCall hands the call on to a method whose result is of the same kind. Unlike Machine.Call,
// the method is an ordinary frame in which threads may switch, so this is how a native runs the
// program's code. There is no virtual dispatch, and the method's class is not initialised.
func (c *Call) TailCall(method *Method, args ...uint64) {
	c.enterFrame(c.pc+code.InstrSize, c.entryOf(method))
	c.passArgs(method, args)
	c.diverted = true
}

// Proceed hands the call on to the method as its class file has it.
func (c *Call) Proceed() {
	c.enterFrame(c.pc+code.InstrSize, c.entryOf(c.Target.original))
	c.diverted = true
}

// Call runs a method to its end as part of the present step, and rethrows what it throws.
// It is for the JDK's own code: no other thread runs meanwhile, and the method must not block.
// There is no virtual dispatch.
func (m *Machine) Call(method *Method, args ...uint64) uint64 {
	result, throwable := m.TryCall(method, args...)
	if throwable != 0 {
		m.Raise(throwable)
	}
	return result
}

// TryCall is Call, but returns what the method throws.
func (m *Machine) TryCall(method *Method, args ...uint64) (result uint64, throwable Ref) {
	if method.IsStatic() && method.Slot >= 0 {
		m.EnsureInitialized(method.Class)
	}
	pc, fp, depth := m.pc, m.fp, m.depth
	running, resumed, visible, spans, budget, wait := m.running, m.resumed, m.visible, m.spans, m.budget, m.self.wait
	m.pushFrame(method, args...)
	m.calls[m.depth] = leavePC
	m.depth++
	base := m.fp
	m.resumed, m.budget = false, turnBudget
	m.nest++
	m.execute()
	m.nest--
	if m.status != Running {
		m.abandon(m.status)
	}
	result, throwable, m.pending = m.stack[base], m.pending, 0
	m.pc, m.fp, m.depth = pc, fp, depth
	m.running, m.resumed, m.visible, m.spans, m.budget, m.self.wait = running, resumed, visible, spans, budget, wait
	return result, throwable
}

// CallStatic is Call for a static method of a JDK class. An empty descriptor matches any.
func (m *Machine) CallStatic(class, name, descriptor string, args ...uint64) uint64 {
	return m.Call(m.Method(class, name, descriptor), args...)
}

// CallVirtual is Call with virtual dispatch on the receiver.
func (m *Machine) CallVirtual(receiver Ref, name, descriptor string, args ...uint64) uint64 {
	class := m.ClassOf(m.NotNull(receiver))
	method := class.FindMethod(name, descriptor)
	if method == nil {
		m.Unsupported("this JDK, which lacks " + class.Name + "." + name + descriptor)
	}
	return m.Call(method, append([]uint64{uint64(receiver)}, args...)...)
}

// Construct makes an object of a JDK class with one of its constructors.
func (m *Machine) Construct(class, descriptor string, args ...uint64) Ref {
	constructor := m.Method(class, "<init>", descriptor)
	m.EnsureInitialized(constructor.Class)
	object := m.New(constructor.Class)
	m.Call(constructor, append([]uint64{uint64(object)}, args...)...)
	return object
}
