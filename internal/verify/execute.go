package verify

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// fixedEffects holds the instructions that only pop and push primitive values.
var fixedEffects = func() (table [256]*signature) {
	var primitives types
	for effect, opcodes := range map[string][]byte{
		">":    {cf.Nop, cf.Goto, cf.GotoW},
		">I":   {cf.IconstM1, cf.Iconst0, cf.Iconst1, cf.Iconst2, cf.Iconst3, cf.Iconst4, cf.Iconst5, cf.Bipush, cf.Sipush},
		">J":   {cf.Lconst0, cf.Lconst1},
		">F":   {cf.Fconst0, cf.Fconst1, cf.Fconst2},
		">D":   {cf.Dconst0, cf.Dconst1},
		"II>I": {cf.Iadd, cf.Isub, cf.Imul, cf.Idiv, cf.Irem, cf.Ishl, cf.Ishr, cf.Iushr, cf.Iand, cf.Ior, cf.Ixor},
		"JJ>J": {cf.Ladd, cf.Lsub, cf.Lmul, cf.Ldiv, cf.Lrem, cf.Land, cf.Lor, cf.Lxor},
		"JI>J": {cf.Lshl, cf.Lshr, cf.Lushr},
		"FF>F": {cf.Fadd, cf.Fsub, cf.Fmul, cf.Fdiv, cf.Frem},
		"DD>D": {cf.Dadd, cf.Dsub, cf.Dmul, cf.Ddiv, cf.Drem},
		"I>I":  {cf.Ineg, cf.I2b, cf.I2c, cf.I2s},
		"I>J":  {cf.I2l}, "I>F": {cf.I2f}, "I>D": {cf.I2d},
		"J>I": {cf.L2i}, "J>J": {cf.Lneg}, "J>F": {cf.L2f}, "J>D": {cf.L2d},
		"F>I": {cf.F2i}, "F>J": {cf.F2l}, "F>F": {cf.Fneg}, "F>D": {cf.F2d},
		"D>I": {cf.D2i}, "D>J": {cf.D2l}, "D>F": {cf.D2f}, "D>D": {cf.Dneg},
		"JJ>I": {cf.Lcmp}, "FF>I": {cf.Fcmpl, cf.Fcmpg}, "DD>I": {cf.Dcmpl, cf.Dcmpg},
		"I>":  {cf.Ifeq, cf.Ifne, cf.Iflt, cf.Ifge, cf.Ifgt, cf.Ifle, cf.Tableswitch, cf.Lookupswitch},
		"II>": {cf.IfIcmpeq, cf.IfIcmpne, cf.IfIcmplt, cf.IfIcmpge, cf.IfIcmpgt, cf.IfIcmple},
	} {
		params, result, _ := strings.Cut(effect, ">")
		s := &signature{result: primitives.described(result + "V")}
		for i := range params {
			s.params = append(s.params, primitives.described(params[i:]))
		}
		for _, op := range opcodes {
			table[op] = s
		}
	}
	return table
}()

// opcodeTypes is the order of the variants of loads, stores and returns; references come next.
var opcodeTypes = [...]vtype{integer, long, float, double}

// elementArrays is the order of the variants of array loads and stores.
var elementArrays = [...]string{"[I", "[J", "[F", "[D", "[Ljava/lang/Object;", "[B", "[C", "[S"}

// primitiveArrays is indexed by the operand of newarray.
var primitiveArrays = [256]string{4: "[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"}

// execute applies the current instruction to the frame. Where control goes is the caller's business.
func (m *method) execute() {
	op := m.code.Bytecode[m.at]
	if effect := fixedEffects[op]; effect != nil {
		m.popAll(effect.params)
		m.pushResult(effect)
		return
	}
	if op, slot, ok := cf.LocalOperand(m.code.Bytecode, m.at); ok {
		m.accessLocal(op, slot)
		return
	}
	switch {
	case op >= cf.Iaload && op <= cf.Saload:
		m.pop(integer)
		m.push(m.popArray(elementArrays[op-cf.Iaload]))
	case op >= cf.Iastore && op <= cf.Sastore:
		array := elementArrays[op-cf.Iastore]
		m.pop(m.described(array[1:]))
		m.pop(integer)
		m.popArray(array)
	case op >= cf.Pop && op <= cf.Swap:
		m.shuffle(op)
	case op >= cf.Ireturn && op <= cf.Return:
		m.leave(op)
	case op >= cf.Getstatic && op <= cf.Putfield:
		m.accessField(op)
	case op >= cf.Invokevirtual && op <= cf.Invokedynamic:
		m.invoke(op)
	default:
		m.executeOther(op)
	}
}

