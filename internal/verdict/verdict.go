// Package verdict is the vocabulary of results: what a search concluded, and the
// execution that shows it. It is plain data, shared by the engine and the reports.
package verdict

import (
	"time"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// Verdict is the conclusion of a search.
type Verdict string

// The three conclusions. Verified is a proof; Incomplete is never mistaken for one.
const (
	Verified   Verdict = "verified"
	Violated   Verdict = "violation"
	Incomplete Verdict = "incomplete"
)

// Kind names the property that a violation breaks.
type Kind string

// The built-in properties.
const (
	Deadlock  Kind = "deadlock"
	Assertion Kind = "assertion"
	Exception Kind = "exception"
	DataRace  Kind = "race"
)

// Result is all that a search has to say.
type Result struct {
	Verdict    Verdict
	Violations []Violation
	// Gaps says what left executions unexplored. It is never empty when the verdict is Incomplete.
	Gaps []Gap
	// Races lists each racing field once, whether or not races are violations.
	Races []Race
	// Outcomes holds the distinct standard outputs, sorted, when they were asked for.
	Outcomes []string
	// Assumptions are the sentences that this verdict really relied on.
	Assumptions []string
	// NeverEnds reports a complete search in which no execution came to an end.
	NeverEnds bool
	// Sections are what the listeners have to say.
	Sections []Section
	// Windows are a Swing program's, as its user first found them.
	Windows []Component
	// Coverage is the JSON of what the executions ran, when that was asked for.
	Coverage []byte
	// Attachments are what features have found, in their own types.
	Attachments []any
	// Growth says where the states came from, when a limit stopped the search.
	Growth Growth
	Stats  Stats
}

// Section is a part of a report.
type Section struct{ Title, Text string }

// Subject is a program or a test, and its result.
type Subject struct {
	Name string
	*Result
}

// Growth is an estimate, from samples, of what makes a state space large.
type Growth struct {
	Switches []Switch
	Fields   []FieldValues
}

// Switch is a place at which threads are often switched, or choices made.
type Switch struct {
	// At is the program's frame and Inside the library's; either may be empty.
	At, Inside Frame
	// Share is the fraction of all switches.
	Share float64
}

// FieldValues is a field that takes many values.
type FieldValues struct {
	Field   string
	AtLeast int
}

// Stats measures a search. States and Transitions are those of its last pass.
type Stats struct {
	States, Transitions, Instructions uint64
	Depth, Passes                     int
	Elapsed                           time.Duration
}

// GapKind classifies what left executions unexplored.
type GapKind string

// The causes of an incomplete search.
const (
	TimeLimit   GapKind = "time-limit"
	MemoryLimit GapKind = "memory-limit"
	Interrupted GapKind = "interrupted"
	Unsupported GapKind = "unsupported"
	Sampled     GapKind = "sampled"
	Bounded     GapKind = "bounded"
	// Steered gaps are what a listener or a heuristic left out.
	Steered GapKind = "steered"
	// Concretized gaps are the values not tried where a symbolic one had to be made concrete.
	Concretized GapKind = "concretized"
	// Undecided gaps are the ways that the solver could neither open nor rule out.
	Undecided GapKind = "undecided"
	// Spurious and Unconfirmed gaps are failures of an approximation: one that cannot be real, and one that may be.
	Spurious    GapKind = "spurious"
	Unconfirmed GapKind = "unconfirmed"
	// Unreached gaps are the methods that were to have symbolic inputs, and that nothing called.
	Unreached GapKind = "unreached"
	// Unreachable gaps are the work that a cluster could not do.
	Unreachable GapKind = "cluster"
)

// Gap is one reason why executions went unexplored.
type Gap struct {
	Kind GapKind
	// Detail is a phrase such as "the native method Sensor.readRaw(int)".
	Detail string
	// Stack is where the program stood, innermost frame first; empty for a limit.
	Stack []Frame
}

// Frame is a place in the program.
type Frame struct {
	Class, Method string // as Java writes them: "shop.Outer$Inner", "run"
	File          string // "" without debugging information
	Line          int    // 0 when unknown
	Library       bool   // the JDK's or Sojourner's code, not the program's
}

// Violation is a real execution that fails.
type Violation struct {
	Kind      Kind
	Exception string // the class of an uncaught throwable
	Message   string // its message, or a sentence for the other kinds
	Field     string // for a race: "Account.balance" or "int[]"
	Thread    string // the thread that failed, for a throwable
	// Stack is the throwable's trace, innermost frame first; Causes follow it.
	Stack  []Frame
	Causes []Cause
	// Endless is set if the execution fails by how it goes on for ever, or by having ended as it did.
	Endless bool
	// Threads are the blocked threads of a deadlock, the two sides of a race, or all those of an endless execution.
	Threads []ThreadState
	// Trace is the execution, and Explanation what is made of it. Both are nil if it cannot be run again.
	Trace       *trace.Trace
	Explanation *trace.Explanation
	// Output is what the execution printed on standard output.
	Output string
	// Actions are what a modelled user did in it, as a script writes them.
	Actions []string
	// Windows are a Swing program's, as the failure left them.
	Windows []Component
	// Schedule reproduces the execution.
	Schedule Schedule
	// SavedAs is the file that holds the counterexample, if it was saved.
	SavedAs string
}

// Component is a window, or a part of one.
type Component struct {
	// Target means it in a script: "#12".
	Target, Class, Name, Text string
	Hidden, Disabled          bool
	Children                  []Component
}

// Cause is a throwable in the chain behind an uncaught one.
type Cause struct {
	Exception, Message string
	Stack              []Frame
}

// ThreadState says where a thread stands.
type ThreadState struct {
	Name   string
	Daemon bool
	// Doing is a phrase such as "waits to lock Fork#2" or "writes Account.balance".
	Doing string
	// WaitsFor names the thread that holds what this one wants, if there is one.
	WaitsFor string
	Holds    []string // locks, named as in Doing
	Stack    []Frame  // innermost first
	Fate     Fate
}

// Fate is what becomes of a thread in an endless execution.
type Fate string

// A thread that starves never runs, though at times it could; one that waits never can.
const (
	Loops   Fate = "loops"
	Starves Fate = "starves"
	Waits   Fate = "waits"
)

// Race is a field with a data race, and the first pair of accesses found.
type Race struct {
	Field    string
	Accesses [2]ThreadState
}

// Schedule determines one execution of a program.
type Schedule struct {
	// Choices holds the alternative taken at each state.
	Choices []int `json:"choices"`
	// Loop counts the last choices, which repeat for ever.
	Loop int `json:"loop,omitempty"`
	// Learned is what the search knew when it made them, which decides where states lie.
	Learned Learned `json:"learned"`
	// Classes maps each class of the program that the execution loaded to a digest of its bytes.
	Classes map[string]string `json:"classes"`
	// Inputs are the values of those that were symbolic.
	Inputs []Input `json:"inputs,omitempty"`
}

// Input is a value that a program was given. The zero value is 0 or null.
type Input struct {
	// Key tells it from the execution's other inputs. Name and Text are for people.
	Key  string `json:"key"`
	Name string `json:"name"`
	Text string `json:"text"`
	// Bits are those of a primitive, as a register holds them.
	Bits uint64 `json:"bits,omitempty,string"`
	// Same is the key of an input that is the same object. Class is that of a new one, or of an enum whose constant Bits numbers.
	Same  string `json:"same,omitempty"`
	Class string `json:"class,omitempty"`
	// Length is that of a string or an array. Its primitive Elements are Bits, unless they are listed.
	Length   int            `json:"length,omitempty"`
	Elements map[int]uint64 `json:"elements,omitempty"`
}

// Learned is what earlier passes of a search taught the later ones.
type Learned struct {
	// Conflicts names the locations at which threads are switched.
	Conflicts []uint64 `json:"conflicts,omitempty"`
	// Hoisted lists the JDK classes initialised before the first choice, in order.
	Hoisted []string `json:"hoisted,omitempty"`
	// Dead lists the fields that nothing reads, whose writes were dropped.
	Dead []string `json:"dead,omitempty"`
	// Passed lists the fields whose races had been reported already.
	Passed []string `json:"passed,omitempty"`
	// Observed lists what the program can observe beyond memory, such as the clock.
	Observed []string `json:"observed,omitempty"`
}

// InputError is a mistake in what the user gave us. Its text names the cause and the cure.
type InputError struct{ Text string }

func (e *InputError) Error() string { return e.Text }
