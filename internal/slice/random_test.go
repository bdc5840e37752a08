package slice_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/javac"
	"github.com/sojourner-mc/sojourner/internal/slice"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

var (
	seed  = flag.Uint64("programs.seed", 1, "the seed of the random programs")
	count = flag.Int("programs.count", 10, "the number of random programs")
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// compile compiles sources, by class name, and returns a program that lacks only its main class.
func compile(t *testing.T, sources map[string]string) engine.Program {
	t.Helper()
	jdk, err := classpath.FindJDK("")
	must(t, err)
	compiler := javac.New(jdk)
	t.Cleanup(func() { must(t, compiler.Close()) })
	api, err := compiler.APIJar(t.Context())
	must(t, err)
	folder := t.TempDir()
	args := []string{"-J-XX:TieredStopAtLevel=1", "-g", "-nowarn", "-cp", api, "-d", folder}
	for name, source := range sources {
		args = append(args, filepath.Join(folder, name+".java"))
		must(t, os.WriteFile(args[len(args)-1], []byte(source), 0o600))
	}
	if output, err := exec.CommandContext(t.Context(), jdk.Tool("javac"), args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	path, err := classpath.Open(folder, jdk.Release)
	must(t, err)
	t.Cleanup(func() { must(t, path.Close()) })
	compiler.AddAPI(t.Context(), path)
	return engine.Program{JDK: jdk, Path: path}
}

func checkSliced(t *testing.T, p engine.Program, o engine.Options) *verdict.Result {
	t.Helper()
	kept, err := slice.Of(p, slice.Properties{Output: o.Outcomes})
	must(t, err)
	o.Slicer = kept.Weave
	result, err := engine.Check(t.Context(), p, o)
	must(t, err)
	return result
}

// The oracle is the whole search of the program whose counting thread stops.
func TestSlicingHidesNoViolation(t *testing.T) {
	sources := map[string]string{}
	for i := range *count {
		name := fmt.Sprint("Random", i)
		sources[name] = randomProgram(name, rand.New(rand.NewPCG(*seed, uint64(i))))
	}
	p := compile(t, sources)
	var faulty, found, correct, proved int
	for i := range *count {
		p.Main, p.Args = fmt.Sprint("Random", i), nil
		o := engine.Options{Semantics: engine.Semantics{Outcomes: true}, Workers: 1, AsFound: true}
		whole, err := engine.Check(t.Context(), p, o)
		must(t, err)
		if whole.Verdict == verdict.Verified {
			if sliced := checkSliced(t, p, o); sliced.Verdict != whole.Verdict || !slices.Equal(sliced.Outcomes, whole.Outcomes) {
				t.Errorf("sliced: %s %q\nwhole:  %s %q\n%s", sliced.Verdict, sliced.Outcomes, whole.Verdict, whole.Outcomes, sources[p.Main])
			}
		}
		p.Args, o.Outcomes, o.TimeLimit = []string{"endless"}, false, time.Second
		switch endless := checkSliced(t, p, o).Verdict; {
		case whole.Verdict == verdict.Verified:
			if correct++; endless == verdict.Verified {
				proved++
			}
		case whole.Verdict == verdict.Incomplete:
			t.Errorf("the oracle is incomplete: %+v", whole.Gaps)
		case endless == verdict.Verified:
			t.Errorf("slicing hides %s: %s\n%s", whole.Violations[0].Kind, whole.Violations[0].Message, sources[p.Main])
		default:
			if faulty++; endless == verdict.Violated {
				found++
			}
		}
	}
	t.Logf("with endless counters, %d of %d correct programs were verified, and %d of %d faulty ones shown to fail", proved, correct, found, faulty)
	if 2*proved < correct {
		t.Errorf("only %d of %d correct programs were verified", proved, correct)
	}
}
