package listeners

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/coverage"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// coverageLayout says what the tables show.
type coverageLayout struct {
	classes                                                        config.Selection
	methods, bodies, branches, skipsHandlers, unused, requirements bool
}

var coverageRule = strings.Repeat("-", 108)

// CoverageAnalyzer reports how much of the program's code any execution has run.
func CoverageAnalyzer(c *config.Config, tally *coverage.Tally) ext.Extension {
	v := coverageLayout{
		classes: c.Selection("coverage"), methods: c.Bool("coverage.show_methods", false), bodies: c.Bool("coverage.show_bodies", false),
		branches: c.Bool("coverage.show_branches", true), skipsHandlers: c.Bool("coverage.exclude_handlers", false),
		unused: !c.Bool("coverage.loaded_only", true), requirements: c.Bool("coverage.show_requirements", false),
	}
	finish := func(r *ext.Report) {
		measure := func(unused bool) *coverage.Program {
			names := tally.Ran()
			if unused {
				names = append(names, ext.ClassPath(r).ClassNames()...)
			}
			names = slices.DeleteFunc(names, func(name string) bool { return !v.classes.Match(strings.ReplaceAll(name, "/", ".")) })
			return tally.Measure(ext.ClassPath(r), names, v.skipsHandlers)
		}
		lines := v.classTable(measure(v.unused).Classes)
		if v.requirements {
			lines = append(lines, v.requirementTable(measure(true).Requirements(nil))...)
		}
		if r.Verdict != string(verdict.Verified) {
			lines = append(lines, "", coverage.CutShort)
		}
		r.Add("coverage statistics", strings.Join(lines, "\n"))
	}
	return func() ext.Listener { return ext.Listener{Name: fullName("CoverageAnalyzer"), Finish: finish} }
}

func (v *coverageLayout) classTable(classes []*coverage.Class) []string {
	row := func(indent string, f coverage.Figures, location string) string {
		return indent + columns(ratio(f.Instructions), ratio(f.Lines), ratio(f.Blocks), v.ofBranches(ratio(f.Branches)), ratio(f.Methods)) + location
	}
	lines := []string{
		"", coverageRule[:44] + " class coverage " + coverageRule[:48],
		columns("bytecode", "line", "basic-block", v.ofBranches("branch"), "methods") + "location", coverageRule,
	}
	var used coverage.Ratio
	for _, class := range classes {
		sum := sumByMethod(class.Methods)
		used.Count(sum.Methods.Covered > 0)
		if lines = append(lines, row("", sum, class.Name)); !v.methods {
			continue
		}
		for _, m := range class.Methods {
			f := m.Figures
			f.Methods = coverage.Ratio{}
			lines = append(lines, row("  ", f, m.Name+"("+parameterList(m.Descriptor)+")"))
			for _, line := range m.Lacking() {
				if v.bodies {
					lines = append(lines, fmt.Sprintf("      %s:%d is not fully covered", class.Source, line))
				}
			}
		}
	}
	return append(lines, "", coverageRule, row("", sumByMethod(coverage.MethodsOf(classes...)), fmt.Sprintf("%-19stotal", ratio(used))))
}

// sumByMethod counts a line once for each method that has code on it, so that the rows add up.
func sumByMethod(methods []*coverage.Method) coverage.Figures {
	sum := coverage.Sum(methods)
	sum.Lines = coverage.Ratio{}
	for _, m := range methods {
		sum.Lines = sum.Lines.Plus(m.Lines)
	}
	return sum
}

func (v *coverageLayout) requirementTable(requirements []coverage.Requirement) []string {
	code := func(f coverage.Figures) string {
		return columns(ratio(f.Instructions), ratio(f.Blocks), v.ofBranches(ratio(f.Branches)))
	}
	lines := []string{
		"", coverageRule[:41] + " requirements coverage " + coverageRule[:44],
		columns("bytecode", "basic-block", v.ofBranches("branch"), "methods") + "requirement", coverageRule,
	}
	var covered coverage.Ratio
	var all []*coverage.Method
	for _, q := range requirements {
		sum := coverage.Sum(q.Methods)
		covered.Count(q.Covered())
		lines = append(lines, fmt.Sprintf("%s%-17s %q", code(sum), ratio(sum.Methods), q.ID))
		for _, m := range q.Methods {
			if v.methods {
				lines = append(lines, "  "+code(m.Figures)+m.Class.Name+"."+m.Name+m.Descriptor)
			}
			if !slices.Contains(all, m) {
				all = append(all, m)
			}
		}
	}
	total := coverage.Sum(all)
	return append(lines, "", coverageRule, fmt.Sprintf("%s%-19s %-19stotal", code(total), ratio(total.Methods), ratio(covered)))
}

func (v *coverageLayout) ofBranches(cell string) string {
	if !v.branches {
		return ""
	}
	return cell
}

func columns(cells ...string) (row string) {
	for _, cell := range cells {
		row += fmt.Sprintf("%-19s ", cell)
	}
	return row
}

func ratio(r coverage.Ratio) string {
	if r.Total == 0 {
		return " -"
	}
	return fmt.Sprintf("%.2f (%d/%d)", float64(r.Covered)/float64(r.Total), r.Covered, r.Total)
}
