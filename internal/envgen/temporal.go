package envgen

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/envgen/spec"
	"github.com/sojourner-mc/sojourner/internal/ltl"
)

// maxMoves bounds the transitions of a formula's automaton, to keep it within the 64 KB of a Java method.
const maxMoves = 1000

// letter is an action of a formula's thread.
type letter struct {
	java   *javasrc.Lines
	letter ltl.Letter
}

// temporal writes the automaton of the sequences of actions that can be continued to satisfy a formula.
func (s *specified) temporal(t *spec.TemporalThread, into *javasrc.Lines) {
	formula, alphabet := s.formula(t)
	if s.err != nil {
		return
	}
	monitor, err := formula.MonitorOfEvents()
	if err != nil {
		s.fail(t.Items[0].Pos, "this formula cannot be used: %v.", err)
		return
	}
	states, moves := []uint32{0}, 0
	var cases javasrc.Lines
	for i := 0; i < len(states); i++ {
		var ways []func()
		for _, l := range alphabet {
			if to := monitor.Step(states[i], l.letter); to != ltl.Broken {
				if !slices.Contains(states, to) {
					states = append(states, to)
				}
				ways = append(ways, func() {
					cases.Include(l.java)
					cases.Add("state = ", strconv.Itoa(slices.Index(states, to)), ";")
				})
			}
		}
		if moves += len(ways); moves > maxMoves {
			s.fail(t.Items[0].Pos, "this formula's automaton is larger than the limit of %d transitions.\nUse fewer actions, or a regular expression.", maxMoves)
			return
		} else if moves == 0 {
			s.fail(t.Items[0].Pos, "this formula allows no action at all.\nA thread takes one action at each step.")
			return
		} else if ways == nil || monitor.Rests(states[i], 0) {
			ways = append(ways, func() { cases.Add("state = -1; // the formula holds if nothing more is done") })
		}
		cases.Case("case "+strconv.Itoa(i), func() { s.choose(&cases, len(ways), func(way int) { ways[way]() }) })
	}
	into.Open("for (int state = 0; state >= 0; )")
	into.Open("switch (state)")
	into.Include(&cases)
	into.Close()
	into.Close()
}

// formula puts a thread's items in the notation of package ltl. The alphabet has the atoms, and then the
// named actions, or if there are none the unit's other methods.
func (s *specified) formula(t *spec.TemporalThread) (*ltl.Formula, []letter) {
	var words strings.Builder
	var alphabet []letter
	var columns []int
	var meanings, called []string
	add := func(action *spec.Action, atom bool) int {
		var java, meaning javasrc.Lines
		s.act(action, &java)
		if named := s.namedBy(action); named != nil {
			action = named.Action
		}
		before := len(s.used)
		s.perform(action, &meaning)
		for _, m := range s.used[before:] {
			called = append(called, m.Name)
		}
		i := slices.Index(meanings, meaning.String())
		if i < 0 {
			i, meanings, alphabet = len(meanings), append(meanings, meaning.String()), append(alphabet, letter{java: &java})
			if atom {
				alphabet[i].letter = 1 << i
			}
		}
		return i
	}
	for i, item := range t.Items {
		word := cmp.Or(map[string]string{"-->": "->", "<==>": "<->"}[item.Operator], item.Operator)
		if item.Atom != nil {
			word = fmt.Sprint("p", add(item.Atom, true))
		}
		if i == 0 || word != "|" || t.Items[i-1].Operator != "|" {
			words.WriteString(" ")
		}
		columns = append(columns, words.Len())
		words.WriteString(word)
	}
	formula, err := ltl.Parse(words.String())
	if wrong, is := errors.AsType[*ltl.Mistake](err); is {
		i, found := slices.BinarySearch(columns, wrong.Column)
		switch {
		case wrong.Column == 0:
			s.fail(t.Items[0].Pos, "this formula cannot be used: %v.", err)
		case found:
			s.fail(t.Items[i].Pos, "the formula should not go on like this.\nJoin its actions with U V & | --> or <==>, and match each parenthesis.")
		default:
			s.fail(t.Items[len(t.Items)-1].Pos, "the formula ends too soon.\nGive each operator its operands, and match each parenthesis.")
		}
	}
	for _, named := range s.Spec.Named {
		add(&spec.Action{Pos: named.Pos, Subject: &spec.Value{First: &spec.Selector{Name: named.Name}}}, false)
	}
	if s.Spec.Named == nil && s.err == nil {
		others, _ := s.operations()
		for _, o := range others {
			if o.member.IsMethod() && !slices.Contains(called, o.member.Name) {
				alphabet = append(alphabet, letter{java: &javasrc.Lines{}})
				s.operate(o, alphabet[len(alphabet)-1].java)
			}
		}
	}
	return formula, alphabet
}
