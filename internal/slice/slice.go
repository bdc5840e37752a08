// Package slice finds the data on which no property of a program depends, and cuts it out of the code.
//
// One graph holds the dependences of all the methods that main can reach. Its roots are the instructions that can
// throw, block or loop, and the calls of the library. A field is one node for all objects and threads, so the order
// of their steps plays no part. What the roots do not need gives way to code that does nothing and yields zero.
package slice

import (
	"errors"
	"sync/atomic"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// Slice is what a search must keep of a program.
type Slice struct {
	analysis *analysis
	obstacle atomic.Pointer[string]
}

// Properties says what is checked beyond exceptions and deadlocks.
type Properties struct{ Output, Annotations bool }

// Of analyses a program. Its error is a *verdict.InputError.
func Of(p engine.Program, checked Properties) (*Slice, error) {
	a := newAnalysis(p, cutting)
	a.heedsOutput, a.heedsAnnotations = checked.Output, checked.Annotations
	if err := a.build(); err != nil {
		return nil, err
	}
	a.mark(a.roots)
	s := &Slice{analysis: a}
	if a.obstacle != "" {
		s.obstacle.Store(&a.obstacle)
	}
	return s, nil
}

// IsVoid reports whether the program must be searched whole. That may turn out only in a search, which Weave then ends.
func (s *Slice) IsVoid() bool { return s.obstacle.Load() != nil }

// Weave is a weave.Weaver. It also sees to it that no code runs but what the analysis has understood.
func (s *Slice) Weave(class *weave.Class) (weave.Adviser, error) {
	if class.Generated || isSupplied(class.Name) {
		return nil, nil
	}
	return func(woven *weave.Method) error {
		var m *method
		if c := s.analysis.classes[class.Name]; c != nil {
			m = s.analysis.methods[c.members[signatureOf(woven.Member)]]
		}
		switch {
		case m == nil:
			return s.void(javaName(class.Name+"/"+woven.Name) + " is called in a way that the code does not show")
		case m.hazard != "":
			return s.void(m.hazard)
		}
		s.analysis.cut(m, woven)
		return nil
	}, nil
}

func (s *Slice) void(reason string) error {
	s.obstacle.CompareAndSwap(nil, &reason)
	return errors.New("the program cannot be sliced: " + reason + ".\nCheck it without --slice.")
}
