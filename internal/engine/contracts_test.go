package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/contract"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/enginetest"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// restated is part of a contract, and the Java that means the same.
type restated struct{ clause, java string }

func pickOne[T any](r *rand.Rand, all ...T) T { return all[r.IntN(len(all))] }

func joinTwins(clause, java string, parts ...restated) restated {
	var clauses, javas []any
	for _, part := range parts {
		clauses, javas = append(clauses, part.clause), append(javas, part.java)
	}
	return restated{fmt.Sprintf(clause, clauses...), fmt.Sprintf(java, javas...)}
}

func randomValue(r *rand.Rand, depth int) restated {
	if depth == 0 || r.IntN(4) == 0 {
		same := pickOne(r, "i", "i", "j", "f", "d", "small", "boxed", "next.count", "count", "items.length", "0", "2", "-3", "2147483647", "4L", "0.5", "1.5f")
		return pickOne(r, restated{same, same}, restated{same, same}, restated{same, same},
			pickOne(r, restated{"Result", "(i * 2)"}, restated{"old(count)", "(count - 1)"}, restated{"old(next.count + j)", "(next.count + j)"}, restated{"EPS", "1e-6"}))
	}
	a, b := randomValue(r, depth-1), randomValue(r, depth-1)
	switch operator := pickOne(r, "+", "-", "*", "/"); r.IntN(10) {
	case 0:
		return joinTwins("((%s) ^ (%s))", "Math.pow(%s, %s)", a, b)
	case 1:
		return joinTwins("log(%s)", "Math.log(%s)", a)
	case 2:
		return joinTwins("max(%s, -(%s))", "Math.max(%s, -(%s))", a, b)
	case 3, 4, 5: // without parentheses, so that precedence counts
		return joinTwins("%s "+operator+" %s", "%s "+operator+" %s", a, b)
	default:
		return joinTwins("(%s "+operator+" %s)", "(%s "+operator+" %s)", a, b)
	}
}

func randomCondition(r *rand.Rand, depth int) restated {
	if depth > 0 && r.IntN(3) > 0 {
		format := pickOne(r, "%s && %s", "%s || %s", "(%s || %s)", "(%s && %s)")
		return joinTwins(format, format, randomCondition(r, depth-1), randomCondition(r, depth-1))
	}
	a, b := randomValue(r, 2), randomValue(r, 2)
	if r.IntN(5) == 0 {
		return joinTwins("%s within %s,%s", "holds(() -> %[1]s >= %[2]s && %[1]s <= %[3]s)", a, b, randomValue(r, 1))
	}
	relation := pickOne(r, "==", "!=", "<", "<=", ">", ">=")
	return joinTwins("%s "+relation+" %s", "holds(() -> +(%s) "+relation+" %s)", a, b)
}

const twinsSource = `import gov.nasa.jpf.annotation.Ensures;
public class Twins {
	int count; byte small = -7; Integer boxed; Twins next; int[] items;
	static int held, broken;

	static boolean holds(java.util.function.BooleanSupplier test) {
		try { return test.getAsBoolean(); } catch (ArithmeticException | NullPointerException e) { return false; }
	}

	void compare(int n, Runnable call, java.util.function.BooleanSupplier java) {
		boolean passed = true;
		try { call.run(); } catch (AssertionError e) { passed = false; }
		if (passed != java.getAsBoolean()) throw new Error("contract " + n + " gives " + passed);
		if (passed) held++; else broken++;
	}

	%s
	void all(int i, long j, float f, double d) {
		%s
	}

	public static void main(String[] args) {
		Twins t = new Twins();
		t.all(0, 0, 0, Double.NaN);
		t.boxed = 2; t.next = new Twins(); t.items = new int[2];
		t.all(2, 4, 1.5f, 0.5);
		t.next.count = 5;
		t.all(Integer.MIN_VALUE, Long.MAX_VALUE, -0.1f, Double.NEGATIVE_INFINITY);
		if (held < broken / 4 || broken < held / 4) throw new Error(held + " held, and " + broken + " did not");
	}
}`

func TestContractsAgreeWithJava(t *testing.T) {
	r := rand.New(rand.NewPCG(*seed, 0))
	var methods, calls strings.Builder
	for n := range 10 * *perTheme {
		c := randomCondition(r, 2)
		fmt.Fprintf(&methods, "@Ensures(%q) int m%d(int i, long j, float f, double d) { count++; return i * 2; }\n", c.clause, n)
		fmt.Fprintf(&calls, "compare(%d, () -> m%[1]d(i, j, f, d), () -> %s);\n", n, c.java)
	}
	p := enginetest.Compile(t, map[string]string{"Twins": fmt.Sprintf(twinsSource, &methods, &calls)})
	p.Main = "Twins"
	result, err := engine.Check(t.Context(), p, engine.Options{Weavers: []weave.Weaver{contract.Weaver}})
	if must(t, err); result.Verdict != verdict.Verified {
		for _, v := range result.Violations {
			t.Error(v.Exception, v.Message)
		}
		t.Errorf("%s %+v\n%s", result.Verdict, result.Gaps, &methods)
	}
}
