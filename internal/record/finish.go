package record

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Finish ends the recording. If the execution has failed, it describes that too, in the trace's
// names. It must run under Guarded.
func (r *Recorder) Finish() (*trace.Trace, verdict.Violation) {
	m := r.m
	m.Unwatch(r)
	m.NoteEveryAccess(false)
	var standings []vm.Standing
	if m.Status() != vm.Ended {
		standings = m.Standings()
	}
	first := len(r.trace.Events)
	for i := range standings {
		r.stand(&standings[i])
	}
	r.fail()
	r.nameAll()
	m.Namer = func(ref vm.Ref) string { return r.nameOf(r.object(ref)) }
	defer func() { m.Namer = nil }()
	for i, s := range standings {
		r.trace.Events[first+i].Value = m.Doing(s)
	}
	for i := range r.trace.Events {
		if e := &r.trace.Events[i]; e.Ref != nil && e.Kind != trace.Fail {
			e.Value = e.Ref.Name
		}
	}
	for id, values := range r.arguments {
		r.trace.Event(id).Value = listValues(values)
	}
	if m.Status() != vm.Failed {
		return r.trace, verdict.Violation{}
	}
	v := m.Violation()
	r.trace.Failure = trace.Failure{Kind: string(v.Kind), Exception: v.Exception, Message: v.Message}
	return r.trace, v
}

func (r *Recorder) stand(s *vm.Standing) {
	t := r.thread(s.Thread.Object())
	f := t.top()
	if a := f.accessing; a != nil && a.ref != 0 && !s.Blocked && s.Thread.Wait().Guard == nil && s.Thread.IsPoised() { // the machine knows only of plain ones
		s.Accesses, s.Writes, s.Object, s.Field, s.Element = true, a.write, a.ref, a.field, a.index
	}
	e := trace.Event{Kind: trace.Next, Library: !r.askedFor(s.Thread, trace.Stuck), Place: r.ownPlace(s.Thread), Member: r.field(s.Field), Index: int32(s.Element), Causes: f.inputs()}
	if s.Blocked {
		e.Kind = trace.Stuck
	}
	if s.Object != 0 && s.Blocked {
		e.Object = r.synchronizer(t, s.Object).Object
	} else if s.Accesses && (s.Field == nil || !s.Field.IsStatic()) {
		e.Object = r.object(s.Object).Object
	}
	if s.Holder != 0 {
		e.Peer = r.thread(s.Holder).Thread
	}
	r.emit(t, e)
}

func (r *Recorder) fail() {
	if r.m.Status() != vm.Failed || r.m.Self() == nil || r.m.FailsForEver() {
		return
	}
	t := r.self()
	e := trace.Event{Kind: trace.Fail, Value: "breaks the property", Place: r.ownPlace(r.m.Self()), Causes: t.top().inputs()}
	for _, throwable := range slices.Backward(r.m.Thrown()) {
		o := r.object(throwable)
		e.Ref, e.Value, e.Causes = o.Object, "throws "+trace.ShortClass(o.Class), causes(e.Causes).with(o.thrown)
		for _, frame := range r.m.Backtrace(r.m.RefField(throwable, "backtrace")) {
			if r.method(frame.Method).own {
				e.Place = r.place(frame)
				break
			}
		}
	}
	r.emit(t, e)
}
