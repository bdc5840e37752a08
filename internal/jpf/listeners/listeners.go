// Package listeners holds Java PathFinder's bundled listeners and search heuristics. Each reads its
// keys, and then stands on the extension API alone, as a user's would.
package listeners

import (
	"fmt"
	"math"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// fullName is a listener's class, which is also the property that its violations are of.
func fullName(simple string) string { return config.Package + ".listener." + simple }

// depth counts transitions as Java PathFinder does, whose first leads to the first choice.
func depth(e *ext.Event) int { return e.Depth() + 1 }

// limit reads a bound. One that is not set, or not positive, is none.
func limit(c *config.Config, key string) int {
	if bound := c.Int(key, 0); bound > 0 {
		return bound
	}
	return math.MaxInt
}

// atLeast reads a number that has a least value.
func atLeast(c *config.Config, key string, least, fallback int) int {
	number := c.Int(key, fallback)
	if number < least {
		c.Reject(key, "%s is %d.\nMake it at least %d.", key, number, least)
		return fallback
	}
	return number
}

// sourceLine is "Cart.java:12".
func sourceLine(p ext.Place) string {
	if p.File == "" {
		return "Unknown Source"
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// frameText is a line of a stack trace, without its "at".
func frameText(p ext.Place) string {
	if p.Class == "" {
		return "?"
	}
	return fmt.Sprintf("%s.%s(%s)", p.Class, p.Method, sourceLine(p))
}
