package sarif

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/sojourner-mc/sojourner/internal/report"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// logOf writes a log, reads it back, and validates it against the 2.1.0 schema.
func logOf(t *testing.T, results ...verdict.Result) *sarif.Run {
	t.Helper()
	var subjects []verdict.Subject
	for i := range results {
		subjects = append(subjects, verdict.Subject{Name: "Cart", Result: &results[i]})
	}
	var written bytes.Buffer
	if err := Write(&written, subjects, "v1.0.0"); err != nil {
		t.Fatal(err)
	}
	parsed, err := sarif.FromBytes(written.Bytes(), sarif.WithStrictValidation())
	if err == nil {
		err = parsed.Validate()
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, &written)
	}
	return parsed.Runs[0]
}

func resultOf(t *testing.T, v verdict.Violation) *sarif.Result {
	t.Helper()
	return logOf(t, verdict.Result{Verdict: verdict.Violated, Violations: []verdict.Violation{v}}).Results[0]
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func where(l *sarif.Location) string {
	return fmt.Sprint(*l.PhysicalLocation.ArtifactLocation.URI, ":", *l.PhysicalLocation.Region.StartLine)
}

func cartAt(line int) verdict.Frame {
	return verdict.Frame{Class: "shop.Cart", Method: "add", File: "Cart.java", Line: line}
}

// lostUpdate is a failure in a file that has some lines added at its top.
func lostUpdate(added int) verdict.Violation {
	alice, bob := &trace.Thread{Name: "alice"}, &trace.Thread{Name: "bob"}
	update, assertion := placeOf(cartAt(added+1)), placeOf(cartAt(added+2))
	return verdict.Violation{
		Kind: verdict.Assertion, Exception: "java.lang.AssertionError", Thread: "alice",
		Stack: []verdict.Frame{{Class: "org.junit.Assert", Method: "fail", File: "Assert.java", Line: 89}, cartAt(added + 2)},
		Trace: &trace.Trace{
			Events:  []trace.Event{{ID: 1, Kind: trace.Write, Thread: bob, Place: update, Member: &trace.Member{Name: "total"}, Value: "1"}},
			Sources: map[string]*trace.Source{"shop/Cart.java": {File: "my src/shop/Cart.java", Lines: append(make([]string, added), "total++;", "check();")}},
		},
		Explanation: &trace.Explanation{
			Findings: []trace.Finding{{Pattern: "lost update", Text: "bob overwrites it.", Advice: "Lock it.", Events: []int32{1}}},
			Steps: []trace.Step{
				{Thread: alice, Place: update, Deeds: []string{"read"}},
				{Thread: bob, Place: update, Deeds: []string{"read", "write"}, Key: true},
				{Thread: bob, Deeds: []string{"end"}},
				{Thread: alice, Place: assertion, Deeds: []string{"fails"}},
			},
		},
	}
}

func TestViolation(t *testing.T) {
	v := lostUpdate(0)
	result := resultOf(t, v)
	expect(t, "rule", *result.RuleID+" "+result.Level, "assertion error")
	expect(t, "message", *result.Message.Text, "Cart: "+report.Headline(&v)+"\njava.lang.AssertionError\nLost update: bob overwrites it.\nLock it.")
	expect(t, "place", where(result.Locations[0]), "my%20src/shop/Cart.java:2")
	expect(t, "related", *result.RelatedLocations[0].Message.Text, "bob: write total = 1")
	flows := ""
	for _, flow := range result.CodeFlows[0].ThreadFlows {
		for _, step := range flow.Locations {
			flows += fmt.Sprintf("%s %d %s; ", *flow.ID, step.ExecutionOrder, step.Importance)
		}
	}
	expect(t, "flows", flows, "alice 1 important; alice 4 important; bob 2 essential; ")
}

func TestFingerprints(t *testing.T) {
	fingerprint := func(v verdict.Violation) string { return resultOf(t, v).PartialFingerprints[fingerprintKey] }
	original, elsewhere := lostUpdate(0), lostUpdate(0)
	elsewhere.Stack = []verdict.Frame{cartAt(1)}
	expect(t, "after a shift", fingerprint(lostUpdate(7)), fingerprint(original))
	expect(t, "the same on another line", fingerprint(elsewhere) == fingerprint(original), false)
}

func TestDeadlockIsAtABlockedThread(t *testing.T) {
	join := verdict.Frame{Class: "java.lang.Thread", Method: "join", Library: true}
	result := resultOf(t, verdict.Violation{Kind: verdict.Deadlock, Threads: []verdict.ThreadState{
		{Name: "main", Doing: "joins alice", Stack: []verdict.Frame{join, cartAt(30)}},
		{Name: "alice", Doing: "waits to lock b", Holds: []string{"a"}, Stack: []verdict.Frame{cartAt(9)}},
	}})
	expect(t, "place", where(result.Locations[0]), "shop/Cart.java:9")
	expect(t, "related", *result.RelatedLocations[1].Message.Text, "alice waits to lock b, and holds a")
}

func TestProgramTextStaysText(t *testing.T) {
	result := resultOf(t, verdict.Violation{Kind: "livelock", Message: "{0} [a](b) \\[\n\x1b", Stack: []verdict.Frame{{Class: "Cart", Method: "add"}}})
	expect(t, "message", *result.Message.Text, "Cart: livelock at Cart.add\n"+`{{0}} \[a\](b) \\\[\\n\\u001b`)
	expect(t, "a further kind's rule", result.RuleIndex, len(rules))
	expect(t, "a place with no file", *result.Locations[0].LogicalLocations[0].FullyQualifiedName, "Cart.add")
}

func TestURIs(t *testing.T) {
	for path, want := range map[string]string{"/a b/Ü.java": "file:///a%20b/%C3%9C.java", "a#?%/B.java": "a%23%3F%25/B.java", "a:b/C.java": "./a:b/C.java"} {
		expect(t, path, uri(path), want)
	}
}

func TestResultsWithoutAViolation(t *testing.T) {
	clean := logOf(t, verdict.Result{Verdict: verdict.Verified})
	expect(t, "an empty list of results", clean.Results != nil && len(clean.Results) == 0, true)

	access := verdict.ThreadState{Name: "bob", Doing: "writes Cart.total", Stack: []verdict.Frame{cartAt(4)}}
	races := []verdict.Race{{Field: "Cart.total", Accesses: [2]verdict.ThreadState{access, access}}}
	run := logOf(t, verdict.Result{Verdict: verdict.Verified, Races: races},
		verdict.Result{Verdict: verdict.Incomplete, Races: races, Gaps: []verdict.Gap{{Kind: verdict.Unsupported, Detail: "sockets", Stack: access.Stack}}})
	expect(t, "races", len(run.Results), 1)
	expect(t, "race", run.Results[0].Level+" "+where(run.Results[0].Locations[0]), "warning shop/Cart.java:4")
	notice := run.Invocations[0].ToolExecutionNotifications[0]
	expect(t, "notification", *notice.Message.Text, "The search of Cart is incomplete. Not supported: sockets.\nTry giving that call a Java stand-in with --model.")
	expect(t, "its place", where(notice.Locations[0]), "shop/Cart.java:4")
}
