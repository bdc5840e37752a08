package vm

import (
	"math"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Under symbolic execution a word may stand for many values. The machine copies, saves and hashes such words
// as it does any other; a watcher keeps them from the instructions that compute, and Symbols from the natives.

// Symbols guards the natives of a machine whose words may be symbolic.
type Symbols interface {
	// Screen makes each call of a native, or does something else in its place.
	Screen(*Call, Native)
	// ReadField is told before Go code reads a field, and makes its value concrete.
	ReadField(object Ref, field *Field)
}

var forking = &Guard{Ways: func(*Machine, *Thread) int { return 2 }, Doing: "makes a choice"}

// Fork stops the running thread before a choice of two ways. The instruction must have had no effect; when it is
// tried again, Forked gives the subject back.
func (m *Machine) Fork(subject int64) {
	m.visible, m.resumed = false, false
	m.Await(Wait{Guard: forking, Arg: subject})
}

// Forked reports whether the running thread has just been chosen at a Fork, and which way. It does so once.
func (m *Machine) Forked() (subject int64, way int, ok bool) {
	if !m.resumed || m.self.wait.Guard != forking {
		return 0, 0, false
	}
	subject, m.resumed = m.self.wait.Arg, false
	m.endWait(Done)
	return subject, m.choice, true
}

// StandsBeforeStep reports whether a thread has stopped for a reason that an execution with no symbols has too.
func (t *Thread) StandsBeforeStep() bool { return t.stance == poised && t.wait.Guard != forking }

// Forks reports whether a choice is one way of a Fork.
func (m *Machine) Forks(choice int) bool {
	o, _ := m.optionOf(choice)
	return o != nil && o.thread.wait.Guard == forking
}

// NoWay is no way in which a thread can go on.
const NoWay = math.MinInt

// MoveOf gives the thread of a choice, or nil, and the way in which it goes on.
func (m *Machine) MoveOf(choice int) (t *Thread, way int) { return m.decode(choice) }

// ChoiceOf is the opposite of MoveOf, for the counted choices.
func (m *Machine) ChoiceOf(t *Thread, way int) (choice int, ok bool) {
	for _, o := range m.options[m.present.start:m.present.end] {
		if o.thread == t && way >= o.way && way < o.way+o.count {
			return choice + way - o.way, true
		}
		choice += o.count
	}
	return 0, false
}

// Decide is Skip, for an instruction whose effect the watcher has supplied. A Switch goes to the entry with an
// index, and a test jumps if that is not 0.
func (m *Machine) Decide(in *Instruction, index int) {
	if probes := in.Method.probes; probes != nil {
		how := Begun | [...]Reach{Passed, Jumped}[min(index, 1)]
		m.tell(in.Method, uint64(in.Position), how&(probes.awaited[in.Position]|Begun))
	}
	if m.resumed = false; in.Op == code.Switch {
		m.pc += uint64(index) * code.InstrSize
	}
	m.Skip(in, index != 0 && in.Op != code.Switch)
}

// Leave notes that some executions that go on from here will not be explored, though this one is.
func (m *Machine) Leave(kind verdict.GapKind, detail string) {
	m.Findings.Leave(verdict.Gap{Kind: kind, Detail: detail, Stack: m.describeStack(m.self)})
}

// EndIfCancelled does not return if the transition has been cancelled.
func (m *Machine) EndIfCancelled() {
	if m.Cancel != nil && m.Cancel.Load() {
		m.abandon(Cancelled)
	}
}

// SetArg changes an argument.
func (c *Call) SetArg(i int, value uint64) { c.args[c.Target.argSlots[i]] = value }

// StepElement takes the step of an access that a watcher makes, and reports whether the thread goes on.
func (m *Machine) StepElement(array Ref, index int, write bool) bool {
	if m.Touch(array, uint64(index), write); m.visible && m.current().Class.Program {
		m.notePlain(array, index, 1, write)
	}
	return m.Step()
}

// EachLiveWord visits the primitive registers that any thread may still read, with the method and position of their frames.
func (m *Machine) EachLiveWord(visit func(method *Method, position int, registers []uint16, values []uint64)) {
	m.calls[m.depth] = m.pc | again
	fp := uint64(0)
	for _, record := range m.calls[1 : m.depth+1] {
		if method, position := m.place(record); method != nil {
			prims := m.sites[m.siteOf(record)].prims
			m.words = m.words[:0]
			for _, r := range prims {
				m.words = append(m.words, m.stack[fp+uint64(r)])
			}
			visit(method, position, prims, m.words)
		}
		fp += record >> 32
	}
	for _, t := range m.order {
		chunk := t.stack
		if t == m.self {
			chunk = m.below
		}
		for ; chunk != 0; chunk = m.chunkBelow(chunk) {
			m.eachSavedFrame(chunk, func(s *site, refs []uint64) {
				if method, position := m.place(s.record); method != nil {
					visit(method, position, s.prims, refs[len(refs):len(refs)+len(s.prims)])
				}
			})
		}
	}
}

func (m *Machine) concretize(object Ref, field *Field) {
	if m.Symbols != nil {
		m.Symbols.ReadField(object, field)
	}
}
