package slice

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

func (b *body) instruction(at int) {
	op := b.code.Bytecode[at]
	pops, pushes := cf.StackEffect(b.pool, b.code.Bytecode, at)
	operands := slices.Clone(b.stack[len(b.stack)-pops:])
	b.stack = b.stack[:len(b.stack)-pops]
	if op >= cf.Pop && op <= cf.Swap {
		b.shuffle(op, operands)
		return
	} else if op == cf.Nop || op == cf.Goto || op == cf.GotoW {
		return
	}
	s := step{at: at}
	result := b.evaluate(&s, op, operands)
	for range pushes {
		b.stack = append(b.stack, result)
	}
	b.steps = append(b.steps, s)
}

func (b *body) shuffle(op byte, operands []operand) {
	switch op {
	case cf.Pop, cf.Pop2:
		return
	case cf.Swap:
		slices.Reverse(operands)
	default:
		operands = slices.Concat(operands[len(operands)-1-int(op-cf.Dup)/3:], operands)
	}
	for _, value := range operands {
		b.stack = append(b.stack, b.copyOf(value))
	}
}

// evaluate completes a step, and gives what it pushes.
func (b *body) evaluate(s *step, op byte, operands []operand) operand {
	if plain, slot, ok := cf.LocalOperand(b.code.Bytecode, s.at); ok {
		result := b.accessLocal(plain, variable(slot), operands)
		s.run = result.node
		return result
	}
	switch {
	case op >= cf.Getstatic && op <= cf.Putfield:
		return b.accessField(s, op, operands)
	case op >= cf.Invokevirtual && op <= cf.Invokeinterface:
		return b.invoke(s, op, operands)
	case op == cf.Invokedynamic:
		return b.invokeDynamic(s, operands)
	case isTest(op):
		s.run = b.use(b.block.test, operands...)
		return operand{}
	}
	s.run = b.use(b.node(), operands...)
	result := operand{node: s.run}
	switch {
	case op <= cf.Ldc2W:
		result.facts = b.constant(s, op)
	case op >= cf.Iaload && op <= cf.Saload, op >= cf.Iastore && op <= cf.Sastore:
		b.accessElement(s, op, operands)
	case op == cf.Idiv, op == cf.Irem, op == cf.Ldiv, op == cf.Lrem:
		divisor := operands[len(operands)-1]
		s.check = b.keepUnless(b.use(b.node(), divisor), func() bool {
			return divisor.bounded && (divisor.low > 0 || divisor.high < 0) || b.least[divisor.lengthOf] > 0
		})
	case op == cf.Iand, op == cf.Land:
		for _, mask := range operands {
			if mask.bounded && mask.low >= 0 {
				result.facts = between(0, mask.high)
			}
		}
	case op == cf.I2l, op == cf.L2i && operands[0].low >= 0 && operands[0].high <= int64(longestKnown):
		result.facts = operands[0].facts
	case op >= cf.Ireturn && op < cf.Return:
		b.flow(operands[0].node, b.result)
		b.link(b.result, s.run)
	case op == cf.Arraylength:
		s.check, result.lengthOf = b.nullCheck(operands[0]), operands[0].node
	case op >= cf.New:
		b.handleObject(s, op, operands)
	}
	return result
}

func isTest(op byte) bool {
	return op >= cf.Ifeq && op <= cf.IfAcmpne || op == cf.Tableswitch || op == cf.Lookupswitch || op == cf.Ifnull || op == cf.Ifnonnull
}

func (b *body) accessLocal(op byte, v variable, operands []operand) (value operand) {
	switch {
	case op <= cf.Aload:
		return b.copyOf(b.valueIn(b.block, v))
	case op <= cf.Astore:
		value = b.copyOf(operands[0])
	default:
		value.node = b.use(b.node(), b.valueIn(b.block, v))
	}
	b.write(v, value)
	return value
}

func (b *body) constant(s *step, op byte) facts {
	if number, ok := integerAt(b.pool, b.code.Bytecode, s.at); ok {
		return between(number, number)
	} else if op < cf.Ldc {
		return facts{}
	}
	switch index := constantAt(b.code.Bytecode, s.at); b.pool.Tag(index) {
	case cf.TagString:
		b.least[s.run] = notNull
		return facts{text: b.pool.String(index)}
	case cf.TagClass:
		b.least[s.run] = notNull
		if c := b.analysis.class(b.pool.ClassName(index)); c != nil && c.Access&cf.AccEnum != 0 {
			b.initialise(c) // the library may ask for its constants
		}
		b.keepUnlessResolved(s, index)
	case cf.TagMethodHandle, cf.TagMethodType, cf.TagDynamic:
		b.endanger(s, "has a constant that is computed at run time")
	}
	return facts{}
}

