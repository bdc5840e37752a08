package envgen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/envgen/spec"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// expression is a value of a specification, in Java.
type expression struct {
	java, of string
	role     role
	variable *variable
}

type role uint8

const (
	plain     role = iota
	number         // a literal int, which may be narrowed
	className      // of is the class, whose static members may follow
	place          // something to assign to
	statement      // a call
	creation
)

// wrong stands for a value that has a mistake.
func wrong() expression { return expression{java: "null", of: javasrc.NullType} }

func didYouMean(name string, candidates []string, otherwise string) string {
	if near := text.Nearest(name, candidates); near != "" {
		return "Did you mean " + near + "?"
	}
	return otherwise
}

// namedBy finds the named action that an action is the name of, with or without parentheses.
func (s *specified) namedBy(action *spec.Action) *spec.Named {
	if v := action.Subject; v != nil && v.First != nil && v.Rest == nil && v.First.Arguments == nil && action.Assigned == nil {
		return s.named(v.First.Name)
	}
	return nil
}

// act writes an action of the setup or of a thread.
func (s *specified) act(action *spec.Action, into *javasrc.Lines) {
	if named := s.namedBy(action); named != nil {
		into.Add(s.methodOf(named), "();")
		return
	}
	var java javasrc.Lines
	if s.perform(action, &java); action.Declared == nil {
		s.announce(into, strings.TrimRight(java.String(), ";\n"))
	}
	into.Include(&java)
}

func (s *specified) perform(action *spec.Action, into *javasrc.Lines) {
	if action.Declared != nil {
		s.declaration(action, into)
		return
	}
	if v := action.Subject; action.Assigned == nil { // what stands alone is a call, with or without its parentheses
		if last := append([]*spec.Selector{v.First}, v.Rest...)[len(v.Rest)]; last != nil {
			last.Called = true
		}
	}
	switch subject := s.value(action.Subject); {
	case subject.role == place && action.Assigned != nil:
		s.assignment(subject, action.Assigned, into)
	case action.Assigned != nil:
		s.fail(action.Pos, "this cannot be assigned to.\nName a variable, or a field that is not final.")
	case subject.role >= statement:
		into.Add(subject.java, ";")
	default:
		s.fail(action.Pos, "this is a value, and does nothing.\nAn action is a call, an assignment, a declaration or the name of another action.")
	}
}

func (s *specified) declaration(action *spec.Action, into *javasrc.Lines) {
	name, of := action.Declared.Name, s.typeOf(action.Declared.Type)
	var initial expression
	if action.Assigned != nil {
		initial = s.value(action.Assigned)
	}
	if action.Declared.Type.Name == "var" && action.Assigned != nil && initial.of != "V" {
		of = initial.of
	}
	if s.lookUp(name) != nil {
		s.fail(action.Pos, "there is a variable named %s already.\nGive this one another name, or drop the type to assign to it.", name)
	}
	if s.err != nil || of == javasrc.NullType {
		s.fail(action.Pos, "%s needs a type.", name)
		return
	}
	v := s.declare(name, name, of)
	if s.inThread {
		s.variables, s.locals = s.variables[:len(s.variables)-1], append(s.locals, v)
	}
	if action.Assigned != nil {
		v.made = initial.role == creation
		into.Add(v.java, " = ", s.converted(initial, of, action.Assigned.Pos), ";")
	} else if !s.construct(v, into) {
		s.fail(action.Pos, "the driver cannot make a %s by itself.\nSay how, as in %[1]s %s = new %[1]s(...).", javasrc.Simple(of), name)
	}
}

func (s *specified) assignment(to expression, value *spec.Value, into *javasrc.Lines) {
	from := s.value(value)
	if to.variable != nil && from.role != creation {
		to.variable.made = false
	}
	into.Add(to.java, " = ", s.converted(from, to.of, value.Pos), ";")
}

