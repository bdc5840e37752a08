package testgen

import (
	"maps"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// fieldID tells a field from one that it hides.
type fieldID struct{ class, name string }

func (f Field) id() fieldID { return fieldID{f.Class, f.Name} }

// maker is a constructor that only stores its parameters and constants in fields, so a test can safely call it.
type maker struct {
	javasrc.Member
	// params gives the field that each parameter goes to, and stored all that are written.
	params []fieldID
	stored map[fieldID]bool
}

// makerOf gives the one with the most parameters, or nil. Only a record's may need reflection.
func (s *scope) makerOf(class *cf.Class) *maker {
	best, known := s.makers[class.Name]
	if known {
		return best
	}
	for _, m := range javasrc.Members(class) {
		if m.Name == javasrc.Constructor && (s.canUse(m) || isRecord(class)) {
			if found := s.asMaker(m); found != nil && (best == nil || len(found.params) > len(best.params)) {
				best = found
			}
		}
	}
	s.makers[class.Name] = best
	return best
}

func isRecord(class *cf.Class) bool { return class != nil && class.Super == "java/lang/Record" }

// asMaker gives nil for a constructor that does anything else.
func (s *scope) asMaker(constructor javasrc.Member) *maker {
	if constructor.Class == nil {
		return nil
	}
	class := constructor.Class
	code := class.Code(constructor.Member)
	if code == nil {
		return nil
	}
	params, _ := constructor.Types()
	made := &maker{constructor, make([]fieldID, len(params)), map[fieldID]bool{}}
	bytecode := code.Bytecode
	for rest := javasrc.Instructions(bytecode); len(rest) > 0; {
		switch {
		case bytecode[rest[0]] == cf.Return && !slices.Contains(made.params, fieldID{}):
			return made
		case len(rest) < 3 || bytecode[rest[0]] != cf.Aload0:
			return nil
		case bytecode[rest[1]] == cf.Invokespecial:
			called := class.Pool.Ref(javasrc.Operand(bytecode, rest[1]))
			if called.Class != class.Super || called.Name != javasrc.Constructor {
				return nil
			}
			if called.Class != javasrc.Object {
				super := s.asMaker(s.declared(called.Class, called.Name, "()V"))
				if super == nil {
					return nil
				}
				maps.Copy(made.stored, super.stored)
			}
			rest = rest[2:]
		case bytecode[rest[2]] == cf.Putfield && made.noteStore(bytecode, rest[1], class.Pool.Ref(javasrc.Operand(bytecode, rest[2]))):
			rest = rest[3:]
		default:
			return nil
		}
	}
	return nil
}

// noteStore reports whether an instruction pushes a constant or an unused parameter for one of the class's own fields.
func (m *maker) noteStore(bytecode []byte, at int, field cf.Ref) bool {
	id := fieldID{field.Class, field.Name}
	if m.stored[id] || !slices.ContainsFunc(m.Class.Fields, func(own cf.Member) bool { return field.Class == m.Class.Name && own.Name == field.Name }) {
		return false
	}
	m.stored[id] = true
	var slot int
	switch op := int(bytecode[at]); {
	case op >= cf.Iload && op <= cf.Aload:
		slot = int(bytecode[at+1])
	case op >= cf.Iload0 && op <= cf.Aload3:
		slot = (op - cf.Iload0) % 4
	default:
		return op == cf.AconstNull || javasrc.Pushed(m.Class.Pool, bytecode, at).Type != ""
	}
	params, _ := m.Types()
	for i, param := range params {
		if slot == 1 && param == field.Descriptor && m.params[i] == (fieldID{}) {
			m.params[i] = id
			return true
		}
		slot -= cf.Slots(param)
	}
	return false
}
