package insource

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

var counts = map[string]int{
	"()": 1,
	"this(2)|this(3).(0.[56]e-10) within 0,20":          4,
	"(1|2, {3|4, 5}, new a.B(x|y))|(null) noThrows":     9,
	`(#'<a|b|>[x-z0]\[', '[ab]') matches '\d', != 1|2`:  12,
	"([0-9][0-9], [0-9][0-9]) within C+-.5, throws *Ex": limit,
}

func TestCounts(t *testing.T) {
	for source, want := range counts {
		if got, wrong := expand(source); got != want || wrong != nil {
			t.Errorf("%s: got %d tests and %v, want %d", source, got, wrong, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	// The mistake is at the ^.
	for marked, want := range map[string]string{
		"^":                                "ends too soon",
		"(1, 2^":                           "ends too soon",
		"(1 ^2)":                           "2 is out of place",
		"(1) ^withn 0,1":                   "Did you mean within?",
		"(1) == 2, ^nothrows":              "Did you mean noThrows?",
		"(1) ^= 2":                         "stray U+003D",
		"(1)^\u00a0== 2":                   "stray U+00A0",
		"(^'a) == 2":                       "never ends",
		"(#^'[ab')":                        "not closed",
		"(^[5-3])":                         "empty",
		"() ^== [0-9][0-9]e[0-9][0-9][01]": "more than 10,000",
		"^(" + strings.Repeat("[0-9]", 100) + ")": "more than 10,000",
		"(" + strings.Repeat("{", 15) + "^{{{":    "nests more than 16",
	} {
		_, wrong := expand(strings.Replace(marked, "^", "", 1))
		if wrong == nil || wrong.offset != strings.Index(marked, "^") || !strings.Contains(wrong.fault+wrong.advice, want) {
			t.Errorf("%s: got %+v, want %q", marked, wrong, want)
		}
	}
}

func FuzzExpand(f *testing.F) {
	for source := range counts {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if tests, wrong := expand(source); wrong != nil {
			if shown := pointAt(source, wrong.offset); strings.Count(shown, "\n") != 1 {
				t.Errorf("%q is shown as %q", source, shown)
			}
		} else if tests < 1 || tests > limit {
			t.Errorf("%q is accepted with %d tests", source, tests)
		}
	})
}

// rules give the ways to write each part of a specification. The first ends a derivation.
var rules = map[string][]string{
	"SPEC":  {"CALLS", "CALLS GOALS", "RECV . CALLS GOALS"},
	"RECV":  {"this ARGS", "this ARGS | RECV"},
	"CALLS": {"ARGS", "ARGS | CALLS"},
	"ARGS":  {"( )", "( SETS )", "( SETS )"},
	"SETS":  {"SET", "SET , SETS"},
	"SET":   {"VALUE", "VALUE", "VALUE | SET"},
	"VALUE": {"NUM", "NUM", "TEXT", "# TEXT", "NAME", "new NAME ARGS", "{ SETS }", "{ }"},
	"NUM":   {"1", "-2L", "+.5", "3.", "0x1F", "[0-3]", "1[024]0", "0.[56]e-1[0-9]f", "[0-9][0-9][0-9]"},
	"TEXT":  {"''", `'a\'b'`, "'[a-c-]'", "'<a|b|>x'", `'\[<[|]>'`, "'[é-ë😀]'", `'\\'`},
	"NAME":  {"x", "true", "a.B$c", "*Error", "größe", "within", "this"},
	"GOALS": {"GOAL", "GOAL , GOALS"},
	"GOAL":  {"noThrows", "== SET", "<= SET", "> SET", "matches TEXT", "within NUM , NAME", "within NAME +- NUM", "throws NAME", "satisfies NAME", "satisfies NAME ARGS"},
}

func derive(random *rand.Rand, symbol string, depth int) string {
	ways, isRule := rules[symbol]
	if !isRule {
		return symbol + strings.Repeat(" ", min(random.IntN(8), 1))
	}
	if depth > 12 {
		ways = ways[:1]
	}
	var source strings.Builder
	for part := range strings.FieldsSeq(ways[random.IntN(len(ways))]) {
		source.WriteString(derive(random, part, depth+1))
	}
	return source.String()
}

// randomSpecification follows the grammar, and then makes up to two slips.
func randomSpecification(random *rand.Rand) string {
	source, slips := []rune(derive(random, "SPEC", 0)), []rune("()[]{}<>|,.#'\\+-=*e0x \n\"")
	for range random.IntN(3) {
		if at := random.IntN(len(source)); random.IntN(2) == 0 {
			source = slices.Delete(source, at, at+1)
		} else {
			source = slices.Insert(source, at, slips[random.IntN(len(slips))])
		}
	}
	return string(source)
}

func TestJavaParserAgrees(t *testing.T) {
	const cases = 5000
	jdk, err := classpath.FindJDK("")
	if err != nil {
		t.Fatal(err)
	}
	classes := t.TempDir()
	if out, err := exec.CommandContext(t.Context(), jdk.Tool("javac"), "-d", classes, "-sourcepath", "../../java/src", "testdata/Twin.java").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	random, sources := rand.New(rand.NewPCG(1, 2)), []string{"(" + strings.Repeat("{", 15) + strings.Repeat("}", 15) + ")", "(" + strings.Repeat("{", 16) + strings.Repeat("}", 16) + ")"}
	for len(sources) < cases {
		sources = append(sources, randomSpecification(random))
	}
	var input strings.Builder
	for _, source := range sources {
		input.WriteString(base64.StdEncoding.EncodeToString([]byte(source)) + "\n")
	}
	twin := exec.CommandContext(t.Context(), jdk.Tool("java"), "-cp", classes, "sojourner.insource.Twin")
	twin.Stdin, twin.Stderr = strings.NewReader(input.String()), t.Output()
	out, err := twin.Output()
	if err != nil {
		t.Fatal(err)
	}
	answers, accepted := strings.Split(string(out), "\n"), 0
	for i, source := range sources {
		ours := "refused"
		if tests, wrong := expand(source); wrong == nil {
			ours, accepted = fmt.Sprint(tests, " tests"), accepted+1
		}
		if ours != answers[i] {
			t.Fatalf("%q: %s in Go, and %s in Java", source, ours, answers[i])
		}
	}
	if accepted < cases/5 || accepted > cases*4/5 {
		t.Errorf("%d of %d are accepted, which tests one side too little", accepted, cases)
	}
}
