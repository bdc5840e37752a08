// Package ltl is linear temporal logic: it parses formulas, evaluates them on lassos, and turns them
// into automata. Atoms are only names here.
package ltl

// Letter says which atoms hold at a step: a bit for each, in the order of Formula.Atoms.
type Letter uint64

// Atom is a proposition, and the column at which the formula first names it.
type Atom struct {
	Text   string
	Column int
}

// Formula is a claim about an endless word.
type Formula struct {
	Text  string
	Atoms []Atom
	root  *term
}

type operator uint8

const (
	truth operator = iota
	proposition
	not
	and
	or
	next
	until
	release
)

// term is a formula as it was written, but for the operators that others can express.
type term struct {
	operator    operator
	left, right *term
	atom        int
}

var (
	verum  = &term{operator: truth}
	falsum = apply(not, verum, nil)
)

func apply(o operator, left, right *term) *term { return &term{operator: o, left: left, right: right} }

// Holds evaluates the formula, by the definitions and with no automaton, on a word whose letters from
// index loop on repeat for ever.
func (f *Formula) Holds(word []Letter, loop int) bool {
	e := evaluation{word, loop, map[*term][]bool{}}
	return e.values(f.root)[0]
}

type evaluation struct {
	word  []Letter
	loop  int
	known map[*term][]bool
}

// values gives a term's truth at each step.
func (e *evaluation) values(t *term) []bool {
	if t == nil || e.known[t] != nil {
		return e.known[t]
	}
	left, right, values := e.values(t.left), e.values(t.right), make([]bool, len(e.word))
	// Until is a least fixed point and release a greatest. Two rounds of the loop reach either.
	values[e.loop] = t.operator == release
	for range 2 {
		after := e.loop
		for i := len(values) - 1; i >= 0; after, i = i, i-1 {
			switch t.operator {
			case truth:
				values[i] = true
			case proposition:
				values[i] = e.word[i]>>t.atom&1 != 0
			case not:
				values[i] = !left[i]
			case and:
				values[i] = left[i] && right[i]
			case or:
				values[i] = left[i] || right[i]
			case next:
				values[i] = left[after]
			case until:
				values[i] = right[i] || left[i] && values[after]
			case release:
				values[i] = right[i] && (left[i] || values[after])
			}
		}
	}
	e.known[t] = values
	return values
}
