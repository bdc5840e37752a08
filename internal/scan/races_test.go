package scan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/tracetest"
)

func parsed(events string) *trace.Trace {
	return tracetest.Parse("", strings.ReplaceAll(events, ";", "\n"))
}

func scanned(events string) Warnings {
	return Scan(parsed(events))
}

func TestRaces(t *testing.T) {
	const write, read = "a write m Meter.hits;", "b read m Meter.hits"
	const queue = "call q:java.util.concurrent.ArrayBlockingQueue java.util.Queue.offer;"
	for _, c := range []struct{ name, events, want string }{
		{"no lock", write + read, "Meter.hits 1 2"},
		{"only reads", "a read m Meter.hits;" + read, ""},
		{"one thread", write + "a read m Meter.hits", ""},
		{"two objects", write + "b read n Meter.hits", ""},
		{"one warning a field", write + read + ";a write n Meter.hits; b write n Meter.hits", "Meter.hits 1 2"},
		{"a read does not hide a write", write + "a read m Meter.hits;" + read, "Meter.hits 1 3"},
		{"a locked write does not hide a bare one", write + "a lock l;" + write + "a unlock l; b lock l;" + read, "Meter.hits 1 6"},
		{"one element", "a write x[1]; b write x[2]; b write x[1]", "int[] 1 3"},
		{"common lock", "a lock l;" + write + "a unlock l; b lock k; b lock l;" + read, ""},
		{"different locks", "a lock l;" + write + "a unlock l; b lock k;" + read, "Meter.hits 2 5"},
		{"a lock orders nothing", write + "a lock l; a unlock l; b lock l; b unlock l;" + read, "Meter.hits 1 6"},
		{"write lock and read lock", "a lock l;" + write + "a unlock l; b lock l = shared;" + read, ""},
		{"two read locks", "a lock l = shared;" + write + "b lock l = shared;" + read, "Meter.hits 2 4"},
		{"downgraded lock", "a lock l; a lock l = shared; a unlock l;" + write + "b lock l = shared;" + read, "Meter.hits 4 6"},
		{"volatile", "a write m Meter.hits +volatile;" + read, ""},
		{"final", "a write m Meter.hits +final;" + read, ""},
		{"library", "a write x[0] +library; b write x[0] +library", ""},
		{"initialiser", "a write m Meter.hits @1 +clinit;" + read, ""},
		{"called by an initialiser", "a call Main.<clinit>; a call Main.f; a call Main.g;" + write + read, ""},
		{"after an initialiser", "a call Main.<clinit>; a return;" + write + read, "Meter.hits 3 4"},
		{"constructor", "a call m Meter.<init>;" + write + "a return;" + read, ""},
		{"constructor that starts a thread", "a call m Meter.<init>; a start >b;" + write + read, "Meter.hits 3 4"},
		{"start", write + "a start >c; c start >b;" + read, ""},
		{"after the start", "a start >b;" + write + read, "Meter.hits 2 3"},
		{"join", write + "a end; b join >a;" + read, ""},
		{"volatile flag", write + "a write Main.f +volatile; b read Main.f;" + read, ""},
		{"volatile flag read too early", "b read Main.f +volatile;" + write + "a write Main.f;" + read, "Meter.hits 2 4"},
		{"volatile flag overwritten", write + "a write Main.f +volatile; c write Main.f; b read Main.f;" + read, "Meter.hits 1 5"},
		{"plain flag", write + "a write Main.f; b read Main.f;" + read, "Main.f 2 3, Meter.hits 1 4"},
		{"concurrent field", write + "a write f java.util.concurrent.FutureTask.outcome +library; b read f java.util.concurrent.FutureTask.outcome +library;" + read, ""},
		{"concurrent call", write + "a " + queue + "a write x[0] +library; a return; b read x[0] +library;" + read, ""},
		{"other library call", write + "a call v java.util.Vector.add; a write x[0] +library; a return; b read x[0] +library;" + read, "Meter.hits 1 6"},
		{"latch", write + "a release l; c release l; b acquire l;" + read, ""},
		{"notify", "b wait l;" + write + "a notify l = b; b wake l >a;" + read, ""},
		{"after the notify", "b wait l; a notify l = b;" + write + "a notify l; b wake l >a;" + read, "Meter.hits 3 6"},
		{"events that lack their parts", "a unlock l; a lock; a read; b write; a join; a start; b wake; b acquire; a call; a return", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, race := range scanned(c.events).Races {
				got = append(got, fmt.Sprint(race.Field, " ", race.First.Event.ID, " ", race.Second.Event.ID))
			}
			if strings.Join(got, ", ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestARaceSurvivesManyLockSets(t *testing.T) {
	events := "a write m Meter.hits;"
	for i := range 3 * mostAccesses {
		events += fmt.Sprintf("a lock gate; a lock l%d; a write m Meter.hits; a unlock l%[1]d; a unlock gate;", i)
	}
	if races := scanned(events + "b lock gate; b read m Meter.hits").Races; len(races) != 1 || races[0].First.Event.ID != 1 {
		t.Errorf("got %v, want a race with the first write", races)
	}
}
