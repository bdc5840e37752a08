package vm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// failure is why an execution failed: a throwable, a race of two threads, a listener's word, or else a deadlock.
type failure struct {
	threads   [2]*Thread
	throwable Ref
	field     string
	// kind and message are set for the property of a listener.
	kind    verdict.Kind
	message string
	forever *forever
}

func (m *Machine) deadlock() {
	m.status, m.failure = Failed, failure{}
	switch {
	case m.Doubtful():
		m.status = Pruned
	case m.atRest():
		m.status = Ended
	case m.Checking() && slices.Contains(m.Rules.Unchecked, verdict.Deadlock):
		m.status = Ended
		m.Assume("Deadlocks were not checked: they only ended their executions.")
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
		if !m.countsAccess(writer) || !m.countsAccess(other) {
			return false // other methods may yet race on the field
		}
		m.status, m.failure = Failed, failure{threads: [2]*Thread{writer, other}, field: field}
		return true
	}
	if m.races == nil {
		m.races = map[[2]uint32]bool{}
	}
	m.races[key] = true
	return false
}

func (m *Machine) countsAccess(t *Thread) bool {
	if m.Rules.CountsAccess == nil {
		return true
	}
	stack := m.describeStack(t)
	return len(stack) == 0 || m.Rules.CountsAccess(stack[0].Class+"."+stack[0].Method)
}

// Violation describes the failure of the present execution. It may run Java code, so it must run
// under Guarded, and the execution cannot go on afterwards.
func (m *Machine) Violation() verdict.Violation {
	v := verdict.Violation{Output: string(m.output), Actions: slices.Clone(m.actions)}
	if m.Library.Windows != nil {
		v.Windows = m.Library.Windows(m)
	}
	switch f := m.failure; {
	case f.throwable != 0:
		v.Kind, v.Exception, v.Thread = verdict.Exception, m.ClassOf(f.throwable).JavaName(), m.NameOf(m.self.object)
		if m.IsA(f.throwable, "java/lang/AssertionError") {
			v.Kind = verdict.Assertion
		}
		v.Stack, v.Causes = m.describeBacktrace(f.throwable), m.describeCauses(f.throwable)
		v.Message = m.messageOf(f.throwable)
		for i, cause := range m.causesOf(f.throwable) {
			v.Causes[i].Message = m.messageOf(cause)
		}
	case f.forever != nil:
		v.Kind, v.Message, v.Endless, v.Threads = f.kind, f.message, true, m.describeFates(f.forever)
	case f.kind != "":
		if v.Kind, v.Message, v.Stack = f.kind, f.message, m.describeStack(m.self); m.self != nil && m.self.object != 0 {
			v.Thread = m.NameOf(m.self.object)
		}
	case f.field != "":
		v.Kind, v.Field, v.Message = verdict.DataRace, f.field, "two threads can use "+f.field+" at once, and one of them writes"
		v.Threads = []verdict.ThreadState{m.describeThread(f.threads[0]), m.describeThread(f.threads[1])}
	default:
		v.Kind, v.Message = verdict.Deadlock, "every live thread that is not a daemon is blocked for good"
		if m.InAtomic() {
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

// Thrown lists the throwable that the present execution failed with, if any, and then its causes.
func (m *Machine) Thrown() []Ref {
	if m.status != Failed || m.failure.throwable == 0 {
		return nil
	}
	return append([]Ref{m.failure.throwable}, m.causesOf(m.failure.throwable)...)
}

// Failed reports whether the present execution has broken a property.
func (m *Machine) Failed() bool { return m.status == Failed }

// Races reports whether the present execution has failed by a data race.
func (m *Machine) Races() bool { return m.status == Failed && m.failure.field != "" }

// FailureKey is the same for two failed executions that show the same bug: the same throwables from
// the same lines of the program, a race on the same field, or threads stuck at the same lines.
func (m *Machine) FailureKey() string {
	switch f := m.failure; {
	case f.forever != nil:
		return f.message
	case f.kind != "" && m.self != nil:
		return string(f.kind) + ownLine(m.TraceOf(m.self, nil))
	case f.kind != "":
		return string(f.kind)
	}
	parts := []string{m.failure.field}
	for _, throwable := range m.Thrown() {
		parts = append(parts, m.ClassOf(throwable).Name+ownLine(m.Backtrace(m.RefField(throwable, "backtrace"))))
	}
	if len(parts) > 1 || m.failure.field != "" {
		return strings.Join(parts, " ")
	}
	for _, t := range m.order {
		if m.blocked(t) && t.wait.Guard != threadOver && !t.daemon {
			parts = append(parts, ownLine(m.TraceOf(t, nil)))
		}
	}
	slices.Sort(parts)
	return "deadlock" + strings.Join(slices.Compact(parts), " ")
}

func ownLine(frames []Frame) string {
	for _, frame := range frames {
		if class := frame.Method.Class; class.Program && !IsTestFramework(class.JavaName()) {
			return fmt.Sprintf("@%s.%s:%d", class.Name, frame.Method.Name, frame.Line())
		}
	}
	return ""
}

// IsTestFramework reports whether a class belongs to JUnit, which reports treat as a library.
func IsTestFramework(class string) bool {
	return slices.ContainsFunc([]string{"org.junit.", "junit.framework.", "org.opentest4j.", "org.hamcrest.", "sojourner.driver.", "gov.nasa.jpf.util.test.TestJPF"},
		func(prefix string) bool { return strings.HasPrefix(class, prefix) })
}

// messageOf asks a throwable for its message, and falls back on the field if that cannot be done.
func (m *Machine) messageOf(throwable Ref) string {
	message := m.RefField(throwable, "detailMessage")
	pc, fp, depth := m.pc, m.fp, m.depth
	m.status = Running
	m.unwatched(func() {
		_ = m.Guarded(func() { message = Ref(m.CallVirtual(throwable, "getMessage", "()Ljava/lang/String;")) })
	})
	m.status, m.pc, m.fp, m.depth = Failed, pc, fp, depth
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
		described[i] = frame.Describe()
	}
	return described
}

// Describe gives the frame as reports have it.
func (f Frame) Describe() verdict.Frame {
	class := f.Method.Class
	return verdict.Frame{Class: class.JavaName(), Method: f.Method.Name, File: class.File.SourceFile(), Line: max(f.Line(), 0), Library: !class.Program}
}
