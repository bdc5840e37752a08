package guards

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/guardapi"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// The descriptors of the natives' arguments.
const (
	anObject = "Ljava/lang/Object;"
	aClass   = "Ljava/lang/Class;"
	aString  = "Ljava/lang/String;"
)

// method is one that is being woven.
type method struct {
	*weave.Method
	class *class
	// scratch holds the first of the variables into which operands are moved, and room counts them.
	scratch, room int
	keeps         bool
}

// subject is a field or a method, with the class that declares it.
type subject struct {
	owner *cf.Class
	*cf.Member
}

func (s subject) String() string { return nameOf(s.owner, s.Member) }

func (s subject) annotation(mark guardapi.Mark) cf.Annotation { return mark.In(s.owner, s.Attributes) }

// kind is "instance" or "static".
func (s subject) kind() string {
	if isStatic(s.Member) {
		return "static"
	}
	return "instance"
}

// access is an instruction that reads or writes a field of the program's.
type access struct {
	subject
	position int
	// through is the class that the instruction names.
	through string
	write   bool
	// counts is set for the write of x++ or x += K. Nothing may come between that and its read, or the
	// machine would no longer see that a field is only counted up.
	counts bool
}

// The instructions from the read of x++ to its write.
const countSpan = 3

func (m *method) subject() subject { return subject{m.Class.Class, m.Member} }

// isCalled reports whether a method is one that the source declares or holds, and no constructor or initialiser.
func (m *method) isCalled() bool { return m.Name[0] != '<' && m.Access&cf.AccBridge == 0 }

func (m *method) accesses() (all []*access) {
	for i, in := range m.Instructions() {
		if in.Opcode < cf.Getstatic || in.Opcode > cf.Putfield || strings.HasPrefix(in.Ref().Class, "java/") {
			continue
		}
		if owner, field := m.Class.Field(in.Ref()); field != nil && m.class.heeds(owner) {
			write := in.Opcode == cf.Putfield || in.Opcode == cf.Putstatic
			all = append(all, &access{subject{owner, field}, i, in.Ref().Class, write, write && m.counts(i)})
		}
	}
	return all
}

func (m *method) counts(write int) bool {
	code, read := m.Instructions(), write-countSpan
	if read < 0 || code[read].Opcode != code[write].Opcode-1 || code[read].Ref() != code[write].Ref() ||
		code[read].Opcode == cf.Getfield && (read == 0 || code[read-1].Opcode != cf.Dup) {
		return false
	}
	constant, sum := code[read+1].Opcode, code[read+2].Opcode
	isInside := func(target int) bool { return target > code[read].Offset && target <= code[write].Offset }
	return constant >= cf.IconstM1 && constant <= cf.Ldc2W && sum >= cf.Iadd && sum <= cf.Dsub &&
		!slices.ContainsFunc(code, func(in *weave.Instruction) bool {
			return slices.ContainsFunc(cf.AppendTargets(nil, m.Code.Bytecode, in.Offset), isInside)
		})
}

// test emits a check. It is given the variable that holds the object concerned, if there is one,
// and a label that it may jump to when all is well.
type test func(a *cf.Asm, object int, passed cf.Label)

func (t test) emit(a *cf.Asm, object int) {
	passed := a.Label()
	t(a, object, passed)
	a.Bind(passed)
}

func (m *method) onEntry(t test) { m.OnEntry(func(a *cf.Asm) { t.emit(a, 0) }) }

// before adds a test to an access.
func (m *method) before(x *access, t test) {
	in, above := m.Instructions()[x.position], []string{x.Descriptor}
	if x.counts {
		in = m.Instructions()[x.position-countSpan]
	}
	if x.counts || !x.write {
		above = nil
	}
	if isStatic(x.Member) {
		in.Before(func(a *cf.Asm) { t.emit(a, 0) })
	} else {
		m.beforeUse(in, above, t)
	}
}

// beforeUse adds a test of the object that lies under some operands. A null is left for the instruction to throw at.
func (m *method) beforeUse(in *weave.Instruction, above []string, t test) {
	if need := 1 + 2*len(above); m.room < need {
		m.scratch, m.room = m.Local(anObject), need
		for range above {
			m.Local("J")
		}
	}
	object := m.scratch
	in.Before(func(a *cf.Asm) {
		for i, descriptor := range slices.Backward(above) {
			a.Store(descriptor, object+1+2*i)
		}
		passed := a.Label()
		a.Op(cf.Dup).Store(anObject, object).Load(anObject, object).Jump(cf.Ifnull, passed)
		t(a, object, passed)
		a.Bind(passed)
		for i, descriptor := range above {
			a.Load(descriptor, object+1+2*i)
		}
	})
}

// keepReceiver keeps this in the frame until the method ends, where the natives look for it.
func (m *method) keepReceiver() {
	if isStatic(m.Member) || m.keeps {
		return
	}
	use := func(a *cf.Asm) {
		next := a.Label()
		a.Op(cf.Aload0).Jump(cf.Ifnull, next).Bind(next)
	}
	m.keeps = true
	m.OnReturn(func(a *cf.Asm, _, _ int) { use(a) })
	m.OnThrow(func(a *cf.Asm, _ int) { use(a) })
}

func ask(a *cf.Asm, native, params, result string) *cf.Asm {
	return a.Invoke(cf.Invokestatic, guardapi.Class, native, "("+params+")"+result)
}

// judge calls a native that returns a message or null, and throws the message.
func judge(a *cf.Asm, native, params string) {
	weave.IfMessage(ask(a, native, params, aString), weave.Assert)
}

func fail(a *cf.Asm, message string) { weave.Assert(a.String(message)) }

// excuse jumps if the running thread is constructing a member's object, or for a static one initialising its class.
func (s subject) excuse(a *cf.Asm, object int, passed cf.Label) {
	if isStatic(s.Member) {
		ask(a.Class(s.owner.Name), "isInitializing", aClass, "Z")
	} else {
		ask(a.Load(anObject, object), "isBuilding", anObject, "Z")
	}
	a.Jump(cf.Ifne, passed)
}

// watchWrites has the search start again, if need be, with every write of the program's woven.
func (m *method) watchWrites() {
	if !m.Class.AllWrites {
		m.OnEntry(func(a *cf.Asm) { ask(a, "watchWrites", "", "V") })
	}
}
