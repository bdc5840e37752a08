// Package abstraction keeps a search finite by forgetting the values of some variables, and tracking predicates on
// them instead. It is a layer on symbolic execution: each write gives a removed variable a new symbol, of which
// only the predicates' truth is known.
package abstraction

import (
	"fmt"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/symbolic"
)

// Feature is the name under which a search is asked to abstract; its setting has a class with markers on each line.
// ShowFeature asks for what each statement does to each predicate.
const Feature, ShowFeature = "abstraction", "show-abstraction"

const markerClass = "gov/nasa/jpf/abstraction/Abstract"

// Mentioned reports whether a class may have markers.
func Mentioned(class *cf.Class) bool { return class.Pool.HasAny([]string{markerClass}) }

// place is a field, in every instance, or a local variable of a method, in every frame.
type place struct {
	class, member string
	local         string
}

// variable is a place as a formula names it.
type variable struct {
	place
	static bool
	sort   smt.Sort
	// receiver is the expression whose field it is, and register a local's.
	receiver string
	register uint16
}

type predicate struct {
	name    string
	formula *smt.Term
	// learned is set for one that came from a spurious counterexample.
	learned bool
}

// treatment is what becomes of the writes to a place.
type treatment struct {
	// markers are those that remove it, in order.
	markers    []site
	predicates []*predicate
}

// site is a bytecode of a method.
type site struct {
	class, method string
	bci           int
}

// Abstraction is what the searches of one check share. It is a symbolic.Abstraction.
type Abstraction struct {
	marked []string
	show   bool

	terms  *smt.Table
	solver *smt.Solver
	path   *classpath.Path
	files  map[string]*cf.Class
	// variables are those of formulas, and symbols those of states.
	variables  map[*smt.Term]variable
	symbols    map[*smt.Term]place
	treatments map[place]*treatment
	predicates []*predicate
	// run lists the classes of which some code has run.
	run []string
	// lessons are the formulas that the latest spurious counterexamples would have needed.
	lessons []*smt.Term
	rounds  int
}

// New returns the abstraction that the markers of some classes ask for.
func New(setting string, show bool) *Abstraction {
	return &Abstraction{
		marked: strings.Split(setting, "\n"), show: show, files: map[string]*cf.Class{},
		variables: map[*smt.Term]variable{}, symbols: map[*smt.Term]place{}, treatments: map[place]*treatment{},
	}
}

// Attach implements symbolic.Abstraction.
func (a *Abstraction) Attach(x *symbolic.Executor) (symbolic.Layer, error) {
	if a.terms == nil {
		a.terms, a.solver, a.path = x.Terms, x.Solver(), x.Machine().Path
		for _, class := range a.marked {
			if loaded := x.Machine().Lookup(class); loaded != nil {
				x.Machine().Verify(loaded)
			}
			for _, r := range a.readersOf(class) {
				if err := r.readMarkers(); err != nil {
					return nil, err
				}
			}
		}
	}
	return newLayer(a, x), nil
}

// file is nil for a class that is not on the class path.
func (a *Abstraction) file(name string) *cf.Class {
	if _, known := a.files[name]; !known {
		data, _, _ := a.path.Class(name)
		a.files[name], _ = cf.Parse(data) // a damaged class is reported if the program loads it
	}
	return a.files[name]
}

// fieldOf finds a field's declaration, among the program's classes.
func (a *Abstraction) fieldOf(ref cf.Ref) (p place, found bool) {
	for file := a.file(ref.Class); file != nil; file = a.file(file.Super) {
		if slices.ContainsFunc(file.Fields, func(field cf.Member) bool { return field.Name == ref.Name }) {
			return place{class: file.Name, member: ref.Name}, true
		}
	}
	return p, false
}

// termOf stands for a variable in formulas.
func (a *Abstraction) termOf(v variable) *smt.Term {
	name := v.local
	switch {
	case v.static || v.receiver == "this":
		name = v.member
	case v.local == "":
		name = v.receiver + "." + v.member
	}
	t := a.terms.Var(v.sort.Bits(), fmt.Sprintf("formula %#v", v), name)
	a.variables[t] = v
	return t
}

func (a *Abstraction) treat(p place) *treatment {
	if a.treatments[p] == nil {
		a.treatments[p] = &treatment{}
	}
	return a.treatments[p]
}

// track reports whether a predicate is new, and one that can be tracked: all its locals must be of one method.
func (a *Abstraction) track(p *predicate) bool {
	var method place
	for _, t := range p.formula.Variables() {
		if v := a.variables[t]; v.local != "" {
			if v.local = ""; method != (place{}) && method != v.place {
				return false
			}
			method = v.place
		}
	}
	if p.formula.Variables() == nil || slices.ContainsFunc(a.predicates, func(known *predicate) bool { return known.formula == p.formula || known.formula == p.formula.Not() }) {
		return false
	}
	a.predicates = append(a.predicates, p)
	for _, t := range p.formula.Variables() {
		if treatment := a.treat(a.variables[t].place); !slices.Contains(treatment.predicates, p) {
			treatment.predicates = append(treatment.predicates, p)
		}
	}
	return true
}

// isAbstract reports whether a term has a symbol whose name may be given to another value later.
func (a *Abstraction) isAbstract(t *smt.Term) bool {
	return t != nil && slices.ContainsFunc(t.Variables(), func(v *smt.Term) bool { _, is := a.symbols[v]; return is })
}
