package diagnose

import (
	"fmt"
	"math"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// nullOrigin follows the null of a NullPointerException back to where it came from.
func nullOrigin(f *facts) []trace.Finding {
	throw := f.lastThrow("java.lang.NullPointerException")
	if throw == nil {
		return nil
	}
	var read, origin *trace.Event
	from := throw
	if call := f.calls[throw.Call]; call != nil { // it was passed to the library
		from = call.begin
	}
	for next := f.nullCause(from); next != nil; next = f.nullCause(next) {
		if origin = next; next.Kind == trace.Read && read == nil {
			read = next
		}
		if next.Kind == trace.Return && next.Member.Library || next.Kind == trace.Write && next.Thread != throw.Thread {
			break
		}
	}
	if origin == nil {
		return nil
	}
	text, events := f.describeOrigin(origin), []*trace.Event{origin, read}
	if read != nil && read != origin {
		text = fmt.Sprintf("%s read null from %s%s. ", who(read), variable(read), at(read)) + text
	}
	var late *use
	if u := f.useOf[origin.ID]; u != nil && origin.Kind != trace.Write {
		late = f.rival(u, math.MaxInt32)
	}
	if late != nil {
		text, events = text+fmt.Sprintf(" %s was to change that%s, but came too late.", who(late.Event), at(late.Event)), append(events, late.Event)
	} else if start := f.unjoinedChild(origin.Thread); start != nil && origin.Kind == trace.Read {
		text, events = text+fmt.Sprintf(` It had started "%s"%s, and had not joined it.`, start.Peer.Name, at(start)), append(events, start)
	}
	if origin.Kind == trace.Return && f.calls[origin.Call] != nil {
		events[0] = f.Event(origin.Call)
	}
	return one("null value", text, "", events...)
}

// unjoinedChild is the start of the last thread that another began by name and has not joined, or nil.
func (f *facts) unjoinedChild(parent *trace.Thread) *trace.Event {
	joined := map[*trace.Thread]bool{}
	for i := range slices.Backward(f.Events) {
		switch e := &f.Events[i]; {
		case e.Thread != parent || e.Library:
		case e.Kind == trace.Join:
			joined[e.Peer] = true
		case e.Kind == trace.Start && !joined[e.Peer]:
			return e
		}
	}
	return nil
}

func (f *facts) nullCause(e *trace.Event) *trace.Event {
	for _, id := range slices.Backward(e.Causes) {
		if cause := f.Event(id); cause.Value == "null" && cause.Kind != trace.Call && !cause.Library && (e.Kind != trace.Read || cause.Location() == e.Location()) {
			return cause
		}
	}
	return nil
}

func (f *facts) describeOrigin(e *trace.Event) string {
	switch {
	case e.Kind == trace.Read && f.Truncated:
		return fmt.Sprintf("%s read null from %s%s.", who(e), variable(e), at(e))
	case e.Kind == trace.Read:
		return fmt.Sprintf("%s read %s%s, before anything had been written to it.", who(e), variable(e), at(e))
	case e.Kind == trace.Return && f.calls[e.Call] != nil:
		return fmt.Sprintf("%s got null from %s(%s)%s.", who(e), e.Target(), f.Event(e.Call).Value, at(e))
	case e.Kind == trace.Return:
		return fmt.Sprintf("%s returned null%s.", e.Target(), at(e))
	}
	return fmt.Sprintf("%s had set %s to null%s.", who(e), variable(e), at(e))
}