func (m *method) executeOther(op byte) {
	switch op {
	case cf.AconstNull:
		m.push(null)
	case cf.Ldc, cf.LdcW, cf.Ldc2W:
		m.push(m.constantType(m.index(m.at)))
	case cf.IfAcmpeq, cf.IfAcmpne:
		m.popReference()
		m.popReference()
	case cf.Ifnull, cf.Ifnonnull, cf.Monitorenter, cf.Monitorexit:
		m.popReference()
	case cf.New:
		m.replace(uninitialised.with(m.at), top) // or one constructor call would initialise two objects
		m.push(uninitialised.with(m.at))
	case cf.Newarray:
		m.pop(integer)
		m.push(m.named(primitiveArrays[m.code.Bytecode[m.at+1]]))
	case cf.Anewarray:
		m.pop(integer)
		m.push(m.arrayOf(m.classOperand(m.at)))
	case cf.Multianewarray:
		for range m.code.Bytecode[m.at+3] {
			m.pop(integer)
		}
		m.push(m.classOperand(m.at))
	case cf.Arraylength:
		if t := m.popValue(); t != null && !m.isArray(t) {
			m.mismatch("an array", t)
		}
		m.push(integer)
	case cf.Athrow:
		m.pop(m.throwable)
	case cf.Checkcast:
		m.pop(m.object)
		m.push(m.classOperand(m.at))
	case cf.Instanceof:
		m.pop(m.object)
		m.push(integer)
	}
}

func (m *method) pushResult(s *signature) {
	if s.result != top {
		m.push(s.result)
	}
}

func (m *method) accessLocal(op byte, slot int) {
	switch t := m.locals[slot]; op {
	case cf.Iload, cf.Lload, cf.Fload, cf.Dload:
		m.expectLocal(slot, opcodeTypes[op-cf.Iload])
		m.push(t)
	case cf.Iinc:
		m.expectLocal(slot, integer)
	case cf.Aload:
		if !t.isObject() && !t.isUninitialised() {
			m.fail("expected a reference in local variable %d, but found %s", slot, m.show(t))
		}
		m.push(t)
	case cf.Istore, cf.Lstore, cf.Fstore, cf.Dstore:
		t = opcodeTypes[op-cf.Istore]
		m.pop(t)
		if m.setLocal(slot, t); t.isWide() {
			m.setLocal(slot+1, secondHalf)
		}
	case cf.Astore:
		if t = m.popValue(); !t.isObject() && !t.isUninitialised() && t.kind() != returnAddress {
			m.mismatch("a reference", t)
		}
		m.setLocal(slot, t)
	}
}

func (m *method) expectLocal(slot int, want vtype) {
	found := m.locals[slot]
	if found.isWide() && want.isWide() && m.locals[slot+1] != secondHalf {
		found = top
	}
	if found != want {
		m.fail("expected %s in local variable %d, but found %s", m.show(want), slot, m.show(found))
	}
}

// popArray pops an array of a type, and returns the type of its elements.
func (m *method) popArray(descriptor string) vtype {
	t, want := m.popValue(), m.named(descriptor)
	if !m.assignable(t, want) && (descriptor != "[B" || t != m.named("[Z")) {
		m.mismatch(m.show(want), t)
	}
	switch {
	case len(descriptor) == 2:
		return m.described(descriptor[1:])
	case t == null:
		return null
	}
	return m.component(t)
}

