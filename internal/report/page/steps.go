package page

import (
	"fmt"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

const (
	maxSteps = 1000
	maxDeeds = 8
)

type stepList struct {
	Shown []*step `json:"shown"`
	Total int     `json:"total"`
}

type step struct {
	// Number counts from 1, and counts the steps that were left out.
	Number   int      `json:"number"`
	Moment   int      `json:"moment"`
	Thread   int      `json:"thread"`
	Place    int      `json:"place"`
	Deeds    []phrase `json:"deeds"`
	Key      bool     `json:"key,omitempty"`
	Fails    bool     `json:"fails,omitempty"`
	Findings []int    `json:"findings,omitempty"`
	// Loop marks that the steps after it repeat for ever.
	Loop bool `json:"loop,omitempty"`
	// Read and Written index the variables, Locked the locks and Stack the activations, innermost first.
	Read    []int `json:"read,omitempty"`
	Written []int `json:"written,omitempty"`
	Locked  []int `json:"locked,omitempty"`
	Stack   []int `json:"stack,omitempty"`
	// Deeper is set when the stack has more frames than Stack.
	Deeper bool `json:"deeper,omitempty"`

	place  *trace.Place
	events []*trace.Event
	end    int32
}

func (b *builder) newStepList(steps []trace.Step, findings []trace.Finding, around int) stepList {
	namedBy := map[int32][]int{}
	for i, f := range findings {
		for _, id := range f.Events {
			namedBy[id] = append(namedBy[id], i)
		}
	}
	chosen := trace.Abridge(steps, maxSteps)
	for i := 0; around > 0 && i < len(chosen); i++ {
		chosen[i] = max(0, min(around-maxSteps/2, len(steps)-len(chosen))) + i
	}
	shown := convert(chosen, func(i int) *step { return b.newStep(i+1, &steps[i], namedBy) })
	if slices.Contains(chosen, len(steps)-1) {
		b.markEndlessWaits(shown)
	}
	b.findEnds(shown)
	return stepList{shown, len(steps)}
}

// markEndlessWaits marks a wait that never ends as a failure, since no later step says that its thread is stuck.
func (b *builder) markEndlessWaits(steps []*step) {
	for _, stuck := range slices.Backward(b.trace.Events) {
		if stuck.Kind < trace.Stuck {
			return
		}
		for _, s := range slices.Backward(steps) {
			if stuck.Kind == trace.Stuck && s.Thread == b.thread(stuck.Thread) {
				s.Fails = s.Fails || slices.ContainsFunc(s.events, func(e *trace.Event) bool { return e.Kind == trace.Wait && e.Object == stuck.Object })
				break
			}
		}
	}
}

func (b *builder) newStep(number int, from *trace.Step, namedBy map[int32][]int) *step {
	s := &step{Number: number, Thread: b.thread(from.Thread), Place: b.place(from.Place), Deeds: fewDeeds(from.Deeds), Key: from.Key, Loop: from.Loop, place: from.Place}
	for _, id := range from.Events {
		if e := b.trace.Event(id); e != nil {
			s.events = append(s.events, e)
			s.Fails = s.Fails || e.Kind == trace.Fail || e.Kind == trace.Stuck
		}
		s.end = max(s.end, id)
		for _, finding := range namedBy[id] {
			s.Findings = addOnce(s.Findings, finding)
		}
	}
	return s
}

func fewDeeds(deeds []string) []phrase {
	if len(deeds) > maxDeeds {
		first, last := deeds[:maxDeeds/2], deeds[len(deeds)-maxDeeds/2+1:]
		deeds = slices.Concat(first, []string{fmt.Sprintf("… %d more", len(deeds)-len(first)-len(last))}, last)
	}
	return convert(deeds, as[phrase])
}

func addOnce(list []int, item int) []int {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
