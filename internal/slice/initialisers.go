package slice

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// Most initialisers and constructors only fill in fields. Where that can be seen, using the class has no effect,
// and no code can find those fields still null.

var classInitialiser = signature{"<clinit>", "()V"}

// discreet are the library's superclasses whose constructors neither call the new object nor hand it on.
var discreet = setOf("java/lang/Object java/lang/Thread java/lang/Record java/lang/Enum")

type initialiser struct {
	// sealed is set if nothing can see the class, or an instance of it, before it is initialised.
	// It is idle if, besides, that cannot throw, block or start anything.
	sealed, idle bool
	// assigned has the fields that are sure to be set.
	assigned map[signature]bool
}

// waitsFor notes a use of a class that initialises it, and reports whether that may have an effect.
func (b *body) waitsFor(c *class) bool {
	b.initialise(c)
	init := b.initialiserOf(c)
	if c == b.method.class && (!b.hasReceiver || init.sealed && !c.isInterface()) {
		return false
	}
	return !init.idle && (!init.sealed || javaName(c.Name) != b.Main)
}

func (a *analysis) initialiserOf(c *class) *initialiser {
	if c.initialiser != nil {
		return c.initialiser
	}
	c.initialiser = &initialiser{} // what a cycle finds
	init := &initialiser{sealed: true, idle: true, assigned: map[signature]bool{}}
	for _, super := range c.supertypes[1:] {
		if super.program {
			inherited := a.initialiserOf(super)
			init.sealed, init.idle = init.sealed && inherited.sealed, init.idle && inherited.idle
		}
	}
	if member := c.members[classInitialiser]; member != nil {
		init.sealed = init.sealed && a.isSealed(c, member, init)
	}
	init.idle, c.initialiser = init.idle && init.sealed, init
	return init
}

// isSealed reads a class's initialiser, or a constructor that one calls.
func (a *analysis) isSealed(c *class, member *cf.Member, init *initialiser) bool {
	code := c.Code(member)
	if code == nil || len(code.Handlers) > 0 {
		return false
	}
	bytecode, joined, previous := code.Bytecode, 0, 0
	for at := 0; at < len(bytecode); previous, at = at, at+cf.InstructionLength(bytecode, at) {
		op := bytecode[at]
		switch {
		case op == cf.Getstatic, op == cf.Putstatic:
			ref := c.Pool.Ref(constantAt(bytecode, at))
			s := signature{ref.Name, ref.Descriptor}
			if member.Name != "<clinit>" || ref.Class != c.Name || c.members[s] == nil || op == cf.Getstatic && !init.assigned[s] {
				return false
			}
			init.assigned[s] = init.assigned[s] || at >= joined
		case op >= cf.Invokevirtual && op <= cf.Invokeinterface:
			if !a.callsSealed(c, c.Pool.Ref(constantAt(bytecode, at)), init) {
				return false
			}
		case op == cf.New:
			if made := a.class(c.Pool.ClassName(constantAt(bytecode, at))); made == nil || made.program && !a.initialiserOf(made).sealed {
				return false
			}
		case op == cf.Newarray:
			length, known := integerAt(&c.Pool, bytecode, previous)
			init.idle = init.idle && known && at > joined && !isUnsafeLength(operand{facts: between(length, length)})
		case op >= cf.Ldc && op <= cf.Ldc2W:
			index := constantAt(bytecode, at)
			if tag := c.Pool.Tag(index); tag > cf.TagString || tag == cf.TagClass && !a.resolves(c, c.Pool.ClassName(index)) {
				return false
			}
		case op == cf.Invokedynamic, op == cf.Monitorenter, op == cf.Jsr, op == cf.JsrW, op == cf.Return && at+1 < len(bytecode):
			return false
		case mayThrow(op):
			init.idle = false
		}
		for _, target := range cf.AppendTargets(nil, bytecode, at) {
			joined, init.idle = max(joined, target), init.idle && target > at
		}
	}
	return true
}

func mayThrow(op byte) bool {
	return op >= cf.Iaload && op <= cf.Saload || op >= cf.Iastore && op <= cf.Sastore ||
		op == cf.Idiv || op == cf.Ldiv || op == cf.Irem || op == cf.Lrem || op >= cf.Getstatic && op <= cf.Multianewarray
}

