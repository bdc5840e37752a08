package sequence

import (
	"fmt"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// party is a participant, or a thread that calls one from outside.
type party struct {
	name   string
	thread bool
}

type kind int

const (
	calls kind = iota
	replies
	throws
	notes
)

// message is an arrow or a note, and the last of a list that paths share.
type message struct {
	kind                 kind
	from, to             party
	thread, text, result string
	// within is the call during which a call was made.
	within, before *message
	// count and sum are those of the list. One that is too long has one more than maxMessages, which is not drawn.
	count int
	sum   uint64
}

func (m *message) then(next message) *message {
	if m != nil && m.count > maxMessages {
		return m
	}
	next.sum = uint64(next.kind)<<2 | vm.Bool(next.from.thread)<<1 | vm.Bool(next.to.thread)
	for _, part := range [...]string{next.from.name, next.to.name, next.thread, next.text, next.result} {
		next.sum = hash.Derive(next.sum, hash.Name(part))
	}
	if next.count = 1; m != nil {
		next.before, next.count, next.sum = m, m.count+1, hash.Derive(m.sum, next.sum)
	}
	if next.within != nil {
		next.sum = hash.Derive(next.sum, uint64(next.within.count))
	}
	return &next
}

// diagram is one run of a sequence in one execution.
type diagram struct {
	*declaration
	owner string
	last  *message
	// ending says how it ended, unless that was by returning.
	ending string
	// fails is set if its execution is a counterexample.
	fails bool
}

// contents lists what is drawn, and the closing remark.
func (d *diagram) contents() (all []*message, ending string) {
	m, ending := d.last, d.ending
	if m != nil && m.count > maxMessages {
		m, ending = m.before, fmt.Sprintf("cut off after %d messages", maxMessages)
	}
	for ; m != nil; m = m.before {
		all = append(all, m)
	}
	slices.Reverse(all)
	return all, ending
}

func (d *diagram) same(other *diagram) bool {
	if d.method != other.method || d.id != other.id || d.last == nil || other.last == nil {
		return d.method == other.method && d.id == other.id && d.last == other.last && d.ending == other.ending
	} else if d.last.count > maxMessages && other.last.count > maxMessages {
		return d.last.before.sum == other.last.before.sum
	}
	return d.last.sum == other.last.sum && d.ending == other.ending
}

// Diagrams are the distinct runs that some searches have met.
type Diagrams struct {
	all []*diagram
	// overflowed holds the methods that have more than are kept.
	overflowed map[string]bool
	// merged is set if state matching may have hidden some, and cutShort if the search may have.
	merged, cutShort bool
}

func (s *Diagrams) count(method string) (n int) {
	for _, d := range s.all {
		if d.method == method {
			n++
		}
	}
	return n
}

func (s *Diagrams) add(d *diagram) {
	if i := slices.IndexFunc(s.all, d.same); i >= 0 && d.fails && !s.all[i].fails {
		s.all = slices.Delete(s.all, i, i+1)
	} else if i >= 0 {
		return
	}
	switch passing := slices.IndexFunc(s.all, func(d *diagram) bool { return !d.fails }); {
	case d.fails && passing >= 0:
		s.all = slices.Insert(s.all, passing, d)
	case d.fails || s.count(d.method) < maxDiagrams:
		s.all = append(s.all, d)
	default:
		s.overflow(d.method)
	}
}

func (s *Diagrams) overflow(method string) {
	if s.overflowed == nil {
		s.overflowed = map[string]bool{}
	}
	s.overflowed[method] = true
}

// Add takes in those of another search.
func (s *Diagrams) Add(other *Diagrams) {
	for _, d := range other.all {
		s.add(d)
	}
	for method := range other.overflowed {
		s.overflow(method)
	}
	s.merged, s.cutShort = s.merged || other.merged, s.cutShort || other.cutShort
}
