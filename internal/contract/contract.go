// Package contract checks @Requires, @Ensures and @Invariant, by compiling them into the methods that they govern.
package contract

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// kind is a kind of contract.
type kind struct {
	annotation, noun string
	descriptors      []string
}

func newKind(annotation, noun string) *kind {
	return &kind{annotation, noun, []string{"Lgov/nasa/jpf/annotation/" + annotation + ";", "Lgov/nasa/jpf/" + annotation + ";"}}
}

var (
	requires    = newKind("Requires", "precondition")
	ensures     = newKind("Ensures", "postcondition")
	invariant   = newKind("Invariant", "invariant")
	descriptors = slices.Concat(requires.descriptors, ensures.descriptors, invariant.descriptors)
)

// clauses lists the strings of a declaration's annotation of this kind.
func (k *kind) clauses(d declaration) (all []string) {
	attributes := d.class.Attributes
	if d.method != nil {
		attributes = d.method.Attributes
	}
	for _, descriptor := range k.descriptors {
		for _, clause := range d.class.Annotation(attributes, descriptor)["value"] {
			all = append(all, cf.Text(clause))
		}
	}
	return all
}

// Weaver compiles all the contracts of a class at once, so that a mistake shows even in a method that never runs.
func Weaver(class *weave.Class) (weave.Adviser, error) {
	var types []*cf.Class
	for _, file := range class.Supertypes(class.Name) {
		if _, program := class.Find(file.Name); program {
			types = append(types, file)
		}
	}
	if !slices.ContainsFunc(types, func(file *cf.Class) bool { return weave.Mentions(file, descriptors...) }) {
		return nil, nil
	}
	h := &hierarchy{Class: class, types: types}
	if err := h.compileInvariants(); err != nil {
		return nil, err
	}
	owed := map[*cf.Member]*duties{}
	for i := range class.Methods {
		var err error
		if owed[&class.Methods[i]], err = h.dutiesOf(&class.Methods[i]); err != nil {
			return nil, err
		}
	}
	class.AdviseInherited(func(m *weave.Method) error {
		inherited, err := (&hierarchy{m.Class, types, h.invariants}).dutiesOf(m.Member)
		if err == nil {
			inherited.weave(m)
		}
		return err
	})
	library := h.librarySuperclass()
	return func(m *weave.Method) error {
		if m.Name == "<init>" && library != "" {
			m.OnEntry(func(a *cf.Asm) {
				weave.Assume(a.String("No contract was checked around the methods that the program inherits from " + library + "."))
			})
		}
		owed[m.Member].weave(m)
		return nil
	}, nil
}

// duties are the contracts of one method. Each list has an entry for each declaration that contributes.
type duties struct {
	pre, post, invariants []*condition
}

func (d *duties) weave(m *weave.Method) {
	e := &emitter{method: m, slots: map[slotKey]int{}}
	pre, post, holds := newCheck(requires, d.pre), newCheck(ensures, d.post), newCheck(invariant, d.invariants)
	if pre != nil || post != nil || holds != nil {
		m.OnEntry(func(a *cf.Asm) {
			if e.Asm = a; m.Name != "<init>" {
				e.check(holds)
			}
			e.check(pre)
			e.remember(post)
		})
		m.OnReturn(func(a *cf.Asm, result, offset int) {
			e.Asm, e.result, e.offset = a, result, offset
			e.check(post)
			e.check(holds)
		})
	}
	if holds != nil && m.Name == "<init>" { // its callees look for the object in this frame, even on a path that only throws
		m.OnThrow(func(a *cf.Asm, _ int) { a.Load(object, 0).Store(object, m.Local(object)) })
	}
}
