package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// columns is the width that the report's own text keeps within.
const columns = 80

func width(text string) int { return ansi.StringWidth(text) }

// wrap breaks text at spaces. Names and places are never split, so they can be searched for.
func wrap(firstMargin, margin, text string) []string {
	return fill(firstMargin, margin, strings.Split(text, " "))
}

// fill sets pieces side by side, starting a new line for each one that does not fit.
func fill(firstMargin, margin string, pieces []string) []string {
	return fillWithin(columns, firstMargin, margin, pieces)
}

func fillWithin(columns int, firstMargin, margin string, pieces []string) []string {
	var lines []string
	line := firstMargin
	for i, piece := range pieces {
		switch {
		case i == 0:
			line += piece
		case width(line)+1+width(piece) <= columns:
			line += " " + piece
		default:
			lines = append(lines, line)
			line = margin + piece
		}
	}
	return append(lines, line)
}

// shorten cuts text to at most limit characters.
func shorten(text string, limit int) string {
	if width(text) <= limit {
		return text
	}
	return ansi.Truncate(text, limit, "...")
}

// keepFirst cuts lines to at most limit, of which the last says how many are missing.
func keepFirst(lines []string, limit int, margin string) []string {
	if len(lines) <= limit {
		return lines
	}
	kept := limit - 1
	return append(lines[:kept:kept], margin+"... "+count(len(lines)-kept, "more line"))
}

func splitLines(text string) []string {
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
}

// count writes "1 state" or "1,200 states".
func count[N int | uint64](n N, noun string) string {
	digits := strconv.FormatUint(uint64(n), 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%s %s", digits, noun)
}
