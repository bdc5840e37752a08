package ltl

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func randomFormula(r *rand.Rand, depth int) string {
	pick := func(words ...string) string { return words[r.IntN(len(words))] }
	switch roll := r.IntN(10); {
	case depth == 0 || roll == 0:
		return pick("a", "b", "c", "a", "b", "c", "true", "false")
	case roll < 5:
		return pick("!", "X ", "[]", "<>", "G ", "F ") + randomFormula(r, depth-1)
	}
	return "(" + randomFormula(r, depth-1) + pick(" && ", " || ", " -> ", " <-> ", " U ", " W ", " V ", " M ") + randomFormula(r, depth-1) + ")"
}

// accepts looks for an accepting cycle in the product of an automaton and a lasso, by brute force.
func accepts(a *Automaton, word []Letter, loop int) bool {
	type point struct {
		state uint32
		step  int
	}
	each := func(p point, visit func(point, uint64)) {
		after := p.step + 1
		if after == len(word) {
			after = loop
		}
		a.Follow(p.state, word[p.step], func(to uint32, postponed uint64) { visit(point{to, after}, postponed) })
	}
	known := map[point]map[point]bool{}
	reach := func(from point) map[point]bool {
		if known[from] == nil {
			seen := map[point]bool{from: true}
			for queue := []point{from}; len(queue) > 0; queue = queue[1:] {
				each(queue[0], func(to point, _ uint64) {
					if !seen[to] {
						seen[to], queue = true, append(queue, to)
					}
				})
			}
			known[from] = seen
		}
		return known[from]
	}
	for p := range reach(point{}) {
		neverKept := ^uint64(0)
		for member := range reach(p) {
			each(member, func(to point, postponed uint64) {
				if p.step == loop && reach(to)[p] {
					neverKept &= postponed
				}
			})
		}
		if neverKept == 0 {
			return true
		}
	}
	return false
}

func TestAutomataAgreeWithEvaluation(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 0))
	var held, broken, caught int
	for range 1500 {
		f, err := Parse(randomFormula(r, 1+r.IntN(4)))
		if err != nil {
			t.Fatal(err)
		}
		negative, negativeErr := f.Counterexamples()
		monitor, err := f.Monitor()
		if err := errors.Join(negativeErr, err); err != nil {
			t.Fatal(f.Text, err)
		}
		for range 8 {
			word := make([]Letter, 1+r.IntN(6))
			for i := range word {
				word[i] = Letter(r.IntN(8))
			}
			loop := r.IntN(len(word))
			holds := f.Holds(word, loop)
			if accepts(negative, word, loop) == holds || accepts(monitor.automaton, word, loop) != holds {
				t.Fatalf("%s is %v on %v from %d, and an automaton disagrees", f.Text, holds, word, loop)
			}
			state := uint32(0)
			for _, letter := range word {
				state = monitor.Step(state, letter)
			}
			if last := word[len(word)-1]; monitor.Rests(state, last) != f.Holds(word, len(word)-1) {
				t.Fatalf("%s: the monitor is wrong about resting after %v", f.Text, word)
			}
			for i := range 8 * len(word[loop:]) {
				state = monitor.Step(state, word[loop+i%len(word[loop:])])
			}
			if state == Broken && (holds || monitor.NeverBreaks()) || state != Broken && !holds && monitor.Suffices() {
				t.Fatalf("%s is %v on %v from %d, and the monitor is in state %d", f.Text, holds, word, loop, state)
			}
			switch {
			case holds:
				held++
			case state == Broken:
				caught++
			default:
				broken++
			}
		}
	}
	if min(held, broken, caught) < 500 {
		t.Errorf("the sample is lopsided: %d held, %d broke by a prefix and %d by a loop", held, caught, broken)
	}
}

// The derived operators are rewritten before either side of the test above sees them.
func TestOperatorsMeanWhatTheManualSays(t *testing.T) {
	const a, b, c = 1, 2, 4
	for _, test := range []struct {
		formula string
		word    []Letter
		holds   bool
	}{
		{"a W b", []Letter{a}, true}, {"a U b", []Letter{a}, false}, {"a W b", []Letter{a, 0, b}, false}, {"a W b", []Letter{a, b, 0}, true},
		{"a V b", []Letter{b}, true}, {"a M b", []Letter{b}, false}, {"a M b", []Letter{b, a | b, 0}, true}, {"a R b", []Letter{b, a, 0}, false},
		{"a -> b -> c", []Letter{0}, true}, {`a \/ b /\ c`, []Letter{a}, true}, {"a && b U c", []Letter{c}, false}, {"a U b V c", []Letter{a, c}, true},
		{"a <-> b", []Letter{b}, false}, {"GF a", []Letter{0, a}, true}, {"FG a", []Letter{a, 0}, false}, {"!X a U b", []Letter{0, b}, true},
	} {
		if f, err := Parse(test.formula); err != nil || f.Holds(test.word, len(test.word)-1) != test.holds {
			t.Errorf("%s on %v: want %v (%v)", test.formula, test.word, test.holds, err)
		}
	}
}

func TestMistakesHaveAPlace(t *testing.T) {
	for formula, want := range map[string]Mistake{
		`[]("a()" ->`:  {12, "ends too soon"},
		`[] x == 2`:    {6, "put a test in quotes"},
		`<> "done()`:   {4, "never closed"},
		`"a()" "b()"`:  {7, `should not go on with "b()"`},
		`(a U b) && )`: {12, "should not go on with )"},
		"":             {1, "ends too soon"},
	} {
		_, err := Parse(formula)
		if got, is := errors.AsType[*Mistake](err); !is || got.Column != want.Column || !strings.Contains(got.Text, want.Text) {
			t.Errorf("%s: got %#v, want %v", formula, err, want)
		}
	}
}

func TestHugeAutomataAreRefused(t *testing.T) {
	var pairs []string
	for i := range 30 {
		pairs = append(pairs, fmt.Sprintf("[](p%d -> <>q%d)", i, i))
	}
	for _, formula := range []string{strings.Join(pairs, " && "), "[](a -> " + strings.Repeat("X ", 40) + "b)"} {
		f, err := Parse(formula)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := f.Monitor(); !errors.Is(err, errTooLarge) {
			t.Errorf("%s: got %v", formula, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`[]("request()" -> <>"answer()")`, `!a U (b /\ GF c) W 'x == 1'`, "X(true M false) <-> done()"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		formula, err := Parse(text)
		if err != nil {
			return
		}
		if a, err := formula.Counterexamples(); err == nil && a.Rests(0, 5) == formula.Holds([]Letter{5}, 0) {
			t.Errorf("%q: the automaton and the evaluation disagree", text)
		}
	})
}
