package analyze

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/tracetest"
)

var padding = regexp.MustCompile(`(\w|[^\s|*]) {2,}| -{3,}`)

func output(t *testing.T, a *Analyzer, tr *trace.Trace, include ...string) string {
	t.Helper()
	var out strings.Builder
	if err := a.Run(&out, tr, Options{Include: include}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// expect compares a listing with its padding squeezed, and checks that Needs lets through all that the analyzer reads.
func expect(t *testing.T, a *Analyzer, tr *trace.Trace, want string, include ...string) {
	t.Helper()
	whole := output(t, a, tr, include...)
	got := strings.ReplaceAll(padding.ReplaceAllString(whole, "$1  "), "  \n", "\n")
	if want = strings.TrimPrefix(want, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if narrowed := output(t, a, filtered(tr, a.Needs), include...); narrowed != whole {
		t.Errorf("with only the events that it needs:\n%s", narrowed)
	}
}

func filtered(tr *trace.Trace, needs trace.Filter) *trace.Trace {
	narrowed := *tr
	narrowed.Events = slices.DeleteFunc(slices.Clone(tr.Events), func(e trace.Event) bool {
		awaited := slices.ContainsFunc(tr.Events, func(s trace.Event) bool { return s.Kind == trace.Stuck && s.Object == e.Object })
		return len(needs.Kinds) > 0 && !slices.Contains(needs.Kinds, e.Kind) || needs.Awaited && e.Object != nil && !awaited
	})
	return &narrowed
}

func TestEveryAnalyzerSpeaksOfBareEvents(t *testing.T) {
	thread := &trace.Thread{ID: 1, Name: "\x1b[2J"}
	bare := &trace.Trace{Failure: trace.Failure{Kind: "deadlock"}, Threads: []*trace.Thread{thread}}
	for kind := trace.Call; kind <= trace.Fail; kind++ {
		bare.Events = append(bare.Events, trace.Event{ID: int32(kind), Kind: kind, Thread: thread, Call: int32(kind) - 1, Causes: []int32{int32(kind) - 1}})
	}
	for _, a := range All {
		for _, tr := range []*trace.Trace{{}, bare} {
			if got := output(t, a, tr); got == "" || strings.Contains(got, "\x1b") {
				t.Errorf("%s wrote %q", a.Name, got)
			}
		}
	}
}

func BenchmarkMillion(b *testing.B) {
	million := tracetest.Million()
	for _, a := range All {
		b.Run(a.Name, func(b *testing.B) {
			for b.Loop() {
				if err := a.Run(io.Discard, million, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
