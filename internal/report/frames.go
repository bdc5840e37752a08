package report

import (
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// place writes "File.java:N", or the method when there is no debugging information.
func place(frame verdict.Frame) string {
	switch {
	case frame.File != "" && frame.Line > 0:
		return escape(fmt.Sprintf("%s:%d", frame.File, frame.Line))
	case frame.Class != "":
		return escape(shortMethod(frame))
	default:
		return ""
	}
}

// shortMethod writes "ArrayList.add".
func shortMethod(frame verdict.Frame) string {
	return frame.Class[strings.LastIndexByte(frame.Class, '.')+1:] + "." + frame.Method
}

// ownFrame finds the innermost frame of the program's own code, and the library method called
// from it. A stack with no such frame gives its innermost one.
func ownFrame(stack []verdict.Frame) (frame verdict.Frame, call string) {
	for _, frame := range stack {
		if !frame.Library {
			return frame, call
		}
		call = shortMethod(frame)
	}
	if len(stack) == 0 {
		return verdict.Frame{}, ""
	}
	return stack[0], ""
}

// atPlace writes " at File.java:N" for the program's own line in a stack, if it is known.
func atPlace(stack []verdict.Frame) string {
	frame, call := ownFrame(stack)
	switch {
	case place(frame) == "":
		return ""
	case call != "":
		return " at " + place(frame) + " (in " + escape(call) + ")"
	default:
		return " at " + place(frame)
	}
}

// frameLine writes a frame as Java does, which IDEs turn into a link.
func frameLine(frame verdict.Frame) string {
	source := "Unknown Source"
	if frame.File != "" {
		source = frame.File
		if frame.Line > 0 {
			source += fmt.Sprintf(":%d", frame.Line)
		}
	}
	return escape(fmt.Sprintf("    at %s.%s(%s)", frame.Class, frame.Method, source))
}

// stackLines lists a stack. Folded, a run of library frames shows only the method that the
// program called, and a run of identical frames only its first.
func stackLines(stack []verdict.Frame, fold bool) []string {
	var lines []string
	for start, end := 0, 0; start < len(stack); start = end {
		first := stack[start]
		end = start + 1
		for fold && end < len(stack) && (stack[end] == first || first.Library && stack[end].Library) {
			end++
		}
		switch run := end - start; {
		case fold && first.Library && start > 0:
			lines = append(lines, "    ... "+count(run, "library frame"))
		case run == 1:
			lines = append(lines, frameLine(first))
		case !first.Library:
			lines = append(lines, frameLine(first), "    ... repeated "+count(run-1, "more time"))
		case end == len(stack):
			lines = append(lines, frameLine(first), "    ... "+count(run-1, "library frame"))
		default:
			lines = append(lines, "    ... "+count(run-1, "library frame"), frameLine(stack[end-1]))
		}
	}
	return lines
}
