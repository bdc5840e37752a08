package statechart

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jdk/chartapi"
	"github.com/sojourner-mc/sojourner/internal/statechart/diagram"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// CoverageKind is that of a violation by all the runs together.
const CoverageKind verdict.Kind = "state-coverage"

// maxUncovered bounds the states that a summary names.
const maxUncovered = 20

// Conclude adds the coverage of the chart, if the search ran one, to its result: in full if that was
// asked for, and else in brief if that is wanted.
func Conclude(result *verdict.Result, brief bool) {
	for _, session := range verdict.Attached[*chartapi.Session](result) {
		switch states := session.Outline().States; {
		case len(states) < 2:
		case session.ListsCoverage:
			listCoverage(result, session, states[1:])
		case brief && result.Verdict != verdict.Violated: // a search that a failure has ended says little of coverage
			result.Sections = append(result.Sections, verdict.Section{Title: "State coverage", Text: summary(states[1:])})
		}
	}
}

func summary(states []chartapi.StateOutline) string {
	var missed []string
	for _, s := range states {
		if s.Visits == 0 {
			missed = append(missed, s.Name+" : not covered")
		}
	}
	head := fmt.Sprintf("%d of %d states were entered", len(states)-len(missed), len(states))
	if len(missed) > maxUncovered+1 {
		missed = append(missed[:maxUncovered], fmt.Sprintf("... and %d more, which --diagram shows", len(missed)-maxUncovered))
	}
	return strings.Join(append([]string{head}, missed...), "\n")
}

func listCoverage(result *verdict.Result, session *chartapi.Session, states []chartapi.StateOutline) {
	var lines, faults []string
	for _, s := range states {
		line := fmt.Sprintf("%s : %d", s.Name, s.Visits)
		if s.Visits == 0 {
			line = s.Name + " : not covered"
		}
		if s.Visits > 0 && isAmong(s.Name, session.Forbidden) {
			line, faults = line+", FORBIDDEN", append(faults, fmt.Sprintf("forbidden %s VISITED: %d", s.Name, s.Visits))
		} else if s.Visits == 0 && isAmong(s.Name, session.Required) {
			// Only a whole search shows that no run enters a state.
			if line += ", REQUIRED"; result.Verdict == verdict.Verified {
				faults = append(faults, "required "+s.Name+" NOT COVERED")
			}
		}
		lines = append(lines, line)
	}
	result.Sections = append(result.Sections, verdict.Section{Title: "state coverage", Text: strings.Join(lines, "\n")})
	if faults != nil {
		result.Verdict, result.NeverEnds = verdict.Violated, false
		result.Violations = append(result.Violations, verdict.Violation{Kind: CoverageKind, Message: strings.Join(faults, "; ")})
	}
}

func isAmong(state string, named []chartapi.Named) bool {
	return slices.ContainsFunc(named, func(n chartapi.Named) bool { return strings.HasPrefix(state+".", n.State+".") })
}

// Draw writes the chart that a search ran as SVG, with its coverage and the path of its first failure.
// It returns nil if the search built no chart.
func Draw(result *verdict.Result) func(io.Writer) error {
	sessions := verdict.Attached[*chartapi.Session](result)
	if sessions == nil {
		return nil
	}
	outline := sessions[0].Outline()
	if outline.States == nil {
		return nil
	}
	var path []step
	if len(result.Violations) > 0 && result.Violations[0].Trace != nil {
		path = stepsOf(result.Violations[0].Trace)
	}
	return func(w io.Writer) error { return diagram.SVG(w, picture(outline, path, result)) }
}

func picture(outline *chartapi.Outline, path []step, result *verdict.Result) *diagram.Chart {
	chart := &diagram.Chart{Caption: caption(outline, path, result)}
	numbers, passed := map[string][]int{}, map[string]diagram.Mark{}
	for i, s := range path {
		mark := diagram.OnPath
		if i == len(path)-1 {
			mark = diagram.Failing
		}
		for name := range strings.SplitSeq(s.active, ", ") {
			passed[name] = mark
		}
		for _, t := range s.transitions {
			numbers[t] = append(numbers[t], i+1)
		}
	}
	indices := map[string]int{}
	for i, s := range outline.States {
		indices[s.Name] = i
		drawn := diagram.State{Name: s.Name, Parent: s.Parent, Initial: s.Initial, Mark: max(coveredIf(s.Visits > 0), passed[s.Name])}
		if s.Parent > 0 {
			drawn.Name = strings.TrimPrefix(s.Name, outline.States[s.Parent].Name+".")
		}
		for _, event := range s.Events {
			if !slices.ContainsFunc(outline.Transitions, func(t chartapi.Transition) bool { return t.From == s.Name && t.Event == event }) {
				drawn.Notes = append(drawn.Notes, diagram.Label{Text: event + " /", Mark: coveredIf(s.Visits > 0)})
			}
		}
		if drawn.Mark == diagram.Failing {
			drawn.Notes = append(drawn.Notes, diagram.Label{Text: fmt.Sprintf("fails at %d. %s", len(path), path[len(path)-1].event), Mark: diagram.Failing})
		}
		chart.States = append(chart.States, drawn)
	}
	for _, t := range outline.Transitions {
		label := diagram.Label{Text: t.Event, Mark: coveredIf(t.Taken)}
		if at := numbers[t.String()]; at != nil {
			label = diagram.Label{Text: stepNumbers(at) + ". " + t.Event, Mark: diagram.OnPath}
		}
		chart.Transitions = append(chart.Transitions, diagram.Transition{From: indices[t.From], To: indices[t.To], Ends: t.Ends, Label: label})
	}
	return chart
}

func coveredIf(covered bool) diagram.Mark {
	if covered {
		return diagram.Covered
	}
	return diagram.Uncovered
}

func stepNumbers(numbers []int) string {
	if numbers = slices.Compact(numbers); len(numbers) > 3 {
		return fmt.Sprintf("%d, %d … %d", numbers[0], numbers[1], numbers[len(numbers)-1])
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}

func caption(outline *chartapi.Outline, path []step, result *verdict.Result) []string {
	entered, _, _ := strings.Cut(summary(outline.States[1:]), "\n")
	if len(result.Violations) == 0 {
		return []string{string(result.Verdict) + ": " + entered}
	}
	v := result.Violations[0]
	message, _, _ := strings.Cut(v.Message, "\n")
	if v.Kind != verdict.Assertion || message == "" {
		message = strings.TrimSpace(fmt.Sprint(v.Kind, " ", v.Exception, " ", message))
	}
	return []string{fmt.Sprintf("violation at event %d: %s", len(path), message), entered + " before the search stopped"}
}
