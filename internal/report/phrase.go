package report

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const maxValueWidth = 36

// phrase words one step.
func phrase(step verdict.Step, full bool) string {
	action, target, value := string(step.Action), escape(step.Target), escape(step.Value)
	if step.Action == verdict.Print {
		value = escape(strings.TrimSuffix(step.Value, "\n"))
	}
	if !full {
		value = shorten(value, maxValueWidth)
	}
	switch step.Action {
	case verdict.Read, verdict.Write:
		return joinKnown(" = ", action+" "+target, value)
	case verdict.Print:
		return `print "` + value + `"`
	case verdict.Wait:
		return joinKnown(" on ", action, target)
	case verdict.Notify, verdict.NotifyAll:
		if value == "" {
			value = "nobody"
		}
		return action + " " + target + " wakes " + value
	default:
		return joinKnown(" ", joinKnown(" ", action, target), value)
	}
}

func joinKnown(separator, text, detail string) string {
	if detail == "" {
		return text
	}
	return text + separator + detail
}

func inLibrary(step verdict.Step) bool { return step.Call != "" || step.At.Library }

// speaksForItself reports whether a step is what the program asked the library to do,
// rather than part of how the library did it.
func speaksForItself(step verdict.Step) bool {
	switch step.Action {
	case verdict.Start, verdict.Join, verdict.Interrupt, verdict.End, verdict.Choose, verdict.Print, verdict.Sleep, verdict.Timeout:
		return true
	default:
		return strings.HasPrefix(step.Call, "Object.")
	}
}

// foldCall words the steps taken inside one library call.
func foldCall(steps []verdict.Step) []string {
	var phrases []string
	for _, step := range steps {
		if speaksForItself(step) {
			phrases = append(phrases, phrase(step, false))
		}
	}
	if len(phrases) > 0 {
		return phrases
	}
	telling := tellingStep(steps)
	call := telling.Call
	if call == "" {
		call = shortMethod(telling.At)
	}
	return []string{escape(call) + " (" + phrase(telling, false) + ")"}
}

// tellingStep picks the step that best stands for a call: where it blocked, else its last
// write, else its last read.
func tellingStep(steps []verdict.Step) verdict.Step {
	last := steps[len(steps)-1]
	if last.Action == verdict.Park || last.Action == verdict.Wait {
		return last
	}
	for _, action := range []verdict.Action{verdict.Write, verdict.Read} {
		for _, step := range slices.Backward(steps) {
			if step.Action == action {
				return step
			}
		}
	}
	return last
}
