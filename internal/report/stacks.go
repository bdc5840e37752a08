package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const maxLinkedStacks, maxLinkedFrames = 24, 64

// JavaFrame writes a frame as Java does, which is what an IDE makes a link of.
func JavaFrame(f verdict.Frame) string {
	source := cmp.Or(f.File, "Unknown Source")
	if f.File != "" && f.Line > 0 {
		source += fmt.Sprint(":", f.Line)
	}
	return fmt.Sprintf("at %s.%s(%s)", f.Class, f.Method, source)
}

// linkedStacks gives where an execution failed, and then its causes, its threads and its key steps: each as a title
// and its frames, with a blank line before the next. sojourner.junit.Outcome reads them.
func linkedStacks(v *verdict.Violation) string {
	var parts []string
	add := func(title string, stack ...verdict.Frame) {
		if len(stack) == 0 || len(parts) == maxLinkedStacks {
			return
		}
		lines := []string{escape(title)}
		for _, frame := range stack[:min(len(stack), maxLinkedFrames)] {
			lines = append(lines, "\t"+escape(JavaFrame(frame)))
		}
		parts = append(parts, strings.Join(lines, "\n"))
	}
	if add(joinKnown(": ", v.Exception, v.Message), v.Stack...); parts == nil && len(v.Threads) > 0 {
		add(string(v.Kind), v.Threads[0].Stack...)
	}
	for _, cause := range v.Causes {
		add("Caused by "+joinKnown(": ", cause.Exception, cause.Message), cause.Stack...)
	}
	for _, t := range v.Threads {
		add(t.Name+" "+t.Doing, t.Stack...)
	}
	for i := 0; v.Explanation != nil && i < len(v.Explanation.Steps); i++ {
		if step := v.Explanation.Steps[i]; step.Key && step.Place != nil {
			at := step.Place
			add(step.Thread.Name+": "+strings.Join(step.Deeds, ", "), verdict.Frame{Class: at.Class, Method: at.Method, File: at.File, Line: at.Line})
		}
	}
	return strings.Join(parts, "\n\n")
}
