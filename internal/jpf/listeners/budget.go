package listeners

import (
	"fmt"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// BudgetChecker ends the search when a new state lies beyond a budget.
func BudgetChecker(c *config.Config) ext.Extension {
	deepest, instructions := limit(c, "budget.max_depth"), uint64(limit(c, "budget.max_insn"))
	mostStates := min(limit(c, "budget.max_state"), limit(c, "budget.max_new_states"))
	return func() ext.Listener {
		states := 1
		return ext.Listener{Name: fullName("BudgetChecker"), Transition: func(e *ext.Event) {
			if step := e.Step(); step.To == 0 || !step.New {
				return
			}
			switch states++; {
			case states > mostStates:
				e.Stop(fmt.Sprint("max states exceeded: ", mostStates))
			case depth(e) > deepest:
				e.Stop(fmt.Sprint("max search depth exceeded: ", deepest))
			case e.Instructions() > instructions:
				e.Stop(fmt.Sprint("max instruction count exceeded: ", instructions))
			}
		}}
	}
}
