package effects

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

const classType = "Ljava/lang/Class;"

func (a *activation) classLiteral() {
	bytecode := a.code.Bytecode
	index := uint16(bytecode[a.at+1])
	if bytecode[a.at] != cf.Ldc {
		index = javasrc.Operand(bytecode, a.at)
	}
	if class := a.of.Class.Pool.ClassName(index); class != "" {
		a.push(a.classOf(class))
	} else {
		a.work = -1
	}
}

func (a *activation) classOf(class string) *value {
	if !a.canName(javasrc.TypeOf(class)) {
		return a.guess(classType, "")
	}
	return &value{of: classType, operator: "class", class: javasrc.TypeOf(class)}
}

// object runs the instructions from new to multianewarray.
func (a *activation) object(op byte) {
	bytecode, of := a.code.Bytecode, ""
	if cf.InstructionLength(bytecode, a.at) > 2 {
		of = javasrc.TypeOf(a.of.Class.Pool.ClassName(javasrc.Operand(bytecode, a.at)))
	}
	switch op {
	case cf.New:
		a.push(&value{of: of, operator: blank})
	case cf.Newarray:
		a.newArray("["+string("ZCFDBSIJ"[(bytecode[a.at+1]-4)%8]), 1)
	case cf.Anewarray:
		a.newArray("["+of, 1)
	case cf.Multianewarray:
		a.newArray(of, int(bytecode[a.at+3]))
	case cf.Arraylength:
		if array := a.pop(javasrc.ObjectType); isArray(array) {
			a.push(a.compute(operation("I", "length", array)))
		} else {
			a.push(a.guess("I", ""))
		}
	case cf.Checkcast:
		a.push(a.cast(a.pop(javasrc.ObjectType), of))
	case cf.Instanceof:
		v := operation("Z", "instanceof", a.pop(javasrc.ObjectType))
		if v.class = of; v.args[0].isGuess() || !a.canName(of) {
			v = a.guess("Z", "")
		}
		a.push(v)
	case cf.Monitorenter:
		a.locks = append(slices.Clip(a.locks), a.lock(a.pop(javasrc.ObjectType)))
	case cf.Monitorexit:
		a.pop(javasrc.ObjectType)
		a.locks = a.locks[:max(len(a.locks)-1, 0)]
	}
}

// lock makes a scope, which has no lock if the object is unknown.
func (a *activation) lock(object *value) *scope {
	s := &scope{when: a.given(a.when, a.alive), begins: len(a.steps)}
	if !object.isGuess() {
		s.lock = object
	}
	return s
}

// cast narrows a guess, rather than let it be of a class that would fail.
func (a *activation) cast(v *value, of string) *value {
	switch {
	case !a.canName(of) || a.world.Assignable(v.of, of):
		return v
	case v.isGuess() && v.step != nil && a.world.Assignable(of, v.of):
		v.of = of
		return v
	case v.isGuess():
		return a.guess(of, "")
	}
	narrowed := a.compute(operation(of, "cast", v))
	narrowed.depth = v.depth
	return narrowed
}

func (a *activation) newArray(of string, dimensions int) {
	sizes := make([]*value, dimensions)
	for i := range sizes {
		sizes[dimensions-1-i] = a.pop("I")
	}
	if v := operation(of, "new[]", sizes...); v.vague || !a.canName(of) {
		a.push(a.guess(of, ""))
	} else {
		a.push(a.compute(v))
	}
}

func isArray(v *value) bool { return strings.HasPrefix(v.of, "[") && !v.isGuess() }

func (a *activation) loadElement(of string) {
	index, array := a.pop("I"), a.pop(javasrc.ObjectType)
	if strings.HasPrefix(array.of, "[") && sort(array.of[1:]) == sort(of) {
		of = array.of[1:]
	}
	if !isArray(array) || index.vague {
		a.push(a.guess(of, ""))
		return
	}
	element := a.compute(operation(of, "[]", array, index))
	element.depth = array.depth
	a.push(element)
}

