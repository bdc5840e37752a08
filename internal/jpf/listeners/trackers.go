package listeners

import (
	"strings"
	"time"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// ExecTracker logs the program's instructions, and the search's transitions.
func ExecTracker(c *config.Config) ext.Extension {
	instructions, lines, methods := c.Bool("et.print_insn", true), c.Bool("et.print_src", false), c.Bool("et.print_mth", false)
	return func() ext.Listener {
		out, states := &log{title: "ExecTracker"}, stateNumbers{}
		var last ext.Place
		l := ext.Listener{Name: fullName("ExecTracker"), Finish: out.finish, Transition: func(e *ext.Event) {
			if last = (ext.Place{}); out.wants(e) {
				out.printf("----------------------------------- [%d] forward: %s (%s)", depth(e), states.arrival(e.Step()), choiceText(e.Step().Choice))
			}
		}}
		if !instructions && !lines && !methods {
			return l
		}
		l.Instruction = func(e *ext.Event) {
			if !out.wants(e) {
				return
			}
			p, thread := e.Place(), e.Thread().Number
			if methods && methodOf(p) != methodOf(last) {
				out.printf("%d : %s.%s(%s)", thread, p.Class, p.Method, parameterList(p.Descriptor))
			}
			if lines && (p.Line != last.Line || p.File != last.File) {
				out.printf("%d :   %s", thread, sourceLine(p))
			}
			if last = p; instructions {
				out.printf("%d :     [%d] %s", thread, p.Offset, strings.TrimSpace(e.Op()+" "+e.Name()))
			}
		}
		return l
	}
}

// CallMonitor logs each call of the program's own methods, with its arguments.
func CallMonitor(*config.Config) ext.Extension {
	return func() ext.Listener {
		out := &log{title: "CallMonitor"}
		return ext.Listener{Name: fullName("CallMonitor"), Finish: out.finish, Call: func(e *ext.Event) {
			if !out.wants(e) {
				return
			}
			var args []string
			for _, arg := range e.Args() {
				if args = append(args, arg.String()); arg.Type() == "java.lang.String" {
					args[len(args)-1] = config.Quote(arg.String())
				}
			}
			out.printf("%d: %s%s(%s)", e.Thread().Number, indent(len(stack(e))), e.Name(), strings.Join(args, ","))
		}}
	}
}

// MethodTracker logs each method that a thread enters or returns to.
func MethodTracker(*config.Config) ext.Extension {
	return func() ext.Listener {
		out, states := &log{title: "MethodTracker"}, stateNumbers{}
		var last ext.Place
		return ext.Listener{
			Name: fullName("MethodTracker"), Finish: out.finish,
			Call: func(*ext.Event) { last = ext.Place{} },
			Instruction: func(e *ext.Event) {
				if p := methodOf(e.Place()); p != last && out.wants(e) {
					out.printf("%d: %s%s.%s(%s)", e.Thread().Number, indent(len(stack(e))), p.Class, p.Method, parameterList(p.Descriptor))
				}
				last = methodOf(e.Place())
			},
			Transition: func(e *ext.Event) {
				if last = (ext.Place{}); out.wants(e) {
					out.printf("----------------------------------- [%d] forward: %s", depth(e), states.arrival(e.Step()))
				}
			},
		}
	}
}

func indent(frames int) string { return strings.Repeat("  ", min(max(frames-1, 0), 40)) }

// StateTracker logs each transition.
func StateTracker(c *config.Config) ext.Extension {
	period := c.Duration("jpf.state_tracker.log_period", 0)
	return func() ext.Listener {
		out, states, due := &log{title: "StateTracker"}, stateNumbers{}, every(period)
		return ext.Listener{Name: fullName("StateTracker"), Finish: out.finish, Transition: func(e *ext.Event) {
			if due() && out.wants(e) {
				out.printf("[%d] %s (%s)", depth(e), states.arrival(e.Step()), choiceText(e.Step().Choice))
			}
		}}
	}
}

// StackTracker logs, now and then, the stack of the thread that has just run.
func StackTracker(c *config.Config) ext.Extension {
	period := c.Duration("jpf.stack_tracker.log_period", 5*time.Second)
	return func() ext.Listener {
		out, due := &log{title: "StackTracker"}, every(period)
		return ext.Listener{Name: fullName("StackTracker"), Finish: out.finish, Transition: func(e *ext.Event) {
			if e.Step().To != 0 && due() && out.wants(e) {
				out.printf("Thread: %s, at depth %d", e.Thread().Name, depth(e))
				for _, frame := range stack(e) {
					out.printf("  %s", frameText(frame))
				}
			}
		}}
	}
}

// every returns a function that is true at first, and then once in each period.
func every(period time.Duration) func() bool {
	var last time.Time
	return func() bool {
		due := last.IsZero() || time.Since(last) >= period
		if due {
			last = time.Now()
		}
		return due
	}
}