func (s *specified) converted(e expression, to string, at spec.Position) string {
	java, cost := s.convert(e, to)
	if cost < 0 {
		s.fail(at, "this is of the type %s, and %s is needed.", javasrc.Simple(e.of), javasrc.Simple(to))
	}
	return java
}

// convert gives an expression another type, at a cost that ranks overloads, or at -1 if it cannot.
func (s *specified) convert(e expression, to string) (java string, cost int) {
	const widening = "BSIJFD"
	from := cmp.Or(javasrc.Unboxed(e.of), e.of)
	widens := len(from) == 1 && len(to) == 1 && strings.Contains(widening[strings.Index(widening, strings.Replace(from, "C", "S", 1))+1:], to) && from != "Z"
	cast := "(" + s.Type(to) + ") "
	switch box := boxOf(e.of); {
	case e.role == className || e.of == "V" || !s.Visible(to, s.File.Package):
		return "", -1
	case e.of == to:
		return e.java, 0
	case s.Assignable(e.of, to):
		return e.java, max(20-len(s.Supertypes(javasrc.ClassOf(to))), 1)
	case e.role == number && to == "J" && !strings.ContainsAny(e.java, "xX") && (len(e.java) == 1 || e.java[0] != '0'):
		return e.java + "L", 1 + strings.Index(widening, to)
	case widens || from == to:
		return cast + e.java, 1 + strings.Index(widening, to) + len(e.of)/2
	case box != "" && s.Assignable(box, to):
		return s.Type(box) + ".valueOf(" + e.java + ")", 30 + len(s.Supertypes(javasrc.ClassOf(box))) - len(s.Supertypes(javasrc.ClassOf(to)))
	case e.role == number && (to == "B" || to == "S" || to == "C"), e.role >= place && e.of == javasrc.ObjectType, s.Assignable(to, e.of) && e.role != creation:
		return cast + e.java, 50
	}
	return "", -1
}

func boxOf(primitive string) string {
	if i := strings.Index("ZBCSIJFD", primitive); i >= 0 && len(primitive) == 1 {
		return "Ljava/lang/" + strings.Fields("Boolean Byte Character Short Integer Long Float Double")[i] + ";"
	}
	return ""
}

