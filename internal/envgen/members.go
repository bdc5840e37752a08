package envgen

import (
	"path"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/envgen/spec"
)

// FindClass finds a class as a specification names it: in full, or by a simple name that the unit uses, or
// in the unit's packages, java.lang or java.util. It gives "" if there is none.
func (u *Unit) FindClass(name string) string {
	if name == "Verify" {
		return "gov/nasa/jpf/jvm/Verify"
	}
	parts := strings.Split(name, ".")
	for cut := len(parts); cut > 0; cut-- {
		outer, nested := strings.Join(parts[:cut], "/"), strings.Join(append([]string{""}, parts[cut:]...), "$")
		candidates := []string{outer}
		for _, class := range u.classes {
			candidates = append(candidates, path.Join(javasrc.Package(class.Name), outer), class.Name+"$"+outer)
		}
		for _, class := range u.mentions {
			if javasrc.Simple(javasrc.TypeOf(class)) == outer {
				candidates = append(candidates, class)
			}
		}
		for _, class := range append(candidates, "java/lang/"+outer, "java/util/"+outer) {
			if u.Class(class+nested) != nil {
				return class + nested
			}
		}
	}
	return ""
}

// classNames lists what a slip in a class's name may have been meant for.
func (u *Unit) classNames() (names []string) {
	for _, class := range slices.Concat(u.mentions, u.Path.ClassNames()) {
		if !u.InJDK(class) && !slices.ContainsFunc(u.classes, func(c *cf.Class) bool { return javasrc.Package(c.Name) == javasrc.Package(class) }) &&
			!slices.Contains(u.mentions, class) {
			names = append(names, javasrc.Dotted(class))
		} else {
			names = append(names, javasrc.Simple(javasrc.TypeOf(class)), javasrc.Dotted(class))
		}
	}
	return names
}

// members lists those of a type that the driver can use and that have a name, or all for "".
func (s *specified) members(of, name string) []javasrc.Member {
	return slices.DeleteFunc(s.Inherited(javasrc.ClassOf(of)), func(m javasrc.Member) bool {
		return name != "" && m.Name != name || name == "" && m.Name == javasrc.Constructor || !javasrc.Permits(m.Access, m.Class.Name, s.File.Package)
	})
}

// receiverTypes lists where a member with no receiver is sought: the variables of the unit's classes, the
// other variables, and then those classes themselves.
func (s *specified) receiverTypes() (types []string) {
	var others []string
	for _, v := range slices.Concat(s.locals, s.variables) {
		if slices.ContainsFunc(s.unit.named, func(c *cf.Class) bool { return s.Assignable(v.of, javasrc.TypeOf(c.Name)) }) {
			types = append(types, v.of)
		} else if v.name != "" {
			others = append(others, v.of)
		}
	}
	types = append(types, others...)
	for _, class := range s.unit.named {
		types = append(types, javasrc.TypeOf(class.Name))
	}
	return types
}

// receiver chooses among the objects that have a member.
func (s *specified) receiver(selector *spec.Selector) (expression, bool) {
	for _, of := range s.receiverTypes() {
		members := s.members(of, selector.Name)
		if len(members) == 0 {
			continue
		} else if !slices.ContainsFunc(members, func(m javasrc.Member) bool { return !m.Is(cf.AccStatic) }) {
			return expression{java: s.Type(of), of: of, role: className}, true
		}
		for _, v := range slices.Concat(s.locals, s.variables) {
			if v.name != "" && !s.Assignable(v.of, of) && s.unit.has(javasrc.ClassOf(v.of)) && len(s.members(v.of, selector.Name)) > 0 {
				s.fail(selector.Pos, "both %s and %s have %s.\nName the receiver, as in %s.%[3]s.", javasrc.Simple(of), javasrc.Simple(v.of), selector.Name, v.name)
			}
		}
		java := s.instance(s.Class(javasrc.ClassOf(of)))
		if java == "" {
			s.fail(selector.Pos, "%s needs a %s, and the driver cannot make one by itself.\nMake one in setup.", selector.Name, javasrc.Simple(of))
		}
		return expression{java: java, of: of}, true
	}
	return wrong(), false
}

