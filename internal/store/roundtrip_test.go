package store

import (
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sojourner-mc/sojourner/internal/analyze"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

var (
	anyText = rapid.OneOf(
		rapid.SampledFrom([]string{"", "\x00", "a\x00b", "'", `"`, "007", "1e3", "\xff\xfe", "\ufeffx", "a.b", "shared"}),
		rapid.String(),
	)
	anyKind = rapid.Map(rapid.IntRange(int(trace.Call), int(trace.Fail)), func(n int) trace.Kind { return trace.Kind(n) })
)

// anyTrace draws any trace that a store accepts, whether or not a program could make it.
func anyTrace(t *rapid.T) *trace.Trace {
	text := func() string { return anyText.Draw(t, "text") }
	flag := func() bool { return rapid.Bool().Draw(t, "flag") }
	upTo := func(most int32) int32 { return rapid.Int32Range(0, most).Draw(t, "number") }
	texts := func() (list []string) {
		for range upTo(3) {
			list = append(list, text())
		}
		return list
	}
	r := &trace.Trace{
		Program: text(), Args: texts(), Truncated: flag(), Sources: map[string]*trace.Source{},
		Failure: trace.Failure{Kind: text(), Exception: text(), Message: text()},
	}
	for i := range 1 + upTo(2) {
		r.Threads = append(r.Threads, &trace.Thread{ID: i + 1, Name: text(), Daemon: flag()})
	}
	for i := range upTo(3) {
		r.Objects = append(r.Objects, &trace.Object{ID: i + 1, Class: text(), Name: text()})
	}
	for i := range upTo(3) {
		r.Members = append(r.Members, &trace.Member{ID: i + 1, Class: text(), Name: text(), Signature: text(), Static: flag(), Volatile: flag(), Final: flag(), Library: flag()})
	}
	for i := range upTo(3) {
		r.Places = append(r.Places, &trace.Place{ID: i + 1, Class: text(), Method: text(), File: text(), Line: int(upTo(9)) - 2, Library: flag()})
	}
	for range upTo(2) {
		r.Sources[text()] = &trace.Source{File: text(), Lines: texts()}
	}
	calls, reads := []int32{0}, []int32{0}
	for i := range upTo(40) + batchSize*(upTo(9)/9) {
		e := trace.Event{
			ID: i + 1, Kind: rapid.OneOf(anyKind, rapid.Just(trace.Stuck)).Draw(t, "kind"), Library: flag(), Value: text(),
			Call: rapid.SampledFrom(calls).Draw(t, "call"), Index: rapid.Int32().Draw(t, "index"),
			Thread: rapid.SampledFrom(r.Threads).Draw(t, "thread"), Peer: oneOrNil(t, r.Threads), Place: oneOrNil(t, r.Places),
			Object: oneOrNil(t, r.Objects), Ref: oneOrNil(t, r.Objects), Member: oneOrNil(t, r.Members),
		}
		for range upTo(min(i, 3)) {
			e.Causes = append(e.Causes, 1+upTo(i-1))
		}
		switch e.Kind {
		case trace.Call:
			calls = append(calls, e.ID)
		case trace.Read:
			reads = append(reads, e.ID)
		case trace.Wait:
			e.Index = rapid.SampledFrom(reads).Draw(t, "guard")
		}
		r.Events = append(r.Events, e)
	}
	return r
}

func oneOrNil[T any](t *rapid.T, list []*T) *T {
	return rapid.SampledFrom(append([]*T{nil}, list...)).Draw(t, "pointer")
}

func TestRoundTripIsExact(t *testing.T) {
	path := filepath.Join(t.TempDir(), "found.db")
	rapid.Check(t, func(rt *rapid.T) {
		want := rapid.SliceOfN(rapid.Custom(anyTrace), 1, 3).Draw(rt, "traces")
		must(rt, Write(path, want))
		got, err := readAll(t, path, trace.Filter{})
		must(rt, err)
		if !reflect.DeepEqual(got, want) {
			rt.Fatal("the traces changed")
		}
	})
}

func TestFilterKeepsJustWhatItWants(t *testing.T) {
	path := filepath.Join(t.TempDir(), "found.db")
	rapid.Check(t, func(rt *rapid.T) {
		traces := rapid.SliceOfN(rapid.Custom(anyTrace), 1, 2).Draw(rt, "traces")
		filter := trace.Filter{Kinds: rapid.SliceOf(anyKind).Draw(rt, "kinds"), Awaited: rapid.Bool().Draw(rt, "awaited")}
		must(rt, Write(path, traces))
		got, err := readAll(t, path, filter)
		must(rt, err)
		for i, whole := range traces {
			var want []trace.Event
			for _, e := range whole.Events {
				awaited := slices.ContainsFunc(whole.Events, func(s trace.Event) bool { return s.Kind == trace.Stuck && s.Object == e.Object })
				if (len(filter.Kinds) == 0 || slices.Contains(filter.Kinds, e.Kind)) && (!filter.Awaited || e.Object == nil || awaited) {
					want = append(want, e)
				}
			}
			if !reflect.DeepEqual(got[i].Events, want) {
				rt.Fatalf("trace %d has %d events, want %d", i+1, len(got[i].Events), len(want))
			}
		}
	})
}

func TestAnalyzersTakeWhateverAStoreAccepts(t *testing.T) {
	path := filepath.Join(t.TempDir(), "found.db")
	rapid.Check(t, func(rt *rapid.T) {
		must(rt, Write(path, []*trace.Trace{anyTrace(rt)}))
		file, err := Open(t.Context(), path, "found.db")
		must(rt, err)
		defer file.Close()
		for _, analyzer := range analyze.All {
			must(rt, file.Analyze(io.Discard, analyzer, analyze.Options{}, 0))
		}
	})
}

func TestVersion1StaysReadable(t *testing.T) {
	got, err := readAll(t, "testdata/version1.db", trace.Filter{})
	must(t, err)
	if !reflect.DeepEqual(got, sample()) {
		t.Error("the traces changed")
	}
	const layout = "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c ORDER BY 1, c.cid"
	if old, now := rows(t, "testdata/version1.db", layout), rows(t, stored(t, nil), layout); old != now {
		t.Errorf("the schema has changed, so it needs a new version:\n%s\nwas\n%s", now, old)
	}
}
