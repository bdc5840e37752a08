package envgen

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// Range is the whole numbers from Least to Most.
type Range struct{ Least, Most int64 }

// chooser writes expressions that choose a value of a type.
type chooser struct {
	*javasrc.File
	domain domain
	// numbers, unless nil, replaces the domain's.
	numbers *Range
	// uses is told of each member that an expression names.
	uses func(javasrc.Member)
	// share may put a choice among some of a type's values into a method, and give its call.
	share func(of, choice, values string) string
	// existing gives an object that is at hand, or "".
	existing func(of string) string
}

// oneOf chooses among expressions of a type.
func (c *chooser) oneOf(of string, values []string) string {
	if len(values) == 1 {
		return values[0]
	}
	return fmt.Sprintf("new %s[] {%s}[%s]", c.Type(of), strings.Join(values, ", "), c.Verify("random", strconv.Itoa(len(values)-1)))
}

func (c *chooser) number(of string, hints []int64) string {
	bounds, narrow := map[string]Range{"B": {math.MinInt8, math.MaxInt8}, "S": {math.MinInt16, math.MaxInt16}, "C": {' ', '~'}}[of]
	if !narrow {
		bounds = Range{math.MinInt32, math.MaxInt32}
	}
	cast, method := "("+cf.JavaName(of)+") ", "getIntFromList"
	if of == "I" {
		cast = ""
	}
	if r := c.numbers; r != nil && of != "C" {
		least, most := strconv.FormatInt(r.Least, 10), strconv.FormatInt(r.Most, 10)
		return c.share(of, cast+c.Verify("getInt", least, most), least+" to "+most)
	}
	var values []string
	if of == "C" {
		hints = append(hints, 'b')
	}
	for _, n := range c.domain.near(hints, bounds.Least, bounds.Most) {
		if values = append(values, strconv.FormatInt(n, 10)); of == "C" {
			values[len(values)-1] = javasrc.Integer(n, of)
		}
	}
	if of == "F" || of == "D" {
		method, values = "getDoubleFromList", append(values, "0.5")
		for _, x := range c.domain.reals {
			values = append(values, x+" - 1", x, x+" + 1")
		}
	}
	return c.share(of, cast+c.Verify(method, values...), strings.Join(values, ", "))
}

// data chooses a primitive, a string or an enum's constant. It gives "" for another type.
func (c *chooser) data(of string, hints []int64) string {
	class := c.Class(javasrc.ClassOf(of))
	switch primitive := javasrc.Unboxed(of); {
	case of == "V":
	case of == "Z":
		return c.Verify("randomBool")
	case !javasrc.IsReference(of):
		return c.number(of, hints)
	case primitive != "":
		return c.Type(of) + ".valueOf(" + c.data(primitive, hints) + ")"
	case of == "Ljava/lang/Number;":
		return c.data("Ljava/lang/Integer;", hints)
	case c.Assignable(javasrc.StringType, of):
		values := slices.Compact(slices.Sorted(slices.Values(append([]string{`""`, `"a"`}, c.domain.strings...))))
		return c.share(javasrc.StringType, c.oneOf(javasrc.StringType, values), strings.Join(values, ", "))
	case class != nil && class.Access&cf.AccEnum != 0:
		if constants := slices.DeleteFunc(slices.Clone(class.Fields), func(f cf.Member) bool { return f.Access&cf.AccEnum == 0 }); len(constants) > 0 {
			return c.Type(of) + ".values()[" + c.Verify("random", strconv.Itoa(len(constants)-1)) + "]"
		}
	}
	return ""
}

// maxNesting bounds the objects that are made in order to make another.
const maxNesting = 3

