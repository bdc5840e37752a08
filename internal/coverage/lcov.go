package coverage

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// LCOV writes a tracefile. Its counts are 0 or 1, since a search does not run each path.
func (r *Report) LCOV(w io.Writer) error {
	var out strings.Builder
	for _, f := range byFile(MethodsOf(r.Classes...)) {
		if len(f.lines) > 0 {
			fmt.Fprintf(&out, "TN:\nSF:%s\n", text.Escape(cmp.Or(r.Locate(f.class), f.class.path())))
			f.writeRecord(&out)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// LCOVNotes say what the tracefile lacks.
func (r *Report) LCOVNotes() (notes []string) {
	var lineless, unlocated []string
	for _, f := range byFile(MethodsOf(r.Classes...)) {
		if len(f.lines) == 0 {
			lineless = append(lineless, f.class.Name)
		} else if r.Locate(f.class) == "" {
			unlocated = append(unlocated, f.class.path())
		}
	}
	some := func(names []string) string {
		if len(names) > 1 {
			return fmt.Sprintf("%s and %d more", names[0], len(names)-1)
		}
		return names[0]
	}
	if lineless != nil {
		notes = wrapped("", "It leaves out "+some(lineless)+", for lack of line numbers; compile with -g.")
	}
	if unlocated != nil {
		notes = append(notes, wrapped("", "It has no real path for "+some(unlocated)+"; give --sourcepath the folder.")...)
	}
	return notes
}

func (f *file) writeRecord(out *strings.Builder) {
	var functions, branches, lines Ratio
	var declared, entered, taken, run strings.Builder
	for _, m := range f.methods {
		if m.Line > 0 {
			name := strings.ReplaceAll(text.Escape(m.Class.Name+"."+m.Name+m.Descriptor), ",", "_")
			fmt.Fprintf(&declared, "FN:%d,%s\n", m.Line, name)
			fmt.Fprintf(&entered, "FNDA:%d,%s\n", vm.Bool(m.Ran()), name)
			functions.Count(m.Ran())
		}
	}
	blocks := map[int]int{}
	for _, m := range f.methods {
		for _, t := range m.tests {
			for way, how := range []vm.Reach{vm.Passed, vm.Jumped} {
				count := fmt.Sprint(vm.Bool(t.how&how != 0))
				if t.how == 0 {
					count = "-"
				}
				if t.line > 0 {
					fmt.Fprintf(&taken, "BRDA:%d,%d,%d,%s\n", t.line, blocks[t.line], way, count)
					branches.Count(t.how&how != 0)
				}
			}
			blocks[t.line]++
		}
	}
	for _, number := range linesWhere(f.lines, func(line) bool { return true }) {
		fmt.Fprintf(&run, "DA:%d,%d\n", number, vm.Bool(f.lines[number].ran))
		lines.Count(f.lines[number].ran)
	}
	fmt.Fprintf(out, "%s%sFNF:%d\nFNH:%d\n%sBRF:%d\nBRH:%d\n%sLF:%d\nLH:%d\nend_of_record\n",
		&declared, &entered, functions.Total, functions.Covered, &taken, branches.Total, branches.Covered, &run, lines.Total, lines.Covered)
}
