package slice_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A random program has data of every kind, of which chance makes some relevant, and a thread that counts.
// With an argument that thread never stops, and the program has all the executions that it has without one.
const skeleton = `import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;

public class NAME {
    static int s0, s1, s2, s3, stride;
    static long wide, ticks;
    static double real;
    static final int[] first = new int[4], second = new int[4];
    static int[] either = first;
    static final long[] history = new long[4];
    static final int[][] grid = new int[2][2];
    static final AtomicInteger atom = new AtomicInteger();
    static final Object lock = new Object(), counting = new Object();
    static final Cell fixed = new Cell();
    static Cell loose = new Twice();
    static String label;

    static class Cell {
        int v, w;
        long hits;
        void put(int x) { v = x; }
        int get() { return w; }
    }

    static class Twice extends Cell {
        void put(int x) { w = x * 2 & 3; }
        int get() { return v; }
    }

    static class Late {
        static int n;
        static { s3 = 1; }
    }

    static int mix(int p, int q) { return p > q ? p - q : q & 1; }

    static int apply(IntUnaryOperator f, int x) { return f.applyAsInt(x); }

    static int helper(int a, int b) {
        HELPER
        return RESULT;
    }

    static void count() {
        long sum = 0;
        for (int i = 0; i < 2; i += stride) {
            COUNTING
        }
    }

    public static void main(String[] args) throws Exception {
        stride = args.length == 0 ? 1 : 0;
        Thread worker = new Thread(() -> {
            int a = 1, b = 2;
            WORKER
        });
        new Thread(NAME::count).start();
        worker.start();
        int a = 0, b = 3;
        MAIN
        worker.join();
        System.out.println(SHOWN);
        assert CLAIM;
    }
}
`

var counting = []string{
	"sum += ticks;", "history[(int) (ticks & 3)] += sum;", "if (ticks % 3 == 0) fixed.hits++;", "synchronized (counting) { sum++; }",
	"if (Verify.getBoolean()) sum--;", `label = "tick " + ticks;`, "sum += mix((int) ticks, 2);", "sum = Math.max(sum, ticks);",
}

type generator struct {
	*rand.Rand
	inHelper bool
	names    int
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

// fill replaces each E by an expression, V by a variable, C by a condition, S by a statement, K by a constant and N by a new name.
func (g *generator) fill(template string, depth int) string {
	g.names++
	name := fmt.Sprint("n", g.names)
	var text strings.Builder
	for i, part := range strings.Split(template, "#") {
		if i > 0 {
			switch part[0] {
			case 'E':
				text.WriteString(g.expression(depth - 1))
			case 'V':
				text.WriteString(g.variable())
			case 'C':
				text.WriteString(g.fill("#E "+g.pick("==", "!=", "<", ">=")+" #K", depth))
			case 'S':
				text.WriteString(g.statement(depth - 1))
			case 'K':
				fmt.Fprint(&text, g.IntN(4))
			case 'N':
				text.WriteString(name)
			}
			part = part[1:]
		}
		text.WriteString(part)
	}
	return text.String()
}

func (g *generator) variable() string {
	return g.pick("a", "a", "b", "b", "s0", "s0", "s1", "s1", "s2", "s3", "fixed.v", "loose.w", "first[1]", "second[1]", "either[1]", "grid[1][0]", "Late.n")
}

func (g *generator) expression(depth int) string {
	if depth <= 0 {
		return g.fill(g.pick("#V", "#V", "#V", "#V", "#V", "#K", "atom.get()", "(int) wide", "(int) real", "loose.get()"), 0)
	}
	return g.fill(g.pick(
		"#E", "#E", "(#E + #E)", "(#E ^ #E << 1)", "(#C ? #E : #E)", "mix(#E, #E)", "#E / 2", "#E / (#E + 1)", "#V++",
		"either[#E & 3]", "Verify.getInt(0, 1)", "apply(#N -> #N + s1, #E)", "Math.abs(-(#E))", "atom.incrementAndGet()",
	), depth)
}

func (g *generator) statement(depth int) string {
	simple := []string{
		"#V = #E;", "#V = #E;", "#V = #E;", "#V += #E;", "#V = #V = #E;", "#V++;", "wide += #E;", "real = #E * 1.5f;", "atom.set(#E);",
		"loose.put(#E);", "either = second;", "loose = fixed;", "second[#E & 7] = #E;", "grid[1] = first;", "java.util.Arrays.fill(second, #E);",
	}
	if depth <= 0 {
		return g.fill(g.pick(simple...), 2)
	}
	compound := []string{
		"if (#C) { #S }", "if (#C) { #S } else { #S }", "if (#C && #C) { #S #S }", "synchronized (lock) { #S #S }",
		"for (int #N = 0; #N < 2; #N++) { if (#C) continue; #S }", "for (int #N = 0; #N < 2; #N++) { #S if (#C) break; }",
		"switch (#E) { case 0: #S case 1: #S break; default: #S }", "try { #S a = 6 / #E; #S } catch (ArithmeticException #N) { #S }",
		"try { #S } finally { #S }", "if (#E == 3) loose = null;", "assert #E != 3;", "if (#E == 2) while (s2 == 0) { }", "#S", "#S", "#S",
	}
	if g.inHelper {
		compound = append(compound, "if (#C) return #E;")
	} else {
		compound = append(compound, "#V = helper(#E, #E);", "helper(#E, #E);")
	}
	return g.fill(g.pick(compound...), depth)
}

func randomProgram(name string, r *rand.Rand) string {
	g := &generator{Rand: r, inHelper: true}
	helper := g.fill("#S #S", 2)
	g.inHelper = false
	counts := "ticks++; " + g.pick(counting...) + g.pick(counting...) + g.pick(counting...)
	if g.IntN(10) == 0 {
		counts += g.pick("if (ticks == 2) s0 = 3;", "s1 = (int) history[1] & 3;", "assert fixed.hits < 1 || sum < 2;")
	}
	return strings.NewReplacer(
		"NAME", name, "HELPER", helper, "RESULT", g.expression(1), "COUNTING", counts, "WORKER", g.fill("#S\n#S\n#S", 3), "MAIN", g.fill("#S\n#S", 3),
		"SHOWN", g.fill(`#V + " " + #V`, 1), "CLAIM", g.fill("#E != 2", 2),
	).Replace(skeleton)
}
