package scan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/tracetest"
)

func TestWindow(t *testing.T) {
	tr := parsed(`
		source write Main.raw +volatile
		relay read Main.raw <1
		relay write Main.cooked +volatile <2
		a read Main.cooked <3
		a write m Meter.hits
		b read m Meter.hits <5
		late write Main.cooked
		reader read Main.cooked <7
		bystander write Main.other`)
	var got []string
	for _, thread := range Window(tr, Scan(tr)) {
		got = append(got, thread.Name)
	}
	if want := "source relay a b late"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if none := Window(tr, Warnings{}); len(none) != 0 {
		t.Errorf("no warnings give %d threads", len(none))
	}
}

func TestWrite(t *testing.T) {
	tr := parsed("a lock l = shared; a write m Meter.hits @6; a unlock l = shared; b read m Meter.hits @7;" +
		nest("a", 1, "x", "y") + strings.TrimSuffix(nest("b", 11, "y", "x"), ";"))
	tr.Threads[1].Name = "b\n"
	var out strings.Builder
	if err := Write(&out, tr, Scan(tr)); err != nil {
		t.Fatal(err)
	}
	const want = `Possible race on Meter.hits: no common lock protects it.
  a writes m.hits, holding l (shared)                                Main.java:6
    | line6();
  b\n reads m.hits, holding no lock                                  Main.java:7
    | line7();

Possible deadlock: 2 threads take 2 locks in a cycle.
  a locks x                                                          Main.java:1
    | line1();
  a then asks for y                                                  Main.java:2
    | line2();
  b\n locks y                                                       Main.java:11
    | line11();
  b\n then asks for x                                               Main.java:12
    | line12();

1 possible race and 1 lock-order cycle in one execution.
`
	if out.String() != want {
		t.Errorf("got\n%s", out.String())
	}
}

func TestALongCycleIsToldByItsLines(t *testing.T) {
	events := nest("last", 11, "fork9", "fork0")
	for i := range 9 {
		events += nest(fmt.Sprint("seat", i), 1, fmt.Sprint("fork", i), fmt.Sprint("fork", i+1))
	}
	tr := parsed(events)
	var out strings.Builder
	if err := Write(&out, tr, Scan(tr)); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); !strings.Contains(got, "and 8 more threads") || !strings.Contains(got, "Main.java:12") || !strings.Contains(got, "Main.java:2") {
		t.Errorf("got\n%s", got)
	}
}

func BenchmarkMillion(b *testing.B) {
	million := tracetest.Million()
	for b.Loop() {
		if w := Scan(million); !w.Empty() || w.Bounded {
			b.Fatalf("got %+v", w)
		}
	}
}
