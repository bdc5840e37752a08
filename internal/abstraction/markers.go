package abstraction

import (
	"fmt"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// markerAt is the name of the marker that an instruction calls, or "".
func (r *reader) markerAt(position int) string {
	if in := r.body.Instrs[position]; in.Op == code.InvokeStatic && r.pool.Ref(uint16(in.K)).Class == markerClass {
		return r.pool.Ref(uint16(in.K)).Name
	}
	return ""
}

func (r *reader) readMarkers() error {
	for position, in := range r.body.Instrs {
		marker, name := r.markerAt(position), ""
		unreadable := func(cure string) error {
			return &verdict.InputError{Text: fmt.Sprintf("cannot read the argument of Abstract.%s at %s.\n%s; locals need javac -g.", text.Escape(marker), text.Escape(r.where(position)), cure)}
		}
		switch marker {
		case "":
		case "addBoolean":
			holds := r.formulaAt(position, func(s state) *smt.Term {
				name = r.get(s, position, in.A).text
				return r.get(s, position, in.A+1).formula
			})
			if holds == nil {
				return unreadable("Write a condition on the program's fields and local variables, with no calls or arrays")
			}
			r.track(&predicate{name: name, formula: holds.Same(holds.Like(0)).Not()})
		default:
			t := r.formulaAt(position, func(s state) *smt.Term { return r.get(s, position, in.A).formula })
			v, isVariable := r.variables[t]
			if !isVariable {
				return unreadable("Pass a field of the program's or a local variable, and nothing more")
			}
			r.treat(v.place).markers = append(r.treat(v.place).markers, r.siteOf(position))
			if marker == "signs" {
				r.track(&predicate{name: t.Name + " NEG", formula: t.Less(t.Like(0))})
				r.track(&predicate{name: t.Name + " ZERO", formula: t.Same(t.Like(0))})
				r.track(&predicate{name: t.Name + " POS", formula: t.Like(0).Less(t)})
			}
		}
	}
	return nil
}
