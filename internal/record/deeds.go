package record

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Did implements vm.Watcher.
func (r *Recorder) Did(d *vm.Deed) {
	if d.Kind == trace.Loop {
		r.trace.Event(r.emit(r.thread(d.Peers[0]), trace.Event{Kind: trace.Loop})).Call = 0 // it is no part of what the thread is doing
		return
	}
	if r.skimming && r.m.Executed() >= r.resumeAt {
		defer r.skim(false)
	} else if r.skimming && d.Kind != 0 {
		if r.skimmed--; r.skimmed < 0 {
			return
		}
	}
	if d.Kind == 0 || d.Kind == trace.Print && d.Element != 0 {
		return
	}
	t := r.self()
	f := t.top()
	switch {
	case d.Kind == trace.Read || d.Kind == trace.Write:
		r.libraryAccess(t, d)
	case (d.Kind == trace.Lock || d.Kind == trace.Unlock) && !f.own() && !r.m.IsShared(d.Object) && r.objects[d.Object] == nil:
		// The library locks an object that nobody else knows of.
	default:
		r.deed(t, d)
	}
}

// libraryAccess leaves out the many reads of what no thread writes.
func (r *Recorder) libraryAccess(t *thread, d *vm.Deed) {
	if r.isUncounted(d.Field) {
		return
	}
	if d.Kind == trace.Read && !d.Visible && !r.readsUnguardedState(t, d) {
		location := trace.Location{Object: r.objects[d.Object].public(), Member: r.fields[d.Field], Index: int32(d.Element)}
		if d.Field != nil && location.Member == nil || r.writers[location] == 0 {
			return
		}
	}
	t.top().chain = r.access(t, access{d.Object, d.Field, d.Element, d.Kind == trace.Write})
}

// isUncounted reports whether a field is a pool's count of tasks, which stays 0 unless the program looks at it.
func (r *Recorder) isUncounted(field *vm.Field) bool {
	return field != nil && !field.Class.Program && strings.HasPrefix(field.Name, "completedTask") && !r.m.Observes(vm.PoolStatistics)
}

// readsUnguardedState reports whether a call reads its own object, of a class that may not be
// thread-safe. A write that overtakes such a read can be the bug before the search has learned of it.
func (r *Recorder) readsUnguardedState(t *thread, d *vm.Deed) bool {
	receiver := t.top().receiver
	return receiver != nil && receiver.ref == d.Object && d.Field != nil && d.Field.Access&cf.AccFinal == 0 &&
		!strings.HasPrefix(d.Field.Class.Name, "java/util/concurrent/") && !strings.Contains(d.Field.Class.Name, "Thread")
}

func (r *Recorder) deed(t *thread, d *vm.Deed) {
	f := t.top()
	e := trace.Event{Kind: d.Kind, Library: !r.askedFor(r.m.Self(), d.Kind), Value: d.Value, Causes: f.inputs()}
	if r.skimming {
		e.Place = r.ownPlace(r.m.Self())
	} else if d.Kind == trace.Atom && f.place == nil { // the thread's first method is being entered
		e.Place = r.place(vm.Frame{Method: r.m.Running()})
	}
	if d.Kind == trace.Wait && !e.Library {
		e.Index = r.decidingRead(t)
	}
	var o *object
	if d.Object != 0 {
		o = r.synchronizer(t, d.Object)
		e.Object = o.Object
	}
	notifies := d.Kind == trace.Notify || d.Kind == trace.NotifyAll
	if len(d.Peers) > 0 && !notifies {
		e.Peer = r.thread(d.Peers[0]).Thread
	}
	if d.Kind == trace.Acquire {
		e.Causes = causes(e.Causes).with(o.released)
	}
	id := r.emit(t, e)
	if !f.own() {
		f.chain = causes{id}
	}
	switch {
	case d.Kind == trace.Start:
		started := r.thread(d.Peers[0])
		started.Daemon, started.top().chain = r.m.ThreadOf(d.Peers[0]).IsDaemon(), causes{id}
	case d.Kind == trace.End:
		r.describe(t.object)
	case d.Kind == trace.Wait:
		t.waitsInLibrary = e.Library
	case d.Kind == trace.Release:
		o.released = id
	case notifies:
		for _, peer := range d.Peers {
			woken := r.thread(peer)
			r.arguments[id] = append(r.arguments[id], value{object: woken.object})
			top := woken.top()
			top.chain = causes{r.emit(woken, trace.Event{Kind: trace.Wake, Library: woken.waitsInLibrary, Object: e.Object, Peer: t.Thread, Causes: top.chain.with(id)})}
		}
	}
}

// synchronizer is object, for one that a thread locks or waits on. One that the program never sees
// is named after the object whose method uses it.
func (r *Recorder) synchronizer(t *thread, ref vm.Ref) *object {
	o, f := r.object(ref), t.top()
	if o.part == nil && !f.own() && f.receiver != o && f.receiver != nil && f.receiver.thread == nil && f.receiver.part == nil {
		o.part = f.receiver
	}
	return o
}

// plainSpoken begin the names of the classes whose methods do just what their deeds say.
var plainSpoken = []string{
	"java/lang/Object", "java/lang/Thread", "java/lang/VirtualThread", "java/util/concurrent/locks/", "java/util/concurrent/Semaphore",
	"java/util/concurrent/CountDownLatch", "java/util/concurrent/TimeUnit",
}

// askedFor reports whether a deed is what the program asked for, rather than part of how the library did that.
func (r *Recorder) askedFor(t *vm.Thread, kind trace.Kind) bool {
	if kind == trace.Choose || kind == trace.Print || kind == trace.End || kind == trace.Atom {
		return true
	}
	var called *vm.Method
	for frame := range r.m.Frames(t) {
		if r.method(frame.Method).own {
			// The locks of a thread's start, or of the JDK's own lock code, are not the program's.
			locks := kind == trace.Lock || kind == trace.Unlock
			return called == nil || slices.ContainsFunc(plainSpoken, func(prefix string) bool { return strings.HasPrefix(called.Class.Name, prefix) }) &&
				(!locks || !strings.Contains(called.Class.Name, "Thread"))
		} else if !frame.Method.Class.Hidden {
			called = frame.Method
		}
	}
	return false
}

func (r *Recorder) isShared(o *object) bool { return o.ref != 0 && r.m.IsShared(o.ref) }

// decidingRead finds the latest read that was tested on the way to where a thread stands.
func (r *Recorder) decidingRead(t *thread) (latest int32) {
	var pending []int32
	for _, f := range t.frames {
		for _, test := range f.tests {
			pending = append(pending, test.event)
		}
	}
	const effort = 256
	for i := 0; i < min(len(pending), effort); i++ {
		switch e := r.trace.Event(pending[i]); {
		case e.Thread != t.Thread || e.ID < latest:
		case e.Kind == trace.Read, e.Kind == trace.Return && e.Member.Library && e.Object != nil && r.isShared(r.all[e.Object.ID]):
			latest = e.ID
		default:
			pending = append(pending, e.Causes...)
		}
	}
	return latest
}
