package guards

import (
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/guardapi"
)

var lazyInit = guardapi.Mark{"Lcom/google/errorprone/annotations/concurrent/LazyInit;"}

func isConstClass(file *cf.Class) bool { return guardapi.Const.In(file, file.Attributes) != nil }

func isImmutable(file *cf.Class) bool {
	return isConstClass(file) || guardapi.Immutable.In(file, file.Attributes) != nil
}

func constMethod(m *method) error {
	if m.subject().annotation(guardapi.Const) != nil {
		m.keepReceiver()
		m.watchWrites()
	} else if m.Name == "<init>" && isImmutable(m.Class.Class) && m.class.inheritsVariables() {
		m.watchWrites()
	}
	return nil
}

// inheritsVariables reports whether a superclass, whose code knows nothing of this class, could change one of its instances.
func (c *class) inheritsVariables() bool {
	for _, file := range c.lineage(c.Super) {
		for i := range file.Fields {
			if field := (subject{file, &file.Fields[i]}); field.Access&(cf.AccStatic|cf.AccFinal) == 0 && !isImmutable(file) && !field.isCache() {
				return true
			}
		}
	}
	return false
}

func (s subject) isCache() bool {
	return s.Access&cf.AccTransient != 0 || s.annotation(lazyInit) != nil
}

// fillsCache reports whether a write is of the kind that an @Immutable class may hide.
func (m *method) fillsCache(x *access) bool {
	derives := (m.Name == "hashCode" || m.Name == "toString") && strings.HasPrefix(m.Descriptor, "()")
	return x.isCache() || derives && x.owner.Name == m.Class.Name
}

func constAccess(m *method, x *access) error {
	if !x.write || x.Access&cf.AccFinal != 0 {
		return nil
	}
	problem, static := "", isStatic(x.Member)
	switch marked := x.annotation(guardapi.Const) != nil; {
	case marked && static:
		problem = "write of const static field outside class initialization: "
	case marked:
		problem = "write of const instance field outside constructor: "
	case !static && (isConstClass(x.owner) || isImmutable(x.owner) && !m.fillsCache(x)):
		problem = guardapi.ImmutableWrite
	}
	switch {
	case problem != "":
		m.before(x, func(a *cf.Asm, object int, passed cf.Label) {
			x.excuse(a, object, passed)
			fail(a, problem+x.String())
		})
	case m.Class.AllWrites && static:
		m.before(x, func(a *cf.Asm, _ int, _ cf.Label) {
			judge(a.Class(x.owner.Name).String(x.String()), "constStaticWrite", aClass+aString)
		})
	case m.Class.AllWrites:
		m.before(x, func(a *cf.Asm, object int, _ cf.Label) {
			judge(a.Load(anObject, object).String(x.String()).Bool(m.fillsCache(x)), "constWrite", anObject+aString+"Z")
		})
	}
	return nil
}
