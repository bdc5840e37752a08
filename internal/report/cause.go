package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// maxCauseLines bounds what is said of one pattern.
const maxCauseLines = 28

// causeLines words the findings, those of one pattern together, and then their cures.
func causeLines(findings []trace.Finding, options Options) []string {
	var lines, advice []string
	paint := painter(options.Color)
	for len(findings) > 0 {
		first, same := findings[0], 1
		for same < len(findings) && findings[same].Pattern == first.Pattern {
			same++
		}
		var told []string
		switch title := "Cause: " + first.Pattern + "."; {
		case first.Pattern == "":
			told = paragraph("", first.Text)
		case same == 1:
			told = paragraph(title+" ", first.Text)
			told[0] = paint.bold(title) + strings.TrimPrefix(told[0], title)
		default:
			told = []string{paint.bold(fmt.Sprintf("Cause: %s, %d times.", first.Pattern, same))}
			for _, finding := range findings[:same] {
				told = append(told, paragraph("  - ", finding.Text)...)
			}
		}
		if !options.FullTrace {
			told = keepFirst(told, maxCauseLines, "  ")
		}
		if lines, findings = append(lines, told...), findings[same:]; first.Advice != "" && !slices.Contains(advice, first.Advice) {
			advice = append(advice, first.Advice)
		}
	}
	if advice != nil {
		lines = append(lines, wrap("", "  ", "Cure: "+strings.Join(advice, " "))...)
	}
	return lines
}

// paragraph wraps a finding's text. Its further lines are the items of a list.
func paragraph(opening, text string) []string {
	margin := "  "
	if strings.HasPrefix(opening, " ") {
		margin = strings.Repeat(" ", len(opening))
	}
	items := strings.Split(text, trace.ItemSeparator)
	lines := wrap(opening, margin, escape(items[0]))
	for _, item := range items[1:] {
		lines = append(lines, wrap(margin+"- ", margin+"  ", escape(item))...)
	}
	return lines
}

// sourceHint says how to get more of an explanation, if that lacks lines or source text.
func sourceHint(t *trace.Trace, steps []trace.Step) []string {
	var lines []string
	if t.Truncated {
		lines = append(lines, "The execution is long, so only part of it was recorded; --trace records more.")
	}
	switch {
	case slices.ContainsFunc(steps, func(s trace.Step) bool { return s.Place != nil && s.Place.Line == 0 }):
		return append(lines, "Compile with javac -g to see lines and variables here.")
	case len(t.Sources) == 0 && len(t.Places) > 0:
		return append(lines, "Name the folder of the sources with --sourcepath to see their text here.")
	}
	return lines
}
