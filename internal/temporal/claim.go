// Package temporal checks a formula of linear temporal logic on a program: it gives the atoms their
// meaning, and turns what a machine does into letters for the formula's automata.
package temporal

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/ltl"
	"github.com/sojourner-mc/sojourner/internal/sequence"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Kind is that of its violations.
const Kind verdict.Kind = "ltl"

// Source says where a formula was written.
type Source struct {
	// Place is a phrase such as "--ltl". Class is the internal name of the class that it annotates, if any.
	Place, Class string
}

func (s Source) complain(formula string, mistake *ltl.Mistake) error {
	const around = 34
	place, excerpt := "", []rune(formula)
	first := max(min(mistake.Column-1, len(excerpt))-around, 0)
	shown := "  " + text.Escape(string(excerpt[first:min(first+2*around+8, len(excerpt))]))
	if mistake.Column > 0 {
		place = fmt.Sprint(", column ", mistake.Column)
		shown += "\n  " + strings.Repeat(" ", mistake.Column-1-first) + "^"
	}
	return &verdict.InputError{Text: fmt.Sprintf("the formula of %s%s: %s.\n%s\nSee docs/liveness.md for what a formula can say.", s.Place, place, text.Escape(mistake.Text), shown)}
}

// claim is a formula, and all about it that machines share.
type claim struct {
	source  Source
	formula *ltl.Formula
	// tests has nil for each atom that is one of the calls.
	tests []*anyOf
	calls []*call
	// resolved counts the calls that have been found in the program, which the first machine does.
	resolved  int
	resolving sync.Mutex
	// listens is set if a listener follows the participants of sequences.
	listens bool

	monitor *ltl.Monitor
	// counterexamples is nil if the monitor suffices.
	counterexamples *ltl.Automaton
	// held and failed gather the atoms that have been true, and false, in any execution.
	held, failed atomic.Uint64
}

// Install makes a search check a formula. Its error is a *verdict.InputError.
func Install(o *engine.Options, formula string, source Source) error {
	c := &claim{source: source}
	if err := c.compile(formula); err != nil {
		mistake, _ := errors.AsType[*ltl.Mistake](err)
		return source.complain(ltl.Tidy(formula), mistake)
	}
	o.Claims = append(slices.Clip(o.Claims), c)
	var qualified []string
	for _, call := range c.calls {
		if call.qualifier != "" {
			qualified = append(qualified, call.method)
		}
	}
	if _, sequences := o.Asked[sequence.Feature]; sequences && qualified != nil {
		o.Extensions, c.listens = append(o.Extensions, c.participants(qualified)), true
	}
	return nil
}

func (c *claim) compile(formula string) (err error) {
	if c.formula, err = ltl.Parse(formula); err != nil {
		return err
	}
	for i, atom := range c.formula.Atoms {
		syntax, err := parseAtom(atom)
		if err != nil {
			return err
		}
		if c.tests = append(c.tests, syntax.Test); syntax.Call != nil {
			qualifier, method := cutLast(syntax.Call.Name)
			c.calls = append(c.calls, &call{callSyntax: syntax.Call, atom: atom, bit: 1 << i, qualifier: qualifier, method: method})
		}
	}
	if c.monitor, err = c.formula.Monitor(); err == nil && !c.monitor.Suffices() {
		c.counterexamples, err = c.formula.Counterexamples()
	}
	return err
}

// participants hears the calls that atoms make of a sequence's participants. It speaks for the
// other atoms of those methods too, so that a call is one step.
func (c *claim) participants(methods []string) ext.Extension {
	return func() ext.Listener {
		var names []string
		l := sequence.Calls(func(_ *ext.Event, participant, _ string) { names = append(names, participant) }, methods...)()
		track := l.Call
		l.Call = func(e *ext.Event) {
			names = nil
			track(e)
			m, method := ext.Running(e)
			if j := m.Extensions[c].(*judge); j.concernsParticipants(method) && j.atomsOf(method, names) != 0 {
				m.ObserveOrder()
				j.called(j.atomsOf(method, names))
			}
		}
		return l
	}
}

func (c *claim) Kind() verdict.Kind { return Kind }
func (c *claim) NeedsCycles() bool  { return c.counterexamples != nil }

// Attach implements engine.Claim.
func (c *claim) Attach(m *vm.Machine, main string) engine.Judge {
	b := &binder{claim: c, m: m, scope: cmp.Or(c.source.Class, strings.ReplaceAll(main, ".", "/"))}
	c.resolving.Lock()
	defer c.resolving.Unlock()
	for ; c.resolved < len(c.calls); c.resolved++ {
		b.atom = c.calls[c.resolved].atom
		b.resolve(c.calls[c.resolved])
	}
	j := &judge{claim: c, m: m}
	for i, test := range c.tests {
		if b.atom = c.formula.Atoms[i]; test != nil {
			j.readings = append(j.readings, reading{1 << i, b.truthOf(b.anyOf(test))})
		}
	}
	j.message = "Violated LTL property for " + dotted.Replace(b.scope) + ": " + c.formula.Text
	j.attach(b.fields)
	return j
}

// Conclude warns of a proof that may be vacuous.
func (c *claim) Conclude(result *verdict.Result) {
	var lines []string
	for i, atom := range c.formula.Atoms {
		switch held, failed := c.held.Load()>>i&1 != 0, c.failed.Load()>>i&1 != 0; {
		case !held && c.tests[i] == nil:
			lines = append(lines, `"`+atom.Text+`" is never called`)
		case held != failed:
			lines = append(lines, fmt.Sprintf(`"%s" is always %v`, atom.Text, held))
		}
	}
	if lines != nil && result.Verdict == verdict.Verified {
		result.Sections = append(result.Sections, verdict.Section{Title: "Warning: an atom never changes, so the formula may hold vacuously", Text: strings.Join(lines, "\n")})
	}
}
