package history

import (
	"math"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/tracetest"
)

var knot = tracetest.Parse("deadlock", `
	main start >worker @1
	main lock spare @2
	main unlock spare @2
	main lock left @3
	worker call left Left.take @10
	worker lock right @11
	main stuck right >worker @4 = waits to lock right
	worker stuck left >main @12 = waits to lock left`)

func expect(t *testing.T, got, want string) {
	t.Helper()
	if want = strings.TrimPrefix(want, "\n"); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestEssentialOpsOfALockCycle(t *testing.T) {
	expect(t, ThreadOps{Format: "essential", History: math.MaxInt}.Text(knot), `
   1       0      trans  event      loc : stmt
------- ------- ---------------------------------------------------
B:2        |          1  stuck      Main.java:12 : line12();
   |    B:3           0  stuck      Main.java:4 : line4();
L:3        |          1  lock       Main.java:11 : line11();
   |    L:2           0  lock       Main.java:3 : line3();
   S       |          0  start      Main.java:1 : line1();
`)
}

func TestRawOpsKeepTheLatest(t *testing.T) {
	expect(t, ThreadOps{Format: "raw", History: 2}.Text(knot), `
1 : worker : stuck : Left@2
0 : main : stuck : Right@3
`)
}

func TestReferencesGiveStacks(t *testing.T) {
	got := References{First: []int32{2}, Used: []int32{1}}.Text(knot)
	if strings.Count(got, "Spare@1 is used by thread 0") != 2 || strings.Count(got, "Left@2 is first seen") != 1 || !strings.Contains(got, "(Main.java:3)") {
		t.Errorf("got\n%s", got)
	}
}

func TestAChoiceBeginsATransition(t *testing.T) {
	got := Transitions(tracetest.Parse("assertion", `
		main write Main.x @1 = 1
		main choose @2 = 7
		main read Main.x @2 = 1
		other write Main.x @9 = 2
		main next Main.x @3 = reads x`))
	if len(got) != 3 || got[1].Chosen != "7" || len(got[1].Lines) != 1 || len(got[1].Lines[0].Events) != 2 || got[2].Thread != 1 {
		t.Errorf("got %+v", got)
	}
}
