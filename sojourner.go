// Package sojourner checks Java programs from Go, and extends the checker.
//
// An [Extension] makes a [Listener], which is a set of optional hooks. With them it can state a
// property, generate choices, rank or order the search, give a body to a method, tag values, change
// what an instruction does, and add a section to the report. [Main] is the sojourner command with
// extensions built in, and [Check] runs one search. docs/extending.md is the guide.
package sojourner

import (
	"context"
	"os"

	"github.com/sojourner-mc/sojourner/internal/cli"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/report"
)

type (
	// Extension makes a listener, once for each pass of a search and for each replay.
	Extension = ext.Extension
	// Listener is a set of hooks, all optional.
	Listener = ext.Listener
	// Event is what a hook is told, and how it acts.
	Event = ext.Event
	// Value is a Java value, and the variable that holds it.
	Value = ext.Value
	// Place is an instruction of a method.
	Place = ext.Place
	// Thread describes a live thread.
	Thread = ext.Thread
	// Choice is one way to go on from a state.
	Choice = ext.Choice
	// Step is a transition of the search.
	Step = ext.Step
	// Report is what a listener can learn of a finished search, and add to its report.
	Report = ext.Report
	// Section is a part of a report.
	Section = ext.Section
)

// Main runs the sojourner command line with the extensions, and exits with its status.
func Main(extensions ...Extension) {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr, extensions...))
}

// Result is the conclusion of a search.
type Result struct {
	// Verdict is "verified", "violation" or "incomplete".
	Verdict    string
	Violations []Violation
	// Gaps says what left executions unexplored, and Assumptions what the verdict relied on.
	Gaps, Assumptions []string
	// Outcomes are the distinct standard outputs, with --outcomes.
	Outcomes []string
	// Sections are those that listeners added.
	Sections            []Section
	States, Transitions uint64
	// Report is the text that the command would print.
	Report string
}

// Violation is an execution that fails.
type Violation struct {
	// Kind is "deadlock", "assertion", "exception", "race", or the name of a listener's property.
	Kind string
	// Exception is the class of an uncaught throwable, and Thread the one that failed.
	Exception, Message, Thread string
}

// Check is "sojourner check" with the arguments given, such as "--races", "Bank.java". It prints
// nothing, but writes the files that flags name. An error is bad input, or a fault in Sojourner.
// If ctx ends first, the verdict is "incomplete".
func Check(ctx context.Context, args []string, extensions ...Extension) (*Result, error) {
	found, text, err := cli.Check(ctx, args, extensions)
	if err != nil {
		return nil, err
	}
	result := &Result{
		Verdict: string(found.Verdict), Assumptions: found.Assumptions, Outcomes: found.Outcomes,
		States: found.Stats.States, Transitions: found.Stats.Transitions, Report: text,
	}
	for _, v := range found.Violations {
		result.Violations = append(result.Violations, Violation{string(v.Kind), v.Exception, v.Message, v.Thread})
	}
	for _, gap := range found.Gaps {
		cause, _ := report.DescribeGap(gap)
		result.Gaps = append(result.Gaps, cause)
	}
	for _, section := range found.Sections {
		result.Sections = append(result.Sections, Section(section))
	}
	return result, nil
}
