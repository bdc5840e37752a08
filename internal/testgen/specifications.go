package testgen

import (
	"fmt"
	"regexp"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

const (
	// deepestList leaves room for the brackets of the arguments in the 16 levels that the grammar allows.
	deepestList = 15
	longestTerm = 2000
)

var (
	grammarName  = regexp.MustCompile(`^[\pL_$][\pL0-9_$.]*$`)
	constantBody = regexp.MustCompile(`\$\d+$`)
)

// Specifications writes an in-source @Test for each method, with the paths that its grammar can express.
func Specifications(calls []Call) string {
	var blocks []string
	for _, group := range grouped(pointers(calls), (*Call).methodKey) {
		var specifications []string
		for _, call := range group {
			if written, ok := specification(call); ok {
				specifications = append(specifications, "    "+quoteName(written))
			}
		}
		block := comment(group[0].signature()) + "\n"
		if missing := len(group) - len(specifications); missing > 0 {
			block += fmt.Sprintf("// Paths that no specification can express: %d of %d\n", missing, len(group))
		}
		if len(specifications) > 0 {
			block += "@Test({\n" + strings.Join(specifications, ",\n") + "\n})\n"
		}
		blocks = append(blocks, block)
	}
	return strings.Join(blocks, "\n")
}

// specification is in modified UTF-8, which keeps a lone surrogate. The grammar sets no field, so the call must depend on none.
func specification(call *Call) (written string, ok bool) {
	if call.Obstacle != "" || call.Method == javasrc.Constructor || len(call.Statics) > 0 {
		return "", false
	}
	if call.Receiver != nil {
		if o := call.Receiver.Object; o == nil || o.Kind != Instance || o.Class != call.Class || len(o.Fields) > 0 {
			return "", false
		}
	}
	args := newTerms(call)
	texts := make([]string, len(call.Args))
	for i, arg := range call.Args {
		texts[i] = args.term(arg.Value, 0)
	}
	goal := "noThrows"
	if call.Throws != "" {
		goal = "throws " + args.name(call.Throws, "")
	} else if call.Result != nil {
		result := newTerms(call)
		result.byValue = true
		if goal = "== " + result.term(*call.Result, 0); result.failed {
			goal = "!= null"
		}
	}
	written = "(" + strings.Join(texts, ", ") + ") " + goal
	return written, !args.failed && len(written) <= 2*longestTerm
}

// terms writes values in the grammar, which makes each array and box anew, and interns each string.
type terms struct {
	pkg     string
	seen    map[*Object]bool
	strings map[string]*Object
	// byValue is set for a goal, to which identity and the bits of a NaN mean nothing.
	byValue, failed bool
}

func newTerms(call *Call) *terms {
	return &terms{pkg: javasrc.Package(call.Class), seen: map[*Object]bool{}, strings: map[string]*Object{}}
}

func (t *terms) require(holds bool) { t.failed = t.failed || !holds }

func (t *terms) term(v Value, depth int) (written string) {
	switch o := v.Object; {
	case t.failed:
	case v.Descriptor == "C":
		written = quoted([]uint16{uint16(v.Bits)})
	case v.constant() != "":
		t.require(t.byValue || !v.isOddNaN())
		written = wrappers[v.Descriptor] + "." + v.constant()
	case v.isPrimitive():
		written = v.bare()
	case o == nil:
		written = "null"
	case o.Kind == Enum:
		written = t.name(constantBody.ReplaceAllString(o.Class, ""), "."+o.Constant)
	case o.Kind == String:
		written = quoted(o.Text)
		t.require(t.byValue || t.strings[written] == nil || t.strings[written] == o)
		t.strings[written] = o
	case o.Kind == Box:
		// Only its declared type makes a literal a byte, a short or a char.
		t.require((t.byValue || !t.seen[o]) && (v.Descriptor == javasrc.TypeOf(o.Class) || !strings.ContainsAny(o.Elements[0].Descriptor, "BSC")))
		t.seen[o], written = true, t.term(o.Elements[0], depth)
	case o.Kind == Array && o.Class == v.Descriptor && depth < deepestList && (t.byValue || !t.seen[o]) && len(o.Elements) < longestTerm:
		t.seen[o] = true
		elements := make([]string, len(o.Elements))
		for i, element := range o.Elements {
			elements[i] = t.term(element, depth+1)
		}
		written = "{" + strings.Join(elements, ", ") + "}"
	default:
		t.failed = true
	}
	t.require(len(written) <= longestTerm)
	return written
}

// name writes a class, and any member after it.
func (t *terms) name(class, member string) string {
	if pkg := javasrc.Package(class); pkg == t.pkg || pkg == "java/lang" {
		class = strings.TrimPrefix(class, pkg+"/")
	}
	name := strings.ReplaceAll(class, "/", ".") + member
	t.require(grammarName.MatchString(cf.Text(name)))
	return name
}

var grammarEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`)

func quoted(units []uint16) string { return "'" + grammarEscapes.Replace(cf.EncodeString(units)) + "'" }
