package symbolic

import (
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Effort says how a term is made concrete: all its values are tried if it has at most Whole, and else Some are.
type Effort struct{ Whole, Some int }

var (
	forArgument = Effort{32, 2}
	forIndex    = Effort{256, 4}
	forLength   = Effort{64, 9}
)

// Values lists what a term can be under some facts, the smallest first, and reports whether that is all.
func (x *Executor) Values(facts *smt.Facts, t *smt.Term, effort Effort) (values []*smt.Term, all bool) {
	for small := 0; facts != nil && len(values) <= effort.Whole; small++ {
		value := x.Terms.Const(t.Sort, facts.Model.Value(t))
		if small < effort.Some && !t.Sort.IsFloating() {
			value = t.Like(int64(small))
			if such, _ := x.with(facts, t.Same(value)); such == nil {
				continue
			}
		}
		values = append(values, value)
		facts, _ = x.with(facts, t.Same(value).Not())
	}
	return values, facts == nil
}

// Fix makes a term concrete, by trying its values in turn. What describes it, for the report if there are too many.
func (x *Executor) Fix(t *smt.Term, effort Effort, what string) uint64 {
	if bits, constant := t.Constant(); constant {
		return bits
	}
	if x.fixing.Get(t) == 0 {
		x.fixing.Set(t, x.Facts().ID+1)
	}
	values, all := x.Values(x.Solver().Facts(x.fixing.Get(t)-1), t, effort)
	if !all {
		x.m.Leave(verdict.Concretized, what)
		values = values[:effort.Some]
	}
	if here := x.Terms.Const(t.Sort, x.Facts().Model.Value(t)); x.isSurely(t.Same(here)) {
		values = []*smt.Term{here}
	}
	for _, value := range values {
		if x.Decide(t.Same(value)) {
			x.fixing.Set(t, 0)
			bits, _ := value.Constant()
			return bits
		}
	}
	x.m.Abandon()
	return 0
}

func (x *Executor) isSurely(condition *smt.Term) bool {
	otherwise, sure := x.with(x.Facts(), condition.Not())
	return otherwise == nil && sure
}

// pin makes a term concrete where the thread cannot stop, so only one value is tried.
func (x *Executor) pin(t *smt.Term, what string) uint64 {
	bits := x.Facts().Model.Value(t)
	if same := t.Same(x.Terms.Const(t.Sort, bits)); x.m.Self() != nil && !x.isSurely(same) {
		x.m.Leave(verdict.Concretized, what)
		x.assume(same)
	}
	return bits
}

// sample is one value of a term, for a message.
func (x *Executor) sample(t *smt.Term) string { return smt.Number(t.Sort, x.Facts().Model.Value(t)) }
