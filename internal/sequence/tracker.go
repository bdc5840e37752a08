package sequence

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// frame is a method's activation.
type frame struct {
	thread uint64
	depth  int
}

// leftBy reports whether the frame is gone once its thread is back at another.
func (f frame) leftBy(now frame) bool { return f.thread == now.thread && f.depth > now.depth }

// run is a @Sequence method that is running: the outermost of its id in its thread.
type run struct {
	*declaration
	frame
	// record is the recorder's.
	record record
}

func (r *run) key() uint64 { return hash.Derive(r.thread, hash.Name(r.id)) }

// tracker knows which sequences are running, and who their participants are. The objects lie in cells
// of the heap and the runs in a shadow, so both tell states apart and are undone on backtracking.
type tracker struct {
	name    string
	m       *vm.Machine
	classes *classes
	// declarations has those of every class in read.
	declarations map[method]*declaration
	read         map[string]bool
	marked       map[string][]markedField
	// stored lists, in order, the marked fields that some execution has stored to.
	stored []markedField

	runs   []run
	depths *vm.Shadow[uint64, int]
	// user is the one thread that has had to do with sequences, if there is just one.
	user *uint64
	// ended, if set, is told of a run's end, and of what was thrown out of it.
	ended func(r run, thrown string)
}

type method struct{ class, name, descriptor string }

func methodOf(m *vm.Method) method { return method{m.Class.Name, m.Name, m.Descriptor} }

func newTracker(name string) *tracker {
	return &tracker{name: name, declarations: map[method]*declaration{}, read: map[string]bool{}, marked: map[string][]markedField{}}
}

// Calls tells of the entry to each method whose receiver is a participant of a running @Sequence, once for
// each of its names. If methods are named it tells of those alone, the JDK's too; else of the program's own.
func Calls(told func(e *ext.Event, participant, method string), methods ...string) ext.Extension {
	return func() ext.Listener {
		t := newTracker("sequence participants")
		wanted := func(m *vm.Method) bool {
			return !m.IsStatic() && !m.Is(cf.AccSynthetic) && (slices.Contains(methods, m.Name) || methods == nil && m.Class.Program)
		}
		return t.listener(wanted, func(e *ext.Event, called *vm.Method) {
			var names []string
			for i := range t.runs {
				names = append(names, t.namesOf(e, &t.runs[i], ext.Address(e.Object()))...)
			}
			slices.Sort(names)
			for _, name := range slices.Compact(names) {
				told(e, name, called.Name)
			}
		})
	}
}

// listener follows the runs, and passes on the calls of the methods that are wanted.
func (t *tracker) listener(wanted func(*vm.Method) bool, called func(*ext.Event, *vm.Method)) ext.Listener {
	return ext.Picking(ext.Listener{
		Name: t.name, Assign: t.assigned, Write: t.written,
		Call: func(e *ext.Event) {
			_, m := ext.Running(e)
			if d := t.declarations[methodOf(m)]; d != nil {
				t.begin(e, d)
			}
			if wanted(m) {
				t.use()
				called(e, m)
			}
		},
		Return: func(*ext.Event) { t.leave(t.caller(), "") },
		Throw: func(e *ext.Event) {
			if len(t.runs) > 0 {
				t.leave(t.here(), e.Value().Type())
			}
		},
	}, func(machine *vm.Machine, m *vm.Method) bool {
		if t.m == nil {
			t.m, t.classes = machine, &classes{path: machine.Path, parsed: map[string]*cf.Class{}}
			t.depths = vm.NewShadow(machine, func(key uint64, depth int) hash.Sum { return hash.Pair(t.salted(key), uint64(depth)) })
		}
		return m.Class.Program && t.binds(m) || wanted(m)
	})
}

func (t *tracker) salted(key uint64) uint64 { return hash.Derive(hash.Name(t.name), key) }

func (t *tracker) here() frame   { return frame{t.m.Self().Name(), t.m.Depth()} }
func (t *tracker) caller() frame { return frame{t.m.Self().Name(), t.m.Depth() - 1} }

// use notes that the running thread changes or consults the runs. Their order matters once two threads do.
func (t *tracker) use() {
	if thread := t.m.Self().Name(); t.user == nil {
		t.user = &thread
	} else if *t.user != thread {
		t.m.ObserveOrder()
	}
}

// binds reports whether a method is a sequence, or stores to a @SequenceObject.
func (t *tracker) binds(m *vm.Method) bool {
	class := t.classes.find(m.Class.Name)
	if class == nil {
		return false
	}
	binds, read := false, t.read[class.Name]
	t.read[class.Name] = true
	for i := range class.Methods {
		member := &class.Methods[i]
		key := method{class.Name, member.Name, member.Descriptor}
		if !read {
			d, err := t.classes.declared(class, member)
			if err != nil {
				panic(err)
			}
			t.declarations[key] = d
		}
		if key == methodOf(m) {
			binds = t.declarations[key] != nil || t.storesMarked(class, class.Code(member))
		}
	}
	return binds
}