// member reads a field or calls a method.
func (s *specified) member(object expression, selector *spec.Selector) expression {
	class, name := javasrc.ClassOf(object.of), selector.Name
	if s.err != nil {
		return wrong()
	} else if nested := javasrc.TypeOf(class + "$" + name); object.role == className && !selector.Called && s.Visible(nested, s.File.Package) {
		return expression{java: s.Type(nested), of: nested, role: className}
	} else if object.role == className && name == "class" {
		return expression{java: object.java + ".class", of: "Ljava/lang/Class;"}
	}
	found := slices.DeleteFunc(s.members(object.of, name), func(m javasrc.Member) bool {
		return object.role == className && !m.Is(cf.AccStatic) || selector.Called != m.IsMethod()
	})
	if len(found) == 0 {
		var names []string
		for _, m := range s.members(object.of, "") {
			names = append(names, m.Name)
		}
		cure := didYouMean(name, names, "sojourner env interface lists what the unit offers.")
		if slices.Contains(names, name) {
			cure = "Call a method with (), assign to a field with =, and give an object to what is not static."
		}
		s.fail(selector.Pos, "%s has no public member %s to use here.\n%s", javasrc.Simple(object.of), name, cure)
		return wrong()
	}
	m, args, e := found[0], "", expression{role: place}
	if m.IsMethod() {
		m, args = s.overload(class, found, selector.Arguments, selector.Pos)
		args, e.role = "("+args+")", statement
	} else if m.Is(cf.AccFinal) {
		e.role = plain
	}
	if m.Is(cf.AccStatic) && m.Class.Access&cf.AccInterface != 0 {
		object.java = s.Name(m.Class.Name)
	}
	s.uses(m)
	_, e.of = s.TypesThrough(class, m, true)
	e.java = object.java + "." + name + args
	return e
}

func (s *specified) creation(c *spec.Creation) expression {
	of := s.typeOf(c.Type)
	class := s.Class(javasrc.ClassOf(of))
	constructors := s.members(of, javasrc.Constructor)
	if class == nil || class.Access&cf.AccAbstract != 0 || javasrc.IsInner(class) || len(constructors) == 0 {
		s.fail(c.Type.Pos, "the driver cannot call a constructor of %s.\nName a public class that is neither abstract nor inner, and has a public one.", c.Type.Name)
		return wrong()
	}
	m, args := s.overload(class.Name, constructors, c.Arguments, c.Type.Pos)
	s.uses(m)
	return expression{java: "new " + s.Type(of) + "(" + args + ")", of: of, role: creation}
}

// overload finds the method that some arguments fit best, and chooses those that are omitted at the end.
func (s *specified) overload(class string, methods []javasrc.Member, values []*spec.Value, at spec.Position) (javasrc.Member, string) {
	var given []expression
	for _, v := range values {
		given = append(given, s.value(v))
	}
	var best []javasrc.Member
	var bestArgs, briefs []string
	least := 0
	for _, m := range methods {
		briefs = append(briefs, m.Brief())
		if args, cost := s.fit(class, m, given); cost >= 0 && (best == nil || cost < least) {
			best, bestArgs, least = []javasrc.Member{m}, args, cost
		} else if cost == least && best != nil {
			best = append(best, m)
		}
	}
	const shown = 6
	if len(best) == 0 {
		s.fail(at, "these arguments do not fit.\nThere is %s.", strings.Join(briefs[:min(len(briefs), shown)], ", "))
		return methods[0], ""
	} else if len(best) > 1 {
		s.fail(at, "this could be %s or %s.\nGive enough arguments to tell them apart.", best[0].Brief(), best[1].Brief())
	}
	params, _ := s.TypesThrough(class, best[0], true)
	next := 0
	args, _ := s.arguments(params, s.isOverloaded(class, best[0]), func(of string) string {
		if next++; next <= len(bestArgs) {
			return bestArgs[next-1]
		}
		return s.any(of)
	})
	return best[0], args
}

// fit converts the given arguments. Its cost is -1 if they do not fit.
func (s *specified) fit(class string, m javasrc.Member, given []expression) (args []string, cost int) {
	const perOmission, forVarargs = 10_000, 1000
	params, _ := s.TypesThrough(class, m, true)
	last := len(params) - 1
	gathers := m.Is(cf.AccVarargs) && last >= 0 && params[last][0] == '[' && len(given) > last && !s.Assignable(given[last].of, params[last])
	if len(given) > len(params) && !gathers {
		return nil, -1
	}
	for i, e := range given {
		to := params[min(i, last)]
		if gathers && i >= last {
			to = to[1:]
		}
		java, price := s.convert(e, to)
		if price < 0 {
			return nil, -1
		}
		args, cost = append(args, java), cost+price
	}
	if gathers {
		return append(args[:last], "new "+s.Type(params[last])+" {"+strings.Join(args[last:], ", ")+"}"), cost + forVarargs
	}
	return args, cost + perOmission*(len(params)-len(given))
}
