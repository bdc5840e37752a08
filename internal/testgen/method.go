package testgen

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/text"
)

const (
	exception = "java/lang/Exception"
	throwable = "java/lang/Throwable"
	// mostTokens keeps a test within 64 KB of bytecode. The dearest token, an element of an array, takes 8 bytes.
	mostTokens     = 7500
	longestName    = 40
	commentWidth   = 110
	longestComment = 6 // lines
)

// token matches literals and names. A name keeps the dot before it and the bracket after it, which tell a helper's call from other uses.
var token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?\d[\w.+-]*|\.?[\w$[:^ascii:]]+\(?`)

// testMethod is the test of one call.
type testMethod struct {
	*Call
	*body
	tokens []string
}

func newTestMethod(s *scope, call *Call) *testMethod {
	for {
		roots := len(s.roots)
		t := &testMethod{Call: call, body: &body{scope: s, variables: javasrc.Names{}, hints: map[string]int{}}}
		if t.writeStatements(); len(s.roots) > roots {
			continue // a variable may have taken the name of a type that came up after it
		}
		if t.tokens = token.FindAllString(strings.Join(t.statements, ""), mostTokens+1); len(t.tokens) > mostTokens {
			t.refuse("its values are too large for one Java method")
		}
		return t
	}
}

func (t *testMethod) writeStatements() {
	m := t.declared(t.Class, t.Method, t.Descriptor)
	if t.obstacle = cmp.Or(t.Obstacle, t.obstacleIn(m)); t.obstacle != "" {
		return
	}
	out := outcome{newInputs(t.body, t.Call), map[*Object]expr{}}
	receiver, args := out.build(t.Call)
	declared := t.throws
	switch call := t.call(m, receiver, args); {
	case t.Throws != "":
		t.throws = declared // the lambda may throw anything
		out.thrown(call, t.Throws)
	case t.Result != nil:
		out.returned(call, *t.Result)
	default:
		t.add(call.text)
	}
}

func (t *testMethod) obstacleIn(m javasrc.Member) string {
	switch {
	case m.Class == nil || m.Name == "<clinit>":
		return "its class file has no such method to call"
	case inJDK(t.Class) || !isPackageName(t.pkg):
		return "no test can be in its package"
	case m.Name == javasrc.Constructor && m.Class.Access&(cf.AccAbstract|cf.AccEnum) != 0:
		return "it is the constructor of an abstract class or an enum"
	case t.Receiver == nil || t.Receiver.Object == nil || m.Is(cf.AccPrivate):
		return ""
	}
	for _, class := range t.supertypes(t.Receiver.Object.Class) {
		if class != m.Class && t.declared(class.Name, m.Name, m.Descriptor).Class != nil && t.extends(class.Name, t.Class) {
			return "the receiver's class overrides it"
		}
	}
	return ""
}

func isPackageName(pkg string) bool {
	for part := range strings.SplitSeq(cf.Text(pkg), "/") {
		if !javasrc.IsIdentifier(part) {
			return pkg == ""
		}
	}
	return true
}

// title says what is called and what comes of it, as in priceReturnsMinus1.
func (t *testMethod) title() string {
	subject := word(t.Method)
	if t.Method == javasrc.Constructor {
		subject = "constructor"
	} else if subject == "" || unicode.IsDigit(rune(subject[0])) {
		subject = "method" + subject
	}
	switch {
	case t.Throws != "":
		return subject + "Throws" + simpleWord(t.Throws)
	case t.Result == nil || t.Method == javasrc.Constructor:
		return subject + "Completes"
	}
	return subject + "Returns" + capitalized(word(t.Result.title()))
}

func (v Value) title() string {
	switch o := v.Object; {
	case v.constant() != "":
		first, second, _ := strings.Cut(strings.ToLower(v.constant()), "_")
		return first + capitalized(second)
	case v.Descriptor == "C" && word(v.bare()) != string(rune(v.whole())):
		return "Char" + strconv.FormatInt(v.whole(), 10)
	case v.isPrimitive():
		return strings.NewReplacer("-", "Minus", ".", "Point").Replace(v.bare())
	case o == nil:
		return "null"
	case o.Kind == Box:
		return o.Elements[0].title()
	case o.Kind == Enum:
		return o.Constant
	case o.Kind == String:
		return cmp.Or(word(cf.EncodeString(o.Text[:min(len(o.Text), longestName/2)])), "String")
	}
	return simpleWord(v.Object.Class) + strings.Repeat("Array", strings.Count(v.Object.Class, "["))
}

// word keeps the ASCII letters and digits of a name, which are safe in any identifier and file name.
func word(name string) string {
	kept := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return r
	}, name)
	return kept[:min(len(kept), longestName)]
}

func simpleWord(class string) string { return capitalized(word(javasrc.Simple(javasrc.TypeOf(class)))) }

func capitalized(word string) string {
	first := min(len(word), 1)
	return strings.ToUpper(word[:first]) + word[first:]
}

func (t *testMethod) writeTo(lines *javasrc.Lines, name string) {
	lines.Gap()
	for _, line := range conditionLines(t.Condition) {
		lines.Add(comment(line))
	}
	lines.Add("@", t.name("org/junit/Test"))
	if t.throws == "" {
		lines.Open("public void ", name, "()")
	} else {
		lines.Open("public void ", name, "() throws ", t.name(t.throws))
	}
	for _, statement := range t.statements {
		lines.Add(statement)
	}
	lines.Close()
}

func conditionLines(conjuncts []string) (lines []string) {
	for i, conjunct := range conjuncts {
		switch conjunct = text.Clip(conjunct, commentWidth); {
		case i == 0:
			lines = append(lines, "When "+conjunct)
		case len(lines[len(lines)-1])+len(conjunct) < commentWidth:
			lines[len(lines)-1] += " && " + conjunct
		case len(lines) == longestComment:
			return append(lines, "    && "+strconv.Itoa(len(conjuncts)-i)+" more")
		default:
			lines = append(lines, "    && "+conjunct)
		}
	}
	return lines
}
