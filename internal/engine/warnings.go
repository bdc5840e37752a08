package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// warning is a place that a woven check has something to say about.
type warning struct {
	topic string
	verdict.Frame
}

func (f *findings) Warn(topic string, at verdict.Frame, message string) {
	f.update(func() {
		if f.warnings == nil {
			f.warnings = map[warning]string{}
		}
		f.warnings[warning{topic, at}] = cmp.Or(f.warnings[warning{topic, at}], message)
	})
}

// warningSections has one for each topic, with a line for each place.
func (f *findings) warningSections() (sections []verdict.Section) {
	for _, w := range slices.SortedFunc(maps.Keys(f.warnings), func(a, b warning) int {
		return cmp.Or(cmp.Compare(a.topic, b.topic), cmp.Compare(a.Class, b.Class), a.Line-b.Line, cmp.Compare(a.Method, b.Method))
	}) {
		line := fmt.Sprint(&trace.Place{Class: w.Class, Method: w.Method, File: w.File, Line: w.Line}, ": ", f.warnings[w])
		if title, last := "Warning: "+w.topic, len(sections)-1; last >= 0 && sections[last].Title == title {
			sections[last].Text += "\n" + line
		} else {
			sections = append(sections, verdict.Section{Title: title, Text: line})
		}
	}
	return sections
}
