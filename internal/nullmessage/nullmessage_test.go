package nullmessage

import (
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

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

func TestAgreesWithHotSpot(t *testing.T) {
	jdk := must(classpath.FindJDK(""))
	if jdk.Release < 15 {
		t.Skip("this JDK has no detailed messages to compare with")
	}
	for _, debug := range []string{"-g", "-g:none"} {
		dir := t.TempDir()
		run(t, jdk.Tool("javac"), debug, "-d", dir, filepath.Join("testdata", "Nulls.java"))
		output := run(t, jdk.Tool("java"), "-XX:-UsePerfData", "--add-opens=java.base/java.lang=ALL-UNNAMED", "-cp", dir, "Nulls")
		c := must(cf.Parse(must(os.ReadFile(filepath.Join(dir, "Nulls.class")))))
		compared := 0
		for line := range strings.Lines(output) {
			fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
			if len(fields) != 3 {
				continue // a notice from the launcher
			}
			method := slices.IndexFunc(c.Methods, func(m cf.Member) bool { return m.Name == fields[0] })
			if got := Describe(c, &c.Methods[method], must(strconv.Atoi(fields[1]))); got != fields[2] {
				t.Errorf("%s with %s:\n got %s\nwant %s", fields[0], debug, got, fields[2])
			}
			compared++
		}
		if compared < 50 {
			t.Errorf("compared only %d messages", compared)
		}
	}
}

func TestOtherInstructionsHaveNoMessage(t *testing.T) {
	b := cf.NewBuilder("Made", "java/lang/Object", 0)
	b.Method(cf.AccStatic, "f", "()V").Invoke(cf.Invokestatic, "Made", "f", "()V").Op(cf.AconstNull, cf.Monitorexit, cf.Return)
	c := b.Build()
	for bci, want := range map[int]string{-1: "", 0: "", 3: "", 4: `Cannot exit synchronized block because "null" is null`, 5: "", 6: ""} {
		if got := Describe(c, &c.Methods[0], bci); got != want {
			t.Errorf("at %d: got %q, want %q", bci, got, want)
		}
	}
}
