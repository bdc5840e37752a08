package publish

import (
	"encoding/xml"
	"regexp"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/tracetest"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const hostile = "<a> & \x00\x1b[2J ]]>\nno errors detected\nerror #9: x"

var search = &Search{Main: "Main", Args: []string{hostile}, Property: func(kind verdict.Kind) string { return "p." + string(kind) }}

// failed has violations without a trace too, as when a program counts its paths.
func failed() *verdict.Result {
	threads := []verdict.ThreadState{{Name: hostile, Doing: "waits to lock " + hostile, Holds: []string{hostile}}}
	execution := tracetest.Parse("exception", "main choose @1 = 2\nmain fail @2")
	execution.Threads[0].Name = hostile
	return &verdict.Result{Verdict: verdict.Violated, Violations: []verdict.Violation{
		{Kind: verdict.Exception, Exception: "E", Message: hostile, Trace: execution, Causes: []verdict.Cause{{Exception: "C", Message: hostile}}},
		{Kind: verdict.Deadlock, Threads: threads},
		{Kind: verdict.DataRace, Field: hostile, Threads: threads},
		{Kind: "quota", Message: hostile},
	}}
}

func console(t *testing.T, phases Phases, result *verdict.Result) string {
	var out strings.Builder
	c := &Console{Phases: phases, Show: Show{Choices: true, Steps: true, Location: true, Source: true, Method: true, Code: true}}
	c.Start(&out, search)
	if err := c.Finish(search, result); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheProgramsTextForgesNoLine(t *testing.T) {
	got := console(t, Topics, failed())
	if regexp.MustCompile(`(?m)^no errors|^error #9|[\x00\x1b]`).MatchString(got) || len(regexp.MustCompile(`(?m)^error #\d: p\.`).FindAllString(got, -1)) != 4 {
		t.Errorf("got\n%s", got)
	}
}

func TestAConstraintIsPrintedWhateverTheTopics(t *testing.T) {
	result := &verdict.Result{Verdict: verdict.Incomplete, Gaps: []verdict.Gap{{Kind: verdict.Bounded, Detail: "depth limit reached: 4"}}}
	if got, want := console(t, Phases{}, result), "\n"+strings.Repeat("=", 54)+" search constraint\ndepth limit reached: 4\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestXMLIsWellFormed(t *testing.T) {
	var out strings.Builder
	result := failed()
	result.Violations[0].Output = hostile
	if err := XML(&out, Topics, search, result); err != nil {
		t.Fatal(err)
	}
	var parsed struct {
		Details []string `xml:"result>error>details"`
		Steps   []string `xml:"trace>transition>insn"`
	}
	if err := xml.Unmarshal([]byte(out.String()), &parsed); err != nil {
		t.Fatal(err)
	}
	if len(parsed.Details) != 4 || !strings.HasPrefix(parsed.Details[0], "E: <a> & ") || strings.Join(parsed.Steps, " ") != "line1(); line2();" {
		t.Errorf("got %q", parsed)
	}
}
