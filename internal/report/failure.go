package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// The shares of a failure report that its parts get by default.
const (
	maxMessageLines    = 5
	maxMessageWidth    = 3 * columns
	maxStackLines      = 10
	maxCauses          = 2
	maxCauseStackLines = 4
	maxOutputLines     = 5
	maxRaceLines       = 3
	minStepLines       = 6
)

func failure(result *verdict.Result, options Options) []string {
	closing := append(racingFields(result, options.FullTrace), "", Figures(result.Stats))
	room := maxLines - len(closing)
	if options.SavedAs != "" {
		room--
	}
	if options.FullTrace {
		room = math.MaxInt
	}
	var lines []string
	for i := range result.Violations {
		if i > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, violationLines(&result.Violations[i], room, options.FullTrace)...)
	}
	return append(lines, closing...)
}

// violationLines gives the steps whatever room the other parts leave.
func violationLines(violation *verdict.Violation, room int, full bool) []string {
	lines := wrap("", "  ", "Violation: "+headline(violation))
	if violation.Exception != "" {
		lines = append(lines, throwableLines(violation, full)...)
	} else if violation.Message != "" {
		lines = append(lines, wrap("  ", "  ", escape(violation.Message))...)
	}
	output := outputLines(violation.Output, full)
	const sectionLines = 2
	threadRoom := room - len(lines) - len(output) - sectionLines - minStepLines
	lines = append(lines, threadLines(violation, threadRoom)...)
	stepRoom := room - len(lines) - len(output) - sectionLines
	lines = append(lines, section("Steps:", stepLines(violation.Steps, stepRoom, full))...)
	return append(lines, output...)
}

func headline(violation *verdict.Violation) string {
	inThread := ""
	if violation.Thread != "" {
		inThread = ` in thread "` + threadName(violation.Thread) + `"`
	}
	switch violation.Kind {
	case verdict.Assertion:
		return "assertion failed" + inThread
	case verdict.Exception:
		return "uncaught exception" + inThread
	case verdict.DataRace:
		return "data race on " + escape(violation.Field)
	default:
		return string(violation.Kind) + inThread
	}
}

func throwableLines(violation *verdict.Violation, full bool) []string {
	thrown := verdict.Cause{Exception: violation.Exception, Message: violation.Message, Stack: violation.Stack}
	lines := causeLines("", thrown, maxStackLines, full)
	causes := violation.Causes
	if skipped := len(causes) - maxCauses; skipped > 0 && !full {
		// The last causes are the root of the failure.
		lines = append(lines, "  ... "+count(skipped, "more cause"))
		causes = causes[skipped:]
	}
	for _, cause := range causes {
		lines = append(lines, causeLines("Caused by: ", cause, maxCauseStackLines, full)...)
	}
	if lacksClass(thrown) || slices.ContainsFunc(violation.Causes, lacksClass) {
		lines = append(lines, "  Is the class path complete? Add the class's folder or jar with --classpath.")
	}
	return lines
}

// lacksClass tells a missing class from one whose initialiser failed, which Java reports alike.
func lacksClass(thrown verdict.Cause) bool {
	return thrown.Exception == "java.lang.NoClassDefFoundError" &&
		!strings.HasPrefix(thrown.Message, "Could not initialize class")
}

func causeLines(prefix string, thrown verdict.Cause, stackRoom int, full bool) []string {
	var message []string
	if thrown.Message != "" {
		for _, line := range splitLines(thrown.Message) {
			if !full {
				line = shorten(line, maxMessageWidth)
			}
			message = append(message, "    "+escape(line))
		}
	}
	stack := stackLines(thrown.Stack, !full)
	if !full {
		message = keepFirst(message, maxMessageLines, "    ")
		stack = keepFirst(stack, stackRoom, "    ")
	}
	title := "  " + prefix + escape(thrown.Exception)
	if len(message) > 0 {
		title += ":"
		if joined := title + " " + strings.TrimPrefix(message[0], "    "); width(joined) <= columns {
			title, message = joined, message[1:]
		}
	}
	return slices.Concat([]string{title}, message, stack)
}

func outputLines(output string, full bool) []string {
	if output == "" {
		return nil
	}
	title, lines := "Output:", splitLines(output)
	if len(lines) > maxOutputLines && !full {
		title = fmt.Sprintf("Output (the last %d of %s):", maxOutputLines, count(len(lines), "line"))
		lines = lines[len(lines)-maxOutputLines:]
	}
	for i, line := range lines {
		lines[i] = "  | " + escape(line)
		if !full {
			lines[i] = shorten(lines[i], columns)
		}
	}
	return section(title, lines)
}

// racingFields names the races met on the way to a violation; they are often its cause.
func racingFields(result *verdict.Result, full bool) []string {
	var fields []string
	for _, race := range result.Races {
		reported := func(violation verdict.Violation) bool { return violation.Field == race.Field }
		if !slices.ContainsFunc(result.Violations, reported) {
			fields = append(fields, escape(race.Field))
		}
	}
	if len(fields) == 0 {
		return nil
	}
	lines := wrap("", "  ", "Also seen: data races on "+strings.Join(fields, ", "))
	if !full {
		lines = keepFirst(lines, maxRaceLines, "  ")
	}
	return append([]string{""}, lines...)
}
