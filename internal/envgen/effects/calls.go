package effects

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

const throwable = "java/lang/Throwable"

func among(word, list string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

// isImmutable reports whether calls on a class only compute.
func isImmutable(class string) bool {
	name, _ := strings.CutPrefix(class, "java/lang/")
	return javasrc.Unboxed(javasrc.TypeOf(class)) != "" || among(name, "String Math StrictMath Number Enum CharSequence Comparable java/util/Objects") ||
		javasrc.Package(class) == "java/math"
}

// isPlain reports whether a class of the JDK's only computes, holds data or runs its caller's code, so that a stub may use it.
func isPlain(class string) bool {
	name := class[strings.LastIndexByte(class, '/')+1:]
	if among(javasrc.Package(class), "java/util java/util/function java/util/concurrent java/util/concurrent/atomic java/util/concurrent/locks") {
		return !among(name, "Random SplittableRandom ThreadLocalRandom UUID Timer Scanner Date Calendar GregorianCalendar TimeZone ResourceBundle ServiceLoader Executors")
	}
	return isImmutable(class) || javasrc.Package(class) == "java/lang" && among(name, "Object StringBuilder StringBuffer Iterable Runnable")
}

func isData(of string) bool { return !javasrc.IsReference(of) || isImmutable(javasrc.ClassOf(of)) }

func (a *activation) popAll(descriptor string) (args []*value, result string) {
	params, result := cf.SplitDescriptor(descriptor)
	args = make([]*value, len(params))
	for i, param := range slices.Backward(params) {
		args[i] = a.pop(param)
	}
	return args, result
}

func (a *activation) invoke(op byte, ref cf.Ref) {
	args, result := a.popAll(ref.Descriptor)
	s := &step{kind: call, member: a.world.Resolve(ref), args: args}
	var receiver *value
	if op != cf.Invokestatic {
		receiver = a.pop(javasrc.ObjectType)
		s.args = append([]*value{receiver}, args...)
	}
	if a.work < 0 {
		return
	} else if ref.Name == javasrc.Constructor {
		s.args = args
		a.construct(s, ref, receiver)
		return
	}
	if op == cf.Invokevirtual && receiver.step != nil && receiver.step.kind == create && a.world.isStub(javasrc.ClassOf(receiver.of)) {
		s.member, op = a.world.Resolve(cf.Ref{Class: javasrc.ClassOf(receiver.of), Name: ref.Name, Descriptor: ref.Descriptor}), cf.Invokespecial
	}
	if s.member.Class == nil {
		a.push(a.opaque(s, ref, result))
		return
	}
	member, role := s.member, a.world.Role(s.member.Class.Name)
	virtual := op != cf.Invokestatic && op != cf.Invokespecial && !member.Is(cf.AccPrivate|cf.AccFinal)
	usable := a.canUse(s, ref.Class, receiver) && op != cf.Invokespecial && a.mayThrow(member.Throws()...)
	lostTrack := receiver != nil && receiver.isGuess()
	switch {
	case ref.Class == "java/util/Objects" && ref.Name == "requireNonNull" && args[0].isGuess():
		a.push(args[0])
	case usable && (role == Unit || virtual && a.world.Overridden(member) || role == Real && !a.world.InJDK(member.Class.Name)):
		entry := a.when
		if s.vital = true; lostTrack {
			s.args[0] = a.anyOf(receiver, s.owner)
		}
		without := a.and(entry, a.not(a.when))
		a.push(a.keep(s, result))
		a.when = a.or(a.when, without)
	case usable && role == Real && a.isReplayable(s, receiver):
		a.push(a.keep(s, result))
	case role == Stubbed && !member.Is(cf.AccAbstract|cf.AccNative) && a.depth > 0 && !a.isRunning(member):
		a.inline(s, result)
	default:
		if role == Unit || role == Stubbed && !member.Is(cf.AccAbstract|cf.AccNative) && !a.world.InJDK(member.Class.Name) {
			a.lose("the call of " + member.String())
		}
		a.push(a.opaque(s, ref, result))
	}
}

// mayHoldUnit reports whether code that is given a value could reach the unit's data through it.
func (a *activation) mayHoldUnit(v *value) bool {
	class := javasrc.ClassOf(v.of)
	return !isData(v.of) && !v.isConstant() && v.operator != this && (!a.world.InJDK(class) || isPlain(class) || a.world.Implements(class))
}

func (a *activation) isRunning(member javasrc.Member) bool {
	return a != nil && (a.of == member || a.caller.isRunning(member))
}

// isReplayable reports whether a stub can make a call into the JDK, and finds what the call changes.
func (a *activation) isReplayable(s *step, receiver *value) bool {
	class, name := s.member.Class.Name, s.member.Name
	if slices.ContainsFunc(s.args, func(v *value) bool {
		return v.isGuess() && javasrc.IsReference(v.of) && (v == receiver || !isData(v.of))
	}) {
		return false
	}
	switch {
	case class == "java/lang/System" && name == "arraycopy":
		s.changes = s.args[2:3]
		return !operation("V", "", s.args...).vague
	case class == "java/util/Objects" && name == "requireNonNull":
		s.vital = true
	case isImmutable(class):
		return name != "random" && !operation("V", "", s.args...).vague
	case class == javasrc.Object && !among(name, "wait notify notifyAll"):
		return name != "getClass"
	case len(s.args) > 0 && !among(name, "get size isEmpty contains containsKey iterator hasNext length toString"):
		s.changes = s.args[:1]
	}
	return isPlain(class) || a.world.Extends(class, throwable) && !strings.Contains(name, "StackTrace")
}

// keep makes a call a step of the stub, and follows its exceptions to the handlers that wait for them.
func (a *activation) keep(s *step, result string) *value {
	for by := a; by != nil; by = by.caller {
		for _, handler := range by.handlers(by.at) {
			class := by.of.Class.Pool.ClassName(handler.CatchType)
			possible := !a.world.IsChecked(class) || a.world.Extends("java/lang/Exception", class) || a.world.Covers(s.member.Throws(), class) ||
				slices.ContainsFunc(s.member.Throws(), func(thrown string) bool { return a.world.Extends(thrown, class) })
			if possible && a.canName(javasrc.TypeOf(class)) {
				s.catches = append(s.catches, class)
			}
		}
	}
	if s.catches == nil {
		return a.add(s, result)
	}
	s.caught = a.variable(javasrc.TypeOf(throwable), "caught")
	a.assign(s.caught, null())
	v := a.add(s, result)
	s.caught.step.assignments = append(s.caught.step.assignments, s)
	for _, class := range s.catches {
		test := operation("Z", "instanceof", s.caught)
		test.class = javasrc.TypeOf(class)
		a.raise(operation(test.class, "cast", s.caught), a.holds(test))
	}
	return v
}

// opaque stands for a call whose code is unknown. It may throw what it declares, or what is caught here.
func (a *activation) opaque(s *step, ref cf.Ref, result string) *value {
	name := javasrc.Simple(javasrc.TypeOf(ref.Class)) + "." + ref.Name
	reached := slices.DeleteFunc(slices.Clone(s.args), func(v *value) bool { return !a.mayHoldUnit(v) })
	if len(reached) > 0 {
		a.lose("what "+name+" does to its arguments", reached...)
	}
	var thrown []string
	if s.member.Class != nil {
		thrown = slices.DeleteFunc(s.member.Throws(), func(class string) bool { return !a.world.IsChecked(class) || class == "java/lang/InterruptedException" })
	}
	for _, handler := range a.handlers(a.at) {
		if class := a.of.Class.Pool.ClassName(handler.CatchType); !a.world.IsChecked(class) || a.world.Extends("java/lang/Exception", class) {
			thrown = append(thrown, class)
		}
	}
	for _, class := range thrown {
		a.raise(a.guess(javasrc.TypeOf(class), ""), a.coin())
	}
	return a.guess(result, name)
}

func (a *activation) inline(s *step, result string) {
	callee := &activation{Method: a.Method, of: s.member, caller: a, depth: a.depth - 1, outer: a.scopes()}
	if s.member.Is(cf.AccSynchronized) && s.member.Is(cf.AccStatic) {
		callee.outer = append(callee.outer, a.lock(a.classOf(s.member.Class.Name)))
	} else if s.member.Is(cf.AccSynchronized) {
		callee.outer = append(callee.outer, a.lock(s.args[0]))
	}
	end := callee.run(s.args, frame{when: a.when})
	if a.when = never; end != nil {
		if a.when = end.when; result != "V" && len(end.stack) > 0 {
			a.push(end.stack[0])
		}
	}
}

func (a *activation) construct(s *step, ref cf.Ref, object *value) {
	if object.operator != blank {
		for _, early := range a.steps { // they are the arguments, which source must write in place
			early.vital = early.vital && early.kind == write
		}
		a.chained = s
		return
	}
	role := a.world.Role(ref.Class)
	known := !slices.ContainsFunc(s.args, func(v *value) bool { return v.isGuess() && !isData(v.of) || v.vague && !javasrc.IsReference(v.of) })
	allowed := role != Real || !a.world.InJDK(ref.Class) || isPlain(ref.Class) && known || a.world.Extends(ref.Class, throwable)
	var made *value
	if allowed && a.canUse(s, ref.Class, nil) && !javasrc.IsInner(s.member.Class) && s.member.Class.Access&cf.AccEnum == 0 && a.mayThrow(s.member.Throws()...) {
		s.kind, s.vital = create, role == Unit
		if role != Real && !a.world.Extends(ref.Class, throwable) {
			s.changes = slices.DeleteFunc(slices.Clone(s.args), func(v *value) bool { return !a.mayHoldUnit(v) })
		}
		made = a.keep(s, object.of)
	} else {
		made = a.opaque(s, ref, object.of)
	}
	for _, slots := range [][]*value{a.locals, a.stack} {
		for i := range slots {
			if slots[i] == object {
				slots[i] = made
			}
		}
	}
}

func (a *activation) invokeDynamic() {
	class := a.of.Class
	bootstrap, name, descriptor := class.Pool.Dynamic(javasrc.Operand(a.code.Bytecode, a.at))
	args, result := a.popAll(descriptor)
	_, static := class.Bootstrap(bootstrap)
	if name != "makeConcatWithConstants" || len(static) != 1 {
		a.push(a.opaque(&step{args: args}, cf.Ref{Class: "lambda", Name: name}, result))
		return
	}
	const argumentMark = "\x01"
	params, _ := cf.SplitDescriptor(descriptor)
	var parts []*value
	for i, text := range strings.Split(class.Pool.String(static[0]), argumentMark) {
		if i == 0 || text != "" {
			parts = append(parts, constant(javasrc.Constant{Type: javasrc.StringType, Text: javasrc.Quote(cf.DecodeString(text), '"')}))
		}
		if i < len(args) {
			parts = append(parts, operation(a.nameable(params[i]), "as", args[i]))
		}
	}
	a.push(a.compute(operation(javasrc.StringType, "join", parts...)))
}
