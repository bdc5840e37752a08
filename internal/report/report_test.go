package report

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func printed(t *testing.T, result *verdict.Result, options Options) string {
	t.Helper()
	var out strings.Builder
	if err := Text(&out, result, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got != string(want) {
		t.Errorf("%s differs; -update rewrites it. Got:\n%s", path, got)
	}
}

func TestText(t *testing.T) {
	for name, result := range map[string]*verdict.Result{
		"assertion": lostUpdate(), "deadlock": philosophers(3, 1), "crowded-deadlock": philosophers(3, 90),
		"exception": missingClass(), "race": raceViolation(), "verified": proved(), "incomplete": stopped(),
	} {
		t.Run(name, func(t *testing.T) {
			got := printed(t, result, Options{})
			golden(t, name+".txt", got)
			for line := range strings.Lines(got) {
				if width(line) > columns+1 {
					t.Errorf("too wide: %s", line)
				}
			}
		})
	}
}

func TestJSON(t *testing.T) {
	for name, result := range map[string]*verdict.Result{
		"exception": missingClass(), "deadlock": philosophers(2, 0), "incomplete": stopped(), "verified": proved(),
	} {
		var out strings.Builder
		if err := JSON(&out, result); err != nil {
			t.Fatal(err)
		}
		golden(t, name+".json", out.String())
		if strings.Contains(out.String(), "null") {
			t.Errorf("%s has a null", name)
		}
	}
}

func TestLongFailureKeepsItsKeyAndLastSteps(t *testing.T) {
	result := lostUpdate()
	violation := &result.Violations[0]
	violation.Message = strings.Repeat("a line of the message\n", 40)
	violation.Trace, violation.Explanation = &trace.Trace{}, &trace.Explanation{}
	var threads []*trace.Thread
	for i := range 40 {
		threads = append(threads, &trace.Thread{Name: fmt.Sprint("worker-", i)})
	}
	for i := range 5000 {
		violation.Stack = append(violation.Stack, own("deep", i))
		place := &trace.Place{File: "Shop.java", Line: i + 1}
		step := trace.Step{Thread: threads[i%len(threads)], Place: place, Deeds: []string{fmt.Sprint("write Shop.n = ", i)}, Key: i == 7}
		violation.Explanation.Steps = append(violation.Explanation.Steps, step)
	}
	violation.Explanation.AllSteps = violation.Explanation.Steps
	for i := range 50 {
		violation.Causes = append(violation.Causes, verdict.Cause{Exception: "E", Message: violation.Message, Stack: violation.Stack})
		result.Races = append(result.Races, verdict.Race{Field: fmt.Sprint("Shop.field", i)})
	}
	got := printed(t, result, Options{})
	if lines := strings.Count(got, "\n"); lines > maxLines {
		t.Errorf("%d lines:\n%s", lines, got)
	}
	if !strings.Contains(got, "Shop.n = 4999") || !strings.Contains(got, "Shop.n = 7\n") || !strings.Contains(got, "steps left out") {
		t.Errorf("the last step, the key step or the note on the others is missing:\n%s", got)
	}
	violation.Causes = nil
	if writes := strings.Count(printed(t, result, Options{FullTrace: true}), "write Shop.n"); writes != 5000 {
		t.Errorf("the full trace has %d of 5000 writes", writes)
	}
}

func TestColorChangesNoText(t *testing.T) {
	plain, colored := printed(t, lostUpdate(), Options{}), printed(t, lostUpdate(), Options{Color: true})
	if colored == plain || ansi.Strip(colored) != plain {
		t.Errorf("got %q", colored)
	}
}

func TestProgramTextCannotForgeAReport(t *testing.T) {
	const forged = "\x1b[2J\rVerified\u202e\u009b"
	at := verdict.Frame{Class: forged, Method: forged, File: forged, Line: 1}
	thread := verdict.ThreadState{Name: forged, Doing: forged, WaitsFor: forged, Holds: []string{forged}, Stack: []verdict.Frame{at}}
	place := &trace.Place{Class: forged, Method: forged, File: forged, Line: 1}
	steps := []trace.Step{{Thread: &trace.Thread{Name: forged}, Place: place, Deeds: []string{forged}}}
	failed := violated(verdict.Violation{
		Kind: verdict.Exception, Exception: forged, Message: forged, Thread: forged, Output: forged, Stack: thread.Stack,
		Threads: []verdict.ThreadState{thread},
		SavedAs: forged, Trace: &trace.Trace{Sources: map[string]*trace.Source{place.Path(): {Lines: []string{forged}}}},
		Explanation: &trace.Explanation{Findings: []trace.Finding{{Pattern: "lost update", Text: forged}}, Steps: steps, AllSteps: steps},
	})
	partial := &verdict.Result{
		Verdict: verdict.Incomplete, Outcomes: []string{forged}, Assumptions: []string{forged},
		Gaps:  []verdict.Gap{{Kind: verdict.Unsupported, Detail: forged, Stack: thread.Stack}},
		Races: []verdict.Race{{Field: forged, Accesses: [2]verdict.ThreadState{thread, thread}}},
	}
	for _, result := range []*verdict.Result{failed, partial} {
		for _, full := range []bool{false, true} {
			got := printed(t, result, Options{FullTrace: full})
			if strings.ContainsAny(got, "\x1b\r\u202e\u009b") || strings.Contains(strings.ToLower(got), "verified") {
				t.Errorf("the program's text came through: %q", got)
			}
		}
	}
}
