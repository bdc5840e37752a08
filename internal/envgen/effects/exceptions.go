package effects

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// handlers lists the catch clauses around an instruction.
func (a *activation) handlers(at int) (found []cf.Handler) {
	for _, handler := range a.code.Handlers {
		if handler.CatchType != 0 && handler.Start <= at && at < handler.End {
			found = append(found, handler)
		}
	}
	return found
}

// catcher finds the activation and the handler that catch a class here.
func (a *activation) catcher(class string) (*activation, int) {
	for by := a; by != nil; by = by.caller {
		for _, handler := range by.handlers(by.at) {
			if a.world.Extends(class, by.of.Class.Pool.ClassName(handler.CatchType)) {
				return by, handler.Target
			}
		}
	}
	return nil, 0
}

// mayThrow reports whether javac will let the stub throw some classes here.
func (a *activation) mayThrow(classes ...string) bool {
	declared := a.member.Throws()
	if slices.ContainsFunc(a.member.Signature().Throws, func(t javasrc.Type) bool { return !t.IsPlain() }) {
		declared = nil
	}
	return !slices.ContainsFunc(classes, func(class string) bool {
		by, _ := a.catcher(class)
		return a.world.IsChecked(class) && by == nil && !a.world.Covers(declared, class)
	})
}

// raise throws an exception in those of the executions at hand in which a condition holds.
func (a *activation) raise(exception *value, when *condition) {
	rest, class := a.and(a.when, a.not(when)), javasrc.ClassOf(exception.of)
	a.when = a.and(a.when, when)
	switch by, target := a.catcher(class); {
	case a.when == never:
	case by != nil:
		state := by.frame
		state.stack = []*value{exception}
		by.jump(target, state, a.when)
	case a.world.Extends(class, throwable) && a.mayThrow(class):
		a.add(&step{kind: throw, args: []*value{exception}, vital: true}, "V")
		if a.isInFinally() {
			a.lose("a finally block after an exception")
		}
		a.alive = a.and(a.alive, a.not(a.when))
	default:
		a.lose("an exception of the class " + javasrc.Simple(exception.of))
	}
	a.when = rest
}

// isInFinally does not count the handlers that only release a monitor.
func (a *activation) isInFinally() bool {
	if a == nil {
		return false
	}
	count := 0
	for _, handler := range a.code.Handlers {
		if handler.CatchType == 0 && handler.Start <= a.at && a.at < handler.End {
			count++
		}
	}
	return count > len(a.locks) || a.caller.isInFinally()
}