// fresh makes a value of any type that it can, and else gives "".
func (c *chooser) fresh(of string, depth int) string {
	if of == "V" || !c.Visible(of, c.Package) {
		return ""
	} else if data := c.data(of, nil); data != "" {
		return data
	} else if object := c.existing(of); object != "" && depth > 0 {
		return object
	} else if of[0] == '[' {
		empty := "new " + c.Type(of) + " {}"
		if element := c.fresh(of[1:], depth+1); element != "" {
			return "(" + c.Verify("randomBool") + " ? " + empty + " : " + empty[:len(empty)-1] + element + "})"
		}
		return empty
	}
	class := javasrc.ClassOf(of)
	if usual := c.usual(class); usual != "" || depth >= maxNesting {
		return usual
	}
	for _, maker := range c.makers(class) {
		if !slices.ContainsFunc(maker.Throws(), c.IsChecked) {
			if made := c.make(maker, func(param string) string { return c.fresh(param, depth+1) }, depth); made != "" {
				return made
			}
		}
	}
	if file := c.Class(class); file.Access&cf.AccInterface != 0 {
		return c.subclass(file, "", depth)
	}
	return ""
}

// usual is an empty or plain object of a well-known class of the JDK's.
func (c *chooser) usual(class string) string {
	for _, row := range [][2]string{
		{"java/util/ArrayList", "new %s()"}, {"java/util/HashSet", "new %s()"}, {"java/util/HashMap", "new %s()"},
		{"java/util/ArrayDeque", "new %s()"}, {"java/util/TreeSet", "new %s()"}, {"java/util/TreeMap", "new %s()"},
		{"java/lang/StringBuilder", "new %s()"}, {"java/io/StringWriter", "new %s()"}, {"java/io/StringReader", `new %s("a")`},
		{"java/io/ByteArrayOutputStream", "new %s()"}, {"java/io/ByteArrayInputStream", "new %s(new byte[1])"},
		{"java/lang/Class", "(%s) Object.class"}, {"java/util/Locale", "%s.ROOT"}, {"java/nio/charset/Charset", "%s.defaultCharset()"},
		{"java/math/BigInteger", "%s.ONE"}, {"java/math/BigDecimal", "%s.ONE"}, {"java/time/Duration", "%s.ZERO"},
		{"java/util/Iterator", "(%s) java.util.Collections.emptyIterator()"}, {"java/util/Optional", "(%s) %[1]s.empty()"},
	} {
		if c.Extends(row[0], class) {
			return fmt.Sprintf(row[1], c.Name(row[0]))
		}
	}
	return ""
}

// makers lists a class's constructors, or else the static members that give an instance. The simplest is first.
func (c *chooser) makers(class string) []javasrc.Member {
	file := c.Class(class)
	var constructors, factories []javasrc.Member
	for _, m := range javasrc.Members(file) {
		_, result := m.Types()
		permitted := javasrc.Permits(m.Access, class, c.Package) || m.Is(cf.AccProtected) && m.Name == javasrc.Constructor && file.Access&cf.AccAbstract != 0
		switch {
		case !permitted || m.Is(cf.AccSynthetic) || !isCallable(m):
		case m.Name == javasrc.Constructor && !javasrc.IsInner(file):
			constructors = append(constructors, m)
		case m.Is(cf.AccStatic) && result == javasrc.TypeOf(class) && javasrc.IsIdentifier(m.Name):
			factories = append(factories, m)
		}
	}
	if constructors == nil {
		constructors = factories
	}
	slices.SortStableFunc(constructors, func(x, y javasrc.Member) int { return arity(x) - arity(y) })
	return constructors
}

func arity(m javasrc.Member) int {
	params, _ := m.Types()
	return len(params)
}

// isCallable reports whether erased arguments can meet the bounds of a method's type parameters.
func isCallable(m javasrc.Member) bool {
	return !slices.ContainsFunc(m.Signature().Variables, func(v javasrc.Variable) bool { return len(v.Bounds) > 1 })
}

// arguments gives an argument for each parameter, cast where an overload might take it, or false.
func (c *chooser) arguments(params []string, overloaded bool, argument func(of string) string) (string, bool) {
	args := make([]string, len(params))
	for i, param := range params {
		if args[i] = argument(param); args[i] == "" {
			return "", false
		} else if overloaded && javasrc.IsReference(param) && param != javasrc.StringType && !strings.HasPrefix(args[i], "("+c.Type(param)+") ") {
			args[i] = "(" + c.Type(param) + ") " + args[i]
		}
	}
	return strings.Join(args, ", "), true
}