// shuffles says how many slots each stack instruction moves, and how many it moves them below.
var shuffles = [...]struct{ moved, below int }{
	cf.Pop: {1, 0}, cf.Pop2: {2, 0}, cf.Swap: {1, 1},
	cf.Dup: {1, 0}, cf.DupX1: {1, 1}, cf.DupX2: {1, 2},
	cf.Dup2: {2, 0}, cf.Dup2X1: {2, 1}, cf.Dup2X2: {2, 2},
}

func (m *method) shuffle(op byte) {
	depth := len(m.stack)
	upper := depth - shuffles[op].moved
	lower := upper - shuffles[op].below
	switch {
	case lower < 0:
		m.fail("the operand stack underflows")
	case m.stack[upper] == secondHalf, m.stack[lower] == secondHalf:
		m.fail("the instruction splits a long or a double")
	case slices.Contains(m.stack[lower:], top):
		m.mismatch("a value", top)
	case op == cf.Pop, op == cf.Pop2:
		m.stack = m.stack[:upper]
	case op == cf.Swap:
		m.stack[lower], m.stack[upper] = m.stack[upper], m.stack[lower]
	default:
		m.stack = slices.Insert(m.stack, lower, m.stack[upper:]...)
		m.checkDepth()
	}
}

func (m *method) leave(op byte) {
	result := m.signature(m.member.Descriptor).result
	switch {
	case op == cf.Return && result == top:
		if m.mustInitialise {
			m.fail("the constructor returns without calling super() or this()")
		}
	case op == cf.Areturn && result.kind() == reference, op < cf.Areturn && result == opcodeTypes[op-cf.Ireturn]:
		m.pop(result)
	default:
		m.fail("the return instruction does not match the method's result")
	}
}

func (m *method) accessField(op byte) {
	ref := m.class.Pool.Ref(m.index(m.at))
	value := m.described(ref.Descriptor)
	switch op {
	case cf.Getstatic:
		m.push(value)
	case cf.Putstatic:
		m.pop(value)
	case cf.Getfield:
		m.pop(m.named(ref.Class))
		m.push(value)
	case cf.Putfield:
		m.pop(value)
		// A constructor may set its class's own fields before it calls super().
		if n := len(m.stack); n > 0 && m.stack[n-1] == uninitialisedThis && m.declares(ref) {
			m.popSlot()
		} else {
			m.pop(m.named(ref.Class))
		}
	}
}

func (m *method) declares(ref cf.Ref) bool {
	return ref.Class == m.class.Name && slices.ContainsFunc(m.class.Fields, func(f cf.Member) bool {
		return f.Name == ref.Name && f.Descriptor == ref.Descriptor
	})
}

func (m *method) invoke(op byte) {
	ref := m.class.Pool.Ref(m.index(m.at))
	if op == cf.Invokedynamic {
		_, _, ref.Descriptor = m.class.Pool.Dynamic(m.index(m.at))
	}
	s := m.signature(ref.Descriptor)
	m.popAll(s.params)
	switch {
	case ref.Name == "<init>":
		m.initialise(ref.Class)
	case op == cf.Invokespecial:
		if !m.inheritsFrom(ref) {
			m.fail("invokespecial calls a method of %s, which is not a supertype", m.show(m.named(ref.Class)))
		}
		m.pop(m.this)
	case op == cf.Invokevirtual, op == cf.Invokeinterface:
		m.pop(m.named(ref.Class))
	}
	m.pushResult(s)
}

func (m *method) inheritsFrom(ref cf.Ref) bool {
	if ref.Class == m.class.Name || ref.Class == m.class.Super || slices.Contains(m.class.Interfaces, ref.Class) {
		return true
	}
	return !ref.Interface && m.assignable(m.this, m.named(ref.Class))
}

// initialise applies a call of a constructor of a class.
func (m *method) initialise(class string) {
	switch t := m.popValue(); {
	case t == uninitialisedThis && (class == m.class.Name || class == m.class.Super):
		m.replace(t, m.this)
		m.mustInitialise = false
	case t.kind() == uninitialised && m.classOperand(t.payload()) == m.named(class):
		m.replace(t, m.named(class))
	default:
		m.fail("a constructor of %s is called on %s", m.show(m.named(class)), m.show(t))
	}
}
