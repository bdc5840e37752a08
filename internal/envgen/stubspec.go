package envgen

import (
	"regexp"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/envgen/spec"
)

// readBodies matches the specification's Java with the methods that it is for.
func (s *stubber) readBodies() error {
	if s.Spec == nil {
		return nil
	}
	for _, given := range s.Spec.Stubs {
		name := s.FindClass(given.Name)
		switch {
		case name == "":
			return spec.Errorf(given.Pos, "there is no class named %s.\n%s", given.Name, didYouMean(given.Name, s.classNames(), "Give its package too, and check --classpath."))
		case s.has(name):
			return spec.Errorf(given.Pos, "%s is part of the unit, so it has no stub.", given.Name)
		case !s.isStub(name):
			return spec.Errorf(given.Pos, "%s stays real, so it has no stub.\nName a class of the JDK's with --stub, and see that --keep does not cover it.", given.Name)
		}
		s.needClass(name)
		for _, member := range given.Members {
			if err := s.readBody(s.Class(name), member); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *stubber) readBody(class *cf.Class, given *spec.StubMember) error {
	for _, m := range javasrc.Members(class) {
		if slices.ContainsFunc(wordsOf(given), func(word string) bool { return word == m.Name }) && m.Name != given.Name().Text && !m.Is(cf.AccSynthetic) {
			s.need(m)
		}
	}
	name := given.Name().Text
	var names, namesakes []string
	for _, m := range javasrc.Members(class) {
		if !m.IsMethod() || m.Is(cf.AccSynthetic) || !given.IsMethod() {
			continue
		}
		declared, _, _ := strings.Cut(m.Brief(), "(")
		if names = append(names, declared); declared != name {
			continue
		}
		if namesakes = append(namesakes, m.Brief()); !s.hasParameters(m, given.Parameters()) {
			continue
		} else if s.bodies[m.Member] != nil {
			return spec.Errorf(given.Name().Pos, "%s has a body already.\nKeep one of them.", m)
		}
		s.bodies[m.Member] = given
		s.need(m)
		return nil
	}
	switch {
	case !given.IsMethod() || given.Has("private") && namesakes == nil:
		s.additions[class.Name] = append(s.additions[class.Name], given)
		return nil
	case namesakes != nil:
		return spec.Errorf(given.Name().Pos, "these parameters do not fit.\nThere is %s.", strings.Join(namesakes, ", "))
	}
	return spec.Errorf(given.Name().Pos, "%s declares no method %s.\n%s", javasrc.Dotted(class.Name), name, didYouMean(name, names, "Make a helper private."))
}

// hasParameters takes a generic parameter by its variable or by its erasure.
func (s *stubber) hasParameters(m javasrc.Member, given []spec.Parameter) bool {
	erased, _ := m.Types()
	generic, scratch := m.Signature().Params, s.NewFile(m.Class.Name)
	if len(generic) != len(given) || len(generic) > len(erased) {
		return false
	}
	for i, param := range given {
		if param.Type != javasrc.Simple(erased[len(erased)-len(given)+i]) && param.Type != scratch.Generic(generic[i]) {
			return false
		}
	}
	return true
}

func wordsOf(given *spec.StubMember) (words []string) {
	for _, token := range given.Tokens {
		if javasrc.IsIdentifier(token.Value) {
			words = append(words, token.Value)
		}
	}
	return words
}

func (f *stubFile) isSpecifiedField(m javasrc.Member) bool {
	return slices.ContainsFunc(f.additions[m.Class.Name], func(given *spec.StubMember) bool { return !given.IsMethod() && given.Name().Text == m.Name })
}

// specifiedJava imports the classes that some of the user's Java names, and removes its indentation.
func (f *stubFile) specifiedJava(given *spec.StubMember, java string) string {
	words := wordsOf(given)
	for _, word := range words {
		class := f.FindClass(word)
		if class == "" || word[0] >= 'a' {
			continue
		}
		f.Name(class)
		for _, m := range javasrc.Members(f.Class(class)) {
			if !m.Is(cf.AccSynthetic|cf.AccPrivate) && (slices.Contains(words, m.Name) || m.Name == javasrc.Constructor && strings.Contains(java, "new "+word)) {
				f.need(m)
			}
		}
	}
	last := java[strings.LastIndexByte(java, '\n')+1:]
	margin := last[:len(last)-len(strings.TrimLeft(last, " \t"))]
	return regexp.MustCompile(`[ \t]*\n(`+margin+`)?`).ReplaceAllString(java, "\n")
}