func (s *specified) lookUp(name string) *variable {
	all := slices.Concat(s.locals, s.variables)
	if i := slices.IndexFunc(all, func(v *variable) bool { return v.name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

func (s *specified) value(v *spec.Value) (e expression) {
	rest := v.Rest
	switch {
	case v.Number != "":
		e = s.numeral(v)
	case v.String != "" || v.Character != "":
		e = s.quoted(v)
	case v.New != nil:
		e = s.creation(v.New)
	default:
		e, rest = s.head(v.First, rest)
	}
	for _, selector := range rest {
		e = s.member(e, selector)
	}
	return e
}

func (s *specified) numeral(v *spec.Value) expression {
	digits, of := strings.ToLower(v.Number), "I"
	hexadecimal := strings.Contains(digits, "x")
	var err error
	switch {
	case strings.HasSuffix(digits, "l"):
		_, err = strconv.ParseInt(strings.TrimSuffix(digits, "l"), 0, 64)
		of = "J"
	case hexadecimal:
		_, err = strconv.ParseUint(strings.TrimPrefix(digits, "-"), 0, 32)
	case strings.HasSuffix(digits, "f"):
		_, err = strconv.ParseFloat(strings.TrimSuffix(digits, "f"), 32)
		of = "F"
	case strings.ContainsAny(digits, ".ed"):
		_, err = strconv.ParseFloat(strings.TrimSuffix(digits, "d"), 64)
		of = "D"
	default:
		_, err = strconv.ParseInt(digits, 0, 32)
	}
	if err != nil {
		s.fail(v.Pos, "%s is not a number of the type %s.\nWrite it as Java does; a long ends with L.", text.Clip(v.Number, 40), cf.JavaName(of))
	}
	if of == "I" {
		return expression{java: v.Number, of: of, role: number}
	}
	return expression{java: v.Number, of: of}
}

func (s *specified) quoted(v *spec.Value) expression {
	units, ok := javasrc.Unquote(v.String + v.Character)
	const longest = 20_000 // a class file has room for 65,535 bytes
	switch {
	case !ok:
		s.fail(v.Pos, `this has an escape that Java does not know.`+"\n"+`Write a backslash as \\.`)
	case len(units) > longest:
		s.fail(v.Pos, "this string is longer than the limit of %d characters.", longest)
	case v.String != "":
		return expression{java: javasrc.Quote(units, '"'), of: javasrc.StringType}
	case len(units) != 1:
		s.fail(v.Pos, "single quotes hold one character.\nPut a string in double quotes.")
	}
	return expression{java: javasrc.Quote(units, '\''), of: "C"}
}

// head reads the start of a value: a word, a variable, a class, or a member whose receiver is left out.
func (s *specified) head(first *spec.Selector, rest []*spec.Selector) (expression, []*spec.Selector) {
	if !first.Called {
		if of, isWord := map[string]string{"true": "Z", "false": "Z", "null": javasrc.NullType}[first.Name]; isWord {
			return expression{java: first.Name, of: of}, rest
		} else if v := s.lookUp(first.Name); v != nil {
			return expression{java: v.java, of: v.of, role: place, variable: v}, rest
		}
	}
	if receiver, found := s.receiver(first); found {
		return s.member(receiver, first), rest
	}
	for name, i := first.Name, 0; !first.Called && i < len(rest); name, i = name+"."+rest[i].Name, i+1 {
		if class := s.unit.FindClass(name); class != "" && s.Visible(javasrc.TypeOf(class), s.File.Package) {
			return expression{java: s.Name(class), of: javasrc.TypeOf(class), role: className}, rest[i:]
		}
	}
	s.unknown(first, rest != nil)
	return wrong(), nil
}

func (s *specified) unknown(first *spec.Selector, qualifies bool) {
	var candidates []string
	for _, v := range slices.Concat(s.locals, s.variables) {
		if v.name != "" && !first.Called {
			candidates = append(candidates, v.name)
		}
	}
	if qualifies && !first.Called {
		s.fail(first.Pos, "there is no variable or class named %s.\n%s", first.Name, didYouMean(first.Name, append(candidates, s.unit.classNames()...), "Declare it in setup."))
		return
	}
	for _, named := range s.Spec.Named {
		candidates = append(candidates, named.Name)
	}
	for _, of := range s.receiverTypes() {
		for _, m := range s.members(of, "") {
			candidates = append(candidates, m.Name)
		}
	}
	cure := didYouMean(first.Name, slices.DeleteFunc(candidates, func(name string) bool { return name == first.Name }), "sojourner env interface lists what the unit offers.")
	s.fail(first.Pos, "there is no action, variable or public member named %s.\n%s", first.Name, cure)
}

func (s *specified) typeOf(t *spec.Type) string {
	of := ""
	if i := slices.Index(strings.Fields("boolean byte char short int long float double"), t.Name); i >= 0 {
		of = "ZBCSIJFD"[i : i+1]
	} else if t.Name == "var" {
		return javasrc.NullType
	} else if class := s.unit.FindClass(t.Name); class == "" {
		s.fail(t.Pos, "there is no class named %s.\n%s", t.Name, didYouMean(t.Name, s.unit.classNames(), "Give its package too, and check --classpath."))
		return javasrc.NullType
	} else if of = javasrc.TypeOf(class); !s.Visible(of, s.File.Package) {
		s.fail(t.Pos, "the driver cannot use %s.\nMake it public, or put the driver in its package with --package.", javasrc.Dotted(class))
		return javasrc.NullType
	}
	return strings.Repeat("[", len(t.Dimensions)) + of
}
