package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/enginetest"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

const wovenSource = `public class Woven {
	static Woven none;
	int field;

	static long flow(int n) {
		do { n--; } while (n > 5);
		switch (n) { case 1: n += 10; case 2: n += 20; break; case 3: return -3L; default: }
		switch (n) { case 0: return 1 / n; case 4: return none.field; case 1000: n++; }
		return n;
	}

	static synchronized int advised(int n) {
		try { return 6 / n; } catch (NullPointerException e) { return -1; }
	}

	public static void main(String[] args) {
		for (int n = 1; n < 8; n++) {
			try {
				System.out.println(flow(n));
			} catch (RuntimeException e) {
				System.out.println(e + " " + e.getStackTrace()[0]);
			}
		}
		System.out.println(advised(2));
		try { advised(0); } catch (ArithmeticException e) { Secret.tell("caught"); }
	}
}

class Secret {
	static void tell(String text) { say(text); }
	private static void say(String text) { System.out.print(text + " "); }
}`

func advising(name string, advise weave.Adviser) weave.Weaver {
	return func(*weave.Class) (weave.Adviser, error) {
		return func(m *weave.Method) error {
			if m.Name != name {
				return nil
			}
			return advise(m)
		}, nil
	}
}

// padding spreads a method's instructions apart.
func padding(nops int) weave.Weaver {
	pad := func(a *cf.Asm) { a.Op(make([]byte, nops)...).Int(70000).Op(cf.Pop) }
	return advising("flow", func(m *weave.Method) error {
		m.OnEntry(pad)
		m.OnThrow(func(a *cf.Asm, _ int) { pad(a) })
		m.OnReturn(func(a *cf.Asm, _, _ int) { pad(a) })
		for _, in := range m.Instructions() {
			if in.Before(pad); in.Offset%2 == 0 {
				in.After(func(a *cf.Asm) { a.Op(cf.Nop) })
				in.Instead(func(a *cf.Asm, proceed func()) { a.Op(cf.Nop); proceed() })
			}
		}
		return nil
	})
}

func telling(name string) weave.Weaver {
	say := func(a *cf.Asm, what string) {
		a.String(what+name).Invoke(cf.Invokestatic, "Secret", "say", "(Ljava/lang/String;)V")
	}
	return advising("advised", func(m *weave.Method) error {
		m.OnEntry(func(a *cf.Asm) { say(a, "enter") })
		m.OnThrow(func(a *cf.Asm, _ int) { say(a, "throw") })
		m.OnReturn(func(a *cf.Asm, result, _ int) {
			say(a, "return")
			a.Load("I", result).Int(10).Op(cf.Imul).Store("I", result)
		})
		return nil
	})
}

func TestWeaving(t *testing.T) {
	p := enginetest.Compile(t, map[string]string{"Woven": wovenSource})
	p.Main = "Woven"
	options := func(weavers ...weave.Weaver) engine.Options {
		return engine.Options{Semantics: engine.Semantics{Outcomes: true}, Weavers: weavers}
	}
	output := func(weavers ...weave.Weaver) string {
		return fmt.Sprint(check(t, p, options(weavers...), verdict.Verified).Outcomes)
	}
	plain := output()
	for _, nops := range []int{0, 1, 2, 3, 1300} { // the last needs wide jumps
		if got := output(padding(nops)); got != plain {
			t.Errorf("with %d nops:\n%s\nwithout:\n%s", nops, got, plain)
		}
	}
	wantGap(t, check(t, p, options(padding(3000)), verdict.Incomplete), verdict.Unsupported)

	const nested = "enterA enterB returnB returnA 300\nenterA enterB throwB throwA caught"
	if got := output(telling("A"), telling("B")); !strings.Contains(got, nested) {
		t.Errorf("got %s, want %s", got, nested)
	}

	failing := advising("advised", func(m *weave.Method) error {
		m.OnEntry(func(a *cf.Asm) { weave.Fail(a.String("why"), "custom") })
		return nil
	})
	if v := check(t, p, options(failing), verdict.Violated).Violations[0]; v.Kind != "custom" || v.Message != "why" || !v.Stack[0].Library || v.Stack[1].Line != 13 {
		t.Errorf("%+v", v)
	}

	_, err := engine.Check(t.Context(), p, options(advising("flow", func(*weave.Method) error { return errors.New("a mistake") })))
	if input, ok := errors.AsType[*verdict.InputError](err); !ok || input.Text != "a mistake" {
		t.Errorf("error %v", err)
	}
}
