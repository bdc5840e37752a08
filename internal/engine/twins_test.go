package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// twin is the same thing in Java, or our syntax, and in Promela.
type twin struct{ ours, spins string }

func (a twin) then(b twin) twin { return twin{a.ours + b.ours, a.spins + b.spins} }

// twinWriter writes threads that use x, y and a lock. In Promela each access is a statement, and
// "called" is the method whose call was the latest step.
type twinWriter struct {
	*rand.Rand
	locked bool
}

func (w *twinWriter) pick(words ...string) string { return words[w.IntN(len(words))] }

func promelaStep(statement string) string { return "d_step { " + statement + "; called = 0 }; " }

func (w *twinWriter) block(depth int) (t twin) {
	for range 1 + w.IntN(3) {
		t = t.then(w.statement(depth))
	}
	return t
}

func (w *twinWriter) statement(depth int) twin {
	variable, value := w.pick("x", "y"), w.IntN(3)
	test := fmt.Sprint(variable, w.pick(" == ", " != "), value)
	holds, fails := promelaStep(test), promelaStep("!("+test+")")
	switch roll := w.IntN(6 + 6*min(depth, 1)); roll {
	case 0, 1, 2:
		return twin{fmt.Sprint(variable, " = ", value, "; "), promelaStep(fmt.Sprint(variable, " = ", value))}
	case 3:
		from := w.pick("x", "y")
		return twin{variable + " = (" + from + " + 1) % 3; ", promelaStep("t = "+from) + promelaStep(variable+" = (t + 1) % 3; t = 0")}
	case 4:
		return twin{fmt.Sprintf("call%d(); ", 1+value%2), fmt.Sprintf("called = %d; ", 1+value%2)}
	case 5:
		if w.IntN(3) > 0 { // most of these would never end
			return w.statement(depth)
		}
		return twin{"while (" + test + ") { } ", "do :: " + holds + promelaStep("skip") + ":: " + fails + "break od; skip; "}
	case 6:
		return twin{"if (Verify.getBoolean()) { ", "if :: " + promelaStep("skip")}.then(w.block(depth - 1)).then(twin{"} ", ":: " + promelaStep("skip") + "fi; "})
	case 7:
		return twin{"if (" + test + ") { ", "if :: " + holds}.then(w.block(depth - 1)).then(twin{"} ", ":: " + fails + "fi; "})
	case 8:
		return twin{"while (" + test + ") { ", "do :: " + holds}.then(w.block(depth - 1)).then(twin{"} ", ":: " + fails + "break od; skip; "})
	case 9:
		return twin{"while (Verify.getBoolean()) { ", "do :: " + promelaStep("skip")}.then(w.block(depth - 1)).then(twin{"} ", ":: " + promelaStep("skip") + "break od; skip; "})
	}
	if w.locked {
		return w.statement(depth)
	}
	w.locked = true
	defer func() { w.locked = false }()
	return twin{"ENTER ", promelaStep("!held; held = 1")}.then(w.block(depth - 1)).then(twin{"LEAVE ", promelaStep("held = 0")})
}

// program has a Promela twin that counts its finished threads in "left".
func (w *twinWriter) program(name string) twin {
	threads := 2 + w.IntN(4)/3
	t := twin{
		"import gov.nasa.jpf.vm.Verify;\npublic class " + name + " {\n  static " + w.pick("", "volatile ") + "int x, y;\n" +
			"  static final java.util.concurrent.locks.Lock lock = new java.util.concurrent.locks.ReentrantLock();\n  static boolean stop;\n" +
			"  static void call1() { }\n  static void call2() { }\n  public static void main(String[] args) {\n",
		// Under fairness Spin does not cope with a system that has stopped, so one process idles at the end.
		fmt.Sprintf("byte x, y, called, left = %d; bool held, stop;\nactive proctype idle() { do :: left == 0; called = 0 od }\n", threads),
	}
	for i := range threads {
		body := w.block(w.IntN(5 - threads))
		switch {
		case i == 0: // it loops until the last thread says so, which is where fairness counts
			body = twin{"while (!stop) { ", "do :: " + promelaStep("!stop")}.then(body).then(twin{"} ", ":: " + promelaStep("stop") + "break od; skip; "}).then(w.block(0))
		case i == threads-1 && w.IntN(5) > 0:
			body = body.then(twin{"stop = true; ", promelaStep("stop = 1")})
		}
		t = t.then(twin{"    new Thread(() -> { ", fmt.Sprintf("active proctype p%d() { byte t; ", i)}).then(body).then(twin{"}).start();\n", promelaStep("left--") + "}\n"})
	}
	locking := strings.NewReplacer("ENTER", "synchronized (lock) {", "LEAVE", "}")
	if threads == 2 && w.IntN(3) > 0 { // with three, the JDK's own lock code has too many states
		locking = strings.NewReplacer("ENTER", "lock.lock();", "LEAVE", "lock.unlock();")
	}
	return twin{locking.Replace(t.ours) + "  }\n}\n", t.spins}
}

// claim is a formula. Promela has no step between two calls, so calls come only in shapes that cannot tell.
func (w *twinWriter) claim() twin {
	if w.IntN(4) > 0 {
		outer := w.pick("[]", "<>", "[]<>", "<>[]", "<>", "[]<>", "")
		return twin{outer, outer}.then(w.formula(w.IntN(3)))
	}
	shape := w.pick("[]<>A", "[](A -> <>B)", "!A W B", "([]<>A) -> []<>B", "<>A", "<>[]!B")
	return twin{strings.NewReplacer("A", `"call1()"`, "B", `"call2()"`).Replace(shape), strings.NewReplacer("A", "(called == 1)", "B", "(called == 2)").Replace(shape)}
}

func (w *twinWriter) formula(depth int) twin {
	both := func(text string) twin { return twin{text, text} }
	switch {
	case depth == 0:
		test := fmt.Sprint(w.pick("x", "y", "x + y"), w.pick(" == ", " != "), w.IntN(3))
		return twin{`"` + test + `"`, "(" + test + ")"}
	case w.IntN(3) == 0:
		return both("(" + w.pick("!", "[]", "<>")).then(w.formula(depth - 1)).then(both(")"))
	}
	return both("(").then(w.formula(depth - 1)).then(both(w.pick(" && ", " || ", " -> ", " U ", " W ", " V "))).then(w.formula(w.IntN(depth))).then(both(")"))
}
