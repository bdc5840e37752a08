// Package ext is the one seam for extensions: listeners, properties, choice generators, search
// strategies, natives, labels on values, instruction variants and report sections. The public Go
// API, Starlark listeners and the bundled listeners all stand on it. Listener, Event, Value, Place,
// Thread, Choice and Report are public, through the root package, and can only be added to.
package ext

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Extension makes a listener. A search takes several passes, and a counterexample is run again to
// explain it; each of those gets a new listener, and only that of the last pass is asked to Finish.
type Extension func() Listener

// Listener is a set of hooks, all optional. They are called from one goroutine, and must be
// deterministic: whatever they decide must follow from the event and from Get.
type Listener struct {
	// Name stands for the listener in reports and in saved counterexamples.
	Name string

	// Watch picks the methods whose Call, Return, Instruction, Executed, Read, Write and Assign
	// events are wanted, by binary class name and method name. Nil picks the program's own.
	Watch func(class, method string) bool

	// These come before their event, and may Choose, Invoke, Replace and Throw.

	// Call is the entry to a method. Return is its normal end, with the result in Value.
	Call, Return func(*Event)
	// Instruction sees each instruction, with its operands in Args.
	Instruction func(*Event)
	// Natives gives bodies to methods, native or not, by "pkg.Class.method", which may be followed by a
	// descriptor. Replace sets the result.
	Natives map[string]func(*Event)
	// Choices gives the values that Verify.getInt, getDouble or getObject tries for a name.
	Choices map[string]func(*Event) []any

	// These come after their event.

	// Executed sees each instruction that has completed, with its result in Value; for a test, whether it jumped.
	// A call has completed when it has returned.
	Executed func(*Event)
	// Read and Write are the accesses to fields and elements, and Assign the stores to named local variables.
	Read, Write, Assign func(*Event)
	// Throw sees a throwable, in Value, each time that it reaches a handler or ends its thread.
	Throw func(*Event)
	// Sync sees what threads do to locks and to each other, and data choices; Kind says which.
	Sync func(*Event)
	// Print sees what is written to standard output or, with Kind "error", to standard error, in Text.
	// With Kind "report" it sees what Verify.printPathOutput has to say.
	Print func(*Event)

	// These see states, and cannot change them.

	// State judges each state that the search stores, the last of each execution, and the state after
	// each write and call by the program's own methods, initialisers aside. It may see one more than once.
	// It turns the reduction off, so that there is a state before every access to shared memory.
	State func(*Event)
	// End judges an execution that has ended.
	End func(*Event)
	// Transition is told once of each step that the search takes; see Event.Step.
	Transition func(*Event)
	// Violation is told of each distinct violation, at the state that shows it; Kind and Text describe it.
	Violation func(*Event)
	// Rank makes the search best-first: it goes on from the state of lowest rank. Several ranks add up.
	Rank func(*Event) int
	// Order puts the choices of a state in the order to try. To leave one out makes the search incomplete.
	Order func(*Event, []Choice) []Choice

	// Finish adds to the report, when the search is over.
	Finish func(*Report)

	// Frontier, if not 0, is the most states that a best-first search keeps. To drop one makes it incomplete.
	Frontier int
	// EveryPath turns state matching off, for hooks that judge by more of the past than they keep with Set.
	// A search of a program with a cycle then never ends.
	EveryPath bool
	// SpreadTags passes tags through arithmetic too, and from a library call's arguments to its result and receiver.
	SpreadTags bool

	bystander bool
	pick      func(*vm.Machine, *vm.Method) bool
}

// Bystander is an extension for the replay of a schedule that was made without it, so it must add no states.
func Bystander(extension Extension) Extension {
	return func() Listener {
		l := extension()
		l.bystander = true
		return l
	}
}

// Place is an instruction of a method.
type Place struct {
	// Class is a binary name, and Descriptor as in a class file.
	Class, Method, Descriptor string
	// File is empty, and Line 0, without debugging information.
	File string
	// Offset is the bytecode's.
	Line, Offset int
}

// Thread describes a live thread.
type Thread struct {
	// Number counts threads in the order of their starting, from 0 for the main thread.
	Number          int
	Name            string
	Daemon, Blocked bool
}

// Choice is one way to go on from a state.
type Choice struct {
	// Index is its place among the state's choices, in their natural order.
	Index  int
	Thread Thread
	// Data is set if the thread chooses a value, and Way counts its ways from 0.
	Data bool
	Way  int
}

// Step is a transition of the search.
type Step struct {
	// From and To identify states. To is 0 if the execution is over.
	From, To uint64
	// Choice is the one that was taken, of Choices.
	Choice  Choice
	Choices int
	// New is set if the search had not been at To before.
	New bool
}

// Report is what a listener can learn of a finished search, and add to its report.
type Report struct {
	// Verdict is "verified", "violation" or "incomplete".
	Verdict                           string
	States, Transitions, Instructions uint64
	sections                          []Section
	session                           *Session
	result                            *verdict.Result
}

// Section is a part of a report.
type Section struct{ Title, Text string }

// Add appends a section.
func (r *Report) Add(title, text string) { r.sections = append(r.sections, Section{title, text}) }

// ClassFile gives the bytes of a class on the class path, by binary name, or nil.
func (r *Report) ClassFile(class string) []byte { return r.session.classFile(class) }

// Classes lists the binary names of the classes on the class path, used or not.
func (r *Report) Classes() []string {
	names := r.session.m.Path.ClassNames()
	for i, name := range names {
		names[i] = strings.ReplaceAll(name, "/", ".")
	}
	return names
}
