package testgen

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// Generous estimates of what takes room in a constant pool, which has 65,535 entries.
const (
	poolBudget  = 60_000
	testCost    = 1
	lambdaCost  = 7
	literalCost = 2
	nameCost    = 6
)

// File is the source of a test class. Its Path is relative, with slashes.
type File struct {
	Path, Source string
	Tests        int
}

// JUnit writes a JUnit 4.13 class for each class under test, or several if one class file would not hold the tests.
// It has a test for each call that can be repeated, and skipped says why the others cannot.
func JUnit(calls []Call, classes Classes) (files []File, skipped []string) {
	classes = classes.cached()
	taken := map[string]bool{}
	var refused []*testMethod
	for _, group := range grouped(pointers(calls), func(call *Call) string { return call.Class }) {
		s := newScope(classes, javasrc.Package(group[0].Class))
		var parts []*testClass
		for _, call := range group {
			test := newTestMethod(s, call)
			if test.obstacle != "" {
				refused = append(refused, test)
			} else if len(parts) == 0 || !parts[len(parts)-1].admit(test) {
				parts = append(parts, &testClass{scope: s, tokens: map[string]bool{}})
				parts[len(parts)-1].admit(test)
			}
		}
		for _, part := range parts {
			files = append(files, part.file(taken))
		}
	}
	for _, alike := range grouped(refused, func(t *testMethod) string { return t.signature() + t.obstacle }) {
		skipped = append(skipped, text.Escape(fmt.Sprintf("No test was written for %s of %s, because %s.", paths(len(alike)), alike[0].signature(), alike[0].obstacle)))
	}
	return files, skipped
}

// testClass is the tests of one file.
type testClass struct {
	*scope
	tests []*testMethod
	// tokens show which imports and helpers are needed.
	tokens map[string]bool
	pool   int
}

// admit adds a test if there is room for it, as there always is for the first.
func (c *testClass) admit(test *testMethod) bool {
	cost := testCost
	if test.Throws != "" {
		cost += lambdaCost
	}
	for _, token := range test.tokens {
		switch {
		case c.tokens[token]:
		case strings.ContainsAny(token[:1], `"'-0123456789`):
			cost += literalCost
		default:
			cost += nameCost
		}
	}
	if c.pool+cost > poolBudget {
		return false
	}
	c.tests, c.pool = append(c.tests, test), c.pool+cost
	c.note(test.tokens)
	return true
}

func (c *testClass) note(tokens []string) {
	for _, token := range tokens {
		c.tokens[token] = true
	}
}

// freshName avoids the classes that exist, and names that differ only in case, which may be one file.
func (c *testClass) freshName(taken map[string]bool) string {
	subject := word(path.Base(c.tests[0].Class))
	if subject == "" || unicode.IsDigit(rune(subject[0])) {
		subject = "Class" + subject
	}
	for name, i := subject+"PathsTest", 2; ; name, i = subject+"Paths"+strconv.Itoa(i)+"Test", i+1 {
		if class := path.Join(c.pkg, name); !taken[strings.ToLower(class)] && c.Classes(class) == nil && c.meanings[name] == "" {
			taken[strings.ToLower(class)] = true
			return name
		}
	}
}

func (c *testClass) file(taken map[string]bool) File {
	name := c.freshName(taken)
	var class javasrc.Lines
	class.Add(comment("Written by Sojourner: a test for each path through " + javasrc.Dotted(c.tests[0].Class) + "."))
	class.Add("// Each asserts what the code does, which need not be what it should do.")
	class.Open("public class ", name)
	if slices.ContainsFunc(c.tests, func(t *testMethod) bool { return t.Throws == "java/lang/AssertionError" }) {
		class.Add("// Some tests expect an assert to fail. Use -ea if other code may initialise the classes under test first.")
		class.Open("static")
		class.Add(name, ".class.getClassLoader().setDefaultAssertionStatus(true);")
		class.Close()
	}
	titles := map[string]int{}
	for _, test := range c.tests {
		title := test.title()
		if titles[title]++; titles[title] > 1 {
			title += "_" + strconv.Itoa(titles[title])
		}
		test.writeTo(&class, title)
	}
	c.note([]string{c.name("org/junit/Test")})
	for _, helper := range helpers {
		if c.tokens[helper.name+"("] {
			source := c.qualified(helper.source)
			c.note(token.FindAllString(source, -1))
			class.Gap()
			class.Add(source)
		}
	}
	class.Close()
	return File{path.Join(cf.Text(c.pkg), name+".java"), ascii(c.preamble() + class.String()), len(c.tests)}
}

func (c *testClass) preamble() string {
	var asserts, imports []string
	for _, what := range strings.Fields("ArrayEquals Equals False NotNull Null Same Throws True") {
		if c.tokens["assert"+what+"("] {
			asserts = append(asserts, "import static org.junit.Assert.assert"+what+";\n")
		}
	}
	for simple, class := range c.meanings {
		if pkg := javasrc.Package(class); pkg != c.pkg && pkg != "java/lang" && (c.tokens[simple] || c.tokens[simple+"("]) {
			imports = append(imports, "import "+javasrc.Dotted(class)+";\n")
		}
	}
	slices.Sort(imports)
	var preamble string
	if c.pkg != "" {
		preamble = "package " + javasrc.Dotted(c.pkg) + ";\n\n"
	}
	for _, block := range [][]string{asserts, imports} {
		if len(block) > 0 {
			preamble += strings.Join(block, "") + "\n"
		}
	}
	return preamble
}
