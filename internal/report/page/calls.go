package page

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

const (
	maxActivations = 12
	maxLocals      = 20
)

// activation is a frame of a thread's stack, as one step sees it.
type activation struct {
	Call    phrase  `json:"call"`
	Place   int     `json:"place"`
	Library bool    `json:"library,omitempty"`
	Locals  []local `json:"locals,omitempty"`
}

type local struct {
	Name  phrase `json:"name"`
	Value phrase `json:"value"`
}

// scope names a call by its event's ID. That is 0 for what a thread does outside any recorded call.
type scope struct {
	thread *trace.Thread
	call   int32
}

type openCall struct {
	scope
	activation
}

// followCalls gives each step its thread's stack, with the locals as they were when it ended.
func (b *builder) followCalls(steps []*step) {
	stacks, locals := map[*step][]openCall{}, map[scope][]local{}
	for _, s := range steps {
		stacks[s] = b.openCalls(s)
		for _, call := range stacks[s] {
			locals[call.scope] = nil
		}
	}
	b.Activations = []activation{}
	indices := map[string]int{}
	events := b.trace.Events
	for _, s := range slices.SortedStableFunc(slices.Values(steps), func(x, y *step) int { return cmp.Compare(x.end, y.end) }) {
		for ; len(events) > 0 && events[0].ID <= s.end; events = events[1:] {
			assign(locals, &events[0])
		}
		for _, call := range stacks[s] {
			call.Locals = slices.Clone(locals[call.scope])
			key := fmt.Sprintf("%q %d %q", call.Call, call.Place, call.Locals)
			if _, known := indices[key]; !known {
				indices[key] = len(b.Activations)
				b.Activations = append(b.Activations, call.activation)
			}
			s.Stack = append(s.Stack, indices[key])
		}
	}
}

func assign(locals map[scope][]local, e *trace.Event) {
	if e.Kind != trace.Assign || e.Member == nil {
		return
	}
	in, assigned := scope{e.Thread, e.Call}, local{phrase(e.Member.Name), phrase(e.Value)}
	known, needed := locals[in]
	if i := slices.IndexFunc(known, func(l local) bool { return l.Name == assigned.Name }); i >= 0 {
		known[i] = assigned
	} else if needed && len(known) < maxLocals {
		locals[in] = append(known, assigned)
	}
}

// openCalls lists a step's stack from the method of its line outwards.
func (b *builder) openCalls(s *step) []openCall {
	e := b.anchor(s)
	if e == nil {
		return nil
	}
	var stack []openCall
	at := s.place
	for call := b.trace.Event(e.Call); call != nil && call.ID < e.ID; e, call = call, b.trace.Event(call.Call) {
		library := call.Member != nil && call.Member.Library
		if len(stack) == maxActivations {
			s.Deeper = true
			return stack
		}
		frame := openCall{scope{e.Thread, call.ID}, activation{Call: phrase(call.Target() + "(" + call.Value + ")"), Place: none, Library: library}}
		if !library {
			frame.Place = b.place(at)
		}
		if !library || len(stack) > 0 {
			stack = append(stack, frame)
		}
		at = call.Place
		if call.Call == 0 && at != nil && call.Member != nil && at.Class == call.Member.Class && at.Method == call.Member.Name {
			return stack // a thread's first call has no caller, so its place is its own
		}
	}
	if at != nil {
		index := b.place(at)
		stack = append(stack, openCall{scope{e.Thread, e.Call}, activation{Call: b.Places[index].Method, Place: index}})
	}
	return stack
}

// anchor is the last event that is surely inside the method of the step's line.
func (b *builder) anchor(s *step) *trace.Event {
	for _, e := range slices.Backward(s.events) {
		if e.Kind == trace.Fail {
			e = b.thrownAt(e)
		}
		if e.Place == s.place && e.Kind != trace.End && e.Kind != trace.Return && e.Kind != trace.Unwind {
			return e
		}
	}
	return nil
}

// thrownAt goes back from a failure, whose calls have unwound, to the throw on its line.
func (b *builder) thrownAt(failure *trace.Event) *trace.Event {
	for i := range slices.Backward(b.trace.Events) {
		if e := &b.trace.Events[i]; e.Kind == trace.Throw && e.Thread == failure.Thread && e.Place == failure.Place {
			return e
		}
	}
	return failure
}
