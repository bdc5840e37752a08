package statechart

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jdk/chartapi"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// A report lists the first and the last events of a long run.
const firstEvents, lastEvents = 3, 15

// step is an event of a failing run.
type step struct {
	event, active string
	// transitions are as chartapi.Transition words them.
	transitions []string
	// loops is set for the first of the steps that repeat for ever.
	loops bool
}

func stepsOf(t *trace.Trace) (steps []step) {
	loops := false
	for i := range t.Events {
		e := &t.Events[i]
		loops = loops || e.Kind == trace.Loop
		if at := strings.LastIndex(e.Value, chartapi.InState); e.Kind == trace.Choose && at >= 0 {
			steps, loops = append(steps, step{event: e.Value[:at], active: e.Value[at+len(chartapi.InState):], loops: loops}), false
		} else if e.Kind == trace.Atom && steps != nil && strings.Contains(e.Value, chartapi.Arrow) {
			last := &steps[len(steps)-1]
			last.transitions = append(last.transitions, e.Value)
		}
	}
	return steps
}

// Explain puts the events of a failing run, and the states that met them, before the rest of its
// explanation. It leaves alone the failure of a program that runs no chart.
func Explain(v *verdict.Violation) {
	steps := stepsOf(v.Trace)
	if steps == nil {
		return
	}
	items := []string{"The chart met these events, each in the active states beside it:"}
	for i, s := range steps {
		switch left := len(steps) - firstEvents - lastEvents; {
		case left < 2 || i < firstEvents || i >= firstEvents+left:
			items = append(items, fmt.Sprintf("%d. %s in %s", i+1, s.event, s.active))
		case i == firstEvents:
			items = append(items, fmt.Sprintf("... %d events left out; --full-trace shows all", left))
		}
	}
	if last := steps[len(steps)-1]; last.transitions != nil {
		_, target, _ := strings.Cut(last.transitions[len(last.transitions)-1], chartapi.Arrow)
		items[len(items)-1] += ", which led to " + target
	}
	if i := slices.IndexFunc(steps, func(s step) bool { return s.loops }); i >= 0 {
		items = append(items, fmt.Sprintf("Those from %d on repeat for ever.", i+1))
	}
	e := v.Explanation
	e.Findings = slices.Insert(e.Findings, 0, trace.Finding{Text: strings.Join(items, trace.ItemSeparator)})
	// The machine's own steps, and the making of enums, would only hide the model's.
	e.Steps = slices.DeleteFunc(e.Steps, func(s trace.Step) bool {
		return !s.Loop && (s.Place == nil || s.Place.Library || s.Place.Class == Main || s.Place.Method == "<clinit>" || s.Place.Method == "$values")
	})
}
