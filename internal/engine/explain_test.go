package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/diagnose"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/enginetest"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Each random program is made to fail at one of its outcomes, which a search has found without
// recording. The shrunk and recorded execution, and its replay, must end in that very outcome.
func TestExplainingKeepsTheFailure(t *testing.T) {
	const ending = `System.out.print(" " + results[0]`
	sources := map[string]string{}
	for index, theme := range themes[1:] { // the twins have another ending
		for i := range max(*perTheme/4, 1) {
			name := fmt.Sprint(theme.name, i)
			source := randomProgram(name, rand.New(rand.NewPCG(*seed+1, uint64(index<<32|i))), theme)
			source = strings.Replace(source, ending, `finish(args, "=" + results[0]`, 1)
			sources[name] = strings.Replace(source, "    public static void main", `
    static void finish(String[] args, String end) { System.out.print(end); assert !end.equals(args[0]) : end; }
    public static void main`, 1)
		}
	}
	program := enginetest.Compile(t, sources)
	for name, source := range sources {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := program
			p.Main, p.Args = name, []string{""}
			first, err := engine.Check(t.Context(), p, engine.Options{Semantics: engine.Semantics{Outcomes: true}, Workers: 1})
			must(t, err)
			ends := slices.DeleteFunc(first.Outcomes, func(outcome string) bool { return !strings.Contains(outcome, "=") })
			if first.Verdict != verdict.Verified || len(ends) == 0 {
				t.Skip("it fails of itself, or never reaches its end")
			}
			_, end, _ := strings.Cut(ends[len(ends)/2], "=")
			p.Args[0] = "=" + strings.TrimRight(end, "d") // a daemon may print after it
			options := engine.Options{Workers: 1, Seed: *seed}
			found := check(t, p, options, verdict.Violated).Violations[0]
			again, err := engine.Replay(t.Context(), p, options, found.Schedule)
			must(t, err)
			for _, v := range []verdict.Violation{found, again.Violations[0]} {
				if v.Message != p.Args[0] || len(v.Trace.Events) != len(found.Trace.Events) || diagnose.Explain(&v).Steps == nil {
					t.Errorf("%s %q in %d events, want %q in %d\n%s", v.Kind, v.Message, len(v.Trace.Events), p.Args[0], len(found.Trace.Events), source)
				}
			}
		})
	}
}
