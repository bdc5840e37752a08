package testgen

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/insource"
)

const junitJars = "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, dir, tool string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), tool, args...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

func wantAll(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in:\n%.6000s", part, got)
		}
	}
}

func readClasses(t *testing.T, jdk *classpath.JDK, dir string) Classes {
	path, err := classpath.Open(dir, 0)
	must(t, err)
	return javasrc.NewLibrary(jdk, path).Class
}

// specifiedEcho is Echo.java with each method's specifications before it.
func specifiedEcho(t *testing.T) string {
	source, err := os.ReadFile("testdata/Echo.java")
	must(t, err)
	return regexp.MustCompile(`(?m)^    [\w \[\]]+\(`).ReplaceAllStringFunc(string(source), func(head string) string {
		calls := slices.DeleteFunc(echoCalls(), func(call Call) bool { return !strings.HasSuffix(head, " "+call.Method+"(") })
		return strings.Replace(Specifications(calls), "@Test", "@gov.nasa.jpf.annotation.Test", 1) + head
	})
}

func TestWhatIsWrittenRunsOnAJVM(t *testing.T) {
	jdk, err := classpath.FindJDK("")
	must(t, err)
	classes, sources := t.TempDir(), t.TempDir()
	javac := []string{"-J-XX:TieredStopAtLevel=1", "-proc:none", "-cp", junitJars, "-sourcepath", "../../../java/src", "-d", classes, "Driver.java", "Echo.java", "shop/Cart.java"}
	calls := slices.Concat(echoCalls(), cartCalls(), []Call{returning(integer(3), cart, "kind", str("wrong"))})
	blocked := returning(integer(0), "Echo", "whole", integer(0))
	blocked.Obstacle = "it starts a thread"
	dense := make([]Value, 10_000)
	for i := range dense {
		dense[i] = number("S", int64(i))
	}
	refused := []Call{
		blocked, blocked,
		returning(array("[S"), "Echo", "shorts", array("[S", dense...)),
		returning(integer(1), cart, "kind", as(javasrc.Object, ref(&Object{Class: "java/util/HashMap", Kind: Opaque}))),
		on(instance("shop/Cart$Basket"), returning(none(item), cart, "second")),
		returning(integer(1), cart, "kind", as(javasrc.Object, instance("shop/Cart$Secret"))),
		returning(void, cart, "absent"),
	}
	reasons := []string{"No test was written for 2 paths of Echo.whole(int), because it starts a thread.", "too large",
		"java.util.HashMap cannot be built", "overrides it", "inherits fields from java.lang.Throwable", "no such method"}
	if _, _, hasRecords := jdk.Class("java/lang/Record"); hasRecords {
		javac, calls = append(javac, "shop/Span.java"), append(calls, spanCall())
		refused = append(refused, returning(integer(1), cart, "kind", as(javasrc.Object, instance("shop/Span$Even"))))
		reasons = append(reasons, "does more than store its components")
	}
	run(t, "testdata", jdk.Tool("javac"), javac...)

	files, skipped := JUnit(slices.Concat(calls, refused), readClasses(t, jdk, classes))
	wantAll(t, strings.Join(skipped, "\n"), reasons...)
	if files[0].Path != "EchoPaths2Test.java" || files[1].Path != "shop/CartPathsTest.java" {
		t.Errorf("the first files are %s and %s", files[0].Path, files[1].Path)
	}
	wantAll(t, files[0].Source, "public void wholeReturnsMinus1_2() {\n        assertEquals(-1, Echo.whole(-1));", "// When x < 0 && x < 0",
		"assertEquals(Double.valueOf(-0.0), ", "Arrays.fill(node, (short) -3);", "assertSame(node, result);")
	wantAll(t, files[1].Source, "first.next = first;", `new Cart.Pair("b", null)`, "assertEquals(6, first.price);")
	if strings.Contains(files[0].Source, "private static") {
		t.Error("a class that needs no helper has one")
	}

	java := []string{"-XX:TieredStopAtLevel=1", "-cp", classes + ":" + junitJars, "Driver", classes}
	tests := 0
	for _, file := range append(files, File{Path: "Echo.java", Source: specifiedEcho(t)}) {
		must(t, os.MkdirAll(filepath.Join(sources, filepath.Dir(file.Path)), 0o777))
		must(t, os.WriteFile(filepath.Join(sources, file.Path), []byte(file.Source), 0o666))
		java, tests = append(java, file.Path), tests+file.Tests
	}
	if tests != len(calls) {
		t.Errorf("%d tests for %d calls", tests, len(calls))
	}
	const inexpressible = 7 // two long values, four pairs whose identity matters, and an odd NaN
	wantAll(t, run(t, sources, jdk.Tool("java"), java...),
		"failed kindReturns3(shop.CartPathsTest): expected:<3> but was:<2>",
		fmt.Sprintf("ran %d, failed 1, rate 7\n", len(calls)),
		fmt.Sprintf("@ passed: %d\n", len(echoCalls())-inexpressible))
	echo := readClasses(t, jdk, classes)("Echo")
	if err := insource.Check(echo); err != nil || !insource.Has(echo) {
		t.Errorf("the specifications are absent, or refused: %v", err)
	}
}

