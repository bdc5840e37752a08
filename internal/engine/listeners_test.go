package engine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/enginetest"
	"github.com/sojourner-mc/sojourner/internal/ext"
)

// eachRandomProgram tests a few programs of each theme.
func eachRandomProgram(t *testing.T, test func(t *testing.T, p engine.Program, source string)) {
	t.Helper()
	sources := map[string]string{}
	for index, theme := range themes {
		for i := range (*perTheme + index%2*6) / 12 { // by default one, of every other theme
			name := fmt.Sprint(theme.name, i)
			sources[name] = randomProgram(name, rand.New(rand.NewPCG(*seed+1, uint64(index<<32|i))), theme)
		}
	}
	program := enginetest.Compile(t, sources)
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		p := program
		p.Main = name
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, p, sources[name])
		})
	}
}

func with(o engine.Options, listener ext.Listener) engine.Options {
	o.Extensions = []ext.Extension{func() ext.Listener { return listener }}
	return o
}

func TestListeningChangesNoAnswer(t *testing.T) {
	look := func(e *ext.Event) { _ = fmt.Sprint(e.Op(), e.Name(), e.Args(), e.Value(), e.Object(), e.Place()) }
	listeners := map[string]ext.Listener{
		"looking": {Watch: func(class, _ string) bool {
			return !strings.HasPrefix(class, "java.lang.") && !strings.HasPrefix(class, "jdk.")
		}, Call: look, Return: look, Instruction: look, Executed: look, Sync: look, Throw: look},
		"tagging": {Write: func(e *ext.Event) { e.Value().Tag("seen") }},
		"ranking": {Rank: func(e *ext.Event) int { return e.Thread().Number*7%3 - e.Depth()%4 }},
		"ordering": {Order: func(_ *ext.Event, choices []ext.Choice) []ext.Choice {
			slices.Reverse(choices)
			return choices
		}},
	}
	eachRandomProgram(t, func(t *testing.T, p engine.Program, source string) {
		plain := engine.Options{Semantics: engine.Semantics{Outcomes: true}, Search: "dfs"}
		want := answer(t, p, plain)
		for name, listener := range listeners {
			if got := answer(t, p, with(plain, listener)); got != want {
				t.Errorf("%s: %s\nalone: %s\n%s", name, got, want, source)
			}
		}
	})
}

// A listener that keeps something in the state must see every order of events that the oracle has.
func TestAListenerSeesEveryOrder(t *testing.T) {
	eachRandomProgram(t, func(t *testing.T, p engine.Program, source string) {
		pairs := func(noReduction bool) string {
			seen := map[[2]int64]bool{}
			answer(t, p, with(engine.Options{Semantics: engine.Semantics{NoReduction: noReduction, All: true}}, ext.Listener{Write: func(e *ext.Event) {
				if name := e.Name(); strings.HasSuffix(name, ".x") || strings.HasSuffix(name, ".y") || strings.HasSuffix(name, ".v") {
					here := int64(e.Place().Line<<16 | e.Place().Offset)
					seen[[2]int64{e.Get("last"), here}] = true
					e.Set("last", here)
				}
			}}))
			return fmt.Sprint(seen)
		}
		if got, want := pairs(false), pairs(true); got != want {
			t.Errorf("with reductions: %s\nwithout them:    %s\n%s", got, want, source)
		}
	})
}

// One failure must not hide another that some schedule reaches first.
func TestAllViolationsAgreeWithNone(t *testing.T) {
	throwing := ext.Listener{Read: func(e *ext.Event) {
		if e.Value().Type() == "int" && e.Value().Int() == 1 && e.Place().Offset%2 == 0 {
			e.Throw("java.lang.Error", "")
		}
	}}
	eachRandomProgram(t, func(t *testing.T, p engine.Program, source string) {
		failures := func(noReduction bool) []string {
			result, err := engine.Check(t.Context(), p, with(engine.Options{Semantics: engine.Semantics{NoReduction: noReduction, All: true}}, throwing))
			must(t, err)
			var all []string
			for _, v := range result.Violations {
				if len(v.Stack) > 0 {
					all = append(all, fmt.Sprint(v.Exception, v.Stack[0]))
				}
			}
			slices.Sort(all)
			return all
		}
		if got, want := failures(false), failures(true); !slices.Equal(got, want) {
			t.Errorf("with reductions: %s\nwithout them:    %s\n%s", got, want, source)
		}
	})
}
