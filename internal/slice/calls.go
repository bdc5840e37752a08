package slice

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// target finds what a call of a kind may run. If that is not the program's, it gives nil and the library's name for it.
func (b *body) target(op byte, ref cf.Ref) (callee *method, declared cf.Ref, mayFail bool) {
	from, named, s := b.method.class, b.analysis.class(ref.Class), signature{ref.Name, ref.Descriptor}
	if named == nil || !named.program {
		return nil, ref, true
	}
	owner, member := named.declaration(s)
	if member == nil || is(member, cf.AccStatic) != (op == cf.Invokestatic) {
		return nil, ref, true
	} else if !owner.program {
		ref.Class = owner.Name
		return nil, ref, true
	}
	mayFail = !from.mayUse(named, owner, member) || named.isInterface() != ref.Interface || op == cf.Invokeinterface
	switch {
	case op == cf.Invokestatic:
		mayFail = b.waitsFor(owner) || mayFail
	case ref.Name == "<init>":
		mayFail = mayFail || owner != named
	case is(member, cf.AccPrivate):
	case op != cf.Invokespecial:
		return b.selector(selection{named, s, false}), ref, mayFail
	case named == from || named.isInterface():
		return b.selector(selection{named, s, true}), ref, mayFail
	default:
		return b.selector(selection{from.super, s, true}), ref, mayFail
	}
	return b.reach(owner, member), ref, mayFail
}

func (b *body) invoke(s *step, op byte, operands []operand) operand {
	callee, ref, mayFail := b.target(op, b.pool.Ref(b.indexAt(s.at)))
	if callee == nil {
		return b.callLibrary(s, op, ref, operands)
	}
	s.run = b.use(b.node())
	b.passAll(s, callee, 0, operands)
	effect, result := b.node(), b.variable()
	b.link(callee.called, effect)
	b.link(effect, s.run, b.block.acts)
	b.link(b.block.throws, callee.throws)
	b.assign(callee.result, result)
	b.link(result, s.run)
	if b.callees = append(b.callees, callee); mayFail {
		b.keep(effect)
	} else if callee.hasReceiver {
		b.keepUnless(effect, func() bool { return b.least[operands[0].node] >= notNull })
	}
	return operand{node: result}
}

// passAll needs an argument only if both the call and the parameter are needed, so that a helper which is shared
// with irrelevant code does not keep that.
func (b *body) passAll(s *step, callee *method, first int, operands []operand) {
	for i, argument := range operands {
		if b.pass(argument.node, callee, first+i); first+i == 0 && callee.hasReceiver {
			b.link(s.run, argument.node)
		} else {
			b.link(b.both(s.run, callee.params[first+i]), argument.node)
		}
	}
}

func (b *body) invokeDynamic(s *step, operands []operand) operand {
	index, name, descriptor := b.pool.Dynamic(b.indexAt(s.at))
	handle, args := b.method.class.Bootstrap(index)
	_, bootstrap := b.pool.MethodHandle(handle)
	params, result := cf.SplitDescriptor(descriptor)
	switch bootstrap.Class {
	case "java/lang/invoke/StringConcatFactory":
		if !slices.ContainsFunc(params, mayRunCode) {
			s.run = b.use(b.node(), operands...)
			b.least[s.run] = notNull
			return operand{node: s.run}
		}
	case "java/lang/invoke/LambdaMetafactory":
		if len(args) >= 3 && result[0] == 'L' {
			b.implement(b.analysis.class(result[1 : len(result)-1]))
			for _, marker := range args[3:] {
				if b.pool.Tag(marker) == cf.TagClass {
					b.implement(b.analysis.class(b.pool.ClassName(marker)))
				}
			}
			return b.makeLambda(s, signature{name, b.pool.MethodType(args[0])}, args[1], operands)
		}
	case "java/lang/runtime/ObjectMethods":
		defer b.readComponents(s)
	case "java/lang/runtime/SwitchBootstraps":
		if len(params) > 0 && params[0][0] == 'L' {
			if c := b.analysis.class(params[0][1 : len(params[0])-1]); c != nil && c.Access&cf.AccEnum != 0 {
				b.initialise(c)
			}
		}
	default:
		defer b.endanger(s, "has a call site that "+javaName(bootstrap.Class)+" links")
	}
	return b.callUnknown(s, params, operands)
}

// readComponents is what a record's generated methods do.
func (b *body) readComponents(s *step) {
	record := b.method.class
	for i := range record.Fields {
		if member := &record.Fields[i]; !is(member, cf.AccStatic) {
			b.link(s.run, b.field(record, member).node)
			b.escape(b.field(record, member).node)
		}
	}
}

var handleCalls = map[uint8]byte{
	cf.RefInvokeVirtual: cf.Invokevirtual, cf.RefInvokeStatic: cf.Invokestatic, cf.RefInvokeSpecial: cf.Invokespecial,
	cf.RefNewInvokeSpecial: cf.Invokespecial, cf.RefInvokeInterface: cf.Invokeinterface,
}

// makeLambda passes what a lambda captures straight to its body, and lets the library supply the rest.
func (b *body) makeLambda(s *step, implemented signature, handle uint16, captured []operand) operand {
	kind, ref := b.pool.MethodHandle(handle)
	callee, ref, _ := b.target(handleCalls[kind], ref)
	first := 0
	if kind == cf.RefNewInvokeSpecial && callee != nil {
		b.instantiate(callee.class)
		first = 1
	}
	if callee == nil || first+len(captured) > len(callee.params) {
		result := b.callUnknown(s, nil, captured)
		b.noteUse(s, ref, nil)
		return result
	}
	s.run = b.use(b.node())
	b.keep(s.run)
	if first > 0 {
		b.pass(b.foreign(), callee, 0)
	}
	b.passAll(s, callee, first, captured)
	b.callBack(callee, implemented, first+len(captured))
	if b.least[s.run] = notNull; b.purpose == explaining {
		b.link(callee.called, s.run, b.block.acts)
		b.link(s.run, callee.result)
	}
	return operand{node: s.run}
}
