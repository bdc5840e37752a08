package store

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sojourner-mc/sojourner/internal/analyze"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

func deadlockAnalyzer() *analyze.Analyzer {
	return analyze.All[slices.IndexFunc(analyze.All, func(a *analyze.Analyzer) bool { return a.Name == "deadlock" })]
}

// anyDeadlock draws many dealings of a few threads with a few monitors. Each event has a line of its own.
func anyDeadlock(t *rapid.T) *trace.Trace {
	r := &trace.Trace{Failure: trace.Failure{Kind: "deadlock"}}
	for i, name := range []string{"a", "b", "c"} {
		r.Threads = append(r.Threads, &trace.Thread{ID: int32(i + 1), Name: name})
		r.Objects = append(r.Objects, &trace.Object{ID: int32(i + 1), Name: "lock-" + name})
	}
	add := func(e trace.Event) {
		e.ID = int32(len(r.Events) + 1)
		e.Place = &trace.Place{ID: e.ID, File: "A.java", Line: int(e.ID)}
		r.Events, r.Places = append(r.Events, e), append(r.Places, e.Place)
	}
	kinds := rapid.SampledFrom([]trace.Kind{trace.Lock, trace.Unlock, trace.Wait, trace.Notify, trace.NotifyAll, trace.Wake, trace.Read})
	objects, reads := r.Objects[:rapid.IntRange(1, 3).Draw(t, "objects")], []int32{0}
	for range rapid.IntRange(20, 120).Draw(t, "events") {
		e := trace.Event{Kind: kinds.Draw(t, "kind"), Thread: rapid.SampledFrom(r.Threads).Draw(t, "thread"), Object: rapid.SampledFrom(objects).Draw(t, "object")}
		switch e.Kind {
		case trace.Lock, trace.Unlock:
			e.Value = rapid.SampledFrom([]string{"", "shared"}).Draw(t, "mode")
		case trace.Wait:
			e.Index = rapid.SampledFrom(reads).Draw(t, "guard")
		case trace.Read:
			reads = append(reads, int32(len(r.Events)+1))
		}
		add(e)
	}
	for i, thread := range r.Threads {
		e := trace.Event{Kind: trace.Stuck, Thread: thread, Object: objects[i%len(objects)], Value: "waits to be notified"}
		if rapid.Bool().Draw(t, "blocked") {
			e.Peer, e.Value = rapid.SampledFrom(r.Threads).Draw(t, "holder"), "waits to lock it"
		}
		add(e)
	}
	return r
}

func TestStoredDeadlockReadsAsInMemory(t *testing.T) {
	path, deadlock := filepath.Join(t.TempDir(), "found.db"), deadlockAnalyzer()
	rapid.Check(t, func(rt *rapid.T) {
		whole := anyDeadlock(rt)
		must(rt, Write(path, []*trace.Trace{whole}))
		var got, want strings.Builder
		must(rt, deadlock.Run(&want, whole, analyze.Options{}))
		must(rt, opened(t, path).Analyze(&got, deadlock, analyze.Options{}, 0))
		if got.String() != want.String() {
			rt.Fatalf("got\n%s\nwant\n%s", &got, &want)
		}
	})
}

func TestLatestLeavesRepeatsOut(t *testing.T) {
	whole := sample()[1]
	whole.Events = nil
	for i := range int32(100) {
		whole.Events = append(whole.Events, trace.Event{ID: i + 1, Kind: trace.Lock + trace.Kind(i%2), Thread: whole.Threads[0]})
	}
	got, err := readAll(t, stored(t, []*trace.Trace{whole}), trace.Filter{Latest: true})
	must(t, err)
	if events := got[0].Events; len(events) != 2 || events[0].ID != 99 {
		t.Errorf("got %v, want the last two", events)
	}
}
