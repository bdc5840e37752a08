package smt

// A search or a hash over a sequence of unknown length would need a quantifier. The solver gets a variable for
// it instead, and whichever instances of its meaning the solver's own models turn out to break.

// axiom is what the solver is told at once of a term that it sees as a variable; nil for any other.
func (t *Term) axiom() *Term {
	switch t.op {
	case opToBits:
		return t.table.intern(opFromBits, t.args[0].Sort, 0, "", t).Same(t.args[0])
	case opFind:
		return t.Same(t.Like(-1)).Or(t.covers(t).And(t.at(t)))
	}
	return nil
}

func (t *Term) covers(index *Term) *Term { return t.args[0].AtMost(index).And(index.Less(t.args[1])) }

// extent is how many elements a search or a hash may look at; nil for any other term.
func (t *Term) extent() *Term {
	switch t.op {
	case opFind:
		return t.args[1].Minus(t.args[0])
	case opHash:
		return t.args[0].length
	}
	return nil
}

// lemmasPerRound keeps a query small.
const lemmasPerRound = 8

// lemmas gives true conditions that a model breaks. Reads are those of the query.
func (t *Term) lemmas(m *Model, reads []*Term) (broken []*Term) {
	add := func(lemma *Term) {
		if holds, known := m.Evaluate(lemma); known && holds == 0 && len(broken) < lemmasPerRound {
			broken = append(broken, lemma)
		}
	}
	extent := int(int32(m.Value(t.extent())))
	if t.op == opHash {
		if extent <= longestScan {
			add(t.args[0].length.Same(t.Like(int64(extent))).Not().Or(t.Same(t.hashOf(extent))))
		}
		return broken
	}
	instance := func(index *Term) {
		add(t.covers(index).And(t.at(index)).Not().Or(t.Same(t.Like(-1)).Not().And(t.AtMost(index))))
	}
	// An index that makes the test read what the query reads holds for every length.
	for _, own := range leavesOf(t.at(t.Like(0))) {
		for _, read := range reads {
			if own.op == opRead && read.args[0] == own.args[0] && !dependsOn(read, t) {
				instance(read.args[1].Minus(own.args[1]))
			}
		}
	}
	for i := 0; i < min(extent, longestScan) && broken == nil; i++ {
		instance(t.args[0].Plus(t.Like(int64(i))))
	}
	return broken
}

func dependsOn(t, other *Term) bool {
	for _, arg := range t.args {
		if arg == other || arg.ID > other.ID && arg.op != opFind && dependsOn(arg, other) {
			return true
		}
	}
	return false
}

// leavesOf lists what a model must give values to, for the solver's view of some terms to be evaluated.
func leavesOf(terms ...*Term) (leaves []*Term) {
	seen := map[*Term]bool{}
	var visit func(*Term)
	visit = func(t *Term) {
		if seen[t] || t.op == opConst || t.Sort == Sequence {
			return
		}
		if seen[t] = true; t.op == opVar || t.op == opRead || t.op >= opToBits {
			leaves = append(leaves, t)
		}
		for _, arg := range t.args {
			visit(arg)
		}
		if axiom := t.axiom(); axiom != nil {
			visit(axiom)
		}
	}
	for _, t := range terms {
		visit(t)
	}
	return leaves
}
