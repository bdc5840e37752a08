package slice

import (
	"errors"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// purpose is what a graph is built for.
type purpose uint8

const (
	// cutting keeps whatever can throw, block or loop, and all that the library is given.
	cutting purpose = iota
	// explaining follows one field's values, through the library too.
	explaining
)

// analysis is the dependence graph of the methods that can be reached from main.
type analysis struct {
	engine.Program
	*values
	purpose
	// heedsOutput and heedsAnnotations are set if those are among the properties.
	heedsOutput, heedsAnnotations bool

	files map[string]*cf.Class
	// entries has, by binary name, the folder or jar of each class.
	entries map[string]string
	classes map[string]*class
	methods map[*cf.Member]*method
	fields  map[*cf.Member]*field
	// loaded and reached list the program's classes and methods as they were met.
	loaded    []*class
	reached   []*method
	selectors map[selection]*selector
	// callbacks join, for explaining, the calls that go through the library with the methods of the same signature.
	callbacks    map[signature]*method
	constructors map[*cf.Member]*constructor
	sealed       map[*cf.Member]bool
	// reflected has the names of the fields that are looked up at run time.
	reflected map[string]bool
	streams   streams
	// deferred is what must wait until every flow of values is known.
	deferred []func()

	// obstacle, if not "", says why nothing can be left out.
	obstacle string
	err      error
}

// field stands for its values in all objects.
type field struct {
	node
	owner *class
	*cf.Member
}

func newAnalysis(p engine.Program, why purpose) *analysis {
	a := &analysis{
		Program: p, values: newValues(), purpose: why,
		files: map[string]*cf.Class{}, classes: map[string]*class{}, methods: map[*cf.Member]*method{}, fields: map[*cf.Member]*field{},
		entries: map[string]string{}, selectors: map[selection]*selector{}, callbacks: map[signature]*method{},
		constructors: map[*cf.Member]*constructor{}, sealed: map[*cf.Member]bool{}, reflected: map[string]bool{},
	}
	a.streams.out = a.node()
	return a
}

// build's error is a *verdict.InputError.
func (a *analysis) build() (err error) {
	defer func() {
		if value := recover(); value != nil {
			if err, _ = value.(error); !errors.Is(err, errTooLarge) {
				panic(value)
			}
			err = &verdict.InputError{Text: "the program reaches too much code to slice; the limit is about a million instructions.\nCheck it without slicing, or from a main method that uses less of it."}
		}
	}()
	a.launch()
	for i := 0; i < len(a.reached); i++ {
		a.analyse(a.reached[i])
	}
	for _, f := range a.fields {
		if a.reflected[f.Name] {
			a.expose(f)
		}
	}
	a.keepRecursion()
	a.settle()
	a.streams.settle(a.values)
	for _, decide := range a.deferred {
		decide()
	}
	a.root(a.contentsOf(a.outside))
	return a.err
}

func (a *analysis) later(decide func()) { a.deferred = append(a.deferred, decide) }

func (a *analysis) obstruct(reason string) {
	if a.obstacle == "" {
		a.obstacle = reason
	}
}

func (a *analysis) field(owner *class, member *cf.Member) *field {
	if a.fields[member] == nil {
		a.fields[member] = &field{a.variable(), owner, member}
		if !isReference(member.Descriptor) || !a.isSetBeforeUse(owner, member) {
			a.least[a.fields[member].node] = mayBeNull
		}
	}
	return a.fields[member]
}

// expose keeps a field that may be read and written unseen.
func (a *analysis) expose(f *field) {
	a.root(f.node)
	a.arrive(f.node)
}

// escape notes that the library has a value.
func (a *analysis) escape(value node) {
	if a.purpose == cutting {
		a.unite(value, a.outside)
	}
}

// arrive notes that a value may come from the library.
func (a *analysis) arrive(value node) {
	a.least[value] = mayBeNull
	a.escape(value)
}

func isReference(descriptor string) bool { return descriptor[0] == 'L' || descriptor[0] == '[' }
