package engine_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/javac"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

var (
	seed      = flag.Uint64("programs.seed", 1, "the seed of the random programs")
	perTheme  = flag.Int("programs.count", 6, "the number of random programs of each theme")
	onlyTheme = flag.String("programs.theme", "", "the only theme to compare with --reduction none")
)

// compile compiles sources, by class name, and returns a program that lacks only its main class.
func compile(t testing.TB, sources map[string]string) engine.Program {
	t.Helper()
	jdk, err := classpath.FindJDK("")
	must(t, err)
	compiler := javac.New(jdk)
	t.Cleanup(func() { must(t, compiler.Close()) })
	api, err := compiler.APIJar(t.Context())
	must(t, err)
	folder := t.TempDir()
	args := []string{"-g", "-nowarn", "-cp", api, "-d", folder}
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

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// answer is what two searches of one program must agree on.
func answer(t *testing.T, p engine.Program, options engine.Options) string {
	t.Helper()
	result, err := engine.Check(t.Context(), p, options)
	must(t, err)
	switch result.Verdict {
	case verdict.Incomplete:
		t.Fatalf("incomplete: %+v", result.Gaps)
	case verdict.Violated:
		_, err := engine.Replay(t.Context(), p, options, result.Violations[0].Schedule)
		must(t, err)
		return "violation"
	}
	var races []string
	for _, race := range result.Races {
		races = append(races, race.Field)
	}
	slices.Sort(races)
	return fmt.Sprintf("races %v, outcomes %q", races, result.Outcomes)
}

// The search without reductions, which also runs the JDK's own locks, is the oracle for every
// reduction and every primitive.
func TestReductionAgreesWithNone(t *testing.T) {
	sources := map[string]string{}
	themes := slices.DeleteFunc(slices.Clone(themes), func(t theme) bool { return *onlyTheme != "" && t.name != *onlyTheme })
	for _, theme := range themes {
		for i := range *perTheme {
			name := fmt.Sprint(theme.name, i)
			sources[name] = randomProgram(name, rand.New(rand.NewPCG(*seed, hash.Name(name))), theme) // a new theme changes no other's programs
		}
	}
	program := compile(t, sources)
	for _, theme := range themes {
		for i := range *perTheme {
			p := program
			p.Main = fmt.Sprint(theme.name, i)
			t.Run(p.Main, func(t *testing.T) {
				t.Parallel()
				reduced := engine.Options{Semantics: engine.Semantics{Outcomes: true, Exact: i%4 == 3}, Search: []string{"dfs", "bfs", "auto"}[i%3], Workers: 1}
				oracle := engine.Options{Semantics: engine.Semantics{Outcomes: true, NoReduction: true}, Search: "dfs", Workers: 1 + i%2}
				if got, want := answer(t, p, reduced), answer(t, p, oracle); got != want {
					t.Errorf("with reductions: %s\nwithout them:    %s\n%s", got, want, sources[p.Main])
				}
			})
		}
	}
}
