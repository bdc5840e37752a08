package report

import (
	"fmt"
	"time"

	v "github.com/sojourner-mc/sojourner/internal/verdict"
)

func own(method string, line int) v.Frame {
	return v.Frame{Class: "Shop", Method: method, File: "Shop.java", Line: line}
}

func library(class, method string) v.Frame {
	return v.Frame{Class: "java.util." + class, Method: method, File: class + ".java", Line: 100, Library: true}
}

func someStats() v.Stats {
	return v.Stats{States: 1234567, Transitions: 310, Instructions: 52000, Depth: 9, Passes: 2, Elapsed: 80 * time.Millisecond}
}

func violated(violation v.Violation) *v.Result {
	return &v.Result{Verdict: v.Violated, Violations: []v.Violation{violation}, Stats: someStats()}
}

func stockRace() v.Race {
	return v.Race{Field: "Shop.stock", Accesses: [2]v.ThreadState{
		{Name: "alice", Doing: "writes Shop.stock", Stack: []v.Frame{own("sell", 9)}},
		{Name: "bob", Doing: "reads Shop.stock", Stack: []v.Frame{own("count", 14)}},
	}}
}

func lostUpdate() *v.Result {
	result := violated(v.Violation{
		Kind: v.Assertion, Exception: "java.lang.AssertionError", Message: "sold 2 of 1", Thread: "main",
		Stack:   []v.Frame{own("main", 21)},
		Output:  "1\n2\n3\n4\n5\n6\nclosing\n",
		SavedAs: "my bug.replay",
	})
	result.Races = []v.Race{stockRace()}
	return result
}

// philosophers is a lock cycle, beside some threads that merely wait.
func philosophers(seats, bystanders int) *v.Result {
	violation := v.Violation{Kind: v.Deadlock, Message: "No thread can go on."}
	for i := range bystanders {
		violation.Threads = append(violation.Threads, v.ThreadState{
			Name: fmt.Sprint("guest-", i), Doing: "is parked", Stack: []v.Frame{library("Latch", "park"), library("Latch", "await"), own("visit", 30)},
		})
	}
	for seat := range seats {
		name, left, next := fmt.Sprint("seat-", seat), fmt.Sprint("Fork#", seat), (seat+1)%seats
		violation.Threads = append(violation.Threads, v.ThreadState{
			Name: name, Doing: fmt.Sprint("waits to lock Fork#", next), WaitsFor: fmt.Sprint("seat-", next),
			Holds: []string{left}, Stack: []v.Frame{own("dine", 8)},
		})
	}
	return violated(violation)
}

func missingClass() *v.Result {
	return violated(v.Violation{
		Kind: v.Exception, Exception: "java.lang.NoClassDefFoundError", Message: "stock/Shelf", Thread: "main",
		Stack: []v.Frame{
			library("Objects", "check"), library("ArrayList", "get"), own("find", 4), own("find", 5), own("find", 5), own("find", 5),
			library("Spliterator", "next"), library("Stream", "forEach"), {Class: "Shop", Method: "main"},
		},
		Causes: []v.Cause{{Exception: "java.lang.ClassNotFoundException", Message: "stock.Shelf"}},
	})
}

func raceViolation() *v.Result {
	race := stockRace()
	result := violated(v.Violation{Kind: v.DataRace, Field: race.Field, Threads: race.Accesses[:]})
	result.Races = []v.Race{race, {Field: "int[]"}}
	return result
}

func proved() *v.Result {
	return &v.Result{
		Verdict: v.Verified, Stats: someStats(), NeverEnds: true, Races: []v.Race{stockRace()},
		Outcomes:    []string{"", "0 1\n", "two\nlines\n"},
		Assumptions: []string{"The program has data races, so the result holds under sequential consistency only, and not under every reordering."},
	}
}

func stopped() *v.Result {
	return &v.Result{Verdict: v.Incomplete, Stats: someStats(), Gaps: []v.Gap{
		{Kind: v.Unsupported, Detail: "the native method Sensor.readRaw(int)", Stack: []v.Frame{library("Sensor", "read"), own("main", 7)}},
		{Kind: v.TimeLimit, Detail: "2s"},
		{Kind: v.MemoryLimit}, {Kind: v.Interrupted}, {Kind: v.Sampled}, {Kind: v.Bounded},
	}}
}
