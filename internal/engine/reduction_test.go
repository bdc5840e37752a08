package engine_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/enginetest"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

var (
	seed      = flag.Uint64("programs.seed", 1, "the seed of the random programs")
	perTheme  = flag.Int("programs.count", 6, "the number of random programs of each theme")
	onlyTheme = flag.String("programs.theme", "", "the only theme to compare with --reduction none")
)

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
	program := enginetest.Compile(t, sources)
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
