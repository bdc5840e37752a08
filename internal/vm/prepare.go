package vm

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
)

// frameFlags say what a method's presence on the stack means.
type frameFlags uint8

const (
	// inProgram frames end a silent region, and silent ones begin it.
	inProgram frameFlags = 1 << iota
	silent
	// indivisible frames begin a region that is one step; inProgram ones end that too.
	indivisible
	// timed frames measure a wait by their thread's own clock.
	timed
	// holdsAnonymous is set only on saved stacks.
	holdsAnonymous
)

// entryOf is the offset of a method's first instruction. The method is translated on first use.
func (m *Machine) entryOf(method *Method) uint64 {
	if method.entry == 0 {
		m.prepare(method)
	}
	return uint64(method.entry)
}

func (m *Machine) idOf(method *Method) uint32 {
	if method.id == 0 {
		method.id = uint32(len(m.methods))
		m.methods = append(m.methods, method)
	}
	return method.id
}

func (m *Machine) prepare(method *Method) {
	class := method.Class
	m.Verify(class)
	if method.source == nil {
		method.source = method.Member
		if m.treat(method); m.Models != nil {
			method.wrap(m.standInFor(method))
		}
		if m.Interceptor != nil && method.Slot >= 0 {
			method.wrap(m.Interceptor(method))
		}
		if m.heeders != nil && class.Program && method.Slot >= 0 {
			method.wrap(m.heedsOf(method))
		}
	}
	if class.Program {
		method.flags |= inProgram
	}
	switch {
	case method.native != nil || method.source.Access&(cf.AccNative|cf.AccAbstract) != 0:
		method.body, method.argSlots = code.NativeBody(method.Member), argSlots(method)
	default:
		m.translator.KeepsBlocks = m.Prober != nil && class.Program
		body, err := m.translate(method)
		if err != nil {
			m.Unsupported("the method " + method.String() + ", which is too large")
		}
		method.body = body
	}
	method.key = hash.Derive(hash.Derive(class.Key^method.key, hash.Name(method.Name)), hash.Name(method.Descriptor)) &^ maxBCI
	m.byKey[method.key] = method
	m.install(method)
}

// treat applies the library's treatment of a method.
func (m *Machine) treat(method *Method) {
	class := method.Class
	if method.Name == "<clinit>" && !class.Program {
		method.flags |= silent
	}
	if method.Is(cf.AccNative) && class.module != "" {
		method.native = m.Library.treatments[Everywhere].natives[method.Name]
	}
	if class.Program && method.Slot >= 0 && m.Checking() && method.HasCode() {
		method.wrap(m.Library.Intercept(m, method))
	}
	t := class.treatment
	if t == nil || method.Slot < 0 {
		return
	}
	if t.silent["*"] || lookUp(t.silent, method.Member) {
		method.flags |= silent
	}
	if lookUp(t.divisible, method.Member) {
		method.flags |= inProgram
	}
	if body := lookUp(t.rewritten, method.Member); body != nil {
		method.File = assemble(class, method.Access&^cf.AccNative, method.Name, method.Descriptor, body)
		method.source, method.trusted = &method.File.Methods[0], true
	}
	native := t.nativeFor(method.Member)
	if condition := lookUp(t.conditions, method.Member); condition != nil && !condition(m) {
		native = nil
	}
	if lookUp(t.indivisible, method.Member) && !m.UsesLibraryLocks() {
		method.flags |= indivisible
		native = func(c *Call) {
			if c.Pause() {
				c.regionSteps = max(c.regionSteps, 1)
				c.Proceed()
			}
		}
	}
	method.wrap(native)
}

// wrap puts a native, unless it is nil, in front of the method as written.
func (m *Method) wrap(native Native) {
	if native != nil {
		original := *m
		if original.id, original.key = 0, 1; m.original != nil { // a stand-in in front of a native of ours
			original.key = m.original.key + 2
		}
		m.native, m.original, m.flags = native, &original, 0
	}
}

func assemble(class *Class, access uint16, name, descriptor string, body func(*cf.Asm)) *cf.Class {
	builder := cf.NewBuilder(class.Name, "java/lang/Object", cf.AccSynthetic)
	body(builder.Method(access, name, descriptor))
	return builder.Build()
}

func (m *Machine) install(method *Method) {
	first := len(m.instrs)
	if first+len(method.body.Instrs)+2 > cap(m.instrs) {
		panic(heap.ErrExhausted)
	}
	if method.body.Registers > plainFrame {
		m.instrs = append(m.instrs, code.Instr{Op: opCheckStack})
	}
	if m.timesOwnWait(method) {
		method.flags |= timed
		m.instrs = append(m.instrs, code.Instr{Op: opResetClock})
	}
	if m.Checking() && method.Class.module != "" && !method.Class.Program {
		m.Library.Adjust(m, method, method.body.Instrs)
	}
	method.entry, method.start = uint32(first*code.InstrSize), uint32(len(m.instrs)*code.InstrSize)
	m.instrs = append(m.instrs, method.body.Instrs...)
	fuse(m.instrs[first:])
	id := m.idOf(method)
	for i := first; i < len(m.instrs); i++ {
		m.owners[i] = id
	}
	if m.Prober != nil && method.Class.Program && method.HasCode() {
		m.addProbes(method)
	}
	if m.watchers != nil {
		m.setTraps(method)
	}
}

func (m *Machine) timesOwnWait(method *Method) bool {
	return m.Checking() && !method.Class.Program && m.Library.HasOwnClock(method.Class.Name) &&
		slices.ContainsFunc(method.body.Instrs, func(instr code.Instr) bool {
			if instr.Op != code.InvokeStatic {
				return false
			}
			name := method.File.Pool.Ref(uint16(instr.K)).Name
			return name == "nanoTime" || name == "currentTimeMillis"
		})
}

// argSlots gives the register of each argument, the receiver first.
func argSlots(method *Method) []uint16 {
	params, _ := cf.SplitDescriptor(method.Descriptor)
	if !method.IsStatic() {
		params = append([]string{"L"}, params...)
	}
	slots := make([]uint16, len(params))
	next := 0
	for i, param := range params {
		slots[i] = uint16(next)
		next += cf.Slots(param)
	}
	return slots
}

// Glue returns a static method that we write on behalf of a class, making it on first use. It
// sees classes as that class does, is exempt from access checks, and is in no stack trace.
// The name and descriptor must determine the body.
func (m *Machine) Glue(class *Class, name, descriptor string, body func(*cf.Asm)) *Method {
	return class.made(name, descriptor, func(method *Method) {
		method.File = assemble(class, method.Access, name, descriptor, body)
		method.source = &method.File.Methods[0]
	})
}

// GlueNative is Glue for a method written in Go.
func (m *Machine) GlueNative(class *Class, name, descriptor string, native Native) *Method {
	return class.made(name, descriptor, func(method *Method) { method.native, method.source = native, method.Member })
}

func (c *Class) made(name, descriptor string, complete func(*Method)) *Method {
	method := c.glue[name+descriptor]
	if method == nil {
		member := &cf.Member{Access: cf.AccStatic | cf.AccSynthetic, Name: name, Descriptor: descriptor}
		method = &Method{Member: member, Class: c, Slot: -1, File: c.File, key: 2, trusted: true, unlisted: true}
		complete(method)
		if c.glue == nil {
			c.glue = map[string]*Method{}
		}
		c.glue[name+descriptor] = method
	}
	return method
}
