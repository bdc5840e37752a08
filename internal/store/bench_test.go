package store

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/analyze"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

var keepIn = flag.String("store.keep", "", "a folder in which BenchmarkDeadlock leaves its stores")

// million is a deadlock of 18 threads, three of which missed a signal, after a million events on
// 100 monitors. If busy is set, those are the three that the threads wait on.
func million(busy bool) *trace.Trace {
	const size, missed = 1_000_000, 3
	t := &trace.Trace{Program: "web.Shop", Failure: trace.Failure{Kind: "deadlock"}}
	t.Members = []*trace.Member{{ID: 1, Class: "web.Session", Name: "hits"}}
	for i := range int32(missed + 100) {
		t.Objects = append(t.Objects, &trace.Object{ID: i + 1, Class: "web.Session", Name: fmt.Sprint("Session#", i+1)})
		t.Places = append(t.Places, &trace.Place{ID: i + 1, Class: "web.Session", Method: "touch", File: "Session.java", Line: int(i + 1)})
	}
	for i := range int32(18) {
		t.Threads = append(t.Threads, &trace.Thread{ID: i + 1, Name: fmt.Sprint("worker-", i+1)})
	}
	t.Events = make([]trace.Event, 0, size+100)
	add := func(thread int, object *trace.Object, kinds ...trace.Kind) {
		for _, kind := range kinds {
			id := len(t.Events) + 1
			e := trace.Event{ID: int32(id), Kind: kind, Thread: t.Threads[thread%len(t.Threads)], Object: object, Place: t.Places[id%len(t.Places)]}
			if kind == trace.Write {
				e.Member, e.Value = t.Members[0], fmt.Sprint(id)
			}
			if id > 2 {
				e.Causes = []int32{e.ID - 1, e.ID - 2}
			}
			t.Events = append(t.Events, e)
		}
	}
	monitors := t.Objects[missed:]
	if busy {
		monitors = t.Objects[:missed]
	}
	for i := 0; len(t.Events) < size; i++ {
		add(i, monitors[i%len(monitors)], trace.Lock, trace.Write, trace.Notify, trace.Unlock)
	}
	for i, object := range t.Objects[:missed] {
		add(i+missed, object, trace.Lock, trace.Notify, trace.Unlock)
		add(i, object, trace.Lock, trace.Wait, trace.Unlock)
	}
	for i, object := range t.Objects[:missed] {
		add(i, object, trace.Stuck)
		t.Events[len(t.Events)-1].Value = "waits on " + object.Name
	}
	return t
}

func BenchmarkWrite(b *testing.B) {
	traces, path := []*trace.Trace{million(false)}, filepath.Join(b.TempDir(), "found.db")
	for b.Loop() {
		must(b, Write(path, traces))
	}
	info, err := os.Stat(path)
	must(b, err)
	b.ReportMetric(float64(info.Size())/1e6, "MB")
}

func BenchmarkRead(b *testing.B) {
	path := stored(b, []*trace.Trace{million(false)})
	for b.Loop() {
		_, err := readAll(b, path, trace.Filter{})
		must(b, err)
	}
}

func BenchmarkDeadlock(b *testing.B) {
	deadlock := deadlockAnalyzer()
	for _, name := range []string{"quiet", "busy"} {
		b.Run(name, func(b *testing.B) {
			path := filepath.Join(cmp.Or(*keepIn, b.TempDir()), name+".db")
			must(b, Write(path, []*trace.Trace{million(name == "busy")}))
			for b.Loop() {
				must(b, opened(b, path).Analyze(io.Discard, deadlock, analyze.Options{}, 0))
			}
		})
	}
}
