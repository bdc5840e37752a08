package record

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

type thread struct {
	*trace.Thread
	object *object
	// frames begins with one for whatever library code runs at the bottom of the stack.
	frames []*frame
	// adrift is set while the thread may stand in a frame that began unrecorded.
	adrift         bool
	waitsInLibrary bool
}

// frame stands for one of the program's own, or for all that a call of the library piles up.
type frame struct {
	depth  int
	method *method
	// call is the innermost open Call event. A frame that has none of its own is unseen.
	call     int32
	unseen   bool
	receiver *object
	// place is the innermost in the program's own code.
	place *trace.Place
	// result is the caller's register for it.
	result uint16

	// In the program's own frames: what each register and the present instruction depend on, the
	// tests that govern that instruction, and what decided that the method would run.
	registers []causes
	operands  causes
	tests     []test
	entry     causes
	// accessing is the present instruction, if that reads or writes memory.
	accessing *access
	pending   access

	// chain is all that a library call has learned so far. It may change the objects in touches.
	chain   causes
	touches []*object
}

// test is a Branch event, which governs what runs until the ways from it merge.
type test struct {
	event int32
	merge int
}

func (t *thread) top() *frame { return t.frames[len(t.frames)-1] }

func (f *frame) own() bool { return f.registers != nil }

// control is what decided that the present instruction would run.
func (f *frame) control() causes {
	if len(f.tests) > 0 {
		return causes{f.tests[len(f.tests)-1].event}
	}
	return f.entry
}

// inputs is what the frame's next event depends on.
func (f *frame) inputs() causes {
	if f.own() {
		return f.operands.plus(f.control())
	}
	return f.chain
}

func (r *Recorder) self() *thread {
	if ref := r.m.Self().Object(); r.running == nil || r.running.object.ref != ref {
		r.running = r.thread(ref)
		r.Lineages[r.running.Thread] = r.m.Self().Name()
	}
	return r.running
}

func (r *Recorder) thread(ref vm.Ref) *thread {
	o := r.object(ref)
	if o.thread == nil {
		r.describe(o)
		o.thread = &thread{Thread: &trace.Thread{ID: int32(len(r.threads) + 1)}, object: o, frames: []*frame{{unseen: true}}}
		r.threads, r.trace.Threads = append(r.threads, o.thread), append(r.trace.Threads, o.thread.Thread)
	}
	return o.thread
}

// frameOf finds the frame of an instruction. First it ends the library call that has just returned
// there, or begins the frame if the library has just called it.
func (r *Recorder) frameOf(t *thread, in *vm.Instruction) *frame {
	for t.top().depth > in.Depth {
		t.top().unseen = t.top().unseen || t.top().own() // a listener has ended it, and its result is elsewhere
		r.leave(t, in.Registers[t.top().result], t.top().chain)
	}
	caller := t.top()
	if caller.depth == in.Depth && caller.own() {
		return caller
	}
	f := &frame{depth: in.Depth, method: r.method(in.Method), call: caller.call, unseen: true, registers: make([]causes, in.Method.Body().Registers)}
	if f.place = f.method.at(r, in.Position).place; in.Position == 0 && !t.adrift {
		if !caller.own() { // else it is a class's initialiser
			f.entry = caller.chain
		}
		r.noteCall(t, f, in.Registers)
		for i := range f.registers {
			f.registers[i] = f.entry
		}
	}
	t.frames, t.adrift = append(t.frames, f), false
	return f
}

// enter begins the frame of the method that an instruction has called.
func (r *Recorder) enter(t *thread, in *vm.Instruction) {
	caller, callee := t.top(), r.method(r.m.Running())
	f := &frame{depth: in.Depth + 1, method: callee, call: caller.call, unseen: true, place: caller.place, result: in.A, entry: caller.control()}
	args, passed := in.Registers[in.A:], caller.registers[in.A:]
	if callee.own {
		if f.registers = make([]causes, callee.Body().Registers); !callee.IsStatic() {
			f.entry = f.entry.plus(passed[0])
		}
		copy(f.registers, passed[:callee.slots])
	} else {
		r.summarize(f, args, passed)
	}
	if !callee.hidden {
		r.noteCall(t, f, args)
	}
	f.chain, t.frames = f.entry, append(t.frames, f)
}

