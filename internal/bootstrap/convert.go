package bootstrap

import cf "github.com/sojourner-mc/sojourner/internal/classfile"

// adaptable reports whether a lambda may pass a value of one type as another. Any two reference
// types pass, since convert casts between them. Only if lenient may a type that is not a wrapper
// be unboxed.
func adaptable(from, to string, lenient bool) bool {
	switch {
	case from == "V" || to == "V":
		return from == to
	case isPrimitive(from) && isPrimitive(to):
		return widens(from, to)
	case isPrimitive(from):
		return holdsBoxed(to, from)
	case !isPrimitive(to):
		return true
	}
	if held := unwrapped(from); held != "" {
		return widens(held, to)
	}
	return lenient
}

// convert turns the value on the stack into another type.
func convert(a *cf.Asm, from, to string) {
	switch {
	case from == to:
	case to == "V" && cf.Slots(from) == 2:
		a.Op(cf.Pop2)
	case to == "V":
		a.Op(cf.Pop)
	case isPrimitive(from) && isPrimitive(to):
		a.Widen(from, to)
	case isPrimitive(from):
		if held := unwrapped(to); held != "" {
			a.Widen(from, held).Box(held)
		} else {
			cast(a.Box(from), typeOf(primitives[from].wrapper), to)
		}
	case isPrimitive(to):
		unbox(a, from, to)
	default:
		cast(a, from, to)
	}
}

func cast(a *cf.Asm, from, to string) {
	if from != to && to != objectType {
		a.Type(cf.Checkcast, classOf(to))
	}
}

func unbox(a *cf.Asm, from, to string) {
	owner, result := classOf(from), to
	switch held := unwrapped(from); {
	case held == "" && isNumber(to):
		owner = numberClass // so any Number will do, even one that loses precision
	case held == "":
		owner = primitives[to].wrapper
	case !isNumber(held):
		result = held
	}
	cast(a, from, typeOf(owner))
	a.Invoke(cf.Invokevirtual, owner, primitives[result].keyword+"Value", "()"+result).Widen(result, to)
}