func (t *tracker) storesMarked(class *cf.Class, code *cf.Code) bool {
	for at := 0; code != nil && at < len(code.Bytecode); at += cf.InstructionLength(code.Bytecode, at) {
		if op := code.Bytecode[at]; op == cf.Putfield || op == cf.Putstatic {
			ref := class.Pool.Ref(uint16(code.Bytecode[at+1])<<8 | uint16(code.Bytecode[at+2]))
			if slices.ContainsFunc(t.markedIn(ref.Class), func(f markedField) bool { return f.name == ref.Name }) {
				return true
			}
		}
	}
	return false
}

func (t *tracker) markedIn(class string) []markedField {
	fields, known := t.marked[class]
	if !known {
		fields = t.classes.marked(class)
		t.marked[class] = fields
	}
	return fields
}

// cell holds the object in one of a run's variables.
func (t *tracker) cell(r *run, variable string) vm.Ref {
	return t.m.Cell(t.salted(hash.Derive(r.key(), hash.Name(variable))))
}

// latest holds the object that was last stored in a field, of whichever object.
func (t *tracker) latest(f markedField) vm.Ref {
	return t.m.Cell(t.salted(hash.Name(f.class + "." + f.name)))
}

func (t *tracker) begin(e *ext.Event, d *declaration) {
	r := run{declaration: d, frame: t.here()}
	if t.use(); t.depths.Get(r.key()) != 0 {
		return
	}
	t.depths.Set(r.key(), r.depth)
	t.m.SetCellRef(t.cell(&r, "this"), ext.Address(e.Object()))
	for _, b := range d.bindings {
		if b.argument > 0 {
			t.m.SetCellRef(t.cell(&r, b.variable), ext.Address(e.Args()[b.argument-1]))
		}
	}
	r.record.owner = e.Thread().Name
	vm.Assign(t.m, &t.runs, append(slices.Clip(t.runs), r))
}

// leave ends the runs whose frames are gone.
func (t *tracker) leave(now frame, thrown string) {
	for i, r := range slices.Backward(t.runs) {
		if !r.leftBy(now) {
			continue
		}
		t.depths.Set(r.key(), 0)
		t.m.SetCellRef(t.cell(&r, "this"), 0)
		for _, b := range r.bindings {
			t.m.SetCellRef(t.cell(&r, b.variable), 0)
		}
		if vm.Assign(t.m, &t.runs, slices.Concat(t.runs[:i], t.runs[i+1:])); t.ended != nil {
			t.ended(r, thrown)
		}
	}
}

func (t *tracker) assigned(e *ext.Event) {
	for i := range t.runs {
		if r := &t.runs[i]; r.frame == t.here() && slices.ContainsFunc(r.bindings, func(b binding) bool { return b.variable == e.Name() }) {
			t.m.SetCellRef(t.cell(r, e.Name()), ext.Address(e.Value()))
		}
	}
}

func (t *tracker) written(e *ext.Event) {
	name := e.Name()
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 {
		return
	}
	for _, f := range t.markedIn(strings.ReplaceAll(name[:dot], ".", "/")) {
		if f.name == name[dot+1:] {
			t.use()
			t.m.SetCellRef(t.latest(f), ext.Address(e.Value()))
			if at, known := slices.BinarySearchFunc(t.stored, f, markedField.compare); !known {
				t.stored = slices.Insert(t.stored, at, f)
			}
			return
		}
	}
}

// namesOf lists the participants of a run that an object now is.
func (t *tracker) namesOf(e *ext.Event, r *run, object vm.Ref) (names []string) {
	this := t.m.CellRef(t.cell(r, "this"))
	holders, bound := []vm.Ref{this}, map[string]bool{}
	is := func(participant string, held vm.Ref) {
		if bound[participant] = true; held != 0 && held == object && !slices.Contains(names, participant) {
			names = append(names, participant)
		}
		if !slices.Contains(holders, held) {
			holders = append(holders, held)
		}
	}
	for _, b := range r.bindings {
		switch {
		case b.variable != "":
			is(b.participant, t.m.CellRef(t.cell(r, b.variable)))
		case b.class != "":
			is(b.participant, ext.Address(e.Static(b.class+"."+b.field)))
		case b.field != "":
			is(b.participant, ext.Address(ext.At(e, this).Field(b.field)))
		}
	}
	for i := 0; i < len(holders); i++ {
		if holders[i] == 0 {
			continue
		}
		for _, f := range t.markedIn(t.m.ClassOf(holders[i]).Name) {
			if !f.static && !bound[f.participant] && concerns(f.mark, r.id) {
				is(f.participant, ext.Address(ext.At(e, holders[i]).Field(f.name)))
			}
		}
	}
	for _, f := range t.stored {
		if held := t.m.CellRef(t.latest(f)); held != 0 && !bound[f.participant] && concerns(f.mark, r.id) {
			is(f.participant, held)
		}
	}
	return names
}
