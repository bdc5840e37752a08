package abstraction

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// ShowTitle is that of the section that ShowFeature asks for.
const ShowTitle = "Abstraction"

// Conclude implements symbolic.Abstraction.
func (a *Abstraction) Conclude(result *verdict.Result) {
	var learned []string
	for _, p := range a.predicates {
		if p.learned {
			learned = append(learned, p.name)
		}
	}
	if learned != nil && result.Verdict != verdict.Violated {
		result.Sections = append(result.Sections, verdict.Section{Title: "Predicates learned from spurious counterexamples", Text: strings.Join(learned, "\n")})
	}
	if a.show {
		a.solver.Cancel = nil
		result.Sections = append(result.Sections, verdict.Section{Title: ShowTitle, Text: a.describe()})
	}
}

func (a *Abstraction) describe() string {
	var lines, removed []string
	for p, treatment := range a.treatments {
		if treatment.markers != nil {
			removed = append(removed, p.String())
		}
	}
	slices.Sort(removed)
	lines = append(lines, "Removed: "+strings.Join(removed, ", "))
	width := 0
	for _, p := range a.predicates {
		if width = max(width, len(p.name)); !p.learned {
			lines = append(lines, p.name+": "+p.formula.String())
		}
	}
	for _, class := range slices.Sorted(slices.Values(a.run)) {
		for _, r := range a.readersOf(class) {
			for position := range r.body.Instrs {
				if statement := r.assignmentAt(position); statement != nil && a.treatments[statement.place] != nil {
					lines = append(lines, r.describeStatement(position, statement, width)...)
				}
			}
		}
	}
	return strings.Join(lines, "\n")
}

func (p place) String() string {
	if p.local != "" {
		return p.local
	}
	return p.class[strings.LastIndexByte(p.class, '/')+1:] + "." + p.member
}

func (r *reader) describeStatement(position int, statement *assignment, width int) []string {
	value := "..."
	if statement.formula != nil {
		value = statement.formula.String()
	}
	lines := []string{"", fmt.Sprintf("%s: %s = %s", r.where(position), r.termOf(statement.variable).Name, value)}
	for _, p := range r.treatments[statement.place].predicates {
		after := r.before(statement, p.formula)
		lines = append(lines, fmt.Sprintf("  %-*s  true -> %-6s  false -> %s", width, p.name, r.outcome(p.formula, after), r.outcome(p.formula.Not(), after)))
	}
	return lines
}

// outcome is what a formula can be, given a condition alone.
func (a *Abstraction) outcome(given, formula *smt.Term) string {
	can := func(condition *smt.Term) bool {
		facts, err := a.solver.Assume(a.solver.Facts(0), given.And(condition))
		return facts != nil || err != nil
	}
	switch {
	case formula == nil || can(formula) == can(formula.Not()):
		return "either"
	case can(formula):
		return "true"
	}
	return "false"
}
