package store

import (
	"path/filepath"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/sqlite"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// sample is what testdata/version1.db holds.
func sample() []*trace.Trace {
	main, clerk := &trace.Thread{ID: 1, Name: "main"}, &trace.Thread{ID: 2, Name: "clerk'; --\x00\x1b[2J", Daemon: true}
	cart, slots := &trace.Object{ID: 1, Class: "shop.Cart", Name: "cart"}, &trace.Object{ID: 2, Class: "int[]", Name: "slots"}
	add := &trace.Member{ID: 1, Class: "shop.Cart", Name: "add", Signature: "(int)"}
	count := &trace.Member{ID: 2, Class: "shop.Cart", Name: "count", Static: true, Volatile: true}
	place := &trace.Place{ID: 1, Class: "shop.Cart", Method: "add", File: "Cart.java", Line: 2}
	return []*trace.Trace{{
		Program: "shop.Cart", Args: []string{"3", ""}, Failure: trace.Failure{Kind: "deadlock", Message: "two are stuck"},
		Threads: []*trace.Thread{main, clerk}, Objects: []*trace.Object{cart, slots}, Members: []*trace.Member{add, count}, Places: []*trace.Place{place},
		Sources: map[string]*trace.Source{"shop/Cart.java": {File: "src/shop/Cart.java", Lines: []string{"class Cart {", "\t  slots[0] = count;"}}},
		Events: []trace.Event{
			{ID: 1, Kind: trace.Start, Thread: main, Peer: clerk},
			{ID: 2, Kind: trace.Choose, Thread: main, Value: "3"},
			{ID: 3, Kind: trace.Call, Thread: main, Object: cart, Member: add, Value: "3", Causes: []int32{2}},
			{ID: 4, Kind: trace.Lock, Thread: main, Object: slots, Place: place, Call: 3},
			{ID: 5, Kind: trace.Read, Thread: main, Member: count, Value: "7", Place: place, Call: 3},
			{ID: 6, Kind: trace.Write, Thread: main, Object: slots, Value: "7", Place: place, Call: 3, Causes: []int32{5, 3}},
			{ID: 7, Kind: trace.Notify, Thread: main, Object: cart, Place: place, Call: 3, Library: true},
			{ID: 8, Kind: trace.Return, Thread: main, Object: cart, Member: add, Value: "cart", Ref: cart, Call: 3},
			{ID: 9, Kind: trace.Wait, Thread: clerk, Object: cart, Index: 5},
			{ID: 10, Kind: trace.Stuck, Thread: clerk, Object: cart, Value: "waits on cart"},
		},
	}, {
		Program: "shop.CartTest#adds", Truncated: true, Failure: trace.Failure{Kind: "exception", Exception: "java.lang.Error"},
		Threads: []*trace.Thread{main}, Sources: map[string]*trace.Source{},
		Events: []trace.Event{{ID: 1, Kind: trace.Fail, Thread: main, Value: "throws Error"}},
	}}
}

func must(t interface {
	Helper()
	Fatal(...any)
}, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func stored(t testing.TB, traces []*trace.Trace) string {
	path := filepath.Join(t.TempDir(), "odd ?#% name.db")
	must(t, Write(path, traces))
	return path
}

func opened(t testing.TB, path string) *File {
	file, err := Open(t.Context(), path, "found.db")
	must(t, err)
	t.Cleanup(file.Close)
	return file
}

func edit(t *testing.T, path, sql string) {
	conn, err := sqlite.Open(t.Context(), path)
	must(t, err)
	must(t, conn.Exec(sql))
	must(t, conn.Close())
}

func readAll(t testing.TB, path string, filter trace.Filter) (traces []*trace.Trace, err error) {
	file, err := Open(t.Context(), path, "found.db")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	summaries, err := file.Summaries()
	if err != nil {
		return nil, err
	}
	for _, s := range summaries {
		one, err := file.Read(s, filter)
		if err != nil {
			return nil, err
		}
		traces = append(traces, one)
	}
	return traces, nil
}
