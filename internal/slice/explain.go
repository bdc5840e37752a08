package slice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Dependences are the lines on which a field's values depend.
type Dependences struct {
	Field string
	// Places are in the order of the sources.
	Places []*trace.Place
	// Caveat, if not "", says why there may be more.
	Caveat string
}

// On finds the dependences of a field, which is named with its class, with its package too, or with neither.
// Its error is a *verdict.InputError.
func On(p engine.Program, name string) (*Dependences, error) {
	a := newAnalysis(p, explaining)
	if err := a.build(); err != nil {
		return nil, err
	}
	f, err := a.fieldNamed(name)
	if err != nil {
		return nil, err
	}
	roots := []node{f.node}
	for holder := a.classOf(f.node); holder != 0 && isReference(f.Descriptor) && !slices.Contains(roots, a.contentsOf(holder)); holder = a.classOf(a.elements[holder]) {
		roots = append(roots, a.contentsOf(holder))
	}
	a.mark(roots)
	d := &Dependences{Field: f.name(), Caveat: a.obstacle}
	if a.reflected[f.Name] {
		d.Caveat = "the program looks up a field named " + cf.Text(f.Name) + " at run time"
	}
	for _, m := range a.reached {
		if d.Caveat == "" {
			d.Caveat = m.hazard
		}
		for _, s := range m.steps {
			if a.needed(s.run) || a.needed(s.check) {
				d.Places = append(d.Places, m.place(s.at))
			}
		}
	}
	slices.SortFunc(d.Places, func(x, y *trace.Place) int { return cmp.Or(a.ownFirst(x, y), comparePlaces(x, y)) })
	d.Places = slices.CompactFunc(d.Places, func(a, b *trace.Place) bool { return comparePlaces(a, b) == 0 })
	return d, nil
}

func (a *analysis) fieldNamed(name string) (*field, error) {
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		a.class(strings.ReplaceAll(name[:dot], ".", "/")) // the program may never use it
	}
	dotted := func(name string) string { return "." + strings.ReplaceAll(name, "$", ".") }
	var found *field
	var matches, spellings []string
	for _, c := range a.loaded {
		for i := range c.Fields {
			f := &field{owner: c, Member: &c.Fields[i]}
			if f.name() == name {
				return a.field(c, f.Member), nil
			} else if strings.HasSuffix(dotted(f.name()), dotted(name)) {
				found, matches = f, append(matches, f.name())
			}
			if !is(f.Member, cf.AccSynthetic) {
				spellings = append(spellings, f.shortName(), f.name(), f.shortName()[strings.LastIndexByte(f.shortName(), '$')+1:], cf.Text(f.Name))
			}
		}
	}
	cure := "Name one with its class, such as Account.balance."
	switch near := text.Nearest(name, spellings); {
	case len(matches) == 1:
		return a.field(found.owner, found.Member), nil
	case len(matches) > 1:
		slices.Sort(matches)
		return nil, &verdict.InputError{Text: fmt.Sprintf("several fields are named %s.\nGive --slice-on one of %s.", text.Escape(name), text.Escape(text.Clip(strings.Join(matches, ", "), 400)))}
	case near != "":
		cure = "Did you mean " + text.Escape(near) + "?"
	}
	return nil, &verdict.InputError{Text: fmt.Sprintf("the classes that %s uses have no field named %s.\n%s", text.Escape(a.Main), text.Escape(name), cure)}
}
