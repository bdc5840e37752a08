package history

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

func (l *listing) addEvent(t *trace.Trace, e *trace.Event) {
	l.add("%2d: %s", threadID(e.Thread), e)
	if e.Place != nil {
		l.add("      at %s", located(t, e.Place))
	}
}

// NullOrigin is the text of NullTracker: where the null behind a NullPointerException came from.
func NullOrigin(v *verdict.Violation) string {
	if v.Explanation == nil {
		return ""
	}
	l := &listing{}
	for _, finding := range v.Explanation.Findings {
		if finding.Pattern != "null value" {
			continue
		}
		l.add("%s", finding.Text)
		for _, id := range slices.Compact(slices.Sorted(slices.Values(finding.Events))) {
			l.addEvent(v.Trace, v.Trace.Event(id))
		}
	}
	return l.String()
}

// Variables is the layout of VarRecorder.
type Variables struct {
	// Selects is given the class whose code uses a variable.
	Selects                func(class string) bool
	Fields, Locals, Arrays bool
}

// Text lists the values read and written, oldest first.
func (o Variables) Text(t *trace.Trace) string {
	l := start(t)
	for i := range t.Events {
		e := &t.Events[i]
		accesses := e.Kind == trace.Read || e.Kind == trace.Write
		wanted := e.Kind == trace.Assign && o.Locals || accesses && (e.Member != nil && o.Fields || e.Member == nil && o.Arrays)
		if wanted && !e.Library && e.Place != nil && o.Selects(e.Place.Class) {
			l.add("%2d: %-30s : %s", threadID(e.Thread), e.Place, e)
		}
	}
	return l.String()
}

// Objects is the layout of ObjectTracker.
type Objects struct {
	Selects       func(*trace.Object) bool
	Calls, Fields bool
}

// Text gives each chosen object's history.
func (o Objects) Text(t *trace.Trace) string {
	events := map[*trace.Object][]*trace.Event{}
	for i := range t.Events {
		switch e := &t.Events[i]; {
		case e.Object == nil || e.Kind == trace.Return || e.Kind == trace.Unwind:
		case e.Kind == trace.Call && !o.Calls, (e.Kind == trace.Read || e.Kind == trace.Write) && !o.Fields:
		default:
			events[e.Object] = append(events[e.Object], e)
		}
	}
	l := start(t)
	for _, object := range t.Objects {
		if events[object] != nil && o.Selects(object) {
			l.add("%s (%s)", Reference(object), object.Name)
			for _, e := range events[object] {
				l.addEvent(t, e)
			}
		}
	}
	return l.String()
}

// References is the layout of ReferenceLocator. Its lists hold the numbers of objects.
type References struct{ First, Used []int32 }

// Text gives the stack at which each object in First is first seen, and at each use of one in Used.
func (o References) Text(t *trace.Trace) string {
	l, unseen := start(t), slices.Clone(o.First)
	tell := func(object *trace.Object, what string, e *trace.Event) {
		l.add("%s %s by thread %d: %s", Reference(object), what, threadID(e.Thread), e)
		for _, frame := range stackAt(t, e) {
			l.add("    at %s.%s(%s:%d)", frame.Class, frame.Method, frame.File, frame.Line)
		}
	}
	for i := range t.Events {
		e := &t.Events[i]
		for _, object := range []*trace.Object{e.Object, e.Ref} {
			if object != nil && slices.Contains(unseen, object.ID) {
				unseen = slices.DeleteFunc(unseen, func(id int32) bool { return id == object.ID })
				tell(object, "is first seen", e)
			}
		}
		if e.Object != nil && slices.Contains(o.Used, e.Object.ID) && e.Kind != trace.Return && e.Kind != trace.Unwind {
			tell(e.Object, "is used", e)
		}
	}
	return l.String()
}
