package abstraction

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/symbolic"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// instance is a predicate on particular objects and frames.
type instance struct {
	*predicate
	condition *smt.Term
}

// step is an assignment, and what is known of its value once that is forgotten.
type step struct {
	statement *assignment
	value     *smt.Term
	unknown   bool
	// known are conditions on next, which stands for the value.
	next  *smt.Term
	known []*smt.Term
}

// decide settles each predicate on a value that is being assigned.
func (l *layer) decide(statement *assignment, value *smt.Term, instances func(next *smt.Term) []instance) step {
	s := step{statement: statement, value: value, next: l.terms.Var(value.Sort.Bits(), "next", "next")}
	for _, i := range instances(s.next.As(value.Sort)) {
		if !slices.Contains(i.condition.Variables(), s.next) || i.condition.Unknown() != "" {
			continue
		}
		now := i.condition.Substitute(map[*smt.Term]*smt.Term{s.next: value.As(s.next.Sort)})
		if statement != nil && now.Variables() != nil {
			l.x.Note(symbolic.Event{Note: question{now, statement, i.predicate}})
		}
		if !l.x.Decide(now) {
			i.condition = i.condition.Not()
		}
		s.known = append(s.known, i.condition)
	}
	return s
}

// commit gives a value a symbol that nothing else holds, and forgets the facts about those that nothing does.
func (l *layer) commit(s step, p place, ordinal int, write func(uint64)) {
	write(0)
	live := l.liveSymbols()
	var symbol *smt.Term
	for version := 0; symbol == nil || live[symbol]; version++ {
		symbol = l.terms.Var(s.value.Sort.Bits(), fmt.Sprintf("%#v %d %d", p, ordinal, version), cmp.Or(p.local, p.member))
	}
	l.symbols[symbol] = p
	isForgotten := func(condition *smt.Term) bool {
		return slices.ContainsFunc(condition.Variables(), func(v *smt.Term) bool { _, abstract := l.symbols[v]; return abstract && !live[v] })
	}
	facts := l.x.Facts()
	kept := slices.DeleteFunc(facts.Conditions(), isForgotten)
	for _, condition := range s.known {
		if !isForgotten(condition) {
			kept = append(kept, condition.Substitute(map[*smt.Term]*smt.Term{s.next: symbol}))
		}
	}
	l.x.SetFacts(l.solver.Assign(facts, symbol, s.value, kept))
	l.x.Note(symbolic.Event{Note: definition{symbol, s}})
	if write(l.x.Word(symbol.As(s.value.Sort))); !l.m.Heap.Frozen() {
		l.m.Yield() // only from the freeze on is a loop seen to close
	}
}

func (l *layer) liveSymbols() map[*smt.Term]bool {
	live := map[*smt.Term]bool{}
	see := func(word uint64) {
		if t := l.x.Symbol(word); t != nil {
			for _, v := range t.Variables() {
				live[v] = true
			}
		}
	}
	l.m.EachLiveWord(func(_ *vm.Method, _ int, _ []uint16, values []uint64) {
		for _, word := range values {
			see(word)
		}
	})
	for _, field := range l.fields {
		for _, holder := range l.holdersOf(field) {
			see(l.m.Heap.Word(holder, field.Word))
		}
	}
	return live
}

func (l *layer) holdersOf(field *vm.Field) []vm.Ref {
	if field.IsStatic() {
		return []vm.Ref{field.Class.Statics()}
	}
	return slices.DeleteFunc(l.m.Refs(l.m.CellRef(l.holders)), func(holder vm.Ref) bool { return !l.m.ClassOf(holder).Extends(field.Class) })
}

// mostInstances bounds those of one predicate. The rest go untracked, which can only make a counterexample spurious.
const mostInstances = 256

// binding gives values to some of the variables of a formula.
type binding map[*smt.Term]*smt.Term

// instances lists those of a treatment's predicates, as they will be once a field, if one is given, has the next value.
func (l *layer) instances(t *treatment, written *vm.Field, writtenIn vm.Ref, next *smt.Term) (all []instance) {
	if t == nil {
		return nil
	}
	read := func(holder vm.Ref, field *vm.Field, sort smt.Sort) *smt.Term {
		if field == written && holder == writtenIn {
			return next.As(sort)
		}
		return l.x.Term(l.m.Heap.Word(holder, field.Word), sort)
	}
	for _, p := range t.predicates {
		bindings := []binding{{}}
		for _, group := range l.groupsOf(p.formula) {
			var grown []binding
			for _, more := range l.bindingsOf(group, read) {
				for _, b := range bindings[:min(len(bindings), mostInstances-len(grown))] {
					grown = append(grown, maps.Clone(b))
					maps.Copy(grown[len(grown)-1], more)
				}
			}
			bindings = grown
		}
		for _, b := range bindings {
			all = append(all, instance{p, p.formula.Substitute(b)})
		}
	}
	return all
}

// groupsOf parts a formula's variables by what holds them: a frame, a receiver or a class.
func (l *layer) groupsOf(formula *smt.Term) (groups [][]*smt.Term) {
	for _, t := range formula.Variables() {
		v := l.variables[t]
		i := slices.IndexFunc(groups, func(group []*smt.Term) bool {
			other := l.variables[group[0]]
			return !v.static && !other.static && v.receiver == other.receiver
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], t)
	}
	return groups
}

func (l *layer) bindingsOf(group []*smt.Term, read func(vm.Ref, *vm.Field, smt.Sort) *smt.Term) (all []binding) {
	keep := func(b binding) {
		if len(b) == len(group) {
			all = append(all, b)
		}
	}
	first := l.variables[group[0]]
	if first.local != "" {
		l.m.EachLiveWord(func(running *vm.Method, position int, registers []uint16, values []uint64) {
			if running.Class.Name != first.class || running.Name+running.Descriptor != first.member || l.methodOf(running) == nil {
				return
			}
			b, method := binding{}, l.methodOf(running)
			for _, t := range group {
				here, _ := method.localAt(l.variables[t].register, method.siteOf(position).bci)
				if i := slices.Index(registers, here.register); i >= 0 && here == l.variables[t] {
					b[t] = l.x.Term(values[i], t.Sort)
				}
			}
			keep(b)
		})
		return all
	}
	for _, holder := range l.holdersOf(l.fieldAt(first.place)) {
		b := binding{}
		for _, t := range group {
			if field := l.fieldAt(l.variables[t].place); l.m.ClassOf(holder).Extends(field.Class) {
				b[t] = read(holder, field, t.Sort)
			}
		}
		keep(b)
	}
	return all
}

func (l *layer) fieldAt(p place) *vm.Field { return l.m.Lookup(p.class).Field(p.member) }
