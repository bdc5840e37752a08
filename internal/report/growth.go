package report

import (
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// growthLines say where the states of an unfinished search came from, and what would shrink it.
func growthLines(growth verdict.Growth) []string {
	var lines, advice []string
	inLibrary := 0.0
	for _, s := range growth.Switches {
		var places []string
		if s.At.Class != "" {
			places = append(places, place(s.At))
		}
		if s.Inside.Class != "" {
			if s.Inside.Class != "java.lang.Object" { // a wait is the program's own doing
				inLibrary += s.Share
			}
			places = append(places, fmt.Sprintf("in %s.%s:%d", s.Inside.Class[strings.LastIndexByte(s.Inside.Class, '.')+1:], s.Inside.Method, s.Inside.Line))
		}
		lines = append(lines, fmt.Sprintf("  %3.0f%% of switches  %s", 100*s.Share, escape(strings.Join(places, " "))))
	}
	for _, field := range growth.Fields {
		lines = append(lines, fmt.Sprintf("  %s takes %d values or more", escape(field.Field), field.AtLeast))
	}
	if len(growth.Fields) > 0 {
		advice = append(advice, "Bound those fields, or make them wrap around.")
	}
	if inLibrary > 0.5 {
		advice = append(advice, "Much of the work is the library's own: use fewer tasks, or a smaller pool.")
	}
	if len(growth.Switches) > 0 {
		advice = append(advice, "If threads are the cause, --preemptions 2 covers the schedules that find most bugs, and usually ends.")
		lines = append(lines, wrap("  ", "  ", strings.Join(advice, " "))...)
	}
	return section("Where the states came from (estimated):", lines)
}
