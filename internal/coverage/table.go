package coverage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// width is what a report leaves of 80 columns.
const width = 78

// CutShort qualifies the figures of a search that left executions out.
const CutShort = "The search stopped short of some executions, so these are lower bounds."

// Report is a program's coverage as check and test present it.
type Report struct {
	*Program
	// Document lists the requirements in the file that DocumentName names, if one was given.
	Document     []Requirement
	DocumentName string
	// Complete is set if every execution was explored.
	Complete bool
	// Locate finds the source file of a class, or gives "".
	Locate func(*Class) string
}

// Sections gives the table of classes and, if there are any, that of requirements.
func (r *Report) Sections() []verdict.Section {
	sections := []verdict.Section{{Title: "Coverage of all executions", Text: strings.Join(r.classLines(), "\n")}}
	if !r.Complete {
		sections[0] = verdict.Section{Title: "Coverage so far", Text: CutShort + "\n" + sections[0].Text}
	}
	if all := r.Requirements(r.Document); all != nil {
		sections = append(sections, verdict.Section{Title: "Requirements", Text: strings.Join(r.requirementLines(all), "\n")})
	}
	return sections
}

// row is a name and its cells, and the lines that follow it.
type row struct {
	name         string
	cells, below []string
}

var headers = []string{"instructions", "blocks", "branches", "lines", "methods"}

func (f Figures) cells(format func(Ratio) string) (cells []string) {
	for _, r := range []Ratio{f.Instructions, f.Blocks, f.Branches, f.Lines, f.Methods} {
		if cells = append(cells, "-"); r.Total > 0 {
			cells[len(cells)-1] = format(r)
		}
	}
	return cells
}

func fraction(r Ratio) string { return fmt.Sprintf("%d/%d", r.Covered, r.Total) }

// percentage rounds down, so that 100% means all.
func percentage(r Ratio) string { return fmt.Sprintf("%d%%", 100*r.Covered/r.Total) }

// table aligns rows. A name that leaves its cells no room gets a line of its own.
func table(rows []row) (lines []string) {
	widths, room, longest := make([]int, len(headers)), width, 0
	for _, r := range rows {
		for i, cell := range r.cells {
			widths[i] = max(widths[i], len(cell)+2)
		}
		if r.cells != nil {
			longest = max(longest, ansi.StringWidth(text.Escape(r.name)))
		}
	}
	for _, w := range widths {
		room -= w
	}
	room = max(min(room, longest), 0)
	for _, r := range rows {
		line := text.Escape(r.name)
		if r.cells != nil && ansi.StringWidth(line) > room {
			lines, line = append(lines, line), ""
		}
		for i, cell := range r.cells {
			line += strings.Repeat(" ", max(room-ansi.StringWidth(line), 0)) + fmt.Sprintf("%*s", widths[i], cell)
		}
		lines = append(append(lines, line), r.below...)
	}
	return lines
}

func wrapped(indent, words string) []string {
	lines := strings.Split(ansi.Wrap(text.Escape(words), width-len(indent)-2, ""), "\n")
	for i := range lines {
		lines[i] = indent + strings.Repeat("  ", min(i, 1)) + lines[i]
	}
	return lines
}

func (r *Report) classLines() []string {
	if r.Classes == nil {
		return []string{"No class was measured; see --coverage-of."}
	}
	packageOf := func(c *Class) string { return c.Name[:strings.LastIndexByte(c.Name, '.')+1] }
	classes := slices.SortedStableFunc(slices.Values(r.Classes), func(a, b *Class) int { return strings.Compare(packageOf(a), packageOf(b)) })
	rows, heading := []row{{name: "class", cells: headers}}, ""
	for _, class := range classes {
		name := class.Name
		if in := packageOf(class); in != "" {
			if name = "  " + name[len(in):]; in != heading {
				rows, heading = append(rows, row{name: strings.TrimSuffix(in, ".")}), in
			}
		}
		rows = append(rows, row{name: name, cells: Sum(class.Methods).cells(fraction)})
	}
	all := MethodsOf(classes...)
	total := Sum(all)
	lines := table(append(rows, row{name: "total", cells: total.cells(fraction)}, row{cells: total.cells(percentage)}))
	return slices.Concat(lines,
		lineList("Lines that never ran:", all, func(l line) bool { return !l.ran }),
		lineList("Lines that ran in part, or whose test went one way only:", all, func(l line) bool { return l.ran && l.lacking }))
}

// lineList names, file by file, the lines of which something holds. A range may span lines that have no code.
func lineList(title string, methods []*Method, holds func(line) bool) (lines []string) {
	for _, f := range byFile(methods) {
		var ranges []string
		first := 0
		for _, number := range linesWhere(f.lines, func(line) bool { return true }) {
			switch {
			case !holds(f.lines[number]):
				first = 0
			case first == 0:
				ranges, first = append(ranges, fmt.Sprint(number)), number
			default:
				ranges[len(ranges)-1] = fmt.Sprintf("%d..%d", first, number)
			}
		}
		if ranges != nil {
			lines = append(lines, wrapped("  ", f.class.path()+":"+strings.Join(ranges, ", "))...)
		}
	}
	if lines == nil {
		return nil
	}
	return append([]string{title}, lines...)
}

func (m *Method) String() string {
	params, _ := cf.SplitDescriptor(m.Descriptor)
	for i, param := range params {
		name := cf.JavaName(param)
		params[i] = name[strings.LastIndexByte(name, '.')+1:]
	}
	return m.Class.Name + "." + m.Name + "(" + strings.Join(params, ", ") + ")"
}

func (r *Report) requirementLines(all []Requirement) []string {
	rows := []row{{name: "id", cells: headers}}
	var covered Ratio
	var unclaimed, unlisted, free []string
	for _, q := range all {
		if covered.Count(q.Covered()); !q.Claimed {
			unclaimed, free = append(unclaimed, wrapped("  ", strings.TrimSuffix(q.ID+": "+q.Text, ": "))...), append(free, q.ID)
			continue
		}
		next := row{name: q.ID, cells: Sum(q.Methods).cells(fraction)}
		if q.Text != "" {
			next.below = wrapped("  ", q.Text)
		}
		for _, m := range q.Methods {
			if place := fmt.Sprintf(" at %s:%d", m.Class.Source, m.Line); !m.Ran() {
				next.below = append(next.below, wrapped("  ", "never ran: "+m.String()+strings.TrimSuffix(place, " at "+m.Class.Source+":0"))...)
			}
		}
		if rows = append(rows, next); q.Listed || r.Document == nil {
			continue
		}
		claim := q.ID
		if q.Methods != nil {
			claim += ", claimed by " + q.Methods[0].String()
		}
		if near := text.Nearest(q.ID, free); near != "" {
			claim += " (did you mean " + near + "?)"
		}
		unlisted = append(unlisted, wrapped("  ", claim)...)
	}
	var lines []string
	if len(rows) > 1 {
		lines = table(rows)
	}
	if unclaimed != nil {
		lines = append(append(lines, "No method claims:"), unclaimed...)
	}
	if unlisted != nil {
		lines = append(append(lines, "Not in "+text.Escape(r.DocumentName)+":"), unlisted...)
	}
	return append(lines, fmt.Sprintf("Requirements whose methods all ran: %d of %d.", covered.Covered, covered.Total))
}
