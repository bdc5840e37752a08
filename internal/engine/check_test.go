package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/enginetest"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// samples compiles the programs in testdata.
func samples(t *testing.T) func(main string, args ...string) engine.Program {
	t.Helper()
	files, err := filepath.Glob("testdata/*.java")
	must(t, err)
	sources := map[string]string{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		must(t, err)
		sources[strings.TrimSuffix(filepath.Base(file), ".java")] = string(source)
	}
	compiled := enginetest.Compile(t, sources)
	return func(main string, args ...string) engine.Program {
		p := compiled
		p.Main, p.Args = main, args
		return p
	}
}

func check(t *testing.T, p engine.Program, o engine.Options, want verdict.Verdict) *verdict.Result {
	t.Helper()
	result, err := engine.Check(t.Context(), p, o)
	must(t, err)
	if result.Verdict != want {
		t.Fatalf("%s %v: %s %+v, want %s", p.Main, p.Args, result.Verdict, result.Gaps, want)
	}
	return result
}

func wantGap(t *testing.T, result *verdict.Result, kind verdict.GapKind) {
	t.Helper()
	if len(result.Gaps) != 1 || result.Gaps[0].Kind != kind {
		t.Errorf("gaps %+v, want one %s", result.Gaps, kind)
	}
}

func TestSearches(t *testing.T) {
	program := samples(t)
	exact := engine.Semantics{Exact: true}

	t.Run("every order and storage counts the same states", func(t *testing.T) {
		for _, o := range []engine.Options{{Search: "dfs"}, {Search: "bfs"}, {Workers: 3}, {Semantics: exact}} {
			if states := check(t, program("Grid", "30", "0"), o, verdict.Verified).Stats.States; states != 30*30*30 {
				t.Errorf("%+v: %d states", o, states)
			}
		}
	})
	t.Run("a large structure built after the first choice adds no states", func(t *testing.T) {
		if states := check(t, program("Grid", "12", "50000"), engine.Options{}, verdict.Verified).Stats.States; states != 12*12*12+1 {
			t.Errorf("%d states", states)
		}
	})
	t.Run("exact storage assumes nothing", func(t *testing.T) {
		hashed := check(t, program("Grid", "5", "0"), engine.Options{}, verdict.Verified).Assumptions
		whole := check(t, program("Grid", "5", "0"), engine.Options{Semantics: exact}, verdict.Verified).Assumptions
		if len(hashed) != 1 || len(whole) != 0 {
			t.Errorf("with fingerprints %q, without %q", hashed, whole)
		}
	})
	t.Run("workers agree on outcomes", func(t *testing.T) {
		outcomes := engine.Semantics{Outcomes: true}
		one := check(t, program("Racers", "4", "2"), engine.Options{Semantics: outcomes, Workers: 1}, verdict.Verified)
		four := check(t, program("Racers", "4", "2"), engine.Options{Semantics: outcomes, Workers: 4}, verdict.Verified)
		if len(one.Outcomes) != 7 || !slices.Equal(one.Outcomes, four.Outcomes) || one.Stats.States != four.Stats.States {
			t.Errorf("one worker: %q in %d states; four: %q in %d", one.Outcomes, one.Stats.States, four.Outcomes, four.Stats.States)
		}
	})
	t.Run("identical threads count once", func(t *testing.T) {
		result := check(t, program("Racers", "8", "1"), engine.Options{Semantics: engine.Semantics{Outcomes: true}}, verdict.Verified)
		if len(result.Outcomes) != 8 || result.Stats.States > 5000 {
			t.Errorf("%q in %d states", result.Outcomes, result.Stats.States)
		}
	})
	t.Run("a field is dead until it is read", func(t *testing.T) {
		check(t, program("Rounds"), engine.Options{Search: "dfs"}, verdict.Verified)
		check(t, program("Rounds", "reads"), engine.Options{Search: "dfs"}, verdict.Violated)
	})
	t.Run("a bound on preemptions says what it covered", func(t *testing.T) {
		bounded := func(bound int) engine.Options {
			return engine.Options{Semantics: engine.Semantics{Preemptions: &bound, Outcomes: true}}
		}
		for bound, want := range []int{1, 2, 3} {
			result := check(t, program("Racers", "2", "2"), bounded(bound), verdict.Incomplete)
			if wantGap(t, result, verdict.Bounded); len(result.Outcomes) != want {
				t.Errorf("bound %d: outcomes %q", bound, result.Outcomes)
			}
		}
		check(t, program("Racers", "2", "2"), bounded(20), verdict.Verified)
	})
	t.Run("sampling finds bugs and proves nothing", func(t *testing.T) {
		for _, search := range []string{"random", "pct", "pos"} {
			check(t, program("Racers", "30", "1", "exact"), engine.Options{Search: search, Seed: 7}, verdict.Violated)
			wantGap(t, check(t, program("Racers", "2", "1"), engine.Options{Search: search, TimeLimit: 200 * time.Millisecond}, verdict.Incomplete), verdict.Sampled)
		}
	})
	t.Run("a search that cannot end says where its states come from", func(t *testing.T) {
		result := check(t, program("Grid", "100000", "0"), engine.Options{Search: "dfs", MemoryLimit: 1}, verdict.Incomplete)
		wantGap(t, result, verdict.MemoryLimit)
		result = check(t, program("Grid", "100000", "0"), engine.Options{Search: "dfs", TimeLimit: 2 * time.Second}, verdict.Incomplete)
		growth := result.Growth
		if len(growth.Switches) != 1 || growth.Switches[0].At.File != "Grid.java" || !strings.Contains(fmt.Sprint(growth.Fields), "Grid.a") {
			t.Errorf("%+v", growth)
		}
	})
}

// A damaged class may be refused, fail or run, but it must never be our fault.
func TestDamagedBytecodeIsNeverAFault(t *testing.T) {
	p := samples(t)("Varied")
	original, _, err := p.Path.Class("Varied")
	must(t, err)
	folder, random, ran := t.TempDir(), rand.New(rand.NewPCG(*seed, 0)), 0
	for range 10 * *perTheme {
		damaged := slices.Clone(original)
		at := len(damaged)/2 + random.IntN(len(damaged)/2) // the methods come last
		damaged[at] = []byte{byte(random.IntN(202)), damaged[at] + 1, damaged[at] - 1}[random.IntN(3)]
		must(t, os.WriteFile(filepath.Join(folder, "Varied.class"), damaged, 0o600))
		p.Path, err = classpath.Open(folder, p.JDK.Release)
		must(t, err)
		_, err = engine.Check(t.Context(), p, engine.Options{TimeLimit: time.Second})
		if _, refused := errors.AsType[*verdict.InputError](err); err == nil {
			ran++
		} else if !refused {
			t.Errorf("byte %d set to %d: %v", at, damaged[at], err)
		}
	}
	if ran == 0 {
		t.Error("no damaged class ran")
	}
}
