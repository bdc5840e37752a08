package vm

import (
	"fmt"
	"math"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/heap"
)

// execute runs the loaded thread until it stops, or a call from Go returns.
func (m *Machine) execute() {
	for m.running = true; m.running; {
		m.executeUntilThrow()
	}
}

func (m *Machine) executeUntilThrow() {
	defer m.catchInto(&m.pending, m.nest)
	if m.pending != 0 {
		m.unwind()
	}
	for m.running {
		if !m.resumed {
			if m.interpret(); m.budget < 0 {
				m.checkProgress()
				continue
			}
		}
		m.visible, m.spans = false, [2]span{}
		m.taken[0], m.taken[1] = m.footprint[0], m.footprint[1]
		m.slowPath(&m.instrs[m.pc/code.InstrSize])
		m.resumed, m.mayInitialize = false, false
		// How far interpret would get depends on what is linked, and a loop must stop at the same place each time round.
		if m.mustYield && m.running && m.Checking() && m.Rules.Cycles {
			m.checkProgress()
		}
	}
}

// slowPath runs the instruction at pc, whatever that takes.
func (m *Machine) slowPath(in *code.Instr) {
	r, done := m.stack[m.fp:], true
	switch in.Op {
	case opWatched:
		m.stepWatched()
		return
	case code.Native:
		m.callNative()
		return
	case opUnderflow:
		m.underflow()
		return
	case opLeave:
		m.running = false
		return
	case opCall, opCallSpecial, opCallStatic, opCallVirtual:
		m.call(in, r)
		return
	case opGetField, opGetTrusted, opPutField, opPutFieldRef, opPutTrusted, opPutDead, opGetStatic, opGetConstant, opPutStatic, opPutStaticRef:
		done = m.accessField(in, r)
	case code.Length, code.LoadByte, code.LoadChar, code.LoadShort, code.Load32, code.Load64, code.LoadRef,
		code.Store8, code.Store16, code.Store32, code.Store64, code.StoreRef:
		done = m.accessElement(in, r)
	case code.MonitorEnter:
		done = m.Acquire(m.NotNull(Ref(r[in.B])), Wait{}) == Done
	case code.MonitorExit:
		done = m.exitMonitor(m.NotNull(Ref(r[in.B])))
	case opNew, opNewArray, code.NewMultiArray:
		done = m.allocate(in, r)
	case opCheckCast, opInstanceOf:
		m.testType(in, r)
	case code.Throw:
		m.pending = m.NotNull(Ref(r[in.B]))
		m.unwind()
		return
	case code.IDiv, code.IRem, code.LDiv, code.LRem:
		m.Throw("java/lang/ArithmeticException", "/ by zero")
	case code.FRem, code.DRem, code.F2I, code.F2L, code.D2I, code.D2L:
		r[in.A] = floating(in, r)
	case opLoadCell:
		method, instr := m.place(m.pc | again)
		r[in.A] = m.loadCell(method, uint16(in.K), method.body.Instrs[instr].Op == code.LdcRef)
	case opCheckStack:
		if m.fp > stackWords/2-math.MaxUint16 {
			m.overflow()
		}
	case opResetClock:
		if m.stackFlags(1)&timed == 0 {
			m.self.elapsed = 0
		}
	default:
		m.link(m.current(), in)
		return
	}
	if done {
		m.pc += code.InstrSize
	}
}

func (m *Machine) remember(key, value uint64) {
	m.dispatch[key*dispatchMultiplier>>dispatchShift] = dispatchEntry{key, value}
}

func (m *Machine) call(in *code.Instr, r []uint64) {
	entry := in.K >> 32
	switch in.Op {
	case opCallSpecial:
		m.NotNull(Ref(r[in.A]))
	case opCallStatic:
		class := m.ClassOf(Ref(in.K))
		if !m.Initialize(class) {
			return
		}
		if class.ready {
			in.Op = opCall
		}
	case opCallVirtual:
		id, receiver := uint64(in.C)<<16|uint64(in.B), m.ClassOf(m.NotNull(Ref(r[in.A])))
		entry = m.entryOf(m.Select(receiver, m.methods[id]))
		in.K = halves(uint64(receiver.layout), entry)
		m.remember(halves(uint64(receiver.layout), id), entry)
	}
	m.enterFrame(halves(m.pc+code.InstrSize, uint64(in.A)), entry)
}

func (m *Machine) testType(in *code.Instr, r []uint64) {
	object, target := Ref(r[in.B]), m.byLayout[in.K>>32]
	layout, passes := uint64(m.Heap.LayoutOf(object)), uint64(0)
	if object != 0 && m.ClassOf(object).Extends(target) {
		passes = 1
	}
	m.remember(typeTest|halves(layout, in.K>>32), passes)
	switch {
	case in.Op == opInstanceOf:
		r[in.A] = passes
	case passes != 0:
		in.K = halves(layout, in.K>>32)
	case object != 0:
		m.ThrowCast(m.ClassOf(object), target)
	}
}

// ThrowCast throws the ClassCastException of a failed cast.
func (m *Machine) ThrowCast(from, to *Class) {
	home := func(class *Class) string {
		module := "unnamed module"
		if name := m.RefField(m.ModuleOf(class), "name"); name != 0 {
			module = "module " + m.String(name)
		}
		return module + " of loader " + m.describeLoader(class.Loader)
	}
	source, target := from.JavaName(), to.JavaName()
	where := source + " is in " + home(from) + "; " + target + " is in " + home(to)
	if m.ModuleOf(from) == m.ModuleOf(to) {
		where = source + " and " + target + " are in " + home(from)
	}
	m.Throw("java/lang/ClassCastException", "class "+source+" cannot be cast to class "+target+" ("+where+")")
}