func (c *chooser) isOverloaded(class string, m javasrc.Member) bool {
	return slices.ContainsFunc(c.Supertypes(class), func(super *cf.Class) bool {
		return slices.ContainsFunc(javasrc.Members(super), func(other javasrc.Member) bool {
			return other.Name == m.Name && other.Descriptor != m.Descriptor && other.IsMethod() && arity(other) == arity(m)
		})
	})
}

// isAmbiguous reports whether javac could not tell a generic method from an overload, given raw arguments.
func (c *chooser) isAmbiguous(m javasrc.Member) bool {
	params, _ := m.Types()
	return m.Signature().Variables != nil && slices.ContainsFunc(javasrc.Members(m.Class), func(other javasrc.Member) bool {
		wider, _ := other.Types()
		return other != m && other.Name == m.Name && other.Signature().Variables != nil && slices.EqualFunc(params, wider, c.Assignable)
	})
}

// make calls one of a class's makers, or gives "".
func (c *chooser) make(maker javasrc.Member, argument func(of string) string, depth int) (made string) {
	class := maker.Class
	params, _ := maker.Types()
	args, ok := c.arguments(params, c.isOverloaded(class.Name, maker), argument)
	switch {
	case !ok:
	case !maker.IsMethod():
		made = c.Name(class.Name) + "." + cf.Text(maker.Name)
	case maker.Name != javasrc.Constructor:
		made = c.Name(class.Name) + "." + cf.Text(maker.Name) + "(" + args + ")"
	case class.Access&cf.AccAbstract != 0:
		made = c.subclass(class, args, depth)
	default:
		made = "new " + c.Name(class.Name) + "(" + args + ")"
	}
	if made != "" {
		c.uses(maker)
	}
	if made != "" && maker.Is(cf.AccStatic) && c.IsGeneric(class.Name) {
		return "(" + c.Name(class.Name) + ") " + made // raw, so that it fits any type arguments
	}
	return made
}

// subclass makes an anonymous class whose methods do nothing, and choose their results.
func (c *chooser) subclass(class *cf.Class, args string, depth int) string {
	const mostMethods = 16
	abstract := slices.DeleteFunc(c.Inherited(class.Name), func(m javasrc.Member) bool {
		return !m.IsMethod() || !m.Is(cf.AccAbstract) || !isOperation(m) && m.Class.Access&cf.AccInterface != 0
	})
	if len(abstract) > mostMethods || class.PermittedSubclasses() != nil || class.Access&cf.AccAnnotation != 0 {
		return ""
	}
	var lines javasrc.Lines
	lines.Open("new ", c.Name(class.Name), "(", args, ")")
	for _, m := range abstract {
		params, result := c.TypesThrough(class.Name, m, true)
		if !m.Is(cf.AccProtected) && !javasrc.Permits(m.Access, m.Class.Name, c.Package) ||
			slices.ContainsFunc(append(params, result), func(of string) bool { return !c.Visible(of, c.Package) }) {
			return ""
		}
		c.implement(class, m, &lines, func(result string) string { return orNull(c.fresh(result, maxNesting)) })
	}
	lines.Close()
	return strings.TrimSpace(lines.String())
}

// implement writes a method that only returns. It asks for the result even of one that has none.
func (c *chooser) implement(class *cf.Class, m javasrc.Member, into *javasrc.Lines, value func(of string) string) {
	params, result := c.TypesThrough(class.Name, m, true)
	for i, param := range params {
		params[i] = c.Type(param) + " param" + strconv.Itoa(i)
	}
	into.Open("public ", c.Type(result), " ", cf.Text(m.Name), "(", strings.Join(params, ", "), ")")
	if returned := value(result); result != "V" {
		into.Add("return ", returned, ";")
	}
	into.Close()
}

func orNull(expression string) string {
	if expression == "" {
		return "null"
	}
	return expression
}

// randomObject chooses each live object of a class, and null.
func (c *chooser) randomObject(of string) string {
	return "(" + c.Type(of) + ") " + c.Verify("randomObject", javasrc.QuoteText(javasrc.Dotted(javasrc.ClassOf(of))))
}
