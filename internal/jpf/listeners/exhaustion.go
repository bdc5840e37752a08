package listeners

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// OOMEInjector makes allocations fail: those of some classes, and all that some lines lead to.
func OOMEInjector(c *config.Config) ext.Extension {
	lines, types := readAllLines(c, "oome.locations"), c.List("oome.types")
	return func() ext.Listener {
		files := classFiles{}
		fails := func(e *ext.Event, class string) bool {
			return slices.ContainsFunc(types, func(pattern string) bool {
				pattern, withSubclasses := strings.CutSuffix(pattern, "+")
				return matches(pattern, class) || withSubclasses && slices.ContainsFunc(files.lineage(e, class), config.Patterns{pattern}.Match)
			}) || lines != nil && anyHolds(lines, stack(e)...)
		}
		return ext.Listener{
			Name: fullName("OOMEInjector"), Watch: func(string, string) bool { return true },
			Instruction: func(e *ext.Event) {
				if class := allocated(e); class != "" && fails(e, class) && !slices.ContainsFunc(stack(e), isMachinery) {
					e.Throw("java.lang.OutOfMemoryError", "")
				}
			},
		}
	}
}

// isMachinery holds for the work that the JVM does on its own account, the making of the error among it.
func isMachinery(p ext.Place) bool {
	return strings.HasPrefix(p.Class, "java.") && p.Method == "<clinit>" ||
		slices.Contains([]string{"java.lang.Throwable", "java.lang.ClassLoader", "java.lang.invoke.MethodHandleNatives"}, p.Class)
}

// StackDepthChecker overflows a thread's stack at a small depth.
func StackDepthChecker(c *config.Config) ext.Extension {
	const key, deepest = "sdc.max_stack_depth", 1000
	most := atLeast(c, key, 1, 42)
	if most > deepest {
		c.Reject(key, "%s is %d.\nMake it at most %d; a recursion without end overflows the stack anyway.", key, most, deepest)
	}
	return func() ext.Listener {
		return ext.Listener{Name: fullName("StackDepthChecker"), Call: func(e *ext.Event) {
			if len(stack(e)) > most {
				e.Throw("java.lang.StackOverflowError", "")
			}
		}}
	}
}