// summarize makes a library call depend on its arguments, and on whatever changed them last.
func (r *Recorder) summarize(f *frame, args []uint64, passed []causes) {
	for i, param := range f.method.params {
		if f.entry = f.entry.plus(passed[param.slot]); param.letter != 'L' {
			continue
		}
		if o := r.valueOf('L', args[param.slot]).object; o != nil {
			f.entry = f.entry.with(o.changed)
			r.adoptSync(o)
			// What a call does to a shared object is seen access by access.
			if r.m.ClassOf(o.ref).IsArray() || i == 0 && !f.method.IsStatic() && !r.m.IsShared(o.ref) {
				f.touches = append(f.touches, o)
			}
		}
	}
}

func (r *Recorder) noteCall(t *thread, f *frame, args []uint64) {
	values := make([]value, len(f.method.params))
	for i, param := range f.method.params {
		if values[i] = r.valueOf(param.letter, args[param.slot]); f.method.own && values[i].object != nil {
			r.hold(slot{kind: parameter, member: f.method.parameter(r, i)}, values[i].object)
		}
	}
	if !f.method.IsStatic() {
		if f.receiver = values[0].object; f.receiver != nil || f.method.Name == "<init>" {
			values = values[1:]
		}
	}
	e := trace.Event{Kind: trace.Call, Member: f.method.member(r), Object: f.receiver.public(), Causes: f.entry}
	if slices.ContainsFunc(values, func(v value) bool { return v.object != nil }) {
		r.arguments[int32(len(r.trace.Events)+1)] = values
	} else {
		e.Value = listValues(values)
	}
	f.call, f.unseen = r.emit(t, e), false
	f.entry = causes{f.call}
}

// leave ends the top frame, which returns a result that depends on some events.
func (r *Recorder) leave(t *thread, result uint64, from causes) {
	f := t.top()
	if !f.unseen {
		v := r.valueOf(f.method.returns, result)
		from = causes{r.emit(t, trace.Event{Kind: trace.Return, Member: f.method.member(r), Object: f.receiver.public(), Value: v.text, Ref: v.object.public(), Causes: from})}
	}
	for _, o := range f.touches {
		if len(from) > 0 {
			o.changed = from[len(from)-1]
		}
	}
	t.frames = t.frames[:len(t.frames)-1]
	switch caller := t.top(); {
	case f.method.returns == 'V':
	case !caller.own():
		caller.chain = caller.chain.plus(from)
	case caller.depth == f.depth-1:
		caller.registers[f.result] = from
	}
}

// Caught implements vm.Watcher.
func (r *Recorder) Caught(throwable vm.Ref, depth int) {
	t := r.self()
	top := t.top()
	if depth > top.depth || depth == top.depth && !top.own() {
		return // the library has kept it to itself
	}
	o := r.object(throwable)
	if o.thrower != t { // else a finally block passes it on
		o.thrower, o.thrown = t, r.emit(t, trace.Event{Kind: trace.Throw, Library: !top.own(), Ref: o.Object, Causes: top.inputs().with(o.changed).with(o.thrown)})
	}
	for ; top.depth > depth; top = t.top() {
		if !top.unseen {
			r.emit(t, trace.Event{Kind: trace.Unwind, Member: top.method.member(r), Object: top.receiver.public(), Ref: o.Object, Causes: causes{o.thrown}})
		}
		t.frames = t.frames[:len(t.frames)-1]
	}
	if !top.own() {
		top.chain = top.chain.with(o.thrown)
	} else if top.depth == depth {
		top.registers[top.method.Body().Caught] = causes{o.thrown}
		top.tests = append(top.tests, test{o.thrown, top.method.merges[r.m.Position()]})
	}
}
