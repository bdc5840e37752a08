package vm

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/region"
)

// A watched method runs one instruction at a time. Each of its instructions is a trap, at which the
// interpreter leaves, and the real one lies at the same index of Machine.trapped. So the other
// methods, and a machine with no watcher, pay nothing.

// Watcher follows an execution. It must not keep the pointers that it is given.
type Watcher interface {
	// Watches reports whether Before and After are to see a method's instructions.
	Watches(*Method) bool
	// Before sees an instruction that is about to be tried, and sees it again if it stops its
	// thread. It returns false if it has dealt with the instruction itself.
	Before(*Instruction) bool
	// After sees an instruction that has completed. After a call the callee is the running method,
	// and after a return the caller.
	After(*Instruction)
	// Paused sees an instruction that every Before let pass, and that will be tried again.
	Paused(*Instruction)
	// Caught is told that a throwable has left every frame deeper than depth.
	Caught(throwable Ref, depth int)
	// Did is told of each deed, in any method that is not silent.
	Did(*Deed)
	// Moved must pass each reference that the watcher holds through move, exactly once.
	// Those keep nothing alive: move gives 0 for an object that has died.
	Moved(move func(Ref) Ref)
}

// Instruction is one of a watched method.
type Instruction struct {
	// Instr is as the translator made it, and Position its index in the body.
	code.Instr
	Position int
	Method   *Method
	// Depth counts the frames up to this one.
	Depth int
	// Registers are the frame's. Operands holds A, B and C as they were before.
	Registers []uint64
	Operands  [3]uint64
	// Field is the one that is read or written; it is nil for a constant.
	Field *Field
}

// Negated reports whether a test jumps exactly when its bytecode does not.
func (in *Instruction) Negated() bool { return in.Method.body.Origins[in.Position].Negated }

type watching struct {
	// Prober, if set before the program starts, is told what code is reached.
	Prober   Prober
	watchers []Watcher
	trapped  []code.Instr
	// seen holds an Instruction for each nested call from Go.
	seen []*Instruction
	deed Deed
	// everyAccess makes each access to shared memory a deed, rather than the visible ones alone.
	everyAccess bool
	// Substitute, if set, may give another body to a method that has no code.
	Substitute func(*Method) Native
	// Symbols, if set, makes the machine's words symbolic.
	Symbols Symbols
	// OnInitialized, if set, is told when a class of the program's has been.
	OnInitialized func(*Class)
	// Interceptor, if set before the boot, may put a native in front of any method that a class declares.
	Interceptor func(*Method) Native
	heeders     []func(*Method) func() bool
	mustYield   bool
	// exited is set if the latest execution to end did so by Exit.
	exited bool
	// Namer, if set, gives the names by which reports know objects and threads.
	Namer func(Ref) string
}

// Watch adds a watcher.
func (m *Machine) Watch(w Watcher) {
	m.watchers = append(m.watchers, w)
	m.Rewatch()
}

// Unwatch removes a watcher.
func (m *Machine) Unwatch(w Watcher) {
	m.watchers = slices.DeleteFunc(slices.Clone(m.watchers), func(other Watcher) bool { return other == w })
	m.Rewatch()
}

// Rewatch asks the watchers again which methods they watch.
func (m *Machine) Rewatch() {
	for _, method := range m.methods {
		if method != nil && method.entry != 0 {
			m.setTraps(method)
		}
	}
}

// NoteEveryAccess decides whether the accesses that no other thread can observe are deeds too.
func (m *Machine) NoteEveryAccess(every bool) {
	m.everyAccess = every
	m.forgetAccesses()
}

func (m *Machine) setTraps(method *Method) {
	wanted := method.HasCode() && slices.ContainsFunc(m.watchers, func(w Watcher) bool { return w.Watches(method) })
	if wanted == method.watched {
		return
	}
	method.watched = wanted
	m.reserveTraps()
	first := int(method.start / code.InstrSize)
	for i := first; i < first+len(method.body.Instrs); i++ {
		if !wanted {
			m.instrs[i] = m.trapped[i]
		} else if m.instrs[i].Op != opWatched { // or else it is a probe
			m.trapped[i], m.instrs[i].Op = unfused(m.instrs[i]), opWatched
		}
	}
	if !wanted { // so that Executed counts as it does in an execution that was never watched
		fuse(m.instrs[first : first+len(method.body.Instrs)])
		m.setProbes(method)
	}
}