func (m *Machine) accessField(in *code.Instr, r []uint64) (done bool) {
	field := m.fields[in.K>>32-1]
	object := field.Class.statics
	if !field.IsStatic() {
		object = m.NotNull(Ref(r[in.B]))
	} else if !m.Initialize(field.Class) {
		return false
	}
	write := in.Op == opPutField || in.Op == opPutFieldRef || in.Op == opPutTrusted || in.Op == opPutDead || in.Op == opPutStatic || in.Op == opPutStaticRef
	// No other thread can use the statics of a class while this one initialises it.
	recorded := in.Op != opGetConstant && (in.Op != opPutTrusted || field.trait&filtered != 0) && (!field.IsStatic() || m.Heap.Word(object, initWord) == initialised)
	if recorded = recorded || write && field.heeded != nil; recorded {
		if m.touchField(object, field, write); !m.Step() {
			return false
		}
	}
	if !write {
		r[in.A] = m.Heap.Word(object, field.Word)
	} else if in.Op != opPutDead {
		m.SetField(object, field, r[in.A])
	}
	if m.watchers != nil && recorded && !field.dead {
		m.NoteAccess(object, uint64(field.Word), write)
	}
	return true
}

// SetField writes a field, or a static one of object Statics, without recording the access.
func (m *Machine) SetField(object Ref, field *Field, value uint64) {
	if field.trait&filtered != 0 && m.Heap.Frozen() {
		m.Assume("States that differ only in " + field.String() + ", which is marked @FilterField, counted as one.")
	}
	if field.IsRef() && field.trait&unshared == 0 {
		m.Heap.SetRef(object, field.Word, Ref(value))
	} else {
		m.Heap.Store(object, field.Word, value, field.kind())
	}
	if field.heeded != nil {
		field.heeded()
	}
}

func (m *Machine) accessElement(in *code.Instr, r []uint64) (done bool) {
	array := m.NotNull(Ref(r[in.B]))
	index, write := int(int32(r[in.C])), in.Op >= code.Store8
	if length := m.Heap.Len(array); index < 0 || index >= length {
		m.Throw("java/lang/ArrayIndexOutOfBoundsException", fmt.Sprintf("Index %d out of bounds for length %d", index, length))
	}
	if value := Ref(r[in.A]); in.Op == code.StoreRef && value != 0 {
		if !m.ClassOf(value).Extends(m.ClassOf(array).Element) {
			m.Throw("java/lang/ArrayStoreException", m.ClassOf(value).JavaName())
		}
		m.remember(typeTest|storeTest|halves(uint64(m.Heap.LayoutOf(value)), uint64(m.Heap.LayoutOf(array))), 1)
	}
	m.Touch(array, uint64(index), write)
	if m.visible && m.current().Class.Program {
		m.notePlain(array, index, 1, write)
	}
	if !m.Step() {
		return false
	}
	if write {
		m.SetElement(array, index, r[in.A])
	} else {
		r[in.A] = m.Element(array, index)
	}
	if m.watchers != nil {
		m.NoteAccess(array, uint64(index), write)
	}
	return true
}

func (m *Machine) allocate(in *code.Instr, r []uint64) (done bool) {
	if in.Op == opNew && !m.Initialize(m.byLayout[in.K>>32]) {
		return false
	}
	m.collectIfDue(inlineArray + uint64(in.C))
	switch in.Op {
	case opNew:
		r[in.A] = uint64(m.Heap.New(uint32(in.K>>32), 0))
	case opNewArray:
		r[in.A] = uint64(m.NewArray(m.byLayout[in.K], int(int32(r[in.B]))))
	default:
		lengths := make([]int, in.C)
		for i := range lengths {
			lengths[i] = int(int32(r[int(in.A)+i]))
		}
		r[in.A] = uint64(m.NewMultiArray(m.poolClass(m.current(), uint16(in.K)), lengths))
	}
	return true
}

func floating(in *code.Instr, r []uint64) uint64 {
	x := math.Float64frombits(r[in.B])
	if in.Op == code.FRem || in.Op == code.F2I || in.Op == code.F2L {
		x = float64(math.Float32frombits(uint32(r[in.B])))
	}
	switch {
	case in.Op == code.FRem:
		return floatBits(float32(math.Mod(x, float64(math.Float32frombits(uint32(r[in.C]))))))
	case in.Op == code.DRem:
		return math.Float64bits(math.Mod(x, math.Float64frombits(r[in.C])))
	case x != x:
		return 0
	case in.Op == code.F2I || in.Op == code.D2I:
		return uint64(uint32(int32(max(math.MinInt32, min(x, math.MaxInt32)))))
	case x >= math.MaxInt64:
		return math.MaxInt64
	}
	return uint64(int64(max(x, math.MinInt64)))
}

// collectIfDue collects garbage when fewer than so many words are left. The loaded thread must
// stand before an instruction, and Go must hold no references.
func (m *Machine) collectIfDue(words uint64) {
	if m.Heap.Top+words <= m.Heap.Limit {
		return
	}
	if m.nest > 0 {
		m.Heap.Limit = min(m.Heap.Top+1<<16, uint64(len(m.Heap.Mem))-1)
		return
	}
	m.Collect()
}

// Collect frees the garbage made since the last checkpoint. References that Go holds are stale afterwards.
func (m *Machine) Collect() {
	m.Heap.Collect(func(move func(heap.Ref) heap.Ref) {
		for _, t := range m.threads {
			m.updateRefs(t, m.arenaFloor, move)
		}
	}, func(move func(heap.Ref) heap.Ref) {
		for _, w := range m.watchers {
			w.Moved(move)
		}
	})
	m.identities = nil
}
