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

// document is the page's data. web/types.js describes it to the scripts.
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
	Sections    []section       `json:"sections"`
	Windows     []component     `json:"windows"`
}

type section struct {
	Title phrase    `json:"title"`
	Text  paragraph `json:"text"`
}

type component struct {
	Target   string      `json:"target"`
	Class    phrase      `json:"class"`
	Name     phrase      `json:"name"`
	Text     phrase      `json:"text"`
	Hidden   bool        `json:"hidden"`
	Disabled bool        `json:"disabled"`
	Children []component `json:"children"`
}

func newComponent(c verdict.Component) component {
	return component{c.Target, phrase(c.Class), phrase(c.Name), phrase(c.Text), c.Hidden, c.Disabled, convert(c.Children, newComponent)}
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
	// Index counts the violations of all the subjects, in their order.
	Index    int    `json:"index"`
	Headline string `json:"headline"`
	// Message is that of a failure with no throwable.
	Message   paragraph     `json:"message"`
	Inputs    []phrase      `json:"inputs"`
	Actions   []phrase      `json:"actions"`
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

// Data is what the viewer shows, ready to be encoded as JSON.
func Data(subjects []verdict.Subject) any {
	d, failures := &document{Entries: []entry{}, Sources: map[string][]phrase{}}, 0
	for _, subject := range subjects {
		e := newEntry(subject)
		if len(subject.Violations) == 0 {
			d.Entries = append(d.Entries, e)
		}
		for i := range subject.Violations {
			e.Failure = d.newFailure(&subject.Violations[i])
			e.Failure.Index, e.Windows = failures, convert(subject.Violations[i].Windows, newComponent)
			d.Entries, failures = append(d.Entries, e), failures+1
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
		Sections:    convert(s.Sections, func(s verdict.Section) section { return section{phrase(s.Title), paragraph(s.Text)} }),
		Windows:     convert(s.Windows, newComponent),
	}
}

func (d *document) newFailure(v *verdict.Violation) *failure {
	f := &failure{Headline: report.Headline(v), Threads: convert(v.Threads, newThreadState), Output: ending(v.Output), Actions: convert(v.Actions, as[phrase])}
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
		f.Execution = newExecution(v.Trace, explanation, d.Sources, Window{})
	}
	return f
}

func newThreadState(t verdict.ThreadState) threadState {
	return threadState{phrase(t.Name), phrase(t.Doing), phrase(t.WaitsFor), convert(t.Holds, as[phrase]), newStack(t.Stack)}
}

func newStack(stack []verdict.Frame) []frame {
	frames := convert(stack[:min(len(stack), maxStackFrames)], func(f verdict.Frame) frame { return frame{phrase(report.JavaFrame(f)), f.Library} })
	if more := len(stack) - len(frames); more > 0 {
		frames = append(frames, frame{Text: phrase(fmt.Sprintf("… %d more", more))})
	}
	return frames
}
