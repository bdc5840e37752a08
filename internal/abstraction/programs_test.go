package abstraction_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A random program has two threads that change a static, the fields of two objects and a local, of which most are
// removed. With an argument its loops may go round any number of times, which includes the two that they take without.
const skeleton = `import gov.nasa.jpf.abstraction.Abstract;
import gov.nasa.jpf.vm.Verify;

public class NAME {
    static class Source { int sent, level; }
    static class Sink { int taken; }

    static int total, shadow, kept;
    static final int[] table = new int[2];
    static final Source one = new Source(), two = new Source();
    static final Sink sink = new Sink();
    static final Object lock = new Object();
    static boolean endless;

    static int again(int round) { return endless ? Verify.getInt(1, 2) : round + 1; }

    static int twice(int x) { return x + x; }

    public static void main(String[] args) throws Exception {
        endless = args.length > 0;
        int local = 0, copy = 0;
        MARKERS
        Thread worker = new Thread(() -> {
            for (int round = 0; round < 2; round = again(round)) {
                WORKER
            }
        });
        worker.start();
        for (int round = 0; round < 2; round = again(round)) {
            MAIN
        }
        worker.join();
        assert CLAIM;
    }
}
`

// theme is a pair of variables, with statements that keep a relation between them and others that may break it.
type theme struct {
	markers, claims, careful, careless []string
	// private is set if the worker cannot name the variables.
	private bool
}

func pairTheme(a, b string, private bool) theme {
	fill := func(templates ...string) (all []string) {
		for _, template := range templates {
			all = append(all, strings.NewReplacer("#A", a, "#B", b).Replace(template))
		}
		return all
	}
	return theme{
		private: private,
		markers: fill(`Abstract.remove(#A); Abstract.remove(#B); Abstract.addBoolean("EQ", #A == #B);`, `Abstract.remove(#A); Abstract.remove(#B); Abstract.addBoolean("EQ", #A == #B); Abstract.addBoolean("NEXT", #A == #B + 1);`, "Abstract.remove(#A); Abstract.remove(#B);"),
		claims:  fill("#A == #B", "#A == #B", "#A - #B != 1", "#A != #B + 2"),
		careful: fill("#A++; #B++;", "#A++; #B = #A;", "#A += 3; #B = #A;", "if (#A == #B) { #A--; #B = #A; }", "#B = twice(#A); #A = #B;", "assert #A == #B;", "#A ^= 5; #B = #A;"),
		careless: fill("#A++;", "if (#A == 2) #B = 0;", "table[#A & 1] = #B; #A = table[0];", "kept = #A & 1; #B += kept;", "assert #A != 4;", "kept = 6 / (#A - 2) & 1;",
			"if (#A > #B) lock.wait();", "#A += Integer.MAX_VALUE; assert #A != -2;"),
	}
}

var signTheme = theme{
	markers:  []string{"Abstract.signs(one.level);"},
	claims:   []string{"one.level >= 0", "two.level >= 0 && one.level >= 0", "one.level == 0 || one.level > 0"},
	careful:  []string{"if (one.level < 1000) one.level++;", "if (one.level > 0) one.level--;", "two.level = one.level / 2;", "one.level = 0;", "one.level = (two.level + 7) & 0xffff;", "assert two.level >= 0;"},
	careless: []string{"one.level--;", "one.level += 1 << 30;", "two.level = -one.level;", "one.level = twice(one.level + 1);", "if (one.level == 0) lock.wait();"},
}

var themes = []theme{pairTheme("total", "shadow", false), pairTheme("one.sent", "sink.taken", false), pairTheme("local", "copy", true), signTheme}

func randomProgram(name string, r *rand.Rand) string {
	pick := func(options []string) string { return options[r.IntN(len(options))] }
	th := themes[r.IntN(len(themes))]
	statements := func() (text string) {
		for range 1 + r.IntN(2) {
			switch r.IntN(10) {
			case 0, 1:
				text += fmt.Sprintf("synchronized (lock) { try { %s Thread.sleep(0); } catch (InterruptedException e) { } }\n", pick(th.careless))
			case 2:
				text += pick(th.careful) + "\n"
			default:
				text += fmt.Sprintf("synchronized (lock) { %s lock.notify(); }\n", pick(th.careful))
			}
		}
		return text
	}
	worker := "synchronized (lock) { kept ^= 1; lock.notify(); }"
	if !th.private {
		worker = statements()
	}
	return strings.NewReplacer("NAME", name, "MARKERS", pick(th.markers), "WORKER", worker, "MAIN", statements(), "CLAIM", pick(th.claims)).Replace(skeleton)
}
