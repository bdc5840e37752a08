package page

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

const (
	maxVariables = 200
	// maxValues bounds the timelines of all variables together.
	maxValues = 20_000
)

type variable struct {
	Name  phrase          `json:"name"`
	Value timeline[value] `json:"value"`

	location trace.Location
	latest   value
}

type value struct {
	Text phrase `json:"text"`
	// Writer is the thread that wrote it, or none if it has only been read.
	Writer int `json:"writer"`
}

func isAccess(e *trace.Event) bool { return e.Kind == trace.Read || e.Kind == trace.Write }

// isSynthetic tells the fields that javac adds, such as $assertionsDisabled and this$0.
func isSynthetic(m *trace.Member) bool {
	return m != nil && (strings.HasPrefix(m.Name, "$") || strings.HasPrefix(m.Name, "this$"))
}

// isLibraryDetail tells the library's use of its own objects from that of the one that the program called.
func (b *builder) isLibraryDetail(e *trace.Event) bool {
	if !e.Library {
		return false
	}
	call := b.trace.Event(e.Call)
	return call == nil || call.Object == nil || isAccess(e) && call.Object != e.Object
}

// byImportance puts the key steps first.
func byImportance(steps []*step) []*step {
	var key, others []*step
	for _, s := range steps {
		if s.Key {
			key = append(key, s)
		} else {
			others = append(others, s)
		}
	}
	return append(key, others...)
}

func (b *builder) followVariables(steps []*step) {
	candidates := b.candidateVariables(steps)
	followed := map[trace.Location]*variable{}
	b.Variables = convert(candidates[:min(len(candidates), maxVariables)], func(l trace.Location) *variable {
		followed[l] = &variable{Name: phrase(l.String()), location: l, latest: value{Writer: none}}
		return followed[l]
	})
	for moment, e := range b.events {
		if !isAccess(e) {
			continue
		}
		if v := followed[e.Location()]; v != nil {
			if e.Kind == trace.Write {
				v.latest = value{phrase(e.Value), b.thread(e.Thread)}
			} else if v.latest.Text != phrase(e.Value) {
				v.latest = value{phrase(e.Value), none}
			}
			v.Value.set(moment, v.latest)
		}
	}
	room := maxValues
	b.Variables = slices.DeleteFunc(b.Variables, func(v *variable) bool {
		room -= len(v.Value.From)
		return room < 0
	})
	b.VariablesLeftOut = len(candidates) - len(b.Variables)
	b.markAccesses(steps)
}

// candidateVariables lists those that the steps use, and then any other that the program writes.
func (b *builder) candidateVariables(steps []*step) []trace.Location {
	var candidates []trace.Location
	seen := map[trace.Location]bool{}
	add := func(e *trace.Event) {
		if l := e.Location(); !seen[l] && !isSynthetic(e.Member) {
			seen[l], candidates = true, append(candidates, l)
		}
	}
	for _, s := range byImportance(steps) {
		for _, e := range s.events {
			if isAccess(e) && (!e.Library || e.Kind == trace.Write && !b.isLibraryDetail(e)) {
				add(e)
			}
		}
	}
	for _, e := range b.events {
		if e.Kind == trace.Write && !e.Library {
			add(e)
		}
	}
	return candidates
}

func (b *builder) markAccesses(steps []*step) {
	indices := map[trace.Location]int{}
	for i, v := range b.Variables {
		indices[v.location] = i
	}
	for _, s := range steps {
		for _, e := range s.events {
			switch index, known := indices[e.Location()]; {
			case known && e.Kind == trace.Read:
				s.Read = addOnce(s.Read, index)
			case known && e.Kind == trace.Write:
				s.Written = addOnce(s.Written, index)
			}
		}
	}
}
