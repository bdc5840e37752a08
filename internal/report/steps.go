package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const (
	maxThreadColumn = 16
	maxPlaceColumn  = 28
	// A loop on one line of source shows only its first and last few steps.
	firstPhrases, lastPhrases = 2, 4
)

// A row is a run of steps that one thread took on one line of source.
type row struct {
	thread, place string
	steps         []verdict.Step
}

func rowsOf(steps []verdict.Step, full bool) []row {
	var rows []row
	for i, step := range steps {
		at := place(step.At)
		if step.At.Library && !full {
			at = "(library)"
		}
		if n := len(rows); n > 0 && rows[n-1].thread == step.Thread && (rows[n-1].place == at || step.Action == verdict.End) {
			rows[n-1].steps = steps[i-len(rows[n-1].steps) : i+1]
			continue
		}
		rows = append(rows, row{thread: step.Thread, place: at, steps: steps[i : i+1]})
	}
	return rows
}

// stepLines lists as many of the last steps as there is room for.
func stepLines(steps []verdict.Step, room int, full bool) []string {
	if room < 1 {
		return nil
	}
	rows := rowsOf(steps, full)
	// Each row takes a line at least, so no earlier one can fit.
	for first := max(len(rows)-room, 0); ; first++ {
		var lines []string
		if first > 0 {
			elided := 0
			for _, row := range rows[:first] {
				elided += len(row.steps)
			}
			lines = []string{"  ... " + count(elided, "earlier step") + "; --full-trace shows all"}
		}
		if lines = append(lines, table(rows[first:], full)...); len(lines) <= room {
			return lines
		}
	}
}

// table sets rows in three columns, naming a thread only where it takes over.
func table(rows []row, full bool) []string {
	threadColumn, placeColumn := 0, 0
	for _, row := range rows {
		if name := width(threadName(row.thread)); name <= maxThreadColumn {
			threadColumn = max(threadColumn, name)
		}
		placeColumn = max(placeColumn, min(width(row.place), maxPlaceColumn))
	}
	var lines []string
	for i, row := range rows {
		name := ""
		if i == 0 || rows[i-1].thread != row.thread {
			name = threadName(row.thread)
		}
		if width(name) > threadColumn {
			lines, name = append(lines, "  "+name), ""
		}
		margin := fmt.Sprintf("  %-*s  %-*s  ", threadColumn, name, placeColumn, row.place)
		lines = append(lines, rowLines(margin, punctuate(phrases(row.steps, full), ","))...)
	}
	return lines
}

// rowLines keeps phrases whole, and breaks one up only if it is wider than its column.
func rowLines(margin string, phrases []string) []string {
	var pieces []string
	for _, phrase := range phrases {
		if width(margin)+width(phrase) <= columns {
			pieces = append(pieces, phrase)
		} else {
			pieces = append(pieces, strings.Split(phrase, " ")...)
		}
	}
	return fill(margin, strings.Repeat(" ", width(margin)), pieces)
}

func phrases(steps []verdict.Step, full bool) []string {
	var phrases []string
	for start, end := 0, 0; start < len(steps); start = end {
		first := steps[start]
		end = start + 1
		switch {
		case full && first.Call != "":
			phrases = append(phrases, phrase(first, full)+" in "+escape(first.Call))
		case full || !inLibrary(first):
			phrases = append(phrases, phrase(first, full))
		default:
			for end < len(steps) && inLibrary(steps[end]) && steps[end].Call == first.Call {
				end++
			}
			phrases = append(phrases, foldCall(steps[start:end])...)
		}
	}
	if hidden := len(phrases) - firstPhrases - lastPhrases; hidden > 1 && !full {
		return slices.Replace(phrases, firstPhrases, firstPhrases+hidden, "... "+count(hidden, "more step"))
	}
	return phrases
}
