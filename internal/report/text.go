// Package report presents a result: as text for people, and as JSON for programs.
package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// maxLines bounds a failure report, so that it fits on a screen or in a CI log's tail.
const maxLines = 60

// Options shape the text report.
type Options struct {
	// FullTrace lifts every limit on length, and lists the steps inside library calls.
	FullTrace bool
	// All is set when the search went on after a violation.
	All bool
	// Color is for a terminal.
	Color bool
	// Notes are lines on where other results went. They come last, but for the replay command.
	Notes []string
}

// Text writes the report for people.
func Text(w io.Writer, result *verdict.Result, options Options) error {
	var lines []string
	switch result.Verdict {
	case verdict.Verified:
		lines = proof(result, options)
	case verdict.Violated:
		lines = reserveProofWord(failure(result, options))
	default:
		lines = reserveProofWord(partialSearch(result, options))
	}
	lines = slices.Concat(lines, sectionLines(result.Sections), noteLines(options.Notes))
	if len(result.Violations) == 1 {
		lines = append(lines, replayLine(&result.Violations[0])...)
	}
	return writeLines(w, lines)
}

// Notes writes lines that follow a report.
func Notes(w io.Writer, notes ...string) error {
	if len(notes) == 0 {
		return nil
	}
	return writeLines(w, noteLines(notes))
}

// Sections writes those that belong to a whole suite.
func Sections(w io.Writer, sections []verdict.Section) error {
	if len(sections) == 0 {
		return nil
	}
	return writeLines(w, sectionLines(sections))
}

func noteLines(notes []string) []string {
	var lines []string
	for _, note := range notes {
		lines = append(lines, escape(note))
	}
	return reserveProofWord(lines)
}

func writeLines(w io.Writer, lines []string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

func proof(result *verdict.Result, options Options) []string {
	lines := []string{painter(options.Color).verdict(lipgloss.Green, "Verified: every execution was covered, and none fails.")}
	if result.NeverEnds {
		lines = append(lines, "No execution ever ends: the program runs for ever, or drops each one.")
	}
	lines = append(lines, "  "+Figures(result.Stats))
	return append(lines, findings(result)...)
}

func partialSearch(result *verdict.Result, options Options) []string {
	lines := []string{
		painter(options.Color).verdict(lipgloss.Yellow, "Incomplete: no violation was found, but some executions were not explored."),
		"  " + Figures(result.Stats),
	}
	for _, gap := range result.Gaps {
		lines = append(append(lines, ""), gapLines(gap)...)
	}
	lines = append(lines, growthLines(result.Growth)...)
	return append(lines, findings(result)...)
}

// findings are what a search learned besides its verdict.
func findings(result *verdict.Result) []string {
	var assumptions, races []string
	for _, assumption := range result.Assumptions {
		assumptions = append(assumptions, wrap("  - ", "    ", escape(assumption))...)
	}
	for _, race := range result.Races {
		races = append(races, "  "+escape(race.Field))
		for _, access := range race.Accesses {
			races = append(races, wrap("    ", "      ", doing(access))...)
		}
	}
	outcomesTitle := "Outcomes"
	if result.Verdict != verdict.Verified {
		outcomesTitle = "Outcomes so far"
	}
	lines := section(fmt.Sprintf("%s (%d):", outcomesTitle, len(result.Outcomes)), outcomeLines(result.Outcomes))
	racesTitle := fmt.Sprintf("Warning: data races on %s (--races makes them violations):", count(len(result.Races), "field"))
	lines = append(lines, section(racesTitle, races)...)
	return append(lines, section("Assumptions:", assumptions)...)
}

func outcomeLines(outcomes []string) []string {
	var lines []string
	digits := len(fmt.Sprint(len(outcomes)))
	for i, outcome := range outcomes {
		if outcome == "" {
			outcome = "(no output)"
		}
		margin := fmt.Sprintf("  %*d. ", digits, i+1)
		for _, line := range splitLines(outcome) {
			lines = append(lines, margin+escape(line))
			margin = strings.Repeat(" ", len(margin))
		}
	}
	return lines
}

// sectionLines writes what listeners have added, which may quote the program.
func sectionLines(sections []verdict.Section) []string {
	var lines []string
	for _, s := range sections {
		lines = append(lines, "", escape(s.Title)+":")
		for _, line := range splitLines(s.Text) {
			lines = append(lines, "  "+escape(line))
		}
	}
	return reserveProofWord(lines)
}

// section puts a blank line and a title above a body, unless the body is empty.
func section(title string, body []string) []string {
	if len(body) == 0 {
		return nil
	}
	return append([]string{"", title}, body...)
}

// Figures sums up a search in one line.
func Figures(stats verdict.Stats) string {
	return fmt.Sprintf("%s, %s, %.2f s",
		count(stats.States, "state"), count(stats.Transitions, "transition"), stats.Elapsed.Seconds())
}

// Execution writes what there is to say of a scanned execution besides its warnings.
func Execution(w io.Writer, violation *verdict.Violation, gaps []verdict.Gap) error {
	var lines []string
	if violation != nil {
		lines = section("This execution itself failed; sojourner check explains why:", wrap("  ", "    ", Headline(violation)))
	}
	for _, gap := range gaps {
		if lines = append(lines, ""); gap.Kind == verdict.Bounded {
			lines = append(lines, "Note: "+gap.Detail+".")
		} else {
			lines = append(lines, gapLines(gap)...)
		}
	}
	if lines == nil {
		return nil
	}
	return writeLines(w, reserveProofWord(lines))
}
