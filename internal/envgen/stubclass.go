package envgen

import (
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// stubFile writes one top-level class.
type stubFile struct {
	chooser
	*stubber
	*javasrc.Library
	lines javasrc.Lines
}

func (s *stubber) writeFile(name string) string {
	f := &stubFile{stubber: s, Library: s.Library}
	f.chooser = chooser{File: s.NewFile(name), domain: s.domain, numbers: s.Numbers, uses: s.need,
		share: func(_, choice, _ string) string { return choice }, existing: func(string) string { return "" }}
	for class := range s.classes {
		if s.Outermost(class) == name {
			f.reserveMemberClasses(class)
		}
	}
	f.lines.Add(`@SuppressWarnings({"cast", "deprecation", "overrides", "rawtypes", "removal", "serial", "unchecked"})`)
	f.writeClass(s.Class(name))
	for _, class := range f.Named {
		s.needClass(class)
	}
	return f.Text(&f.lines)
}

// reserveMemberClasses keeps an import from being hidden by an inherited class, such as Thread's State.
func (f *stubFile) reserveMemberClasses(name string) {
	for _, class := range f.Supertypes(name) {
		for _, row := range class.InnerClasses() {
			if row.Outer == class.Name {
				f.Reserve(row.Name)
			}
		}
	}
}

type modifier struct {
	flag uint16
	word string
}

func modifiers(access uint16) (words string) {
	for _, m := range []modifier{{cf.AccPublic, "public "}, {cf.AccProtected, "protected "}, {cf.AccPrivate, "private "}, {cf.AccAbstract, "abstract "},
		{cf.AccStatic, "static "}, {cf.AccFinal, "final "}, {cf.AccSynchronized, "synchronized "}, {cf.AccVolatile, "volatile "}} {
		if access&m.flag != 0 {
			words += m.word
		}
	}
	return words
}

func isInterface(class *cf.Class) bool { return class.Access&cf.AccInterface != 0 }
func isEnum(class *cf.Class) bool      { return class.Access&cf.AccEnum != 0 }

// hasSuperclass reports whether a stub needs an extends clause. That of a record is a plain class.
func hasSuperclass(class *cf.Class) bool {
	return !isEnum(class) && class.Super != javasrc.Object && class.Super != "java/lang/Record"
}

// header makes every stub public, since the code of one may be written into another.
func (f *stubFile) header(class *cf.Class) string {
	row, s := javasrc.Nesting(class), javasrc.ClassSignature(class)
	access, keyword, relation := row.Access&(cf.AccStatic|cf.AccFinal|cf.AccAbstract), "class ", " implements "
	switch {
	case isInterface(class):
		access, keyword, relation = 0, "interface ", " extends "
	case isEnum(class):
		access, keyword = 0, "enum "
	case row.Inner == "":
		access &^= cf.AccStatic
	}
	header := modifiers(access|cf.AccPublic) + keyword + cf.Text(row.Name) + f.Variables(s.Variables)
	if hasSuperclass(class) {
		header += " extends " + f.Generic(s.Types[0])
	}
	if len(s.Types) > 1 {
		header += relation + f.Generics(s.Types[1:], ", ")
	}
	return header
}

func (f *stubFile) writeClass(class *cf.Class) {
	f.lines.Open(f.header(class))
	members := javasrc.Members(class)
	if isEnum(class) {
		var constants []string
		for _, m := range members {
			if !m.IsMethod() && m.Is(cf.AccEnum) {
				constants = append(constants, cf.Text(m.Name))
			}
		}
		f.lines.Add(strings.Join(constants, ", "), ";")
	}
	f.needInitialisers(class, members)
	for _, m := range members {
		if !m.IsMethod() && !m.Is(cf.AccEnum) && !f.isSpecifiedField(m) {
			f.writeField(m)
		}
	}
	for _, addition := range f.additions[class.Name] {
		f.lines.Gap()
		f.lines.Add(f.specifiedJava(addition, addition.Text))
	}
	for _, m := range members {
		implicit := isEnum(class) && (m.Name[0] == '<' || m.Brief() == "values()" || m.Brief() == "valueOf(String)")
		if m.IsMethod() && (f.members[m.Member] || f.fillers[m.Member]) && !m.Is(cf.AccSynthetic) && !implicit {
			f.lines.Gap()
			f.writeMethod(m)
		}
	}
	if isEnum(class) {
		f.writeConstantsMethods(class)
	}
	for _, row := range class.InnerClasses() {
		if nested := f.Class(row.Inner); row.Outer == class.Name && f.classes[row.Inner] && nested != nil && nested != class {
			f.lines.Gap()
			f.writeClass(nested)
		}
	}
	f.lines.Close()
}

// writeConstantsMethods gives an enum the methods of its interfaces that only its constants' bodies had.
func (f *stubFile) writeConstantsMethods(class *cf.Class) {
	for _, m := range f.Inherited(class.Name) {
		if m.Class == class || !m.Is(cf.AccAbstract) || f.isStub(m.Class.Name) && !f.members[m.Member] {
			continue
		}
		f.lines.Gap()
		f.implement(class, m, &f.lines, func(result string) string {
			f.confess(m, "cannot follow", []string{"the constants of " + javasrc.Simple(javasrc.TypeOf(class.Name))}, true)
			return f.any(result, nil)
		})
	}
}

// needInitialisers asks for a constructor if javac's own would not do, and for what sets the static fields.
func (f *stubFile) needInitialisers(class *cf.Class, members []javasrc.Member) {
	var simplest javasrc.Member
	hasConstructor, hasStatics := false, false
	for _, m := range members {
		switch {
		case !m.IsMethod():
			hasStatics = hasStatics || f.members[m.Member] && m.Is(cf.AccStatic) && class.ConstantValue(m.Member) == 0
		case m.Name == "<clinit>" && hasStatics && !isInterface(class) && f.isAnalysed(class):
			f.need(m)
		case m.Name == javasrc.Constructor && !m.Is(cf.AccSynthetic):
			if hasConstructor = hasConstructor || f.members[m.Member]; simplest.Class == nil || arity(m) < arity(simplest) {
				simplest = m
			}
		}
	}
	if !hasConstructor && simplest.Class != nil && hasSuperclass(class) {
		f.need(simplest)
	}
}

// writeField keeps the constants of the program's classes, since the unit's source may use any of them.
func (f *stubFile) writeField(m javasrc.Member) {
	access, initial := m.Access&(cf.AccStatic|cf.AccVolatile)|cf.AccPublic, ""
	constant := javasrc.PoolConstant(m.Class.Pool, m.Class.ConstantValue(m.Member))
	switch {
	case !javasrc.IsIdentifier(m.Name) || !f.members[m.Member] && (constant.Type == "" || m.Is(cf.AccPrivate) || f.InJDK(m.Class.Name)):
		return
	case constant.Type == "I":
		access, initial = access|cf.AccFinal, " = "+javasrc.Integer(constant.Whole, m.Descriptor)
	case constant.Type != "":
		access, initial = access|cf.AccFinal, " = "+constant.Text
	case f.Kind == Universal && !javasrc.IsReference(m.Descriptor), isInterface(m.Class):
		initial = " = " + f.any(m.Descriptor, nil)
	}
	f.lines.Add(modifiers(access), f.Generic(m.Signature().Types[0]), " ", m.Identifier(), initial, ";")
}

// any chooses a value that a stub does not know.
func (f *stubFile) any(of string, hints []int64) string {
	class := javasrc.ClassOf(of)
	if of == javasrc.ObjectType || !f.world.CanName(of, f.Package) {
		return "null"
	} else if data := f.data(of, hints); data != "" {
		return data
	} else if f.has(class) || f.implements(class) && !f.InJDK(class) || f.implements(class) && f.Extends(class, "java/util/EventListener") {
		return f.randomObject(of)
	}
	made := f.fresh(of, 1)
	if made != "" && f.Kind == Universal {
		return f.Verify("randomBool") + " ? " + made + " : null"
	}
	return orNull(made)
}
