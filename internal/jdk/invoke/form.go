package invoke

import (
	"fmt"
	"strconv"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A LambdaForm is a straight line of calls, which the JDK would compile to a hidden class. That is
// slow, a search would repeat it on every branch, and the order of the classes would tell equal
// states apart. So we translate a form to glue that is named by its content.
//
// The form's entry is a MemberName that holds the glue's key, and the objects that the form refers
// to. The glue takes those in an array, after the form's own parameters.
const (
	formKeyField   = "vm$form"
	constantsField = "vm$constants"
)

func registerForms(l *vm.Library) {
	l.Class(pkg+"MemberName").AddField(formKeyField, "J").AddField(constantsField, "[Ljava/lang/Object;")
	// Most forms are only steps towards another, so translation waits for the first call.
	l.Class(pkg+"LambdaForm").Native("prepare", host.Nothing).Native("compileToBytecode", func(c *vm.Call) { entryOf(c.Machine, c.Ref(0)) })
	l.Class(pkg+"MethodHandleImpl").Native("makeTryFinally", makeTryFinally)
}

// makeTryFinally makes up for the one combinator whose Java body differs from the code that the JDK
// compiles in its place: after an exception it passes null, not zero, for a primitive result.
func makeTryFinally(c *vm.Call) {
	const resultParam = 1
	args, cleanupType := c.Args(), c.RefField(c.Ref(1), "type")
	if c.ClassArg(2).Primitive == 'V' || c.Reflected(c.Refs(c.RefField(cleanupType, "ptypes"))[resultParam]).Primitive == 0 {
		c.Proceed()
		return
	}
	lenient := c.CallVirtual(cleanupType, "changeParameterType", "(ILjava/lang/Class;)L"+pkg+"MethodType;", resultParam, uint64(c.Mirror(c.Known.Object)))
	args[1] = c.CallStatic(pkg+"MethodHandles", "explicitCastArguments", "", args[1], lenient)
	c.TailCall(c.Target, args...)
}

// translations is a machine's glue for forms, by key.
type translations map[uint64]*vm.Method

type translationsKey struct{}

func translationsOf(m *vm.Machine) translations {
	if m.Extensions[translationsKey{}] == nil {
		m.Extensions[translationsKey{}] = translations{}
	}
	return m.Extensions[translationsKey{}].(translations)
}

// entryOf gives a form's entry, translating the form if it has none.
func entryOf(m *vm.Machine, form vm.Ref) vm.Ref {
	if entry := m.RefField(form, "vmentry"); entry != 0 {
		return entry
	}
	reader := formReader{Machine: m}
	p := reader.read(form)
	key := hash.Name(fmt.Sprint(p))
	translationsOf(m)[key] = m.Glue(m.Class(methodHandle), "form$"+strconv.FormatUint(key, 16), p.descriptor(), p.assemble)
	entry := m.New(m.Class(pkg + "MemberName"))
	m.Set(entry, formKeyField, key)
	m.SetRefField(entry, constantsField, m.NewRefs(objectClass, reader.constants...))
	m.SetRefField(form, "vmentry", entry)
	return entry
}

// enterForm hands a call on to a form's entry, or to a method that the JDK offers in place of one.
func enterForm(c *vm.Call, entry vm.Ref, args []uint64) {
	if constants := c.RefField(entry, constantsField); constants != 0 {
		c.TailCall(translationsOf(c.Machine)[c.Get(entry, formKeyField)], append(args, uint64(constants))...)
	} else {
		enter(c, methodOf(c.Machine, entry), args)
	}
}

// formReader turns a form in the heap into a plan.
type formReader struct {
	*vm.Machine
	constants []vm.Ref
}

func (r *formReader) read(form vm.Ref) plan {
	p := plan{result: int(int32(r.Get(form, "result")))}
	for i, name := range r.Refs(r.RefField(form, "names")) {
		p.types += string(rune(r.Get(r.RefField(name, "type"), "btChar")))
		if i >= int(r.Get(form, "arity")) {
			p.steps = append(p.steps, r.step(name))
		}
	}
	return p
}

func (r *formReader) step(name vm.Ref) step {
	function := r.RefField(name, "function")
	s, ok := r.directUse(r.RefField(function, "member"))
	if !ok {
		handle := vm.Ref(r.CallVirtual(function, "resolvedHandle", ""))
		s = step{opcode: cf.Invokevirtual, member: cf.Ref{Class: methodHandle, Name: "invokeBasic", Descriptor: r.erasedType(r.RefField(handle, "type"))}}
		s.operands = []operand{r.operand(handle, 'L')}
	}
	var params []string
	if !s.readsField() {
		params, _ = cf.SplitDescriptor(s.member.Descriptor)
	}
	if ok && (s.opcode == cf.Invokevirtual || s.opcode == cf.Getfield) {
		params = append([]string{objectType}, params...)
	}
	for i, argument := range r.Refs(r.RefField(name, "arguments")) {
		s.operands = append(s.operands, r.operand(argument, params[i][0]))
	}
	return s
}

// directUse gives the instruction for a member, if glue can name it and a handle would add nothing.
func (r *formReader) directUse(member vm.Ref) (s step, ok bool) {
	if member == 0 || r.RefField(member, ownerField) == 0 {
		return s, false
	}
	owner, _ := memberOf(r.Machine, member)
	flags := r.Get(member, "flags")
	kind := flags >> kindShift & kindMask
	if owner.Loader.ID != vm.BootLoader || owner.Hidden || owner.IsInterface() || flags&(isConstructor|callerSensitive) != 0 {
		return s, false
	}
	if flags&isField != 0 {
		field := fieldOf(r.Machine, member)
		s = step{opcode: cf.Getfield, member: cf.Ref{Class: owner.Name, Name: field.Name, Descriptor: field.Descriptor}}
		if field.IsStatic() {
			s.opcode = cf.Getstatic
		}
		return s, kind < refPutField
	}
	method := methodOf(r.Machine, member)
	s = step{opcode: cf.Invokevirtual, member: cf.Ref{Class: owner.Name, Name: method.Name, Descriptor: method.Descriptor}}
	if method.IsPolymorphic() {
		s.member.Descriptor = r.erasedType(r.RefField(member, "type"))
	}
	if method.IsStatic() {
		s.opcode = cf.Invokestatic
	}
	return s, kind != refInvokeSpecial || cannotBeOverridden(method)
}

func (r *formReader) erasedType(methodType vm.Ref) string {
	descriptor := "("
	for _, param := range r.Refs(r.RefField(methodType, "ptypes")) {
		descriptor += erased(letterOf(r.Reflected(param)))
	}
	return descriptor + ")" + erased(letterOf(r.Reflected(r.RefField(methodType, "rtype"))))
}

func (r *formReader) operand(argument vm.Ref, letter byte) operand {
	switch {
	case r.IsA(argument, pkg+"LambdaForm$Name"):
		return operand{fromName, letter, r.Get(argument, "index")}
	case wrappers[letter] != "":
		given := r.ClassOf(argument).Field("value").Descriptor[0]
		return operand{fromNumber, letter, widen(given, letter, r.Get(argument, "value"))}
	}
	r.constants = append(r.constants, argument)
	return operand{fromConstants, letter, uint64(len(r.constants) - 1)}
}
