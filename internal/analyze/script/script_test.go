package script

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/analyze"
	"github.com/sojourner-mc/sojourner/internal/tracetest"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

var purse = tracetest.Parse("assertion", `
	main start >aunt @3
	aunt call purse Purse.add @4 = 25
	aunt write purse Purse.coins @10 <2 = 25
	main write Lamp.on @5 = true
	main read purse Purse.coins @21 <3 = 25
	main write purse Purse.coins @10 = 41
	main fail @21 <5 = throws AssertionError`)

func runFile(path string, include ...string) (string, error) {
	analyzer, err := Script(path)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = analyzer.Run(&out, purse, analyze.Options{Include: include})
	return out.String(), err
}

func printed(t *testing.T, expression string, include ...string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s.star")
	if err := os.WriteFile(path, []byte("def analyze(trace):\n  e = trace.events[2]\n  print("+expression+")\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	return runFile(path, include...)
}

func TestTheInterface(t *testing.T) {
	for expression, want := range map[string]string{
		"trace.program, trace.args, trace.threads, trace.truncated": `Main () ("main", "aunt") False`,
		"trace.failure.kind, repr(trace.failure.message)":           `assertion ""`,
		"len(trace.events), trace.events[-1], trace.events[0].peer": "7 throws AssertionError aunt",
		"[x.id for x in trace.events[1:3]]":                         "[2, 3]",
		"[x.id for x in trace.events[::-3]]":                        "[7, 4, 1]",
		"[x.id for x in trace.events[5:2]]":                         "[]",
		"[x.id for x in trace.slice(e, trace.events[0])]":           "[1, 2, 3]",
		"e": "write purse.coins = 25",
		"e.id, e.kind, e.thread, e.target, e.value":                 "3 write aunt purse.coins 25",
		"e.object, e.member, e.place, e.source, e.library":          "purse Purse.coins Main.java:10 line10(); False",
		"e.call, e.call.call, e.causes[0] == e.call, e == e.call":   "call purse.add(25) None True False",
		"{e: 'same'}[trace.events[2]]":                              "same",
		"[getattr(trace.events[0], a) for a in ('object', 'call')]": `["", None]`,
	} {
		if got, err := printed(t, expression); err != nil || got != want+"\n" {
			t.Errorf("%s: got %q, %v; want %q", expression, got, err, want)
		}
	}
}

func TestIncludeNarrowsTheEvents(t *testing.T) {
	if got, err := printed(t, "[x.id for x in trace.events]", "Purse"); err != nil || got != "[2, 3, 5, 6]\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestMistakes(t *testing.T) {
	for expression, want := range map[string]string{
		"e.thred":          "s.star:3:10: event has no .thred field or method (did you mean .thread?)",
		"trace.slice(3)":   "s.star:3:20: slice: got int, want event",
		"trace.evnts":      "(did you mean .events?)",
		"trace.events[99]": "s.star:3:21: events index 99 out of range",
	} {
		_, err := printed(t, expression)
		if input, ok := errors.AsType[*verdict.InputError](err); !ok || !strings.Contains(input.Text, want) {
			t.Errorf("%s: got %v, want %q", expression, err, want)
		}
	}
}

func TestExamples(t *testing.T) {
	for name, want := range map[string]string{
		"origins.star": "purse.coins = 25\n  written by aunt at Main.java:10\n  read by main at Main.java:21\n",
		"writers.star": "purse.coins\n  aunt wrote 25 at Main.java:10\n  main wrote 41 at Main.java:10\n",
	} {
		if got, err := runFile("../../../examples/analyzers/" + name); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
}

func BenchmarkMillion(b *testing.B) {
	million := tracetest.Million()
	analyzer, err := Script("../../../examples/analyzers/writers.star")
	for err == nil && b.Loop() {
		err = analyzer.Run(io.Discard, million, analyze.Options{})
	}
	if err != nil {
		b.Fatal(err)
	}
}