func TestAClassIsSplitOnlyIfItsConstantsMayNotFit(t *testing.T) {
	for _, c := range []struct{ params, files int }{{1, 1}, {12, 2}} {
		var calls []Call
		for i := range 4096 {
			args := make([]Value, c.params)
			for j := range args {
				args[j] = number("J", int64(i*c.params+j))
			}
			calls = append(calls, returning(integer(0), "Wide", "sum", args...))
		}
		files, skipped := JUnit(calls, bareClass("Wide", cf.Member{Access: cf.AccStatic, Name: "sum", Descriptor: calls[0].Descriptor}))
		tests := 0
		for _, file := range files {
			tests += strings.Count(file.Source, "@Test")
		}
		if len(files) != c.files || tests != len(calls) || skipped != nil {
			t.Errorf("with %d parameters: %d files, %d tests, skipped %q", c.params, len(files), tests, skipped)
		}
	}
}

func TestTexts(t *testing.T) {
	free := returning(integer(7), "shop/Fare", "price", integer(3), number("Z", 1))
	free.Args[0].Variable, free.Args[1].Variable, free.Args[1].Free = "age_1_SYMINT", "member_2_SYMINT", true
	failing := free
	failing.Result, failing.Throws = nil, "java/lang/AssertionError"
	blocked := free
	blocked.Obstacle = "it starts a thread"
	ring := newItem(2)
	ring.Object.Fields[1].Value = ring
	calls := []Call{free, returning(void, cart, "add", ring, str("a\n")), failing, blocked}
	for _, c := range []struct{ got, want string }{
		{Summaries(calls[:3]), `Inputs: age_1_SYMINT,member_2_SYMINT

shop.Fare.price(3,true(don't care))  --> Return Value: 7
shop.Fare.price(3,true(don't care))  --> "java.lang.AssertionError"

Inputs: ` + `

shop.Cart.add(Item{price=2,next=Item{price=2,next=Item{price=2,next=Item{...}}}},"a\n")  --> Return Value: --
`},
		{Sequences(calls[2:]), "[price(3,true)]\n[price(3,true)]\n"},
		{Specifications(calls), `// shop.Fare.price(int, boolean)
// Paths that no specification can express: 1 of 3
@Test({
    "(3, true) == 7",
    "(3, true) throws AssertionError"
})

// shop.Cart.add(Item, String)
// Paths that no specification can express: 1 of 1
`},
	} {
		if c.got != c.want {
			t.Errorf("got:\n%s\nwant:\n%s", c.got, c.want)
		}
	}
}
