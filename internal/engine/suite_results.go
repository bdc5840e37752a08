package engine

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jdk/junitapi"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// settleTest judges what differs between a test and a program: a test must return, and the
// executors that it leaves running do not keep it from ending.
func settleTest(w *worker) bool {
	finished := junitapi.Finished(w.Machine)
	if w.Status() == vm.Ended && !finished {
		w.check.Leave(verdict.Gap{Kind: verdict.Unsupported, Detail: "ending the JVM before the test has returned"})
		return true
	}
	if w.Status() != vm.Failed || !finished {
		return false
	}
	var violation verdict.Violation
	if err := w.Guarded(func() { violation = w.Violation() }); err != nil || violation.Kind != verdict.Deadlock ||
		slices.ContainsFunc(violation.Threads, func(t verdict.ThreadState) bool { return !t.Daemon && !awaitsTask(t.Stack) }) {
		return false
	}
	w.check.addOutcome(w.Output())
	return true
}

// awaitsTask reports whether a stack is that of an executor's or a timer's idle thread.
func awaitsTask(stack []verdict.Frame) bool {
	for i, frame := range stack {
		switch frame.Class + "." + frame.Method {
		case "java.util.concurrent.ThreadPoolExecutor.getTask":
			return true
		case "java.util.TimerThread.mainLoop":
			return i > 0 && stack[i-1].Class == "java.lang.Object"
		}
	}
	return false
}

// accumulate adds to a result what a test's earlier searches cost and relied on.
func accumulate(result, earlier *verdict.Result) {
	result.Stats.States += earlier.Stats.States
	result.Stats.Transitions += earlier.Stats.Transitions
	result.Stats.Instructions += earlier.Stats.Instructions
	result.Sections = slices.Concat(earlier.Sections, result.Sections)
	result.Attachments = slices.Concat(earlier.Attachments, result.Attachments)
	for _, assumption := range earlier.Assumptions {
		if result.Verdict != verdict.Violated && !slices.Contains(result.Assumptions, assumption) {
			result.Assumptions = append(result.Assumptions, assumption)
		}
	}
	for _, race := range earlier.Races {
		if !slices.ContainsFunc(result.Races, func(other verdict.Race) bool { return other.Field == race.Field }) {
			result.Races = append(result.Races, race)
		}
	}
}

// hideFramework makes a result speak of the test, not of what ran it.
func hideFramework(result *verdict.Result) {
	inThreads := func(threads []verdict.ThreadState) {
		for i := range threads {
			trimStack(&threads[i].Stack)
		}
	}
	for i := range result.Violations {
		violation := &result.Violations[i]
		trimStack(&violation.Stack)
		for j := range violation.Causes {
			trimStack(&violation.Causes[j].Stack)
		}
		inThreads(violation.Threads)
	}
	for i := range result.Gaps {
		trimStack(&result.Gaps[i].Stack)
	}
	for i := range result.Races {
		inThreads(result.Races[i].Accesses[:])
	}
}

func inDriver(frame verdict.Frame) bool { return strings.HasPrefix(frame.Class, junitapi.Package) }

// trimStack counts JUnit as a library, and drops the driver and the frames by which it called the test.
func trimStack(stack *[]verdict.Frame) {
	frames := *stack
	for i := range frames {
		frames[i].Library = frames[i].Library || vm.IsTestFramework(frames[i].Class)
	}
	if driver := slices.IndexFunc(frames, inDriver); driver >= 0 {
		end := len(frames)
		for end > 0 && frames[end-1].Library {
			end--
		}
		if end == 0 { // it arose in a library that the driver called
			end = driver
		}
		*stack = slices.DeleteFunc(frames[:end], inDriver)
	}
}
