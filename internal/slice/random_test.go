package slice_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/enginetest"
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
	p := enginetest.Compile(t, sources)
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
