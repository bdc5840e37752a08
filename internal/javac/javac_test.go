package javac

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	usercache "github.com/sojourner-mc/sojourner/internal/cache"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The tests share one cache, so that the API is compiled once.
func TestMain(m *testing.M) {
	folder := must(temporaryFolder())
	defer removeTemporary(folder)
	if err := os.Setenv(usercache.Variable, folder); err != nil {
		panic(err)
	}
	m.Run()
}

func newCompiler(t *testing.T) *Compiler {
	c := New(must(classpath.FindJDK("")))
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
	return c
}

func write(t *testing.T, root string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func wantMistake(t *testing.T, err error, phrases ...string) {
	t.Helper()
	if _, ok := errors.AsType[*verdict.InputError](err); !ok {
		t.Fatalf("got %v, want an input error", err)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q lacks %q", err, phrase)
		}
	}
}

func TestPackageOf(t *testing.T) {
	for source, want := range map[string]string{
		"package a.b;":                               "a.b",
		"\uFEFF// package x;\r\npackage  a;\r\n":     "a",
		"// old Mac\rpackage a;":                     "a",
		"/* package x; */package/**/a /*/ */ . b$ ;": "a.b$",
		"package bücher;":                            "bücher",
		"void main() { }":                            "",
		"packaged x;":                                "",
		"import a.B; // package a;":                  "",
		"package ;":                                  "",
		"/* never closed":                            "",
		"":                                           "",
	} {
		if got := strings.Join(packageOf([]byte(source)), "."); got != want {
			t.Errorf("the package of %q is %q, want %q", source, got, want)
		}
	}
}

func TestCacheSeesEveryChangeThatMatters(t *testing.T) {
	c := newCompiler(t)
	root := write(t, t.TempDir(), map[string]string{
		"shop/Main.java":   "package shop; import java.util.*; import stock.*; class Main { Shelf s; List<Main> l; int n = Size.N; }",
		"shop/Draft.java":  "nothing refers to this",
		"stock/Shelf.java": "package stock; public class Shelf { int a; }",
	})
	library := t.TempDir()
	sizes := write(t, t.TempDir(), map[string]string{"Size.java": "package stock; public class Size { public static final int N = 1; }"})
	for name, data := range readJar(must(c.Compile(t.Context(), filepath.Join(sizes, "Size.java"), nil)).Jar) {
		write(t, library, map[string]string{name: string(data)})
	}
	source, classPath := filepath.Join(root, "shop", "Main.java"), []string{library}
	program := must(c.Compile(t.Context(), source, classPath))
	names := slices.Sorted(maps.Keys(readJar(program.Jar)))
	if want := []string{recordName, "shop/Main.class", "stock/Shelf.class"}; program.Main != "shop.Main" || !slices.Equal(names, want) {
		t.Fatalf("compiled %s into %v", program.Main, names)
	}

	for _, change := range []struct {
		file    string
		matters bool
	}{
		{filepath.Join(root, "shop/Draft.java"), false},
		{filepath.Join(root, "other/Shelf.java"), false},
		{source, true},
		{filepath.Join(root, "stock/Shelf.java"), true},
		{filepath.Join(root, "shop/List.java"), true},
		{filepath.Join(root, "stock/Size.java"), true},
		{filepath.Join(library, "stock/Size.class"), true},
		{filepath.Join(library, "shop/Shelf.class"), true},
		{program.Jar, true},
	} {
		old, absent := os.ReadFile(change.file)
		write(t, "", map[string]string{change.file: strings.Repeat("?", len(old))})
		if stale := c.cached(filepath.Base(program.Jar), must(readTarget(source, classPath))) == nil; stale != change.matters {
			t.Errorf("after a change to %s, stale is %v", change.file, stale)
		}
		if write(t, "", map[string]string{change.file: string(old)}); absent != nil {
			removeTemporary(change.file)
		}
		if c.cached(filepath.Base(program.Jar), must(readTarget(source, classPath))) == nil {
			t.Fatalf("the cache misses after %s is restored", change.file)
		}
	}
}

func TestCacheSeesAJarThatAManifestAdds(t *testing.T) {
	c := newCompiler(t)
	root := write(t, t.TempDir(), map[string]string{"lib/Size.java": "class Size { static final int N = 1; }", "app/A.java": "class A { int n = Size.N; }"})
	sizes := readJar(must(c.Compile(t.Context(), filepath.Join(root, "lib", "Size.java"), nil)).Jar)
	front, behind := filepath.Join(root, "front.jar"), filepath.Join(root, "behind.jar")
	manifest := map[string][]byte{"META-INF/MANIFEST.MF": []byte("Manifest-Version: 1.0\nClass-Path: behind.jar\n")}
	if err := errors.Join(writeJar(front, manifest), writeJar(behind, sizes)); err != nil {
		t.Fatal(err)
	}
	source := must(readTarget(filepath.Join(root, "app", "A.java"), []string{front}))
	name := filepath.Base(must(c.Compile(t.Context(), source.path, source.classPath)).Jar)
	before := c.cached(name, source)
	write(t, root, map[string]string{"behind.jar": "changed"})
	if after := c.cached(name, source); before == nil || after != nil {
		t.Errorf("the cache gave %v before the change and %v after it", before, after)
	}
}

