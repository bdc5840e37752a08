package listeners

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// coverage is what the executions have run, by method.
type coverage struct {
	classes config.Selection
	marks   map[ext.Place]marks
	// These say what the tables show.
	methods, bodies, branches, handlers, unused, requirements bool
}

// CoverageAnalyzer reports how much of the program's code any execution has run.
func CoverageAnalyzer(c *config.Config) ext.Extension {
	layout := coverage{
		classes: c.Selection("coverage"), methods: c.Bool("coverage.show_methods", false), bodies: c.Bool("coverage.show_bodies", false),
		branches: c.Bool("coverage.show_branches", true), handlers: !c.Bool("coverage.exclude_handlers", false),
		unused: !c.Bool("coverage.loaded_only", true), requirements: c.Bool("coverage.show_requirements", false),
	}
	return func() ext.Listener {
		v := layout
		v.marks = map[ext.Place]marks{}
		return ext.Listener{
			Name: fullName("CoverageAnalyzer"), Finish: v.report,
			Instruction: func(e *ext.Event) { v.mark(e.Place(), begun) },
			Executed: func(e *ext.Event) {
				switch op := e.Op(); {
				case op == "move" || strings.HasPrefix(op, "monitor"): // these may share their offset with one that is yet to run
				case strings.HasPrefix(op, "if") && e.Value().Int() != 0:
					v.mark(e.Place(), jumped)
				default:
					v.mark(e.Place(), passed)
				}
			},
		}
	}
}

func (v *coverage) mark(p ext.Place, how mark) {
	method := methodOf(p)
	if v.marks[method] == nil {
		v.marks[method] = marks{}
	}
	v.marks[method][p.Offset] |= how
}

func (v *coverage) report(r *ext.Report) {
	names := map[string]bool{}
	for method := range v.marks {
		names[method.Class] = true
	}
	if v.unused {
		for _, name := range r.Classes() {
			names[name] = true
		}
	}
	rule := strings.Repeat("-", 108)
	table := []string{"", rule[:44] + " class coverage " + rule[:48], v.row("", "bytecode", "line", "basic-block", "branch", "methods", "location"), rule}
	var total figures
	var classes ratio
	files, required := classFiles{}, map[string]*figures{}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if class := files.class(r, name); class != nil && v.classes.Match(name) {
			sum, rows := v.measureClass(name, class, required)
			if sum.methods.of > 0 {
				table = append(append(table, v.figuresRow("", sum, name)), rows...)
				total.add(sum)
				classes.count(sum.methods.covered > 0)
			}
		}
	}
	table = append(table, "", rule, v.figuresRow("", total, fmt.Sprintf("%-19stotal", classes)))
	if v.requirements {
		table = append(table, "", rule[:41]+" requirements coverage "+rule[:44])
		for _, id := range slices.Sorted(maps.Keys(required)) {
			table = append(table, v.figuresRow("", *required[id], `"`+id+`"`))
		}
	}
	r.Add("coverage statistics", strings.Join(table, "\n"))
}

// measureClass gives a class's figures and the rows of its methods, and adds those to their requirements.
func (v *coverage) measureClass(name string, class *cf.Class, required map[string]*figures) (sum figures, rows []string) {
	for i := range class.Methods {
		m := &class.Methods[i]
		code := class.Code(m)
		if code == nil {
			continue
		}
		f, missed := measure(class, code, v.marks[ext.Place{Class: name, Method: m.Name, Descriptor: m.Descriptor, File: class.SourceFile()}], v.handlers)
		sum.add(f)
		for _, id := range class.Annotation(m.Attributes, "Lgov/nasa/jpf/Requirement;")["value"] {
			if required[id] == nil {
				required[id] = &figures{}
			}
			required[id].add(f)
		}
		if f.methods = (ratio{}); v.methods {
			rows = append(rows, v.figuresRow("  ", f, m.Name+"("+parameterList(m.Descriptor)+")"))
		}
		if v.methods && v.bodies {
			for _, line := range missed {
				rows = append(rows, fmt.Sprintf("      %s:%d is not fully covered", class.SourceFile(), line))
			}
		}
	}
	return sum, rows
}

func (v *coverage) figuresRow(indent string, f figures, location string) string {
	return v.row(indent, f.bytecodes.String(), f.lines.String(), f.blocks.String(), f.branches.String(), f.methods.String(), location)
}

func (v *coverage) row(indent, bytecodes, lines, blocks, branches, methods, location string) string {
	if !v.branches {
		branches = ""
	}
	return fmt.Sprintf("%s%-19s %-19s %-19s %-19s %-19s %s", indent, bytecodes, lines, blocks, branches, methods, location)
}
