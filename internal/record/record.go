// Package record turns an execution into a trace. It follows the program's own methods instruction
// by instruction, so that each event knows its causes, and sums a library call up by its arguments
// and the shared memory that it uses.
package record

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Limits bound the cost of a long execution. Past them, the recorder only skims: it notes what
// threads could observe, until the last Steps instructions, which it records in full again.
type Limits struct {
	// Steps is how many instructions of the program's own are recorded in full at the start.
	Steps uint64
	// Skimmed is how many events are kept while skimming.
	Skimmed int
	// Length is the number of instructions that the execution will take, if that is known.
	Length uint64
}

// Recorder is a vm.Watcher that builds a trace.
type Recorder struct {
	// Lineages gives the machine's name for each thread that has run, which is the same in every execution.
	Lineages map[*trace.Thread]uint64

	m      *vm.Machine
	trace  *trace.Trace
	limits Limits
	// steps and skimmed are what is left of the limits; resumeAt is when skimming ends.
	steps, resumeAt uint64
	skimmed         int
	skimming        bool

	objects map[vm.Ref]*object
	// all holds the objects by ID, from 1.
	all     []*object
	threads []*thread
	running *thread
	methods map[*vm.Method]*method
	fields  map[*vm.Field]*trace.Member
	places  map[trace.Place]*trace.Place
	// writers holds the latest Write of each variable.
	writers map[trace.Location]int32
	// arguments holds those of the calls that pass objects, whose names are known only at the end.
	arguments map[int32][]value
	slots     map[slot]*holding
	// taken counts the objects of each name, and instances those of each class.
	taken, instances map[string]int
	registers        []uint16
}

// Start begins to record a machine. Finish ends that.
func Start(m *vm.Machine, limits Limits) *Recorder {
	r := &Recorder{
		m: m, trace: &trace.Trace{}, limits: limits, steps: limits.Steps, skimmed: limits.Skimmed, all: []*object{nil},
		objects: map[vm.Ref]*object{}, methods: map[*vm.Method]*method{}, fields: map[*vm.Field]*trace.Member{},
		places: map[trace.Place]*trace.Place{}, writers: map[trace.Location]int32{}, arguments: map[int32][]value{},
		Lineages: map[*trace.Thread]uint64{}, slots: map[slot]*holding{}, taken: map[string]int{}, instances: map[string]int{},
	}
	if r.resumeAt = ^uint64(0); limits.Length != 0 {
		r.resumeAt = m.Executed() + limits.Length - min(limits.Length, limits.Steps)
	}
	m.Watch(r)
	m.NoteEveryAccess(true)
	return r
}

// Watches implements vm.Watcher.
func (r *Recorder) Watches(m *vm.Method) bool {
	return m.Class.Program && !r.skimming && r.method(m).own
}

// Moved implements vm.Watcher.
func (r *Recorder) Moved(move func(vm.Ref) vm.Ref) {
	moved := make(map[vm.Ref]*object, len(r.objects))
	var relocated []*object
	for ref, o := range r.objects {
		to := move(ref)
		if to != 0 {
			moved[to] = o
		}
		if o.ref == ref { // else it is a synchronizer's inner object
			o.moved, relocated = to, append(relocated, o)
		}
	}
	for _, o := range relocated {
		o.ref = o.moved
	}
	for _, t := range r.threads {
		if a := t.top().accessing; a != nil {
			a.ref = move(a.ref)
		}
	}
	r.objects = moved
}

// spend counts an instruction against the limits.
func (r *Recorder) spend() {
	if r.steps > 0 {
		r.steps--
	} else if r.m.Executed() < r.resumeAt {
		r.trace.Truncated = true
		r.skim(true)
	}
}

func (r *Recorder) skim(skimming bool) {
	r.skimming = skimming
	for _, t := range r.threads {
		t.frames, t.adrift = t.frames[:1], true
	}
	r.m.Rewatch()
	r.m.NoteEveryAccess(!skimming)
}

// emit adds an event of a thread's, where that thread stands, and returns its ID.
func (r *Recorder) emit(t *thread, e trace.Event) int32 {
	top := t.top()
	if e.ID, e.Thread, e.Call = int32(len(r.trace.Events)+1), t.Thread, top.call; e.Place == nil {
		e.Place = top.place
	}
	if n := len(r.trace.Events); n == cap(r.trace.Events) { // append alone would copy a long trace five times over
		r.trace.Events = slices.Grow(r.trace.Events, n)
	}
	r.trace.Events = append(r.trace.Events, e)
	return e.ID
}

// causes is a set of events, in order. It is never changed once made.
type causes []int32

// maxCauses bounds a set. Only arithmetic on unnamed variables gathers so many.
const maxCauses = 24

func (c causes) with(id int32) causes {
	if id == 0 {
		return c
	}
	return c.plus(causes{id})
}

func (c causes) plus(other causes) causes {
	if len(other) == 0 || slices.Equal(c, other) {
		return c
	} else if len(c) == 0 {
		return other
	}
	all := slices.Concat(c, other)
	slices.Sort(all)
	all = slices.Compact(all)
	return all[max(len(all)-maxCauses, 0):]
}