func (a *activation) storeElement(of string) {
	v, index, array := a.pop(of), a.pop("I"), a.pop(javasrc.ObjectType)
	if isArray(array) && !index.vague {
		a.add(&step{kind: store, args: []*value{array, index, v}, changes: []*value{array}}, "V")
	} else {
		a.lose("a write to an array", array)
	}
}

// anyOf stands for an object of the unit's that the analysis has lost track of, and narrows the frame's
// condition to the executions in which there is one.
func (a *activation) anyOf(v *value, class string) *value {
	if v.step == nil || !v.isGuess() {
		v = a.guess(javasrc.ObjectType, "")
	}
	v = a.cast(v, javasrc.TypeOf(class))
	a.when = a.and(a.when, a.holds(operation("Z", "!=", v, null())))
	return v
}

func (a *activation) field(op byte, ref cf.Ref) {
	s := &step{kind: read, member: a.world.Resolve(ref)}
	var stored, base *value
	if op == cf.Putfield || op == cf.Putstatic {
		s.kind, stored = write, a.pop(ref.Descriptor)
	}
	if op >= cf.Getfield {
		base = a.pop(javasrc.ObjectType)
		s.args = []*value{base}
	}
	usable := a.canUse(s, ref.Class, base)
	known := base == nil || !base.isGuess() && base.depth < a.world.Chain
	switch {
	case stored == nil && ref.Name == "$assertionsDisabled":
		a.push(integer(0))
	case stored == nil && usable && known && a.isFaithful(s.member):
		v := a.add(s, ref.Descriptor)
		if v.depth = 1; base != nil {
			v.depth += base.depth
		}
		a.push(v)
	case stored == nil:
		a.push(a.guess(ref.Descriptor, javasrc.Simple(javasrc.TypeOf(ref.Class))+"."+ref.Name))
	case usable && (known || a.world.Role(s.member.Class.Name) == Unit):
		entry := a.when
		if !known {
			s.args = []*value{a.anyOf(base, s.owner)}
		}
		s.vital, s.changes, s.args = a.world.Role(s.member.Class.Name) == Unit, s.args, append(slices.Clip(s.args), stored)
		a.add(s, "V")
		a.when = entry
	case s.member.Class != nil && !a.world.InJDK(s.member.Class.Name):
		a.add(&step{kind: lost, member: s.member, vital: a.world.Role(s.member.Class.Name) == Unit, note: "a write to " + s.member.String()}, "V")
	}
}

// isFaithful reports whether a field will hold, among stubs, what it really holds.
func (a *activation) isFaithful(field javasrc.Member) bool {
	class := field.Class
	switch role := a.world.Role(class.Name); {
	case role == Unit || field.Is(cf.AccEnum):
		return true
	case role == Real:
		return !field.Is(cf.AccStatic) || !a.world.InJDK(class.Name) || isPlain(class.Name)
	default:
		return role == Stubbed && class.Access&(cf.AccEnum|cf.AccInterface) == 0
	}
}

// canUse reports whether the stub can name a step's member, and finds the class through which it does.
func (a *activation) canUse(s *step, through string, receiver *value) bool {
	member := s.member
	if member.Class == nil || member.Name != javasrc.Constructor && !javasrc.IsIdentifier(member.Name) {
		return false
	}
	if s.owner = member.Class.Name; !a.canName(javasrc.TypeOf(s.owner)) {
		s.owner = through
	}
	params, _ := member.Types()
	if slices.ContainsFunc(append(params, javasrc.TypeOf(s.owner)), func(of string) bool { return !a.canName(of) }) {
		return false
	} else if !member.IsMethod() && a.world.isStub(member.Class.Name) {
		return a.canName(member.Descriptor)
	}
	own := a.member.Class.Name
	return !member.Is(cf.AccSynthetic) && (member.Class.Name == own || javasrc.Permits(member.Access, member.Class.Name, javasrc.Package(own)) ||
		member.Is(cf.AccProtected) && receiver != nil && receiver.operator == this && !a.world.IsGeneric(s.owner))
}