func TestAwkwardSources(t *testing.T) {
	const main = "public static void main(String[] args) { gov.nasa.jpf.vm.Verify.random(1); }"
	for name, files := range map[string]map[string]string{
		"marked target":   {"p/A.java": "\uFEFFpackage p;\r\nclass A { B b; " + main + " }", "p/B.java": "\uFEFFpackage p; class B {}"},
		"marked neighbor": {"p/A.java": "package p; class A { B b; " + main + " }", "p/B.java": "\uFEFFpackage p; class B {}"},
		"module":          {"p/A.java": "package p; class A { B b; " + main + " }", "p/B.java": "package p; class B {}", "module-info.java": "module m {}"},
		"other name":      {"p/A.java": "package q; class A {} class Z { " + main + " }"},
	} {
		t.Run(name, func(t *testing.T) {
			root := write(t, t.TempDir(), files)
			program, err := newCompiler(t).Compile(t.Context(), filepath.Join(root, "p", "A.java"), nil)
			want := "p.A"
			if name == "other name" {
				want = "q.Z"
			}
			if err != nil || program.Main != want {
				t.Fatalf("got %v, %v; want %s", program, err, want)
			}
			if after := must(readTree(os.DirFS(root))); len(after) != len(files) {
				t.Errorf("files were written beside the sources: %v", slices.Collect(maps.Keys(after)))
			}
		})
	}
}

func TestCompileErrorsAreFew(t *testing.T) {
	var fields strings.Builder
	for i := range 30 {
		fmt.Fprintf(&fields, "int n%d = \"text\";\n", i)
	}
	root := write(t, t.TempDir(), map[string]string{"Bad.java": "class Bad {\n" + fields.String() + "}"})
	_, err := newCompiler(t).Compile(t.Context(), filepath.Join(root, "Bad.java"), nil)
	wantMistake(t, err, "Bad.java:2: error: incompatible types", "30 errors")
	if strings.Count(err.Error(), "\n") > maxComplaintLines || strings.Contains(err.Error(), "[loading") {
		t.Errorf("too much of javac's log:\n%v", err)
	}
}

func TestAPIIsCompiledOnDemandAndRepaired(t *testing.T) {
	t.Setenv(usercache.Variable, t.TempDir())
	c := newCompiler(t)
	classes := must(classpath.Open(t.TempDir(), c.jdk.Release))
	c.AddAPI(t.Context(), classes)
	if data, _, err := classes.Class("shop/Main"); data != nil || err != nil || c.api.jar != "" {
		t.Fatalf("looking for another class gave %v and built %q", err, c.api.jar)
	}
	data, jar, err := classes.Class("gov/nasa/jpf/jvm/Verify")
	if data == nil || errors.Join(err, classes.Close()) != nil {
		t.Fatalf("no Verify: %v", err)
	}
	good := must(os.ReadFile(jar))
	write(t, "", map[string]string{jar: strings.Replace(string(good), "getBoolean", "getBoolxan", 1)})
	if again := must(newCompiler(t).APIJar(t.Context())); again != jar || !slices.Equal(must(os.ReadFile(jar)), good) {
		t.Errorf("%s was not repaired", again)
	}
}

func TestUnwritableCache(t *testing.T) {
	root := write(t, t.TempDir(), map[string]string{"file": "", "A.java": "class A {}"})
	t.Setenv(usercache.Variable, filepath.Join(root, "file", "cache"))
	c := newCompiler(t)
	program := must(c.Compile(t.Context(), filepath.Join(root, "A.java"), nil))
	if readJar(program.Jar)["A.class"] == nil {
		t.Error("A was not compiled")
	}
	_, err := c.APIJar(t.Context())
	wantMistake(t, err, usercache.Variable)
	if err := c.Close(); err != nil || readJar(program.Jar) != nil {
		t.Errorf("the temporary jar outlives the compiler: %v", err)
	}
}

func TestTrimKeepsTheNewest(t *testing.T) {
	for _, bound := range []struct {
		files int
		bytes int64
		want  string
	}{{9, 99, "abcd"}, {3, 99, "abc"}, {9, 25, "ab"}, {9, 1, "a"}} {
		folder := t.TempDir()
		for age, name := range []string{"a", "b", "c", "d"} {
			write(t, folder, map[string]string{name: "0123456789"})
			if err := os.Chtimes(filepath.Join(folder, name), time.Time{}, time.Now().Add(-time.Duration(age)*time.Hour)); err != nil {
				t.Fatal(err)
			}
		}
		usercache.Trim(folder, bound.files, bound.bytes)
		if got := strings.Join(slices.Sorted(maps.Keys(must(readTree(os.DirFS(folder))))), ""); got != bound.want {
			t.Errorf("%+v left %s", bound, got)
		}
	}
}

func TestVerifyOnAnOrdinaryJVM(t *testing.T) {
	root := write(t, t.TempDir(), map[string]string{"Plain.java": `
		import gov.nasa.jpf.jvm.Verify;
		public class Plain {
			public static void main(String[] args) {
				Verify.setCounter(4, 7);
				Verify.println(Verify.isRunningInJPF() + " " + Verify.getBoolean(false) + " " + Verify.getInt(5, 2) + " "
					+ Verify.getIntFromSet(9, 9, 1) + " " + Verify.getBitFlip(1, 3) + " " + Verify.incrementCounter(4));
			}
		}`})
	c := newCompiler(t)
	program := must(c.Compile(t.Context(), filepath.Join(root, "Plain.java"), nil))
	classPath := joinPaths(program.Jar, must(c.APIJar(t.Context())))
	out, err := exec.Command(c.jdk.Tool("java"), "-XX:-UsePerfData", "-cp", classPath, program.Main).Output()
	if want := "false true 2 9 6 8"; err != nil || strings.TrimSpace(string(out)) != want {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}
