package cli

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/sojourner-mc/sojourner/internal/text"
)

const (
	// A table holds back at most this much, to measure its columns. Later rows can only widen them.
	maxHeldRows, maxHeldBytes = 1000, 1 << 20
	// maxColumnWidth keeps one long value from pushing every row apart. The value is still shown whole.
	maxColumnWidth = 100
)

// table prints rows in aligned columns as they come.
type table struct {
	out       *bufio.Writer
	widths    []int
	held      [][]tableCell
	heldBytes int
	begun     bool
}

type tableCell struct {
	text   string
	width  int
	number bool
}

func newTableCell(value any) tableCell {
	if number, ok := value.(json.Number); ok {
		return tableCell{string(number), len(number), true}
	}
	raw, _ := value.(string)
	if !strings.ContainsFunc(raw, func(r rune) bool { return r < ' ' || r > '~' }) {
		return tableCell{text: raw, width: len(raw)} // measuring would take most of a long table's time
	}
	escaped := text.Escape(raw)
	return tableCell{text: escaped, width: ansi.StringWidth(escaped)}
}

func newTable(w io.Writer) *table { return &table{out: bufio.NewWriter(w)} }

func (t *table) Columns(names []string) error {
	t.widths = make([]int, len(names))
	cells := make([]any, len(names))
	for i, name := range names {
		cells[i] = name
	}
	return t.Row(cells)
}

func (t *table) Row(values []any) error {
	cells := make([]tableCell, len(values))
	for i, value := range values {
		cell := newTableCell(value)
		if cells[i] = cell; cell.width <= maxColumnWidth {
			t.widths[i] = max(t.widths[i], cell.width)
		}
		t.heldBytes += len(cell.text)
	}
	if t.held = append(t.held, cells); len(t.held) > maxHeldRows || t.heldBytes > maxHeldBytes {
		return t.flush()
	}
	return nil
}

func (t *table) flush() error {
	for _, cells := range t.held {
		t.print(cells)
		if !t.begun {
			t.begun = true
			for i, width := range t.widths {
				cells[i] = tableCell{text: strings.Repeat("-", width), width: width}
			}
			t.print(cells)
		}
	}
	t.held, t.heldBytes = t.held[:0], 0
	return reportError(t.out.Flush())
}

// print leaves its errors to the buffer, which keeps them for flush.
func (t *table) print(cells []tableCell) {
	owed := 0 // spaces are written only before some text, so that no line ends in them
	for i, cell := range cells {
		padding := max(t.widths[i]-cell.width, 0)
		if cell.number {
			owed, padding = owed+padding, 0
		}
		if cell.text != "" {
			_, _ = t.out.WriteString(strings.Repeat(" ", owed) + cell.text)
			owed = 0
		}
		owed += padding + len("  ")
	}
	_ = t.out.WriteByte('\n')
}
