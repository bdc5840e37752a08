package page

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/report"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const (
	maxStackFrames = 100
	maxOutcomes    = 200
)

// document is the page's data. web/data.js describes it to the scripts.
type document struct {
	Entries []entry `json:"entries"`
	// Sources holds the lines of each file once, however many executions pass through it.
	Sources map[string][]phrase `json:"sources"`
}

// entry is a violation, or the result of a subject that has none.
type entry struct {
	Name        phrase          `json:"name"`
	Verdict     verdict.Verdict `json:"verdict"`
	Failure     *failure        `json:"failure"`
	NeverEnds   bool            `json:"neverEnds"`
	Stats       stats           `json:"stats"`
	Gaps        []gap           `json:"gaps"`
	Races       []race          `json:"races"`
	Assumptions []paragraph     `json:"assumptions"`
	Outcomes    []paragraph     `json:"outcomes"`
	OutcomesMet int             `json:"outcomesMet"`
}

type stats struct {
	States       uint64  `json:"states"`
	Transitions  uint64  `json:"transitions"`
	Instructions uint64  `json:"instructions"`
	Seconds      float64 `json:"seconds"`
}

type gap struct {
	Cause  paragraph `json:"cause"`
	Advice string    `json:"advice"`
	Stack  []frame   `json:"stack"`
}

type race struct {
	Field    phrase        `json:"field"`
	Accesses []threadState `json:"accesses"`
}

type failure struct {
	Headline string `json:"headline"`
	// Message is that of a failure with no throwable.
	Message   paragraph     `json:"message"`
	Inputs    []phrase      `json:"inputs"`
	Thrown    []throwable   `json:"thrown"`
	Threads   []threadState `json:"threads"`
	Output    paragraph     `json:"output"`
	Findings  []finding     `json:"findings"`
	Execution *execution    `json:"execution"`
}

type throwable struct {
	Class   phrase    `json:"class"`
	Message paragraph `json:"message"`
	Stack   []frame   `json:"stack"`
}

type threadState struct {
	Name     phrase   `json:"name"`
	Doing    phrase   `json:"doing"`
	WaitsFor phrase   `json:"waitsFor"`
	Holds    []phrase `json:"holds"`
	Stack    []frame  `json:"stack"`
}

type frame struct {
	Text    phrase `json:"text"`
	Library bool   `json:"library"`
}

type finding struct {
	Pattern phrase    `json:"pattern"`
	Text    paragraph `json:"text"`
	Advice  paragraph `json:"advice"`
}

func newDocument(subjects []verdict.Subject) *document {
	d := &document{Entries: []entry{}, Sources: map[string][]phrase{}}
	for _, subject := range subjects {
		e := newEntry(subject)
		if len(subject.Violations) == 0 {
			d.Entries = append(d.Entries, e)
		}
		for i := range subject.Violations {
			e.Failure = d.newFailure(&subject.Violations[i])
			d.Entries = append(d.Entries, e)
		}
	}
	urgency := []verdict.Verdict{verdict.Violated, verdict.Incomplete, verdict.Verified, verdict.Skipped}
	slices.SortStableFunc(d.Entries, func(a, b entry) int {
		return cmp.Compare(slices.Index(urgency, a.Verdict), slices.Index(urgency, b.Verdict))
	})
	return d
}

func newEntry(s verdict.Subject) entry {
	return entry{
		Name: phrase(s.Name), Verdict: s.Verdict, NeverEnds: s.NeverEnds,
		Stats: stats{s.Stats.States, s.Stats.Transitions, s.Stats.Instructions, s.Stats.Elapsed.Seconds()},
		Gaps: convert(s.Gaps, func(g verdict.Gap) gap {
			cause, advice := report.DescribeGap(g)
			return gap{paragraph(cause), advice, newStack(g.Stack)}
		}),
		Races:       convert(s.Races, func(r verdict.Race) race { return race{phrase(r.Field), convert(r.Accesses[:], newThreadState)} }),
		Assumptions: convert(s.Assumptions, as[paragraph]),
		Outcomes:    convert(s.Outcomes[:min(len(s.Outcomes), maxOutcomes)], as[paragraph]),
		OutcomesMet: len(s.Outcomes),
	}
}

func (d *document) newFailure(v *verdict.Violation) *failure {
	f := &failure{Headline: report.Headline(v), Threads: convert(v.Threads, newThreadState), Output: ending(v.Output)}
	f.Inputs = convert(v.Schedule.Inputs, func(in verdict.Input) phrase { return phrase(in.Name + " = " + in.Text) })
	var thrown []verdict.Cause
	if v.Exception == "" {
		f.Message = paragraph(v.Message)
	} else {
		thrown = append([]verdict.Cause{{Exception: v.Exception, Message: v.Message, Stack: v.Stack}}, v.Causes...)
	}
	f.Thrown = convert(thrown, func(c verdict.Cause) throwable {
		return throwable{phrase(c.Exception), paragraph(c.Message), newStack(c.Stack)}
	})
	explanation := cmp.Or(v.Explanation, &trace.Explanation{})
	f.Findings = convert(explanation.Findings, func(found trace.Finding) finding {
		return finding{phrase(found.Pattern), paragraph(found.Text), paragraph(found.Advice)}
	})
	if v.Trace != nil && len(explanation.Steps)+len(explanation.AllSteps) > 0 {
		f.Execution = newExecution(v.Trace, explanation, d.Sources)
	}
	return f
}

func newThreadState(t verdict.ThreadState) threadState {
	return threadState{phrase(t.Name), phrase(t.Doing), phrase(t.WaitsFor), convert(t.Holds, as[phrase]), newStack(t.Stack)}
}

// newStack writes frames as Java does.
func newStack(stack []verdict.Frame) []frame {
	frames := convert(stack[:min(len(stack), maxStackFrames)], func(f verdict.Frame) frame {
		source := cmp.Or(f.File, "Unknown Source")
		if f.File != "" && f.Line > 0 {
			source += fmt.Sprint(":", f.Line)
		}
		return frame{phrase(fmt.Sprintf("at %s.%s(%s)", f.Class, f.Method, source)), f.Library}
	})
	if more := len(stack) - len(frames); more > 0 {
		frames = append(frames, frame{Text: phrase(fmt.Sprintf("… %d more", more))})
	}
	return frames
}
