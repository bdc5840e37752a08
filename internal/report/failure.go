package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// The shares of a failure report that its parts get by default.
const (
	maxMessageLines    = 5
	maxMessageWidth    = 3 * columns
	maxStackLines      = 6
	maxCauses          = 2
	maxCauseStackLines = 3
	maxOutputLines     = 4
	maxActionLines     = 10
	maxInputLines      = 14
	maxRaceLines       = 3
	maxOtherThreads    = 4
	// lastLines are kept for what follows the report: the command that replays it, and where its trace went.
	lastLines = 3
)

func failure(result *verdict.Result, options Options) []string {
	var closing []string
	if len(result.Violations) > 1 || options.All {
		closing = []string{"", count(len(result.Violations), "distinct violation") + "."}
		if len(result.Gaps) > 0 {
			closing[1] += " There may be more, since some executions were not explored."
		}
		for _, gap := range result.Gaps {
			closing = append(closing, gapLines(gap)[0])
		}
	}
	closing = slices.Concat(closing, racingFields(result, options.FullTrace), []string{"", Figures(result.Stats)})
	room := maxLines - len(closing) - lastLines
	if options.FullTrace {
		room = math.MaxInt
	}
	var lines []string
	for i := range result.Violations {
		if i > 0 {
			lines = append(lines, "", strings.Repeat("─", columns))
		}
		if lines = append(lines, violationLines(&result.Violations[i], room, options)...); len(result.Violations) > 1 {
			lines = append(lines, replayLine(&result.Violations[i])...)
		}
	}
	return append(lines, closing...)
}

func replayLine(violation *verdict.Violation) []string {
	if violation.SavedAs == "" {
		return nil
	}
	return []string{"Replay it with: sojourner replay " + shellWord(violation.SavedAs)}
}

// violationLines gives the steps whatever room the other parts leave.
func violationLines(violation *verdict.Violation, room int, options Options) []string {
	full := options.FullTrace
	head := wrap("", "  ", "Violation: "+Headline(violation))
	for i, line := range head {
		head[i] = painter(options.Color).verdict(lipgloss.Red, line)
	}
	var explanation trace.Explanation
	if violation.Explanation != nil {
		explanation = *violation.Explanation
	}
	steps, others := explanation.Steps, maxOtherThreads
	if full {
		steps = explanation.AllSteps
	}
	if full || steps == nil {
		others = room / 2
	}
	head = append(head, causeLines(explanation.Findings, options)...)
	var tail []string
	if !violation.Endless || explanation.Findings == nil { // else the cause lists them
		tail = otherThreads(violation, steps, others)
	}
	if violation.Exception != "" {
		tail = slices.Concat(tail, []string{""}, throwableLines(violation, full))
	} else if violation.Message != "" && explanation.Findings == nil {
		head = append(head, wrap("  ", "  ", escape(violation.Message))...)
	}
	head = slices.Concat(head, inputLines(violation.Schedule.Inputs, full), actionLines(violation.Actions, full))
	tail = append(tail, outputLines(violation.Output, full)...)
	if violation.Trace != nil {
		if hint := sourceHint(violation.Trace, steps); hint != nil {
			tail = append(append(tail, ""), hint...)
		}
	}
	if table := laneLines(violation.Trace, steps, room-len(head)-len(tail)-1, options); table != nil {
		head = append(append(head, ""), table...)
	}
	return keepFirst(append(head, tail...), room, "")
}

// Headline is a phrase such as `assertion failed in thread "main"`.
func Headline(violation *verdict.Violation) string {
	where := ""
	if violation.Thread != "" {
		where = ` in thread "` + threadName(violation.Thread) + `"`
	}
	if frame, _ := ownFrame(violation.Stack); !frame.Library && place(frame) != "" {
		where += " at " + place(frame)
	}
	switch violation.Kind {
	case verdict.Assertion:
		return "assertion failed" + where
	case verdict.Exception:
		return "uncaught " + escape(trace.ShortClass(violation.Exception)) + where
	case verdict.DataRace:
		return "data race on " + escape(violation.Field)
	default:
		return escape(string(violation.Kind)) + where
	}
}

func throwableLines(violation *verdict.Violation, full bool) []string {
	thrown := verdict.Cause{Exception: violation.Exception, Message: violation.Message, Stack: violation.Stack}
	if len(violation.Causes) > 0 && !full && repeats(thrown.Message, violation.Causes[0]) {
		thrown.Message = ""
	}
	lines := thrownLines("", thrown, maxStackLines, full)
	causes := violation.Causes
	if skipped := len(causes) - maxCauses; skipped > 0 && !full {
		// The last causes are the root of the failure.
		lines = append(lines, "  ... "+count(skipped, "more cause"))
		causes = causes[skipped:]
	}
	for _, cause := range causes {
		lines = append(lines, thrownLines("Caused by: ", cause, maxCauseStackLines, full)...)
	}
	if lacksClass(thrown) || slices.ContainsFunc(violation.Causes, lacksClass) {
		lines = append(lines, "  Is the class path complete? Add the class's folder or jar with --classpath.")
	}
	return lines
}

// repeats reports whether a message is the one that Java gives a mere wrapper of a cause.
func repeats(message string, cause verdict.Cause) bool {
	return message == strings.TrimSuffix(cause.Exception+": "+cause.Message, ": ")
}

// lacksClass tells a missing class from one whose initialiser failed, which Java reports alike.
func lacksClass(thrown verdict.Cause) bool {
	return thrown.Exception == "java.lang.NoClassDefFoundError" &&
		!strings.HasPrefix(thrown.Message, "Could not initialize class")
}

func thrownLines(prefix string, thrown verdict.Cause, stackRoom int, full bool) []string {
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
	title := prefix + escape(thrown.Exception)
	if len(message) > 0 {
		title += ":"
		if joined := title + " " + strings.TrimPrefix(message[0], "    "); width(joined) <= columns {
			title, message = joined, message[1:]
		}
	}
	return slices.Concat([]string{title}, message, stack)
}

func inputLines(inputs []verdict.Input, full bool) []string {
	lines := convert(inputs, func(input verdict.Input) string { return "  " + escape(input.Name+" = "+input.Text) })
	if !full {
		lines = keepFirst(convert(lines, func(line string) string { return shorten(line, columns) }), maxInputLines, "  ")
	}
	return section("Inputs:", lines)
}

func actionLines(actions []string, full bool) []string {
	title := "The user's actions:"
	if len(actions) > maxActionLines && !full {
		title = fmt.Sprintf("The user's actions (the last %d of %d):", maxActionLines, len(actions))
		actions = actions[len(actions)-maxActionLines:]
	}
	return section(title, convert(actions, func(action string) string {
		if full {
			return "  " + escape(action)
		}
		return shorten("  "+escape(action), columns)
	}))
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
