package contract

import (
	"strings"
	"testing"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// weaveClause compiles a clause as the postcondition of int f(int n, String s).
func weaveClause(t *testing.T, clause string) *mistake {
	t.Helper()
	tree, found := parse(clause)
	if found != nil {
		return found
	}
	b := cf.NewBuilder("Box", "java/lang/Object", 0)
	for name, typ := range map[string]string{"d": "D", "on": "Z", "next": "LBox;", "items": "[I", "any": object, "boxed": "Ljava/lang/Long;"} {
		b.Field(0, name, typ)
	}
	b.Method(0, "f", "(I"+str+")I").Int(0).Return("I")
	file := b.Build()
	class := &weave.Class{Class: file, Find: func(name string) (*cf.Class, bool) {
		return map[string]*cf.Class{"Box": file}[name], true
	}}
	method := &file.Methods[0]
	c := &compiler{hierarchy: &hierarchy{Class: class}, kind: ensures, declared: declaration{file, method}, method: method, names: []string{"n", "s"}, source: clause}
	compiled, found := c.clause(tree)
	if found != nil {
		_ = c.explain(found)
		return found
	}
	plan, _ := weave.NewPlan([]weave.Weaver{func(*weave.Class) (weave.Adviser, error) {
		return func(m *weave.Method) error {
			(&duties{post: []*condition{compiled}}).weave(m)
			return nil
		}, nil
	}}, class)
	if _, err := plan.Weave(method); err != nil {
		t.Errorf("%q: %v", clause, err)
	}
	return nil
}

func FuzzClause(f *testing.F) {
	for _, clause := range []string{
		"Result within old(n) +- EPS && (next.next.d ^ 2 < -1e3 || on == true)", "s matches 'a\\'+' || items notEmpty", "any instanceof Box",
		"f(n / boxed, 'x' + s) != items.length", "n satisfies Box(1, null)", "((n) - 0xFFL) * 2f >= any", "n within 1,", "!(n", "this.next == null",
	} {
		f.Add(clause)
	}
	f.Fuzz(func(t *testing.T, clause string) {
		if found := weaveClause(t, clause); found != nil && (found.cause == "" || found.offset < 0 || found.offset > len(clause)) {
			t.Errorf("%q: %+v", clause, found)
		}
	})
}

func TestMistakes(t *testing.T) {
	// A ¦ marks the place.
	for clause, want := range map[string]string{
		"¦":                        "ends too soon",
		"n within 1,¦":             "ends too soon",
		"n within 1 ¦2":            `"2" is not expected`,
		"(n > 1¦":                  "ends too soon",
		"n > 1 && ¦|| n > 2":       `"||" is not expected`,
		"¦!(n > 1)":                "opposite test",
		"n ¦= 1":                   "Compare with ==",
		"n ¦witin 1,2":             "Did you mean within?",
		"s == ¦\"a\"":              "single quotes",
		"s == ¦'a":                 "Close the string",
		"¦on":                      "on == true",
		"n > 0 && ¦nxt == null":    "Did you mean next?",
		"next.next.¦itms notEmpty": "Did you mean items?",
		"items.¦lengtt > 0":        "Did you mean length?",
		"¦result > 0":              "Did you mean Result?",
		"old(¦Result) > 0":         "before the method returns",
		"old(¦old(n)) > 0":         "outside any other old",
		"¦f(s, n) > 0":             "takes (java.lang.String, int)",
		"¦s > 1":                   "needs a number",
		"¦on == 1":                 "true or false",
		"¦next == 'a'":             "never equal",
		"¦n isEmpty":               "cannot be empty",
		"¦(n > 1) == true":         "a test is no value",
		"any instanceof ¦Bax":      "Did you mean Box?",
		"n satisfies ¦Box":         "no predicate",
		"s matches ¦'(a'":          "missing closing )",
		"n < ¦9223372036854775808": "out of range",

		strings.Repeat("(", maxDepth) + "¦(n > 0":         "limit of 32",
		"¦" + strings.Repeat("n + ", maxLength) + "n > 0": "limit of 2000",
	} {
		found := weaveClause(t, strings.Replace(clause, "¦", "", 1))
		if found == nil || found.offset != strings.Index(clause, "¦") || !strings.Contains(found.cause+" "+found.cure, want) {
			t.Errorf("%.50s: %#v, want %q", clause, found, want)
		}
	}
}
