package abstraction

import (
	"fmt"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/symbolic"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The notes on a path's trail: a symbol is given a value, and a predicate is about to be decided.
type (
	definition struct {
		symbol *smt.Term
		step
	}
	question struct {
		condition *smt.Term
		statement *assignment
		predicate *predicate
	}
)

// mostRounds bounds the searches that follow a refinement, and lessonsPerRound the predicates that one adds.
const mostRounds, lessonsPerRound = 10, 4

// Exact implements symbolic.Layer.
func (l *layer) Exact() (*smt.Facts, *verdict.Gap) {
	var events []*symbolic.Event
	for e := l.x.Trail(); e != nil; e = e.Before {
		events = append(events, e)
	}
	slices.Reverse(events)
	facts, values := l.solver.Facts(0), map[*smt.Term]*smt.Term{}
	for i, e := range events {
		if d, defines := e.Note.(definition); defines && d.unknown {
			values[d.symbol] = l.terms.Var(d.symbol.Sort, fmt.Sprint("unknown ", i), d.symbol.Name)
		} else if defines {
			values[d.symbol] = d.value.Substitute(values).As(d.symbol.Sort)
		}
		if e.Condition == nil {
			continue
		}
		more, err := l.solver.Assume(facts, e.Condition.Substitute(values))
		if err != nil {
			return nil, &verdict.Gap{Kind: verdict.Undecided, Detail: err.Error()}
		} else if more == nil {
			l.learn(events[:i], e)
			return nil, parting(e, values, facts.Model)
		}
		facts = more
	}
	return facts, nil
}

func parting(e *symbolic.Event, values map[*smt.Term]*smt.Term, model *smt.Model) *verdict.Gap {
	gap := &verdict.Gap{Kind: verdict.Spurious, Detail: "the two part where it takes " + e.Condition.String() + " to hold"}
	joint := ", though "
	for _, symbol := range e.Condition.Variables() {
		if value := values[symbol]; value != nil {
			gap.Detail, joint = gap.Detail+joint+symbol.Name+" is "+smt.Number(value.Sort, model.Value(value)), " and "
		}
	}
	if e.At.Method != nil {
		gap.Stack = []verdict.Frame{e.At.Describe()}
	}
	return gap
}

// learn works back from the condition that was wrongly taken, to what should have been known before each assignment.
func (l *layer) learn(events []*symbolic.Event, wrong *symbolic.Event) {
	var formula *smt.Term
	for _, e := range slices.Backward(events) {
		if q, asks := e.Note.(question); asks && (q.condition == wrong.Condition || q.condition == wrong.Condition.Not()) {
			formula = l.before(q.statement, q.predicate.formula)
			break
		} else if _, defines := e.Note.(definition); defines {
			break
		}
	}
	if formula == nil {
		formula = l.testAt(wrong.At)
	}
	for i := len(events) - 1; formula != nil && len(l.lessons) < 4*lessonsPerRound; i-- {
		if !slices.Contains(l.lessons, formula) {
			l.lessons = append(l.lessons, formula)
		}
		if i < 0 {
			break
		} else if d, defines := events[i].Note.(definition); defines && d.statement != nil {
			formula = l.before(d.statement, formula)
		}
	}
}

func (l *layer) testAt(frame vm.Frame) *smt.Term {
	if frame.Method == nil || l.methodOf(frame.Method) == nil {
		return nil
	}
	method := l.methodOf(frame.Method)
	for position, in := range method.body.Instrs {
		if in.Tests() && method.siteOf(position).bci == frame.BCI {
			return method.formulaAt(position, func(s state) *smt.Term { return method.test(s, position) })
		}
	}
	return nil
}

// Refine implements symbolic.Abstraction.
func (a *Abstraction) Refine() bool {
	added := 0
	for _, formula := range a.lessons {
		if a.rounds < mostRounds && added < lessonsPerRound && a.track(&predicate{name: formula.String(), formula: formula, learned: true}) {
			added++
		}
	}
	a.lessons, a.rounds = nil, a.rounds+1
	return added > 0
}
