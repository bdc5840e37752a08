package listeners

import (
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// InsnCounter counts the instructions of the program's own methods, by kind.
func InsnCounter(*config.Config) ext.Extension {
	return func() ext.Listener {
		counts := tally{}
		return ext.Listener{
			Name: fullName("InsnCounter"), Instruction: func(e *ext.Event) { counts.add(e, e.Op()) },
			Finish: func(r *ext.Report) { r.Add("instruction counts", counts.top(LogLines)) },
		}
	}
}

// SearchStats counts the search's transitions by where they led.
func SearchStats(*config.Config) ext.Extension {
	return func() ext.Listener {
		fresh, visited, ended, deepest := 0, 0, 0, 0
		return ext.Listener{
			Name: fullName("SearchStats"),
			Transition: func(e *ext.Event) {
				switch deepest = max(deepest, depth(e)); {
				case e.Step().To == 0:
					ended++
				case e.Step().New:
					fresh++
				default:
					visited++
				}
			},
			Finish: func(r *ext.Report) {
				r.Add("SearchStats", fmt.Sprintf("transitions: new=%d,visited=%d,end=%d\nmaxDepth=%d\ninstructions=%d", fresh, visited, ended, deepest, r.Instructions))
			},
		}
	}
}

// LockedStackDepth counts the taking of monitors, by place and depth of the stack.
func LockedStackDepth(*config.Config) ext.Extension {
	return func() ext.Listener {
		counts := tally{}
		return ext.Listener{
			Name: fullName("LockedStackDepth"),
			Sync: func(e *ext.Event) {
				if e.Kind() == "lock" {
					counts.add(e, fmt.Sprintf("depth %d: %s at %s", len(stack(e)), e.Object().Type(), frameText(e.Place())))
				}
			},
			Finish: func(r *ext.Report) { r.Add("locked stack depths", counts.top(LogLines)) },
		}
	}
}

// HeapTracker counts what the program's own code allocates, by class.
func HeapTracker(c *config.Config) ext.Extension {
	classes, rows := c.Selection("heap"), atLeast(c, "heap.max_types", 0, 20)
	return func() ext.Listener {
		counts := tally{}
		return ext.Listener{
			Name: fullName("HeapTracker"),
			Instruction: func(e *ext.Event) {
				if class := allocated(e); class != "" && classes.Match(class) {
					counts.add(e, class)
				}
			},
			Finish: func(r *ext.Report) { r.Add("allocations", counts.top(rows)) },
		}
	}
}

// allocated is the class of what an instruction makes, or "".
func allocated(e *ext.Event) string {
	switch e.Op() {
	case "new", "multianewarray":
		return e.Name()
	case "anewarray":
		return e.Name() + "[]"
	case "newarray":
		return "array of primitives"
	}
	return ""
}

// VarTracker counts the writes to each field and local variable.
func VarTracker(c *config.Config) ext.Extension {
	names, methods, rows := c.Selection("vt"), config.Selection{Include: c.Patterns("vt.methods")}, atLeast(c, "vt.max_vars", 0, 25)
	return func() ext.Listener {
		counts := tally{}
		count := func(e *ext.Event) {
			p, name := e.Place(), e.Name()
			method := p.Class + "." + p.Method
			if name == "" {
				name = strings.TrimSuffix(e.Object().Type(), "[]") + "[]"
			} else if e.Kind() == "assign" {
				name = method + "." + name
			}
			if methods.Match(method) && names.Match(name) {
				counts.add(e, name)
			}
		}
		return ext.Listener{Name: fullName("VarTracker"), Write: count, Assign: count, Finish: func(r *ext.Report) { r.Add("field access", counts.top(rows)) }}
	}
}
