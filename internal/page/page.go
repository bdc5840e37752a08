// Package page writes listings for an 80-column terminal. It escapes all text that it is given.
package page

import (
	"bufio"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/sojourner-mc/sojourner/internal/text"
)

const (
	width = 80
	// leastText is the room that a row's margin and note must leave for its text.
	leastText = 24
)

// Page is a listing in progress. Flush reports the first error in writing it.
type Page struct{ out *bufio.Writer }

// New starts a listing.
func New(w io.Writer) *Page { return &Page{bufio.NewWriter(w)} }

// Flush ends the listing.
func (p *Page) Flush() error { return p.out.Flush() }

// Blank writes an empty line.
func (p *Page) Blank() { p.line("") }

// Paragraph writes wrapped text, indented by so many columns.
func (p *Page) Paragraph(indent int, words string) {
	for _, line := range wrap(text.Escape(words), width-indent) {
		p.line(strings.Repeat(" ", indent) + line)
	}
}

// Rule writes a line across the page, with a title in it.
func (p *Page) Rule(title string) {
	start := "-- " + ansi.Truncate(text.Escape(title), width-len("--  --"), "...") + " "
	p.line(start + strings.Repeat("-", width-ansi.StringWidth(start)))
}

// Row writes a margin, then text that wraps under itself, and a note at the right edge of its first line.
func (p *Page) Row(margin, words, note string) {
	const gap, hang = 2, "    "
	margin, note = text.Escape(margin), text.Escape(note)
	indent, noteWidth := ansi.StringWidth(margin), ansi.StringWidth(note)
	room := width - indent
	if note != "" && room-noteWidth-gap < leastText {
		p.Row(margin, words, "")
		p.line(strings.Repeat(" ", max(width-noteWidth, 0)) + note)
		return
	}
	if note != "" {
		room -= noteWidth + gap
	}
	first, rest := cut(text.Escape(words), max(room, leastText))
	if note != "" {
		first += strings.Repeat(" ", room+gap-ansi.StringWidth(first)) + note
	}
	p.line(margin + first)
	for _, line := range wrap(rest, max(room, leastText)-len(hang)) {
		p.line(strings.Map(keepBars, margin) + hang + line)
	}
}

// keepBars continues a margin's vertical lines, and blanks the rest of it.
func keepBars(r rune) rune {
	if r == '|' {
		return r
	}
	return ' '
}

func (p *Page) line(line string) {
	// The writer keeps its first error for Flush.
	_, _ = p.out.WriteString(strings.TrimRight(line, " "))
	_ = p.out.WriteByte('\n')
}

// wrap breaks only at spaces where it can. The library's wrapping also breaks at hyphens, and so inside "pool-1-thread-2".
func wrap(words string, room int) (lines []string) {
	for words != "" {
		var line string
		line, words = cut(words, room)
		lines = append(lines, line)
	}
	return lines
}

func cut(words string, room int) (line, rest string) {
	if len(words) <= room {
		return words, ""
	}
	end, used := 0, 0
	for end < len(words) {
		character, columns := ansi.FirstGraphemeCluster(words[end:], ansi.GraphemeWidth)
		if used += columns; used > room && end > 0 {
			if space := strings.LastIndexByte(words[:end+1], ' '); space > 0 {
				return words[:space], words[space+1:]
			}
			break
		}
		end += len(character)
	}
	return words[:end], words[end:]
}
