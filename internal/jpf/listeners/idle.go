package listeners

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// IdleFilter acts on a loop that has gone round often in one transition, with no call and no store to an array.
func IdleFilter(c *config.Config) ext.Extension {
	action := c.OneOf("idle.action", "break", "yield", "warn", "prune", "jump")
	if action == "jump" {
		c.Reject("idle.action", "idle.action = jump is not supported, since it makes up executions that the program does not have.\nUse prune.")
	}
	return idle("IdleFilter", atLeast(c, "idle.max_backjumps", 0, 500), action)
}

// SimpleIdleFilter ends the transition there, and by default much sooner.
func SimpleIdleFilter(c *config.Config) ext.Extension {
	return idle("SimpleIdleFilter", atLeast(c, "idle.max_backjumps", 0, 1), "break")
}

func idle(name string, most int, action string) ext.Extension {
	return func() ext.Listener {
		loops := tally{}
		// These follow the present transition, which is run from its start or not at all.
		var rounds, offset int
		var tested bool
		l := ext.Listener{Name: fullName(name), Call: func(*ext.Event) { rounds, offset = 0, -1 }}
		l.Instruction = func(e *ext.Event) {
			if e.Recall("depth") != e.Depth() {
				e.Remember("depth", e.Depth())
				rounds, offset = 0, -1
			}
			op, place := e.Op(), e.Place()
			if place.Offset < offset || place.Offset == offset && tested {
				rounds++
			}
			if offset, tested = place.Offset, strings.HasPrefix(op, "if"); strings.HasPrefix(op, "invoke") || strings.HasSuffix(op, "astore") || strings.HasSuffix(op, "return") {
				rounds, offset = 0, -1
			}
			if rounds <= most {
				return
			}
			rounds = 0
			if loops.add(e, action+" at "+frameText(place)); action == "prune" {
				e.Prune("an idle loop was pruned at " + frameText(place))
			} else if action != "warn" {
				e.Break()
			}
		}
		l.Finish = func(r *ext.Report) {
			if len(loops) > 0 {
				r.Add("idle loops", loops.top(LogLines))
			}
		}
		return l
	}
}
