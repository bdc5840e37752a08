package chartapi

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/eventscript"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// maxTerms lets the terms that a history has reached be the bits of a number.
const maxTerms = 30

// constraint allows the events of its last term only after a history that ends with its other terms.
type constraint struct{ terms []term }

// term is one of some events or, for a gap, any number of events other than those.
type term struct {
	events []*event
	gap    bool
}

// has compares arguments only where the constraint gives some.
func (t term) has(e *event) bool {
	return slices.ContainsFunc(t.events, func(own *event) bool {
		return text.Matches(own.name, e.name) && (len(own.args) == 0 || slices.Equal(own.args, e.args))
	})
}

func (r *run) bindConstraints(script *eventscript.Script) {
	if len(script.Items) > 0 {
		refuse("%s: a constraint must be in a section.\nWrite it as SECTION :name { a * b }.", script.Items[0].Place)
	}
	for _, written := range script.Sections {
		steps, again := eventscript.Unroll(written.Items)
		if again < len(steps) || len(steps) > maxTerms {
			refuse("%s: the constraint is longer than the limit of %d steps.\nWrite * for any number of events.", written.Place, maxTerms)
		}
		var c constraint
		for _, step := range steps {
			c.terms = append(c.terms, r.bindTerm(step))
		}
		if len(steps) == 0 || c.terms[len(steps)-1].gap {
			refuse("%s: a constraint must end with the event that it restricts.\nWrite it as SECTION :name { a * b }.", written.Place)
		}
		r.rules = append(r.rules, c)
	}
}

func (r *run) bindTerm(step []eventscript.Event) term {
	if len(step) == 1 && step[0].Name == "*" {
		return term{gap: true}
	}
	t := term{gap: strings.HasPrefix(step[0].Name, "~")}
	for _, written := range step {
		var excluded bool
		if written.Name, excluded = strings.CutPrefix(written.Name, "~"); excluded != t.gap || strings.Contains(written.Name, ":") {
			refuse("%s: a step of a constraint lists events, or else events that each begin with ~, and names no receiver.", written.Place)
		}
		if len(written.Args) == 0 && r.hasTrigger(written.Name) {
			t.events = append(t.events, r.event("", written.Name, nil))
		} else {
			t.events = append(t.events, r.mustBind(written))
		}
	}
	return t
}

func (r *run) hasTrigger(name string) bool {
	return name != completion && slices.ContainsFunc(r.states, func(s *state) bool {
		return slices.ContainsFunc(s.triggers, func(t *trigger) bool { return t.name == name })
	})
}

// start is the terms that an empty history has reached.
func (c constraint) start() int { return c.skipGaps(1) }

func (c constraint) skipGaps(reached int) int {
	for i, t := range c.terms {
		if t.gap && reached&(1<<i) != 0 {
			reached |= 2 << i
		}
	}
	return reached
}

// after gives the terms reached once an event is added to a history, and whether it may be.
func (c constraint) after(reached int, e *event) (next int, allowed bool) {
	last := len(c.terms) - 1
	if first := c.terms[0]; !first.gap { // a first gap reaches back to the start of the run
		next = 1
	}
	for i, t := range c.terms[:last] {
		switch {
		case reached&(1<<i) == 0:
		case t.gap && !t.has(e):
			next |= 1 << i
		case !t.gap && t.has(e):
			next |= 2 << i
		}
	}
	return c.skipGaps(next), reached&(1<<last) != 0 || !c.terms[last].has(e)
}

// admit adds an event to the history of each constraint, and reports whether all of them allow it.
func (r *run) admit(e *event) bool {
	for i, c := range r.rules {
		key := number{reachedIn, i} // kept as its difference from the start, which is then zero
		next, allowed := c.after(r.numbers.Get(key)^c.start(), e)
		if !allowed {
			return false
		}
		r.numbers.Set(key, next^c.start())
	}
	return true
}
