package e2e

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

// nearBoundary draws a number of so many bits that is close to a power of two, or to the root of the largest.
func nearBoundary(random *rand.Rand, bits int) int64 {
	root := new(big.Int).Sqrt(new(big.Int).Lsh(big.NewInt(1), uint(bits-1))).Int64()
	n := []int64{0, 0, root, 1 << (bits - 1), 1 << (bits - 1), 1 << (bits - 2), 1 << (bits / 2), 1 << random.IntN(bits), 1<<(bits-1) + 1000}[random.IntN(9)]
	n = (n + random.Int64N(3) - 1) * (1 - 2*random.Int64N(2))
	return n << (64 - bits) >> (64 - bits)
}

// exactly gives what testdata/Operations.java should print.
func exactly(bits int, operation byte, a, b int64) string {
	x, y := big.NewInt(a), big.NewInt(b)
	switch operation {
	case '+':
		x.Add(x, y)
	case '-':
		x.Sub(x, y)
	case '*':
		x.Mul(x, y)
	case '/':
		if b == 0 {
			return "undefined"
		}
		x.Quo(x, y)
	case 'n':
		x.Neg(x)
	case 'i':
		x.Add(x, big.NewInt(1))
	default:
		x.Sub(x, big.NewInt(1000))
	}
	if limit := new(big.Int).Lsh(big.NewInt(1), uint(bits-1)); x.Cmp(limit) >= 0 || x.Cmp(limit.Neg(limit)) < 0 {
		return "overflow"
	}
	return x.String()
}

func TestOverflowAgreesWithBigNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	var questions, want []string
	for range 5000 {
		bits, operation := 32<<random.IntN(2), "+-**//nid"[random.IntN(9)]
		a, b := nearBoundary(random, bits), nearBoundary(random, bits)
		questions, want = append(questions, fmt.Sprintf("%d %c %d %d", bits, operation, a, b)), append(want, exactly(bits, operation, a, b))
	}
	input := filepath.Join(t.TempDir(), "questions")
	check(t, os.WriteFile(input, []byte(strings.Join(questions, "\n")), 0o600))
	source, err := filepath.Abs("testdata/Operations.java")
	check(t, err)
	turns := 0
	forEachJDK(t, func(t *testing.T, jdk *classpath.JDK) {
		for _, source := range shareOf([]string{source}, &turns, func(string) bool { return false }) {
			run := newProcess(t, jdk, sojourner(t), "jpf", "--stdin", input, "+vm.insn_factory.class=.numeric.NumericInstructionFactory", source)
			run.wantStatus(t, 0)
			_, results, _ := strings.Cut(run.out.String(), "\nresults ")
			results, _, _ = strings.Cut(results, "\n")
			got := strings.Fields(results)
			if len(got) != len(want) {
				t.Fatalf("%d answers to %d questions:\n%s", len(got), len(want), run)
			}
			for i := range want {
				if got[i] != want[i] {
					t.Fatalf("%s gives %s, want %s", questions[i], got[i], want[i])
				}
			}
		}
	})
}