func (a *analysis) callsSealed(from *class, ref cf.Ref, init *initialiser) bool {
	if ref.Class == "java/lang/Class" && ref.Name == "desiredAssertionStatus" {
		return true
	}
	c := a.class(ref.Class)
	if c == nil || ref.Name != "<init>" {
		return false
	} else if !c.program {
		params, _ := cf.SplitDescriptor(ref.Descriptor)
		init.idle = init.idle && (ref.Class == objectClass || atomicNumbers[ref.Class] || strings.HasPrefix(ref.Class, "java/util/concurrent/locks/"))
		return (c != from.super || discreet[c.Name]) && !slices.ContainsFunc(params, mayRunCode) && !isHazard(ref)
	}
	member := c.members[signature{ref.Name, ref.Descriptor}]
	if _, known := a.sealed[member]; !known && member != nil {
		a.sealed[member] = false // what a cycle finds
		a.sealed[member] = a.isSealed(c, member, &initialiser{})
	}
	init.idle = false
	return a.sealed[member]
}

// isSetBeforeUse reports whether a field's default value can never be read.
func (a *analysis) isSetBeforeUse(c *class, member *cf.Member) bool {
	if is(member, cf.AccStatic) {
		init := a.initialiserOf(c)
		return init.sealed && init.assigned[signatureOf(member)]
	}
	for i := range c.Methods {
		if method := &c.Methods[i]; method.Name == "<init>" && !a.constructorOf(c, method).assigned[signatureOf(member)] {
			return false
		}
	}
	return true
}

type constructor struct {
	// assigned has the fields that are set before anything else can see the object. It is discreet if nothing does.
	assigned map[signature]bool
	discreet bool
}

// constructorOf reads a constructor as far as its first branch, or until it hands its object on.
func (a *analysis) constructorOf(c *class, member *cf.Member) *constructor {
	if k := a.constructors[member]; k != nil {
		return k
	}
	k := &constructor{assigned: map[signature]bool{}}
	a.constructors[member] = k
	code := c.Code(member)
	if code == nil || len(code.Handlers) > 0 {
		return k
	}
	var isSelf []bool
	for at, bytecode := 0, code.Bytecode; ; at += cf.InstructionLength(bytecode, at) {
		op := bytecode[at]
		if cf.AppendTargets(nil, bytecode, at) != nil || !cf.FallsThrough(bytecode, at) {
			k.discreet = op == cf.Return
			return k
		}
		pops, pushes := cf.StackEffect(&c.Pool, bytecode, at)
		operands := isSelf[len(isSelf)-pops:]
		plain, slot, local := cf.LocalOperand(bytecode, at)
		if local && slot == 0 && plain != cf.Aload || slices.Contains(operands, true) && (slices.Contains(operands[1:], true) || !a.usesDiscreetly(c, k, bytecode, at)) {
			return k
		}
		isSelf = append(isSelf[:len(isSelf)-pops], slices.Repeat([]bool{local && slot == 0}, pushes)...)
	}
}

// usesDiscreetly looks at an instruction whose first operand is the object under construction.
func (a *analysis) usesDiscreetly(c *class, k *constructor, bytecode []byte, at int) bool {
	op := bytecode[at]
	if op != cf.Getfield && op != cf.Putfield && op != cf.Invokespecial {
		return false
	}
	ref := c.Pool.Ref(constantAt(bytecode, at))
	s := signature{ref.Name, ref.Descriptor}
	switch named := a.class(ref.Class); {
	case op == cf.Putfield:
		k.assigned[s] = k.assigned[s] || named == c
		return true
	case op == cf.Getfield:
		return named == c && k.assigned[s]
	case named == nil || ref.Name != "<init>" || named.members[s] == nil:
		return false
	case !named.program:
		return discreet[named.Name]
	default:
		called := a.constructorOf(named, named.members[s])
		for field, set := range called.assigned {
			k.assigned[field] = k.assigned[field] || set && named == c
		}
		return called.discreet
	}
}
