package smt

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// Facts are conditions that can all hold, and a model in which they do. Equal sets are the same pointer.
type Facts struct {
	// ID numbers a solver's sets, from 0 for the empty one.
	ID     uint32
	Model  *Model
	latest *Term
	before *Facts
	sum    hash.Sum
}

func sumOf(condition *Term) hash.Sum { return hash.Pair(0x9e3779b97f4a7c15, uint64(condition.ID)) }

// Conditions lists them, in the order in which they were first brought together.
func (f *Facts) Conditions() (all []*Term) {
	for ; f.latest != nil; f = f.before {
		all = append(all, f.latest)
	}
	slices.Reverse(all)
	return all
}

// Facts finds a set by its ID.
func (s *Solver) Facts(id uint32) *Facts { return s.sets[id] }

func (s *Solver) extend(f *Facts, condition *Term, model *Model) *Facts {
	sum := f.sum.Plus(sumOf(condition))
	if s.bySum[sum] == nil {
		s.bySum[sum] = &Facts{uint32(len(s.sets)), model, condition, f, sum}
		s.sets = append(s.sets, s.bySum[sum])
	}
	return s.bySum[sum]
}

// Assign gives the set of some conditions, which must hold in the model of f once a variable has the value of a term there.
func (s *Solver) Assign(f *Facts, variable, value *Term, conditions []*Term) *Facts {
	model, set := f.Model.withValue(variable, f.Model.Value(value)), s.sets[0]
	slices.SortFunc(conditions, byID)
	for _, condition := range slices.Compact(conditions) {
		if !condition.Is(1) {
			set = s.extend(set, condition, model)
		}
	}
	return set
}

// related lists the facts that share variables with a condition, directly or through others, and all those variables.
// The rest cannot affect whether it can hold.
func (f *Facts) related(condition *Term) (related, variables []*Term) {
	all, variables := f.Conditions(), condition.variables
	taken := make([]bool, len(all))
	for grew := true; grew; {
		before := len(variables)
		for i := len(all) - 1; i >= 0; i-- {
			if !taken[i] && slices.ContainsFunc(all[i].variables, func(v *Term) bool { return contains(variables, v) }) {
				taken[i], variables = true, union(variables, all[i].variables)
			}
		}
		grew = len(variables) > before
	}
	for i, fact := range all {
		if taken[i] {
			related = append(related, fact)
		}
	}
	return related, variables
}
