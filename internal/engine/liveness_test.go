package engine_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/enginetest"
	"github.com/sojourner-mc/sojourner/internal/feature"
)

var twinCount = flag.Int("twins.count", 2, "the number of random programs to compare with Spin, each with four formulas and for livelock")

func inFolder(t *testing.T, folder string, command ...string) string {
	t.Helper()
	run := exec.CommandContext(t.Context(), command[0], command[1:]...)
	run.Dir = folder
	output, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

func spinRefutes(t *testing.T, folder string, claim int, unfair bool) bool {
	t.Helper()
	command := []string{"./pan", "-a", "-w18", "-m20000", "-N", fmt.Sprint("claim", claim)}
	if !unfair {
		command = append(command, "-f")
	}
	output := inFolder(t, folder, command...)
	// Under fairness Spin sometimes runs down to any depth limit before it reports a cycle, which is real all the same.
	if strings.Contains(output, "too small") && strings.Contains(output, "errors: 0") || !strings.Contains(output, "errors: ") {
		t.Fatal("Spin did not finish:\n", output)
	}
	return !strings.Contains(output, "errors: 0")
}

func TestLivenessAgreesWithSpin(t *testing.T) {
	programs, claims, sources := make([]twin, *twinCount), make([][]twin, *twinCount), map[string]string{}
	for i := range programs {
		w := &twinWriter{Rand: rand.New(rand.NewPCG(*seed, uint64(i)))}
		programs[i], claims[i] = w.program(fmt.Sprint("Twin", i)), []twin{{"", "<>(left == 0)"}, w.claim(), w.claim(), w.claim(), w.claim()}
		sources[fmt.Sprint("Twin", i)] = programs[i].ours
	}
	compiled := enginetest.Compile(t, sources)
	var mutex sync.Mutex
	tally := map[[2]bool]int{}
	t.Cleanup(func() {
		t.Logf("%d hold always, %d only under fairness, %d never", tally[[2]bool{}], tally[[2]bool{false, true}], tally[[2]bool{true, true}])
	})
	for i, program := range programs {
		p := compiled
		p.Main = fmt.Sprint("Twin", i)
		t.Run(p.Main, func(t *testing.T) {
			t.Parallel()
			folder, model := t.TempDir(), program.spins
			for k, claim := range claims[i] {
				model += fmt.Sprintf("ltl claim%d { %s }\n", k, claim.spins)
			}
			t.Log(program.ours, model)
			must(t, os.WriteFile(filepath.Join(folder, "twin.pml"), []byte(model), 0o600))
			inFolder(t, folder, "spin", "-o3", "-a", "twin.pml")
			inFolder(t, folder, "cc", "-w", "-DNOREDUCE", "-DNFAIR=3", "-o", "pan", "pan.c")
			for k, claim := range claims[i] {
				var refuted [2]bool
				for f, unfair := range []bool{false, true} {
					refuted[f] = spinRefutes(t, folder, k, unfair)
					for _, unreduced := range []bool{false, true} {
						o := engine.Options{Semantics: engine.Semantics{Unfair: unfair, NoReduction: unreduced}, Search: []string{"auto", "dfs"}[(i+k)%2], Workers: 1, TimeLimit: time.Minute}
						o.Ask([]string{"livelock", "ltl"}[min(k, 1)], claim.ours)
						o, err := feature.Equip(o)
						must(t, err)
						t.Logf("%q, unfair %v, unreduced %v", claim.ours, unfair, unreduced)
						if got := answer(t, p, o); got == "violation" != refuted[f] {
							t.Errorf("we say %s, and Spin does not", got)
						}
					}
				}
				mutex.Lock()
				tally[refuted]++
				mutex.Unlock()
			}
		})
	}
}
