package guards

import (
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/guardapi"
)

var shared = guardapi.Spellings("Shared")

func nonSharedMethod(m *method) error {
	if marked, _ := m.class.inherited(m.Class.Name, guardapi.NonShared); marked != nil && m.isCalled() && !isStatic(m.Member) {
		m.onEntry(usesAlone(m.subject(), "", "object "+javaName(m.Class.Name)))
	}
	return nil
}

func nonSharedAccess(m *method, x *access) error {
	if x.counts {
		return nil
	}
	if x.annotation(guardapi.NonShared) != nil {
		m.before(x, usesAlone(x.subject, x.owner.Name+"."+x.Name, "field "+x.String()))
	} else if marked, _ := m.class.inherited(x.through, guardapi.NonShared); marked != nil && !isStatic(x.Member) {
		m.before(x, usesAlone(x.subject, "", "object "+javaName(x.through)))
	}
	return nil
}

// usesAlone tests that no other thread has used a field, or with "" the whole object.
func usesAlone(s subject, field, words string) test {
	return func(a *cf.Asm, object int, _ cf.Label) {
		if isStatic(s.Member) {
			a.Class(s.owner.Name)
		} else {
			a.Load(anObject, object)
		}
		judge(a.String(guardapi.UserOf(field)).String(words), "use", anObject+aString+aString)
	}
}

func sharedMethod(m *method) error {
	if t := m.usesAsListed(m.subject(), m.Class.Name, "method "); t != nil && m.isCalled() {
		m.onEntry(t)
	}
	return nil
}

func sharedAccess(m *method, x *access) error {
	if t := m.usesAsListed(x.subject, x.through, "field "); t != nil && !x.counts {
		m.before(x, t)
	}
	return nil
}

// usesAsListed tests the running thread against the @Shared of a member, or else of its object's class. It is nil if there is none.
func (m *method) usesAsListed(s subject, class, noun string) test {
	threads, words := s.annotation(shared), ""
	if threads != nil {
		words = noun + s.String()
	} else if _, threads = m.class.inherited(class, shared); threads == nil || isStatic(s.Member) {
		return nil
	} else {
		words = "object " + javaName(class)
	}
	return func(a *cf.Asm, object int, passed cf.Label) {
		s.excuse(a, object, passed)
		judge(a.String(strings.Join(threads["value"], guardapi.NameSeparator)).String(words), "share", aString+aString)
	}
}
