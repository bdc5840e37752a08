package e2e

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

var (
	twinSeed   = flag.Uint64("operands.seed", 1, "the seed of the operands of symbolic instructions")
	twinCount  = flag.Int("operands.count", 2, "the number of operands for each form of a symbolic instruction")
	twinSolver = flag.String("operands.solver", "z3", "the solver of symbolic instructions")
)

// twinsSource tries each case on a path of its own. An input that is assumed to have one value is still a symbol,
// so the search evaluates its term, and the solver must then prove that no other result is possible.
const twinsSource = `import gov.nasa.jpf.symbc.Debug;
import gov.nasa.jpf.vm.Verify;
import org.sosy_lab.sv_benchmarks.Verifier;

public class NAME {
    static int symbol(int value) { int x = Verifier.nondetInt(); Verifier.assume(x == value); assert Debug.isSymbolicInteger(x); return x; }
    static long symbol(long value) { long x = Verifier.nondetLong(); Verifier.assume(x == value); assert Debug.isSymbolicLong(x); return x; }
    static float symbol(float value) { return Float.intBitsToFloat(symbol(Float.floatToIntBits(value))); }
    static double symbol(double value) { return Double.longBitsToDouble(symbol(Double.doubleToLongBits(value))); }

    static long bits(long value) { return value; }
    static long bits(boolean value) { return value ? 1 : 0; }
    static long bits(float value) { return Float.floatToIntBits(value); }
    static long bits(double value) { return Double.doubleToLongBits(value); }

    static final long THROWN = 0x7157_7157_7157L;
METHODS
    public static void main(String[] args) {
        switch (Verify.getInt(0, LAST)) {
CASES        }
    }
}
`

var boundaries = map[string][]float64{
	"int":    {0, 1, -1, 2, 31, 32, 33, 127, 128, -129, 32768, 65535, 1<<24 + 1, math.MaxInt32, math.MinInt32},
	"long":   {0, 1, -1, 63, 64, 65, math.MaxInt32 + 1, math.MinInt32, 1 << 32, 1<<53 - 1, math.MinInt64},
	"float":  {0, math.Copysign(0, -1), 1, -1, 0.5, -2.5, 1 << 31, -(1 << 31), 1 << 63, math.MaxFloat32, math.SmallestNonzeroFloat32, math.Inf(1), math.Inf(-1), math.NaN()},
	"double": {0, math.Copysign(0, -1), 1, -1, 0.1, -2.5, 1<<31 - 0.5, -(1<<31 + 0.5), 1 << 63, 1e39, 1e-46, math.MaxFloat64, math.SmallestNonzeroFloat64, math.Inf(1), math.Inf(-1), math.NaN()},
}

// operand is a constant expression: a boundary value, or else any.
func operand(r *rand.Rand, kind string, boundary bool) string {
	x, word := boundaries[kind][r.IntN(len(boundaries[kind]))], r.Int64()>>r.IntN(64)*int64(1-2*r.IntN(2))
	switch {
	case boundary && kind == "long":
		word = int64(x) - int64(r.IntN(2)) // which reaches the greatest
	case boundary:
		word = int64(x)
	default:
		x = math.Ldexp(r.NormFloat64(), r.IntN(140)-70)
	}
	switch {
	case kind == "int":
		return fmt.Sprintf("(%d)", int32(word))
	case kind == "long":
		return fmt.Sprintf("(%dL)", word)
	case math.IsNaN(x) || math.IsInf(x, 0):
		return fmt.Sprintf("((%s) (%d / 0.0))", kind, map[float64]int{math.Inf(1): 1, math.Inf(-1): -1}[x])
	}
	return fmt.Sprintf("((%s) %x)", kind, x)
}

// expressionsOf has A and B for the operands. Each comparison is there both ways, since javac compiles them apart.
func expressionsOf(kind string) []string {
	all := []string{"A + B", "A - B", "A * B", "A / B", "A % B", "-A", "(int) A", "(long) A", "(float) A", "(double) A", "(byte) A", "(short) A", "(char) A"}
	for _, test := range []string{"<", "<=", "==", "!=", ">=", ">"} {
		all = append(all, "A "+test+" B", "!(A "+test+" B)")
	}
	if kind == "int" || kind == "long" {
		all = append(all, "A & B", "A | B", "A ^ B", "~A", "A << B", "A >> B", "A >>> B", "A += B", "++A")
	}
	return all
}

func twinsProgram(r *rand.Rand, kind string) (source string, count int) {
	var methods, cases strings.Builder
	for _, expression := range expressionsOf(kind) {
		for i := range *twinCount {
			a, b := operand(r, kind, i%2 == 0), operand(r, kind, i%4 != 1)
			forms := [][2]string{{"a", "b"}}
			if strings.Contains(expression, "B") { // constants have instructions of their own, and terms are simplified
				forms = append(forms, [2]string{"a", b}, [2]string{"a", "a"}, [2]string{a, "b"})
			}
			for _, form := range slices.DeleteFunc(forms, func(form [2]string) bool { return form[0] != "a" && expression == "A += B" }) {
				body := strings.NewReplacer("A", form[0], "B", form[1]).Replace(expression)
				fmt.Fprintf(&methods, "    static long m%d(%[2]s a, %[2]s b) { try { return bits(%s); } catch (ArithmeticException e) { return THROWN; } }\n", count, kind, body)
				fmt.Fprintf(&cases, "            case %d: assert m%[1]d(symbol(%s), symbol(%s)) == m%[1]d(%[2]s, %[3]s) : %q; break;\n", count, a, b, body)
				count++
			}
		}
	}
	return strings.NewReplacer("NAME", "Twins_"+kind, "METHODS", methods.String(), "LAST", fmt.Sprint(count-1), "CASES", cases.String()).Replace(twinsSource), count
}

func TestSymbolicInstructionsAgreeWithConcrete(t *testing.T) {
	turns := 0
	forEachJDK(t, func(t *testing.T, jdk *classpath.JDK) {
		for _, kind := range shareOf([]string{"int", "long", "float", "double"}, &turns, func(string) bool { return false }) {
			t.Run(kind, func(t *testing.T) {
				t.Parallel()
				source, count := twinsProgram(rand.New(rand.NewPCG(*twinSeed, uint64(len(kind)))), kind)
				file := filepath.Join(t.TempDir(), "Twins_"+kind+".java")
				check(t, os.WriteFile(file, []byte(source), 0o600))
				newProcess(t, jdk, sojourner(t), "check", "--solver", *twinSolver, file).wantStatus(t, 0)
				t.Logf("%d cases agree", count)
			})
		}
	})
}