func constantAt(bytecode []byte, at int) uint16 {
	if bytecode[at] == cf.Ldc {
		return uint16(bytecode[at+1])
	}
	return uint16(bytecode[at+1])<<8 | uint16(bytecode[at+2])
}

// integerAt gives the int or long that an instruction pushes, if it is a constant.
func integerAt(pool *cf.Pool, bytecode []byte, at int) (int64, bool) {
	switch op := bytecode[at]; {
	case op >= cf.IconstM1 && op <= cf.Iconst5:
		return int64(op) - cf.Iconst0, true
	case op == cf.Lconst0, op == cf.Lconst1:
		return int64(op - cf.Lconst0), true
	case op == cf.Bipush:
		return int64(int8(bytecode[at+1])), true
	case op == cf.Sipush:
		return int64(int16(constantAt(bytecode, at))), true
	case op >= cf.Ldc && op <= cf.Ldc2W:
		index := constantAt(bytecode, at)
		if pool.Tag(index) == cf.TagInteger {
			return int64(int32(pool.Bits(index))), true
		}
		return int64(pool.Bits(index)), pool.Tag(index) == cf.TagLong
	}
	return 0, false
}

func (b *body) keepUnlessResolved(s *step, class uint16) {
	if !b.resolves(b.method.class, b.pool.ClassName(class)) {
		b.keep(s.run)
	}
}

func (b *body) accessElement(s *step, op byte, operands []operand) {
	array, index := operands[0], operands[1]
	s.check = b.keepUnless(b.use(b.node(), array, index), func() bool {
		return index.bounded && index.low >= 0 && index.high < int64(b.least[array.node])
	})
	switch op {
	case cf.Aaload:
		b.unite(s.run, b.elementsOf(array.node))
	case cf.Aastore:
		b.unite(operands[2].node, b.elementsOf(array.node))
		b.keep(s.run) // the array may refuse the value's class
	}
	if op >= cf.Iastore {
		b.writeContents(s.run, array)
	} else {
		b.readContents(s.run, array)
	}
}

func (b *body) handleObject(s *step, op byte, operands []operand) {
	switch op {
	case cf.New:
		b.allocate(s, b.pool.ClassName(b.indexAt(s.at)))
	case cf.Newarray, cf.Anewarray, cf.Multianewarray:
		if op == cf.Newarray {
			s.container = s.run
		} else {
			b.keepUnlessResolved(s, b.indexAt(s.at))
		}
		if b.least[s.run] = notNull; slices.ContainsFunc(operands, isUnsafeLength) {
			b.keep(s.run)
		} else {
			b.least[s.run] = assurance(operands[0].low)
		}
	case cf.Instanceof:
		b.keepUnlessResolved(s, b.indexAt(s.at))
	case cf.Checkcast:
		b.least[s.run] = unreached
		b.flow(operands[0].node, s.run)
		b.keep(s.run)
	case cf.Athrow:
		b.escape(operands[0].node)
		b.keep(s.run)
	case cf.Monitorenter, cf.Monitorexit:
		b.streams.monitors = append(b.streams.monitors, operands[0].node)
		b.keep(s.run)
	}
}

func isUnsafeLength(length operand) bool {
	return !length.bounded || length.low < 0 || length.high > int64(longestKnown)
}

func (b *body) allocate(s *step, name string) {
	b.least[s.run] = notNull
	c := b.analysis.class(name)
	switch {
	case atomicNumbers[name]:
		s.container = s.run
	case name == objectClass:
	case c == nil || !c.program:
		b.keep(s.run)
	default:
		if b.instantiate(c); b.waitsFor(c) || c.Access&cf.AccAbstract != 0 || !b.method.class.sees(c) {
			b.keep(s.run)
		}
	}
}

func (b *body) accessField(s *step, op byte, operands []operand) operand {
	ref, static, reads := b.pool.Ref(b.indexAt(s.at)), op <= cf.Putstatic, op == cf.Getstatic || op == cf.Getfield
	named := b.analysis.class(ref.Class)
	owner, member := b.fieldDeclaration(named, signature{ref.Name, ref.Descriptor})
	s.run = b.use(b.variable(), operands...)
	if member == nil || !owner.program {
		b.accessLibraryField(s, op, ref, operands)
		return operand{node: s.run}
	}
	s.field = b.field(owner, member)
	if reads {
		b.assign(s.field.node, s.run)
	} else {
		b.flow(operands[len(operands)-1].node, s.field.node)
		b.link(s.field.node, s.run)
		b.act(s.run)
	}
	from := b.method.class
	switch {
	case static != is(member, cf.AccStatic), !from.mayUse(named, owner, member), !reads && is(member, cf.AccFinal) && owner != from:
		b.waitsFor(owner)
		b.keep(s.run)
	case !static:
		s.check = b.nullCheck(operands[0])
	case b.waitsFor(owner):
		s.check = b.node()
		b.keep(s.check)
	}
	return operand{node: s.run}
}