func (m *Machine) reserveTraps() {
	if m.trapped == nil {
		var err error
		if m.trapped, err = region.Reserve[code.Instr](maxInstrs); err != nil {
			panic(err)
		}
		m.trapped = m.trapped[:maxInstrs]
	}
}

// Depth counts the running thread's frames.
func (m *Machine) Depth() int { return int(uint32(m.arena[m.below+chunkDepth])) + int(m.depth) }

// Running is the method on top of the running thread's stack.
func (m *Machine) Running() *Method { return m.current() }

// Position is the index, in its method's body, of the instruction that runs next.
func (m *Machine) Position() int {
	_, position := m.place(m.pc | again)
	return position
}

// HasCode reports whether the method runs bytecode, once it has been called.
func (m *Method) HasCode() bool { return m.native == nil && !m.Is(cf.AccNative|cf.AccAbstract) }

// Body is the method's register code, once it has been called.
func (m *Method) Body() *code.Body { return m.body }

// OpcodeAt is the bytecode that an instruction of the body comes from.
func (m *Method) OpcodeAt(position int) byte {
	if m.woven != nil {
		return m.woven[position].opcode
	}
	return m.File.Code(m.source).Bytecode[m.body.Origins[position].BCI]
}

// stepWatched runs the watched instruction at pc.
func (m *Machine) stepWatched() {
	linked := &m.trapped[m.pc/code.InstrSize]
	if method := m.current(); !method.watched {
		m.stepProbed(method, linked)
		return
	}
	if linked.Op >= code.OwnClass && linked.Op <= code.InvokeDynamic && linked.Op != code.NewMultiArray {
		m.link(m.current(), linked)
		return
	}
	watchers, in := m.watchers, m.describeInstruction(linked)
	for _, w := range watchers {
		if w.Watches(in.Method) && !w.Before(in) {
			return
		}
	}
	if in.Method.probes != nil {
		m.probe(in.Method, linked)
	}
	completed := m.runAlone(linked)
	for _, w := range watchers {
		switch {
		case !w.Watches(in.Method) || in.Op == code.Throw:
		case completed:
			w.After(in)
		default:
			w.Paused(in)
		}
	}
}

func (m *Machine) describeInstruction(linked *code.Instr) *Instruction {
	for len(m.seen) <= m.nest {
		m.seen = append(m.seen, new(Instruction))
	}
	in := m.seen[m.nest]
	in.Method, in.Position = m.place(m.pc | again)
	in.Instr, in.Depth, in.Registers, in.Field = in.Method.body.Instrs[in.Position], m.Depth(), m.stack[m.fp:], nil
	in.Operands = [3]uint64{in.Registers[in.A], in.Registers[in.B], in.Registers[in.C]}
	if linked.Op >= opGetField && linked.Op <= opPutStaticRef {
		in.Field = m.fields[linked.K>>32-1]
	}
	return in
}

// runAlone runs one instruction, and reports whether it completed.
func (m *Machine) runAlone(linked *code.Instr) bool {
	pc, depth := m.pc, m.depth
	switch op := linked.Op; {
	case op >= code.Return && op <= code.ReturnVoid:
		if op != code.ReturnVoid {
			m.stack[m.fp] = m.stack[m.fp+uint64(linked.B)]
		}
		m.popRecord()
		return true
	case op >= opCall && op <= opCallVirtual:
		m.call(linked, m.stack[m.fp:])
		return m.depth > depth && m.calls[depth]&again == 0
	case !m.resumed: // the interpreter takes this one, and leaves at the next trap
		trap, executed := &m.instrs[pc/code.InstrSize], m.executed
		*trap = *linked
		m.interpret()
		if trap.Op, m.executed = opWatched, executed; m.pc != pc || m.budget < 0 && op >= code.Goto && op <= code.Switch {
			return true
		}
	}
	m.slowPath(linked)
	return m.pc == pc+code.InstrSize && m.depth == depth
}

func (m *Machine) noteCaught(throwable Ref) {
	for _, w := range m.watchers {
		w.Caught(throwable, m.Depth())
	}
}

// unwatched runs code that is no part of the execution.
func (m *Machine) unwatched(run func()) {
	watchers, prepared := m.watchers, len(m.instrs)
	m.watchers = nil
	run()
	if m.watchers = watchers; watchers != nil && len(m.instrs) > prepared {
		m.Rewatch() // for the methods that it was the first to call
	}
}
