package analyze

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/page"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/tracetest"
)

// table is the deadlock analyzer without its findings, whose words are another package's.
var table = &Analyzer{Needs: deadlock.Needs, Run: listing(func(p *page.Page, t *trace.Trace, o Options) { essentials(t, o.Selector()).write(p) })}

var handoff = tracetest.Parse("deadlock", `
	courier notify parcel @5
	courier notify parcel @6
	porter notifyAll board @12
	collector lock parcel @9
	collector notify parcel @9
	collector wait parcel @10
	collector unlock parcel @10
	main stuck >collector @30 = waits for collector to end
	collector stuck parcel @10 = waits to be notified on parcel`)

func TestDeadlockByAMissedSignal(t *testing.T) {
	expect(t, table, handoff, `
courier
| collector
| | main
* | |  courier: notify parcel: nobody is waiting  Main.java:6
| * |  collector: wait on parcel  Main.java:10
-- at the end
| | *  main waits for collector to end  Main.java:30
| * |  collector waits to be notified on parcel  Main.java:10
`)
	if got := output(t, deadlock, handoff, "Parcel"); !strings.HasPrefix(got, "missed signal: ") || !strings.Contains(got, "Main.java:6\n| |    ^ missed signal\n") || strings.Contains(got, "main waits") {
		t.Errorf("got\n%s", got)
	}
	expect(t, deadlock, handoff, "No thread is stuck within --include Board.\n", "Board")
}

func TestANotifyThatWokeAnotherWasNotMissed(t *testing.T) {
	got := output(t, deadlock, tracetest.Parse("deadlock", `
		a wait bell
		b wait bell
		c notify bell = a
		a wake bell >c
		b stuck bell = waits to be notified on bell`))
	if !strings.Contains(got, "c: notify bell: wakes a") || strings.Contains(got, "missed") {
		t.Errorf("got\n%s", got)
	}
}

func TestDeadlockByALockCycle(t *testing.T) {
	studio := tracetest.Parse("deadlock", `
		painter lock jar @2
		painter unlock jar @3
		painter lock brush @7
		cleaner lock jar @16
		painter stuck jar >cleaner @9 = waits to lock jar
		cleaner stuck brush >painter @18 = waits to lock brush`)
	expect(t, table, studio, `
painter
| cleaner
* |  painter: lock brush, and still holds it  Main.java:7
| *  cleaner: lock jar, and still holds it  Main.java:16
-- at the end
* |  painter waits to lock jar, held by cleaner  Main.java:9
| *  cleaner waits to lock brush, held by painter  Main.java:18
`)
	if got := output(t, deadlock, studio); !strings.HasPrefix(got, "lock cycle: ") || strings.Count(got, "\n  - ") != 2 || got != output(t, deadlock, filtered(studio, deadlock.Needs)) {
		t.Errorf("got\n%s", got)
	}
}

func TestACrowdGetsNoColumns(t *testing.T) {
	events := ""
	for i := range mostColumns + 1 {
		events += fmt.Sprintf("t%d stuck = is parked\n", i)
	}
	if got := output(t, deadlock, tracetest.Parse("deadlock", events)); strings.Contains(got, "|") || strings.Count(got, "is parked\n") != mostColumns+1 {
		t.Errorf("got\n%s", got)
	}
}
