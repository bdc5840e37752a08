package bootstrap

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func findJDK(t testing.TB) *classpath.JDK {
	t.Helper()
	jdk, err := classpath.FindJDK("")
	if err != nil {
		t.Fatal(err)
	}
	return jdk
}

func run(t *testing.T, tool string, args ...string) []string {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), tool, args...)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", tool, err, output, &stderr)
	}
	return strings.Split(string(output), "\n")
}

func writeClass(t *testing.T, dir, name string, data []byte) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name+".class"), data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// compileSamples compiles the folders of testdata that are named for the JDK's release or an
// older one, and returns the names of the samples.
func compileSamples(t *testing.T, jdk *classpath.JDK, dir string) (samples []string) {
	args := []string{"-J-XX:TieredStopAtLevel=1", "-d", dir}
	if jdk.Release >= primitiveRelease {
		args = append(args, "--enable-preview", "-source", strconv.Itoa(jdk.Release))
	}
	for _, source := range must(filepath.Glob(filepath.Join("testdata", "*", "*.java"))) {
		if must(strconv.Atoi(filepath.Base(filepath.Dir(source)))) > jdk.Release {
			continue
		}
		args = append(args, source)
		if name := strings.TrimSuffix(filepath.Base(source), ".java"); name != "Main" {
			samples = append(samples, name)
		}
	}
	run(t, jdk.Tool("javac"), args...)
	return samples
}

// TestSameAsJDK runs the samples on a real JVM twice: as they are, and with every site replaced
// by a call of its generated class.
func TestSameAsJDK(t *testing.T) {
	jdk, original, linked := findJDK(t), t.TempDir(), t.TempDir()
	samples := compileSamples(t, jdk, original)
	writeClass(t, original, "Crafted", craftedClass(jdk.Release))
	find := func(name string) *cf.Class {
		data, _, ok := jdk.Class(name)
		if !ok {
			data = must(os.ReadFile(filepath.Join(original, name+".class")))
		}
		return parse(t, data)
	}
	for _, file := range must(filepath.Glob(filepath.Join(original, "*.class"))) {
		for name, data := range rewrite(t, must(os.ReadFile(file)), jdk.Release, find) {
			writeClass(t, linked, name, data)
		}
	}

	java := func(options ...string) []string {
		return run(t, jdk.Tool("java"), slices.Concat(options, []string{"-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "--enable-preview", "Main"}, samples)...)
	}
	want, got := java("-cp", original), java("-cp", linked, "-Xverify:none")
	if len(got) != len(want) || len(want) < 50 {
		t.Fatalf("the generated classes print %d lines and the JDK %d", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("line %d:\n got %s\nwant %s", i+1, got[i], want[i])
		}
	}
}

func TestLinksEverySiteOfJavaBase(t *testing.T) {
	jdk, sites := findJDK(t), 0
	for _, name := range jdk.ClassNames() {
		if jdk.ModuleOf(name[:max(0, strings.LastIndexByte(name, '/'))]) != "java.base" {
			continue
		}
		data, _, _ := jdk.Class(name)
		c := must(cf.ParseTrusted(data))
		for _, index := range dynamicEntries(c) {
			if site, err := Link(c, index, jdk.Release); site == nil {
				t.Errorf("%s, constant %d: not linked: %v", name, index, err)
			}
			sites++
		}
	}
	if sites < 500 {
		t.Errorf("found only %d sites", sites)
	}
}
