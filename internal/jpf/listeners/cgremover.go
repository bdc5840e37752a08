package listeners

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// removal is a kind of choice, and the places at which it is not made.
type removal struct {
	values        bool
	lines         []lineSpec
	bodies, calls []methodSpec
}

// CGRemover lets the running thread go on, or takes the first value, at some places.
func CGRemover(c *config.Config) ext.Extension {
	readMethods := func(key string) (methods []methodSpec) {
		for _, spec := range splitOutsideBrackets(c.String(key, ""), ",;") {
			methods = append(methods, readMethod(c, key, spec))
		}
		return methods
	}
	var removals []removal
	for _, entry := range c.Entries() {
		if prefix, names := strings.CutSuffix(entry.Key, "cg_class"); names && strings.HasPrefix(prefix, "cgrm.") && entry.Value != "" {
			r := removal{false, readAllLines(c, prefix+"locations"), readMethods(prefix + "method_bodies"), readMethods(prefix + "method_calls")}
			class := c.Class(entry.Key, "")
			if r.values = !strings.Contains(class, "Thread"); class == config.Package+".vm.ChoiceGenerator" {
				removals = append(removals, r)
				r.values = false
			}
			removals = append(removals, r)
		}
	}
	order := func(e *ext.Event, choices []ext.Choice) []ext.Choice {
		running, place := e.Thread().Number, e.Place()
		for _, r := range removals {
			if ways(choices, running) > 0 && (anyHolds(r.lines, place) || anyHolds(r.bodies, place) || anyHolds(r.calls, stack(e)...)) {
				choices = slices.DeleteFunc(choices, func(choice ext.Choice) bool {
					if r.values {
						return choice.Thread.Number == running && choice.Data && choice.Way > 0
					}
					return choice.Thread.Number != running
				})
			}
		}
		return choices
	}
	return func() ext.Listener { return ext.Listener{Name: fullName("CGRemover"), Order: order} }
}
