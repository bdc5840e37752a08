package listeners

import (
	"fmt"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

func isValueChoice(choices []ext.Choice) bool {
	return slices.ContainsFunc(choices, func(choice ext.Choice) bool { return choice.Data })
}

func kindOfChoice(choices []ext.Choice) string {
	if isValueChoice(choices) {
		return "value"
	}
	return "thread"
}

// CGMonitor logs each state that has more than one way on.
func CGMonitor(c *config.Config) ext.Extension {
	places, each, depths := c.Bool("cgm.show_insn", false), c.Bool("cgm.show_choice", false), c.Bool("cgm.show_depth", false)
	return func() ext.Listener {
		out := &log{title: "CGMonitor"}
		return ext.Listener{Name: fullName("CGMonitor"), Finish: out.finish, Order: func(e *ext.Event, choices []ext.Choice) []ext.Choice {
			if len(choices) < 2 || !out.wants(e) {
				return choices
			}
			line := fmt.Sprintf("%d %s choices", len(choices), kindOfChoice(choices))
			if depths {
				line = fmt.Sprintf("[%d] %s", depth(e), line)
			}
			if places {
				line += " at " + frameText(e.Place())
			}
			if out.printf("%s", line); each {
				for _, choice := range choices[:min(len(choices), LogLines-len(out.lines))] {
					out.printf("    %s", choiceText(choice))
				}
			}
			return choices
		}}
	}
}

// StateSpaceAnalyzer ranks the places at which the search branches.
func StateSpaceAnalyzer(c *config.Config) ext.Extension {
	rows, mostStates, mostChoices := limit(c, "ssa.max_output_lines"), limit(c, "ssa.max_states"), limit(c, "ssa.max_choices")
	if !c.Has("ssa.max_output_lines") {
		rows = 10
	}
	return func() ext.Listener {
		sources, states, total := tally{}, 0, 0
		return ext.Listener{
			Name:   fullName("StateSpaceAnalyzer"),
			Finish: func(r *ext.Report) { r.Add("sources of choices", sources.top(rows)) },
			Order: func(e *ext.Event, choices []ext.Choice) []ext.Choice {
				if e.Again() {
					return choices
				}
				if states++; len(choices) > 1 {
					sources[kindOfChoice(choices)+" choices at "+frameText(e.Place())] += len(choices)
					total += len(choices)
				}
				if states > mostStates {
					e.Stop(fmt.Sprint("ssa.max_states reached: ", mostStates))
				} else if total > mostChoices {
					e.Stop(fmt.Sprint("ssa.max_choices reached: ", mostChoices))
				}
				return choices
			},
		}
	}
}
