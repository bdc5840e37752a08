package listeners

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// chosen is a value that a path has chosen, and those before it.
type chosen struct {
	before *chosen
	text   string
	place  ext.Place
}

// ChoiceTracker lists the values that were chosen on the way to each violation.
func ChoiceTracker(c *config.Config) ext.Extension {
	file, located := c.Path("choice.trace", ""), c.Bool("choice.show_location", true)
	excluded, bare := c.List("choice.exclude"), c.OneOf("choice.format", "CG", "CHOICE") == "CHOICE"
	describe := func(last *chosen) string {
		var values []*chosen
		for ; last != nil; last = last.before {
			if !slices.ContainsFunc(excluded, func(prefix string) bool { return strings.HasPrefix(last.text, prefix) }) {
				values = append(values, last)
			}
		}
		slices.Reverse(values)
		var lines []string
		for i, value := range values[:min(len(values), LogLines)] {
			line := fmt.Sprintf("%4d: %s", i, value.text)
			if located && !bare && value.place.Class != "" {
				line += "\n        at " + frameText(value.place)
			}
			lines = append(lines, line)
		}
		return strings.Join(lines, "\n")
	}
	var all []string // each violation is told only to the pass that finds it
	l := ext.Listener{Name: fullName("ChoiceTracker")}
	l.Sync = func(e *ext.Event) {
		if e.Kind() == "choose" {
			before, _ := e.Recall("values").(*chosen)
			e.Remember("values", &chosen{before, e.Text(), e.Place()})
		}
	}
	l.Violation = func(e *ext.Event) {
		last, _ := e.Recall("values").(*chosen)
		all = append(all, describe(last))
	}
	l.Finish = func(r *ext.Report) {
		if file != "" && all != nil {
			r.Add("choice trace", save(file, strings.Join(all, "\n\n")+"\n"))
			return
		}
		for i, text := range all {
			r.Add(fmt.Sprint("choice trace #", i+1), text)
		}
	}
	return func() ext.Listener { return l }
}
