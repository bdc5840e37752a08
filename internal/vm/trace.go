package vm

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const (
	// maxSteps bounds a trace; beyond it the oldest steps are dropped.
	maxSteps = 1 << 18
	// maxShownText is the most of a String that a step shows.
	maxShownText = 32
)

type tracer struct {
	steps   []verdict.Step
	numbers map[Ref]int
	counts  map[*Class]int
	woken   []string
}

// StartTrace records the steps from now on. It slows the machine, and is for replays.
func (m *Machine) StartTrace() {
	m.trace = &tracer{numbers: map[Ref]int{}, counts: map[*Class]int{}}
	m.forgetAccesses()
}

// StopTrace undoes StartTrace.
func (m *Machine) StopTrace() { m.trace = nil }

// Tracing reports whether steps are being recorded.
func (m *Machine) Tracing() bool { return m.trace != nil }

// Note records a step of the running thread.
func (m *Machine) Note(action verdict.Action, target, value string) {
	if m.trace == nil || m.stackFlags(0)&silent != 0 {
		return
	}
	step := verdict.Step{Thread: m.threadName(m.self.object), Action: action, Target: target, Value: value}
	var outermost *Method
	for frame := range m.Frames(m.self) {
		if !frame.Listed() {
			continue
		}
		if frame.Method.Class.Program {
			if step.At = frame.describe(); outermost != nil {
				step.Call = outermost.Class.ShortName() + "." + outermost.Name
			}
			break
		}
		if outermost == nil {
			step.At = frame.describe()
		}
		outermost = frame.Method
	}
	if len(m.trace.steps) == maxSteps {
		m.trace.steps = append(m.trace.steps[:0], m.trace.steps[maxSteps/2:]...)
	}
	m.trace.steps = append(m.trace.steps, step)
}

func (m *Machine) trimTrace(length int) {
	if m.trace != nil {
		m.trace.steps = m.trace.steps[:min(length, len(m.trace.steps))]
	}
}

func (m *Machine) noteLock(action verdict.Action, lock Ref) {
	if m.trace != nil && m.Heap.Has(lock, m.sharedFlag) {
		m.Note(action, m.NameOf(lock), "")
	}
}

// NoteAccess records an access that has just been made, if it explains anything: one to shared
// memory by the program's own code, or one that the library makes and another thread could observe.
func (m *Machine) NoteAccess(object Ref, place uint64, write bool) {
	if m.trace == nil || !m.Heap.Has(object, m.sharedFlag) {
		return
	}
	if m.visible = false; !m.current().Class.Program {
		attempt := m.attempt
		m.Touch(object, place, write)
		if m.attempt = attempt; !m.visible {
			return
		}
	}
	var value string
	if class := m.ClassOf(object); class.IsArray() {
		value = m.showValue(class.Element.Descriptor()[0], m.Element(object, int(place)))
	} else {
		field := m.fieldAt(object, uint32(place))
		if field == nil || field.Access&cf.AccFinal != 0 && !write {
			return
		}
		value = m.showValue(field.Descriptor[0], m.Heap.Word(object, field.Word))
	}
	m.Note([...]verdict.Action{verdict.Read, verdict.Write}[Bool(write)], m.describePlace(object, place), value)
}

func (m *Machine) describePlace(object Ref, place uint64) string {
	if m.ClassOf(object).IsArray() {
		return fmt.Sprintf("%s[%d]", m.NameOf(object), place)
	}
	return m.fieldAt(object, uint32(place)).String()
}

func (m *Machine) showValue(letter byte, value uint64) string {
	switch letter {
	case 'Z':
		return strconv.FormatBool(value != 0)
	case 'C':
		return strconv.QuoteRune(rune(value))
	case 'B', 'S', 'I':
		return strconv.Itoa(int(int32(value)))
	case 'J':
		return strconv.FormatInt(int64(value), 10)
	case 'F':
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(value))), 'g', -1, 32)
	case 'D':
		return strconv.FormatFloat(math.Float64frombits(value), 'g', -1, 64)
	}
	object := Ref(value)
	if object == 0 {
		return "null"
	}
	switch class := m.ClassOf(object); {
	case class == m.Known.String:
		text := []rune(m.String(object))
		if len(text) > maxShownText {
			text = append(text[:maxShownText], '…')
		}
		return strconv.Quote(string(text))
	case class.Package() == "java/lang" && class.Field("TYPE") != nil && class.Field("value") != nil:
		return m.showValue(class.Field("value").Descriptor[0], m.Get(object, "value"))
	case m.IsA(object, "java/lang/Enum"):
		return m.String(m.RefField(object, "name"))
	}
	return m.NameOf(object)
}

// NameOf is how reports call an object: its class, and a number in order of appearance.
func (m *Machine) NameOf(object Ref) string {
	class := m.ClassOf(object)
	name := class.ShortName()
	switch {
	case object == class.statics:
		return name
	case class == m.Known.Class:
		return m.Reflected(object).ShortName() + ".class"
	case class.Extends(m.Known.Thread):
		return m.threadName(object)
	case class.Hidden:
		name = "lambda"
	case !class.Program && strings.Contains(name, "Sync"):
		name, _, _ = strings.Cut(name, "$") // a lock is known by the class that the program uses
	case !class.Program && strings.HasSuffix(name, "$ConditionObject"):
		name = "Condition"
	}
	if m.trace == nil {
		return name
	}
	if m.trace.numbers[object] == 0 {
		m.trace.counts[class]++
		m.trace.numbers[object] = m.trace.counts[class]
	}
	return name + "#" + strconv.Itoa(m.trace.numbers[object])
}

func (m *Machine) threadName(thread Ref) string {
	if name := m.String(m.RefField(thread, "name")); name != "" {
		return name
	}
	return "#" + strconv.FormatUint(m.Get(thread, "tid"), 10)
}

// NoteStep records, in a trace, a step that the library took on an object.
func (m *Machine) NoteStep(action verdict.Action, object Ref, value string) {
	if m.trace != nil && m.sharedFlag != 0 {
		m.Note(action, m.NameOf(object), value)
	}
}
