package abstraction_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/enginetest"
	"github.com/sojourner-mc/sojourner/internal/feature"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

var (
	seed  = flag.Uint64("programs.seed", 1, "the seed of the random programs")
	count = flag.Int("programs.count", 8, "the number of random programs")
)

// The oracle is the search of the program whose loops stop, with the markers ignored. A failure there is one of the endless program's too.
func TestAbstractionHidesNoViolation(t *testing.T) {
	sources := map[string]string{}
	for i := range *count {
		name := fmt.Sprint("Random", i)
		sources[name] = randomProgram(name, rand.New(rand.NewPCG(*seed, uint64(i))))
	}
	p := enginetest.Compile(t, sources)
	var faulty, found, correct, proved int
	for i := range *count {
		p.Main, p.Args = fmt.Sprint("Random", i), nil
		o := engine.Options{Workers: 1, AsFound: true}
		bounded, err := engine.Check(t.Context(), p, o)
		if err != nil || bounded.Verdict == verdict.Incomplete {
			t.Fatalf("the oracle failed: %v, %+v", err, bounded)
		}
		p.Args, o.TimeLimit = []string{"endless"}, 3*time.Second
		endless, err := feature.Check(t.Context(), p, &o)
		switch {
		case err != nil:
			t.Fatalf("%v\n%s", err, sources[p.Main])
		case endless.Verdict == verdict.Violated: // which a real execution has confirmed
			faulty, found = faulty+1, found+1
		case bounded.Verdict == verdict.Violated && endless.Verdict == verdict.Verified:
			t.Errorf("abstraction hides %s: %s\n%s", bounded.Violations[0].Kind, bounded.Violations[0].Message, sources[p.Main])
		case bounded.Verdict == verdict.Violated:
			faulty++
		case endless.Verdict == verdict.Verified:
			correct, proved = correct+1, proved+1
		default:
			correct++
		}
	}
	t.Logf("with endless loops, %d of %d correct programs were verified, and %d of %d faulty ones shown to fail", proved, correct, found, faulty)
	if 2*proved < correct {
		t.Errorf("only %d of %d correct programs were verified", proved, correct)
	}
}
