package slice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// omission is something that has been left out, and the first line that writes it, or else uses it.
type omission struct {
	kind, name string
	place      *trace.Place
}

// kinds are in the order in which they are told.
var kinds = []string{"field", "contents of", "choice", "local", "print"}

// Section tells what has been left out, in at most so many lines.
func (s *Slice) Section(most int) verdict.Section {
	const title = "Left out by slicing"
	if reason := s.obstacle.Load(); reason != nil {
		return verdict.Section{Title: title, Text: "nothing, since " + text.Escape(*reason)}
	}
	var lines []string
	for _, o := range s.analysis.omissions() {
		lines = append(lines, text.Escape(strings.TrimSpace(o.kind+" "+o.name)+" at "+o.place.String()))
	}
	if lines = slices.Compact(lines); len(lines) > most {
		lines = append(lines[:most-1], fmt.Sprintf("and %d more", len(lines)-most+1))
	}
	return verdict.Section{Title: title, Text: cmp.Or(strings.Join(lines, "\n"), "nothing")}
}

func (a *analysis) omissions() (all []omission) {
	told := map[*field]bool{}
	// Any other write says more than the one that gives a field its first value.
	for _, initialisers := range [...]bool{false, true} {
		for _, m := range a.reached {
			for _, s := range m.steps {
				op := m.code.Bytecode[s.at]
				if f := s.field; (op == cf.Putfield || op == cf.Putstatic) && f != nil && (m.Name[0] == '<') == initialisers && !a.needed(f.node) && !told[f] && !is(f.Member, cf.AccSynthetic) {
					told[f], all = true, append(all, omission{"field", f.shortName(), m.place(s.at)})
				}
			}
		}
	}
	for _, m := range a.reached {
		all = append(all, a.omittedLocals(m)...)
		for _, s := range m.steps {
			if s.noun != "" && !a.needed(s.run) {
				all = append(all, omission{s.noun, "", m.place(s.at)})
			} else if s.container != 0 && a.needed(s.run) && !a.needed(a.contents[a.classOf(s.container)]) && a.contents[a.classOf(s.container)] != 0 {
				all = append(all, omission{"contents of", "the " + m.madeAt(s.at), m.place(s.at)})
			}
		}
	}
	slices.SortFunc(all, func(x, y omission) int {
		return cmp.Or(a.ownFirst(x.place, y.place), slices.Index(kinds, x.kind)-slices.Index(kinds, y.kind), comparePlaces(x.place, y.place), cmp.Compare(x.name, y.name))
	})
	return all
}

// omittedLocals lists the source's variables that are read, but by no step that is needed.
func (a *analysis) omittedLocals(m *method) (omitted []omission) {
	first, kept, read := map[string]int{}, map[string]bool{"": true, "this": true}, map[string]bool{}
	for _, s := range m.steps {
		if op, slot, ok := cf.LocalOperand(m.code.Bytecode, s.at); ok {
			name, _ := m.class.Local(m.code, slot, s.at, s.at+cf.InstructionLength(m.code.Bytecode, s.at))
			if _, met := first[name]; !met {
				first[name] = s.at
			}
			kept[name], read[name] = kept[name] || a.needed(s.run), read[name] || op <= cf.Aload || op == cf.Iinc
		}
	}
	for name, at := range first {
		if read[name] && !kept[name] && !strings.Contains(name, "$") {
			omitted = append(omitted, omission{"local", cf.Text(name), m.place(at)})
		}
	}
	return omitted
}

func (m *method) madeAt(at int) string {
	if bytecode := m.code.Bytecode; bytecode[at] == cf.Newarray {
		return cf.JavaName("[" + "ZCFDBSIJ"[bytecode[at+1]-4:][:1])
	}
	return trace.ShortClass(javaName(m.class.Pool.ClassName(constantAt(m.code.Bytecode, at))))
}

func (f *field) name() string { return javaName(f.owner.Name) + "." + cf.Text(f.Name) }

func (f *field) shortName() string {
	return trace.ShortClass(javaName(f.owner.Name)) + "." + cf.Text(f.Name)
}

func (m *method) place(at int) *trace.Place {
	return &trace.Place{Class: javaName(m.class.Name), Method: cf.Text(m.Name), File: cf.Text(m.class.SourceFile()), Line: max(m.class.Line(m.code, at), 0)}
}

// ownFirst puts the places in the main class's folder or jar before those in libraries.
func (a *analysis) ownFirst(x, y *trace.Place) int {
	rank := func(place *trace.Place) int {
		if a.entries[place.Class] == a.entries[a.Main] {
			return 0
		}
		return 1
	}
	return rank(x) - rank(y)
}

func comparePlaces(a, b *trace.Place) int {
	if order := cmp.Or(cmp.Compare(a.Path(), b.Path()), a.Line-b.Line); order != 0 || a.File != "" && a.Line > 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Method, b.Method))
}
