package chartapi

import (
	"math/rand/v2"
	"regexp"
	"testing"
)

// A constraint allows its last event exactly when the history before it fits a regular expression.
func TestConstraintsAgreeWithRegexp(t *testing.T) {
	events := []*event{{name: "a"}, {name: "b"}, {name: "c"}}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var c constraint
		pattern := ""
		for range random.IntN(4) {
			switch e := events[random.IntN(3)]; random.IntN(4) {
			case 0:
				c.terms, pattern = append(c.terms, term{gap: true}), pattern+".*"
			case 1:
				c.terms, pattern = append(c.terms, term{[]*event{e}, true}), pattern+"[^"+e.name+"]*"
			default:
				c.terms, pattern = append(c.terms, term{events: []*event{e}}), pattern+e.name
			}
		}
		if c.terms = append(c.terms, term{events: events[:1]}); c.terms[0].gap {
			pattern = "^" + pattern
		}
		fits, history, reached := regexp.MustCompile(pattern+"$"), "", c.start()
		for range 8 {
			e := events[random.IntN(3)]
			next, allowed := c.after(reached, e)
			if want := e.name != "a" || fits.MatchString(history); allowed != want {
				t.Fatalf("under %s, %s after %q is allowed: %t", pattern, e.name, history, allowed)
			}
			history, reached = history+e.name, next
		}
	}
}
