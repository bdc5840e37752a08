package vm

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// failure is why an execution failed: a throwable, a race of two threads, or else a deadlock.
type failure struct {
	threads   [2]*Thread
	throwable Ref
	field     string
}

func (m *Machine) deadlock() {
	m.status, m.failure = Failed, failure{}
	if m.state.diverged && m.Table.Stale() {
		m.status = Pruned // the thread that seemed to loop for ever may not
	}
}

// findRace looks for two threads that stand before conflicting plain accesses, and reports whether
// they end the execution.
func (m *Machine) findRace() bool {
	for _, writer := range m.order {
		written := writer.spans[1]
		if written.object == 0 {
			continue
		}
		for _, other := range m.order {
			for _, touched := range other.spans {
				if place, found := written.overlap(touched); found && other != writer && m.race(written.object, place, writer, other) {
					return true
				}
			}
		}
	}
	return false
}

func (m *Machine) race(object Ref, place uint32, writer, other *Thread) (fails bool) {
	class := m.ClassOf(object)
	key := [2]uint32{m.Heap.LayoutOf(object), place * uint32(Bool(!class.IsArray()))}
	if m.races[key] {
		return false
	}
	field := class.ShortName()
	if !class.IsArray() {
		field = m.fieldAt(object, place).String()
	}
	m.Findings.Race(verdict.Race{Field: field, Accesses: [2]verdict.ThreadState{m.describeThread(writer), m.describeThread(other)}})
	if m.Rules.IsViolation(field) {
		m.status, m.failure = Failed, failure{threads: [2]*Thread{writer, other}, field: field}
		return true
	}
	if m.races == nil {
		m.races = map[[2]uint32]bool{}
	}
	m.races[key] = true
	return false
}

// Violation describes the failure of the present execution. It may run Java code, so it must run
// under Guarded, and the execution cannot go on afterwards.
func (m *Machine) Violation() verdict.Violation {
	v := verdict.Violation{Output: string(m.output)}
	if m.trace != nil {
		v.Steps = m.trace.steps
	}
	switch f := m.failure; {
	case f.throwable != 0:
		v.Kind, v.Exception, v.Thread = verdict.Exception, m.ClassOf(f.throwable).JavaName(), m.threadName(m.self.object)
		if m.IsA(f.throwable, "java/lang/AssertionError") {
			v.Kind = verdict.Assertion
		}
		v.Stack, v.Causes = m.describeBacktrace(f.throwable), m.describeCauses(f.throwable)
		v.Message = m.messageOf(f.throwable)
		for i, cause := range m.causesOf(f.throwable) {
			v.Causes[i].Message = m.messageOf(cause)
		}
	case f.field != "":
		v.Kind, v.Field, v.Message = verdict.DataRace, f.field, "two threads can use "+f.field+" at once, and one of them writes"
		v.Threads = []verdict.ThreadState{m.describeThread(f.threads[0]), m.describeThread(f.threads[1])}
	default:
		v.Kind, v.Message = verdict.Deadlock, "every live thread that is not a daemon is blocked for good"
		if slices.ContainsFunc(m.order, func(t *Thread) bool { return t.atomic > 0 }) {
			v.Message = "a thread blocks inside an atomic section"
		}
		for _, t := range m.order {
			if m.blocked(t) {
				v.Threads = append(v.Threads, m.describeThread(t))
			}
		}
	}
	return v
}

// messageOf asks a throwable for its message, and falls back on the field if that cannot be done.
func (m *Machine) messageOf(throwable Ref) string {
	message := m.RefField(throwable, "detailMessage")
	trace, pc, fp, depth := m.trace, m.pc, m.fp, m.depth
	m.status, m.trace = Running, nil
	_ = m.Guarded(func() { message = Ref(m.CallVirtual(throwable, "getMessage", "()Ljava/lang/String;")) })
	m.status, m.trace, m.pc, m.fp, m.depth = Failed, trace, pc, fp, depth
	return m.String(message)
}

func (m *Machine) causesOf(throwable Ref) []Ref {
	chain := []Ref{throwable}
	for {
		cause := m.RefField(throwable, "cause")
		if m.IsA(throwable, "java/lang/reflect/InvocationTargetException") {
			cause = m.RefField(throwable, "target")
		}
		if throwable = cause; cause == 0 || slices.Contains(chain, cause) {
			return chain[1:]
		}
		chain = append(chain, cause)
	}
}

func (m *Machine) describeCauses(throwable Ref) []verdict.Cause {
	var causes []verdict.Cause
	for _, cause := range m.causesOf(throwable) {
		message := m.String(m.RefField(cause, "detailMessage"))
		causes = append(causes, verdict.Cause{Exception: m.ClassOf(cause).JavaName(), Message: message, Stack: m.describeBacktrace(cause)})
	}
	return causes
}

func (m *Machine) describeBacktrace(throwable Ref) []verdict.Frame {
	return describeFrames(m.Backtrace(m.RefField(throwable, "backtrace")))
}

func (m *Machine) describeStack(t *Thread) []verdict.Frame {
	if t == nil {
		return nil
	}
	return describeFrames(m.TraceOf(t, nil))
}

func describeFrames(frames []Frame) []verdict.Frame {
	described := make([]verdict.Frame, len(frames))
	for i, frame := range frames {
		described[i] = frame.describe()
	}
	return described
}

func (f Frame) describe() verdict.Frame {
	class := f.Method.Class
	return verdict.Frame{Class: class.JavaName(), Method: f.Method.Name, File: class.File.SourceFile(), Line: max(f.Line(), 0), Library: !class.Program}
}

func (m *Machine) describeThread(t *Thread) verdict.ThreadState {
	state := verdict.ThreadState{Name: m.threadName(t.object), Daemon: t.daemon, Stack: m.describeStack(t), Doing: "runs"}
	for write, verb := range [...]string{"reads ", "writes "} {
		if s := t.spans[write]; s.object != 0 {
			state.Doing = verb + m.describePlace(s.object, uint64(s.first))
		}
	}
	if guard := t.wait.Guard; guard != nil {
		if state.Doing = guard.Doing; t.wait.Target != 0 {
			state.Doing = strings.Replace(guard.Doing, "%s", m.NameOf(t.wait.Target), 1)
		} else if blocker := m.RefField(t.object, "parkBlocker"); guard == parked && blocker != 0 {
			state.Doing += " on " + m.NameOf(blocker)
		}
		if guard.Holder != nil {
			if holder := guard.Holder(m, t); holder != nil && holder.stance != ended {
				state.WaitsFor = m.threadName(holder.object)
			} else if holder != nil {
				state.Doing += ", which a thread held when it ended"
			}
		}
	}
	for _, packed := range m.savedLocks(t) {
		state.Holds = append(state.Holds, m.NameOf(Ref(packed)))
	}
	return state
}
