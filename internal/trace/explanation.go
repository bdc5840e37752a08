package trace

// Explanation is what a report says of a trace. Its texts hold the program's own, unescaped.
type Explanation struct {
	// Findings say why the execution failed. There are none if no known pattern fits.
	Findings []Finding
	// Steps are the events that the failure depends on, in order, and AllSteps all that threads could observe.
	Steps, AllSteps []Step
}

// ItemSeparator comes before each item of a list in a finding's text.
const ItemSeparator = "\n- "

// Finding is a known pattern of bug, seen in a trace.
type Finding struct {
	// Pattern is a name such as "missed signal".
	Pattern string
	// Text is a sentence or two on this instance of it, and Advice the usual cure.
	Text, Advice string
	// Events are the IDs of those that show it.
	Events []int32
}

// Step is what one thread did in a row on one line of source.
type Step struct {
	Thread *Thread
	// Place is nil for a step that the library took on a thread of its own.
	Place *Place
	// Deeds word it, with library calls folded: `read cart.total = 3`, `stock.get("tea") = null`.
	Deeds []string
	// Events are the IDs of those that it stands for, in order. There is at least one.
	Events []int32
	// Key is set for a step that a finding names, and for the failure itself.
	Key bool
	// Loop is set for a step that is no deed, but marks that those after it repeat for ever.
	Loop bool
}
