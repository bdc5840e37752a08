package workbench

import (
	"fmt"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/text"
)

const mostStates, mostEdges = 400, 2000

// graph has the first states of a search. State 0 is the root.
type graph struct {
	// States holds "", "end", or the kind of a violation.
	States  []string `json:"states"`
	Edges   []edge   `json:"edges"`
	LeftOut int      `json:"leftOut"`
}

type edge struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Thread int    `json:"thread"`
	Name   string `json:"name"`
	Label  string `json:"label"`
}

// graphListener hands over the graph of the last pass.
func graphListener(finished func(*graph)) ext.Extension {
	return ext.Bystander(func() ext.Listener {
		g, numbers, ended := &graph{States: []string{""}, Edges: []edge{}}, map[uint64]int{}, 0
		return ext.Listener{
			Name: "state graph",
			Transition: func(e *ext.Event) {
				step := e.Step()
				if ended = 0; len(numbers) == 0 {
					numbers[step.From] = 0
				}
				from, isDrawn := numbers[step.From]
				to, isKnown := numbers[step.To]
				if e.Again() {
					return
				} else if !isDrawn || !isKnown && len(g.States) == mostStates || len(g.Edges) == mostEdges {
					g.LeftOut++
					return
				}
				if !isKnown {
					to, g.States = len(g.States), append(g.States, "")
				}
				if step.To == 0 {
					ended, g.States[to] = to, "end"
				} else {
					numbers[step.To] = to
				}
				g.Edges = append(g.Edges, edge{from, to, step.Choice.Thread.Number, text.Escape(step.Choice.Thread.Name), describeStep(e)})
			},
			Violation: func(e *ext.Event) {
				if ended != 0 {
					g.States[ended] = text.Escape(e.Kind())
				}
			},
			Finish: func(*ext.Report) { finished(g) },
		}
	})
}

func describeStep(e *ext.Event) (label string) {
	step := e.Step()
	if label = step.Choice.Thread.Name; step.Choice.Data {
		label += fmt.Sprint(" takes way ", step.Choice.Way+1)
	}
	if step.To != 0 && e.Place().File != "" {
		label += fmt.Sprintf(", to %s:%d", e.Place().File, e.Place().Line)
	}
	return text.Escape(label)
}
