package coverage

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// MaxDocumentBytes bounds a file of requirements.
const MaxDocumentBytes = 4 << 20

// A table's heading is among its first lines, and names its columns thus, the best first.
const headingLines = 20

var (
	idColumns   = []string{"id", "requirement id", "requirement_id", "req id", "key", "requirement"}
	textColumns = []string{"text", "description", "summary", "title", "requirement", "name"}
)

// entry is a line of a list or a row of a table.
type entry struct {
	line     int
	id, text string
}

// ParseDocument reads the requirements of a plain list, or of a table with a heading. Its error is a *verdict.InputError.
func ParseDocument(file string, data []byte) ([]Requirement, error) {
	if len(data) > MaxDocumentBytes {
		return nil, mistake("%s is larger than %d MB.\nGive --requirements a plain list: on each line an id and its text.", file, MaxDocumentBytes>>20)
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "", "\u200B", "", "\x1a", "").Replace(string(data)), "\n")
	for i, line := range lines {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return nil, mistake("%s:%d is not UTF-8 text.\nSave the file as UTF-8.", file, i+1)
		}
		lines[i] = ansi.Strip(line)
	}
	entries, isTable := readTable(lines)
	if !isTable {
		entries = readList(lines)
	}
	var all []Requirement
	lineOf := map[string]int{}
	for _, e := range entries {
		id := strings.TrimSpace(strings.Trim(strings.TrimSpace(e.id), "*`"))
		if !strings.ContainsFunc(id, isAlphanumeric) || strings.HasPrefix(id, "#") || strings.HasPrefix(id, "//") {
			continue
		} else if first, repeated := lineOf[id]; repeated {
			return nil, mistake("%s:%d repeats the id %q of line %d.\nList each requirement once, on one line. An id that has a space needs double quotes.", file, e.line, id, first)
		}
		all, lineOf[id] = append(all, Requirement{ID: id, Text: strings.Join(strings.Fields(e.text), " "), Listed: true}), e.line
	}
	if all == nil {
		return nil, mistake("%s lists no requirement.\nWrite on each line an id and its text, as in \"VALVE-1: The valve opens\".", file)
	}
	return all, nil
}

func mistake(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isGap(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":,;=|", r) }

func readList(lines []string) (entries []entry) {
	for i, line := range lines {
		line = strings.TrimFunc(line, isGap)
		for _, bullet := range []string{"- ", "* "} {
			line = strings.TrimSpace(strings.TrimPrefix(line, bullet))
		}
		id, text := line, ""
		if quoted, opens := strings.CutPrefix(line, `"`); opens && strings.Contains(quoted, `"`) {
			id, text, _ = strings.Cut(quoted, `"`)
		} else if end := strings.IndexFunc(line, isGap); end >= 0 {
			id, text = line[:end], line[end:]
		}
		text = strings.TrimPrefix(strings.TrimLeftFunc(text, isGap), "- ")
		if len(text) > 1 && text[0] == '"' && text[len(text)-1] == '"' {
			text = strings.ReplaceAll(text[1:len(text)-1], `""`, `"`)
		}
		entries = append(entries, entry{i + 1, id, text})
	}
	return entries
}

// readTable reads what follows a heading that has a column of ids, if there is one.
func readTable(lines []string) (entries []entry, found bool) {
	for above := range min(len(lines), headingLines) {
		for _, separator := range "\t;|," {
			reader := func(text string) *csv.Reader {
				r := csv.NewReader(strings.NewReader(text))
				r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = separator, -1, true, separator != '\t'
				return r
			}
			heading, _ := reader(strings.ToLower(lines[above])).Read() // an empty line is no heading
			id := column(heading, idColumns, -1)
			if id < 0 || len(heading) == 1 && separator != ',' {
				continue
			}
			text := column(heading, textColumns, id)
			if text < 0 {
				text = id + 1
			}
			rows := reader(strings.Join(lines[above+1:], "\n"))
			for row, err := rows.Read(); err == nil; row, err = rows.Read() { // a lenient reader fails only at the end
				line, _ := rows.FieldPos(0)
				row = append(row, make([]string, len(heading)+1)...)
				entries = append(entries, entry{above + 1 + line, row[id], row[text]})
			}
			return entries, true
		}
	}
	return nil, false
}

// column finds the one that has the best of some names, or gives -1.
func column(heading, names []string, except int) int {
	for _, name := range names {
		if i := slices.IndexFunc(heading, func(cell string) bool { return strings.TrimSpace(cell) == name }); i >= 0 && i != except {
			return i
		}
	}
	return -1
}
