package page

import (
	"cmp"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// execution is what the page needs to step through a trace. It holds no events: the ends of the
// embedded steps are its moments, and all that changes has a timeline over those.
type execution struct {
	Steps    stepList `json:"steps"`
	AllSteps stepList `json:"allSteps"`
	// Truncated is set when the start of the execution was not recorded.
	Truncated bool `json:"truncated"`

	Threads   []*thread   `json:"threads"`
	Places    []place     `json:"places"`
	Variables []*variable `json:"variables"`
	// VariablesLeftOut counts those that did not fit.
	VariablesLeftOut int          `json:"variablesLeftOut"`
	Locks            []*lock      `json:"locks"`
	Activations      []activation `json:"activations"`
}

type place struct {
	Label  phrase `json:"label"`
	Method phrase `json:"method"`
	// Source is a key of the document's sources, or empty.
	Source string `json:"source"`
	Line   int    `json:"line"`
}

// none stands for a missing index.
const none = -1

// builder makes an execution.
type builder struct {
	execution
	trace   *trace.Trace
	sources map[string][]phrase
	// moments holds the ID of the last event of each.
	moments []int32

	placeIndex  map[*trace.Place]int
	threadIndex map[*trace.Thread]int
}

// Window asks for the steps of one list that lie around a number, in place of the first, the key steps and the last.
type Window struct {
	All    bool
	Around int
}

// Steps is a part of Data, for a violation that has an explanation.
func Steps(v *verdict.Violation, window Window) any {
	sources := map[string][]phrase{}
	return map[string]any{"execution": newExecution(v.Trace, v.Explanation, sources, window), "sources": sources}
}

func (w Window) around(all bool) int {
	if all != w.All {
		return 0
	}
	return w.Around
}

func newExecution(t *trace.Trace, explanation *trace.Explanation, sources map[string][]phrase, window Window) *execution {
	b := &builder{trace: t, sources: sources, placeIndex: map[*trace.Place]int{}, threadIndex: map[*trace.Thread]int{}}
	b.Truncated, b.Places = t.Truncated, []place{}
	for _, known := range t.Threads {
		b.thread(known)
	}
	b.Steps = b.newStepList(explanation.Steps, explanation.Findings, window.around(false))
	b.AllSteps = b.newStepList(explanation.AllSteps, explanation.Findings, window.around(true))
	steps := slices.Concat(b.Steps.Shown, b.AllSteps.Shown)
	b.findMoments(steps)
	b.followThreads()
	b.followLocks(steps)
	b.followVariables(steps)
	b.followCalls(steps)
	return &b.execution
}

func (b *builder) place(p *trace.Place) int {
	if p == nil {
		return none
	}
	index, known := b.placeIndex[p]
	if !known {
		index = len(b.Places)
		b.placeIndex[p] = index
		b.Places = append(b.Places, place{phrase(p.String()), phrase(trace.ShortClass(p.Class) + "." + p.Method), b.source(p), p.Line})
	}
	return index
}

// source embeds the file of a place, and returns its key.
func (b *builder) source(p *trace.Place) string {
	source := b.trace.Sources[p.Path()]
	if source == nil || p.Line < 1 || p.Line > len(source.Lines) {
		return ""
	}
	key := cmp.Or(source.File, p.Path())
	if b.sources[key] == nil {
		b.sources[key] = convert(source.Lines, func(line string) phrase { return phrase(expandTabs(line)) })
	}
	return key
}
