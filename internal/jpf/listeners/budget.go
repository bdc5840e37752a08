package listeners

import (
	"fmt"
	"math"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// BudgetChecker ends the search when a new state, or an instruction, lies beyond a budget.
func BudgetChecker(c *config.Config) ext.Extension {
	deepest, instructions := limit(c, "budget.max_depth"), limit(c, "budget.max_insn")
	mostStates := min(limit(c, "budget.max_state"), limit(c, "budget.max_new_states"))
	return func() ext.Listener {
		states := 1
		l := ext.Listener{Name: fullName("BudgetChecker"), Transition: func(e *ext.Event) {
			if step := e.Step(); step.To == 0 || !step.New {
				return
			}
			if states++; states > mostStates {
				e.Stop(fmt.Sprint("max states exceeded: ", mostStates))
			} else if depth(e) > deepest {
				e.Stop(fmt.Sprint("max search depth exceeded: ", deepest))
			}
		}}
		if instructions < math.MaxInt { // a lone thread's loop has no transitions
			var before uint64
			l.Instruction = func(e *ext.Event) {
				if before == 0 {
					before = e.Instructions()
				} else if !e.Again() && e.Instructions()-before > uint64(instructions) {
					e.Stop(fmt.Sprint("max instruction count exceeded: ", instructions))
				}
			}
		}
		return l
	}
}
