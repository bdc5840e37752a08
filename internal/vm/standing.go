package vm

import (
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Standing is the step that a stopped thread stands before.
type Standing struct {
	Thread  *Thread
	Blocked bool
	// Accesses is set before a read or a write of the program's plain memory, and Writes before a write.
	Accesses, Writes bool
	// Object is what it waits for, or else what it is about to read or write, at Field or Element.
	Object  Ref
	Field   *Field
	Element int
	// Holder is the object of the live thread that could end the wait.
	Holder Ref
}

// Standings says where each live thread stands, but for the running one.
func (m *Machine) Standings() []Standing {
	var all []Standing
	for _, t := range m.order {
		if t != m.self {
			all = append(all, m.standing(t))
		}
	}
	return all
}

func (m *Machine) standing(t *Thread) Standing {
	s := Standing{Thread: t, Blocked: m.blocked(t), Writes: t.spans[1].object != 0, Object: t.wait.Target}
	for _, span := range t.spans {
		if span.object == 0 {
			continue
		}
		if s.Accesses, s.Object, s.Element = true, span.object, int(span.first); !m.ClassOf(span.object).IsArray() {
			s.Field, s.Element = m.fieldAt(span.object, span.first), 0
		}
	}
	guard := t.wait.Guard
	if guard == parked {
		s.Object = m.RefField(t.object, "parkBlocker")
	}
	if guard != nil && guard.Holder != nil {
		if holder := guard.Holder(m, t); holder != nil {
			s.Holder = holder.object
		}
	}
	return s
}

// Doing words a standing: "waits to lock jar", "writes cart.total".
func (m *Machine) Doing(s Standing) string {
	t := s.Thread
	switch guard := t.wait.Guard; {
	case t.suspended:
		return resumption.Doing
	case t.stance == diverged:
		return "loops for ever"
	case guard == parked && s.Object != 0:
		return guard.Doing + " on " + m.NameOf(s.Object)
	case guard != nil && guard.Holder != nil && s.Holder == 0 && guard.Holder(m, t) != nil:
		return strings.Replace(guard.Doing, "%s", m.NameOf(s.Object), 1) + ", which a thread held when it ended"
	case guard != nil && t.wait.Target != 0:
		return strings.Replace(guard.Doing, "%s", m.NameOf(t.wait.Target), 1)
	case guard != nil:
		return guard.Doing
	case !s.Accesses:
		return "runs"
	}
	verb := [...]string{"reads ", "writes "}[Bool(s.Writes)]
	switch {
	case s.Field == nil:
		return fmt.Sprintf("%s%s[%d]", verb, m.NameOf(s.Object), s.Element)
	case m.Namer == nil || s.Field.IsStatic():
		return verb + s.Field.String()
	}
	return verb + m.NameOf(s.Object) + "." + s.Field.Name
}

func (m *Machine) describeThread(t *Thread) verdict.ThreadState {
	s := m.standing(t)
	state := verdict.ThreadState{Name: m.NameOf(t.object), Daemon: t.daemon, Stack: m.describeStack(t), Doing: m.Doing(s)}
	if s.Holder != 0 {
		state.WaitsFor = m.NameOf(s.Holder)
	}
	for _, packed := range m.savedLocks(t) {
		state.Holds = append(state.Holds, m.NameOf(Ref(packed)))
	}
	return state
}

// NameOf is how reports call an object.
func (m *Machine) NameOf(object Ref) string {
	if m.Namer != nil {
		return m.Namer(object)
	}
	name, _ := m.PlainName(object)
	return name
}

// PlainName is the name of a thread or a class, which is proper, and for any other object that of its class.
func (m *Machine) PlainName(object Ref) (name string, proper bool) {
	class := m.ClassOf(object)
	switch name = class.ShortName(); {
	case object == class.statics:
		return name, true
	case class == m.Known.Class:
		return m.Reflected(object).ShortName() + ".class", true
	case class.Extends(m.Known.Thread):
		if name := m.RefField(object, "name"); name != 0 && m.String(name) != "" {
			return m.String(name), true
		}
		return fmt.Sprint("thread-", m.Get(object, "tid")), true
	case class.Hidden:
		return "lambda", false
	case !class.Program && strings.HasSuffix(name, "$ConditionObject"):
		name = "Condition"
	case !class.Program && strings.Contains(name, "Sync"):
		name, _, _ = strings.Cut(name, "$") // a lock is known by the class that the program uses
	}
	return name, false
}

// IsDaemon reports whether the thread is a daemon.
func (t *Thread) IsDaemon() bool { return t.daemon }

// IsPoised reports whether a stopped thread stands before a step of its own.
func (t *Thread) IsPoised() bool { return t.stance == poised }
