package guards

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/guardapi"
)

const jsrNonnull = "Ljavax/annotation/Nonnull;"

var nonnull = append(guardapi.Spellings("NonNull"), jsrNonnull)

// forbidsNull is false for @Nonnull(when = MAYBE) and the like.
func forbidsNull(a cf.Annotation, descriptor string) bool {
	return a != nil && isReference(descriptor) && cmp.Or(a.First("when"), "ALWAYS") == "ALWAYS"
}

func (s subject) isNonnullField() bool { return forbidsNull(s.annotation(nonnull), s.Descriptor) }

func (s subject) uninitialized() string {
	return "uninitialized @Nonnull " + s.kind() + " field: " + s.String()
}

func nonnullMethod(m *method) error {
	if m.Access&cf.AccBridge != 0 {
		return nil
	}
	nonnullParameters(m)
	if _, result := cf.SplitDescriptor(m.Descriptor); forbidsNull(m.subject().annotation(nonnull), result) {
		m.OnReturn(func(a *cf.Asm, result, _ int) {
			requireValue(a.Load(anObject, result), "null return from @Nonnull method: "+m.subject().String())
		})
	}
	for _, file := range m.class.lineage(m.Class.Name) {
		for i := range file.Fields {
			switch field := (subject{file, &file.Fields[i]}); {
			case !field.isNonnullField():
			case m.Name == "<init>" && !isStatic(field.Member):
				m.OnReturn(func(a *cf.Asm, _, _ int) {
					// A constructor that called this one may yet set the field.
					passed := a.Label()
					ask(a.Op(cf.Aload0), "isBuildingFurther", anObject, "Z").Jump(cf.Ifne, passed)
					requireValue(a.Op(cf.Aload0).Field(cf.Getfield, file.Name, field.Name, field.Descriptor), field.uninitialized())
					a.Bind(passed)
				})
			case m.Name == "<clinit>" && isStatic(field.Member) && file.Name == m.Class.Name:
				m.OnReturn(func(a *cf.Asm, _, _ int) {
					requireValue(a.Field(cf.Getstatic, file.Name, field.Name, field.Descriptor), field.uninitialized())
				})
			}
		}
	}
	return nil
}

// requireValue pops a reference, and fails if it is null.
func requireValue(a *cf.Asm, message string) {
	passed := a.Label()
	fail(a.Jump(cf.Ifnonnull, passed), message)
	a.Bind(passed)
}

func nonnullParameters(m *method) {
	params, result := cf.SplitDescriptor(m.Descriptor)
	declared := *m.Member
	if m.Name == "<init>" {
		// A local class's captured variables come last, and have no place among the annotations.
		captured := len(slices.DeleteFunc(slices.Clone(m.Class.Fields), func(f cf.Member) bool { return !strings.HasPrefix(f.Name, "val$") }))
		declared.Descriptor = "(" + strings.Join(params[:max(len(params)-captured, 0)], "") + ")" + result
	}
	for _, spelling := range nonnull {
		for i, annotation := range m.Class.ParameterAnnotations(&declared, spelling) {
			if forbidsNull(annotation, params[i]) {
				slot := m.slotOf(params[:i])
				name := cmp.Or(m.Class.LocalName(m.Code, slot, 0), strconv.Itoa(i))
				m.OnEntry(func(a *cf.Asm) {
					requireValue(a.Load(anObject, slot), "null value of @Nonnull parameter: "+m.subject().String()+", parameter: "+name)
				})
			}
		}
	}
}

// slotOf is the variable of the parameter that follows some others.
func (m *method) slotOf(earlier []string) int {
	slot, _ := cf.MethodSlots("(" + strings.Join(earlier, "") + ")V")
	if !isStatic(m.Member) {
		slot++
	}
	return slot
}

func nonnullAccess(m *method, x *access) error {
	switch in := m.Instructions()[x.position]; {
	case !x.isNonnullField():
	case x.write:
		value := m.Local(anObject)
		in.Before(func(a *cf.Asm) { a.Op(cf.Dup).Store(anObject, value) })
		m.before(x, func(a *cf.Asm, object int, passed cf.Label) {
			x.excuse(a.Load(anObject, value).Jump(cf.Ifnonnull, passed), object, passed)
			fail(a, "null assignment to @Nonnull "+x.kind()+" field: "+x.String())
		})
	case isStatic(x.Member) && !slices.ContainsFunc(x.owner.Methods, func(m cf.Member) bool { return m.Name == "<clinit>" }):
		in.After(func(a *cf.Asm) { requireValue(a.Op(cf.Dup), x.uninitialized()) }) // no initialiser could be checked
	}
	return nil
}
