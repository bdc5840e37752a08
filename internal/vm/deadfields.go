package vm

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/code"
)

// A field of the program's that is only ever written, or counted up, cannot affect anything, yet
// each of its values would be a new state. Once a search has seen such a field take many values,
// it starts again with the writes dropped; they still race and switch threads. If the program then
// reads the field after all, the search starts once more, and keeps every write.

// IsUnread reports whether a field, as reports name it, is one of the program's that nothing has read so far.
func (m *Machine) IsUnread(name string) bool {
	named := false
	for _, field := range m.fields {
		if field.String() == name {
			if named = true; field.read || field.IsRef() || !field.Class.Program {
				return false
			}
		}
	}
	return named && !m.Observes(DeadFields)
}

func (m *Machine) isDead(field *Field) bool {
	return m.Checking() && len(m.Rules.Dead) > 0 && field.Class.Program && !field.IsRef() && slices.Contains(m.Rules.Dead, field.String())
}

// IsDead reports whether the field's writes are dropped, so that it holds no true value.
func (f *Field) IsDead() bool { return f.dead }

// noteRead is called before a field's value is first put to any use.
func (m *Machine) noteRead(field *Field) {
	if field != nil && !field.read {
		if m.isDead(field) {
			m.Observe(DeadFields)
		}
		field.read = true
	}
}

// onlyCounts reports whether the read at pc adds a constant to its field, and does no more.
func (m *Machine) onlyCounts() bool {
	method, at := m.place(m.pc | again)
	next := method.body.Instrs[at:]
	if len(next) < 4 || next[1].Op != code.IAddK && next[1].Op != code.LAddK {
		return false
	}
	read, add, write := next[0], next[1], next[2]
	if add.A != read.A || add.B != read.A || write.Op != read.Op+(code.PutField-code.GetField) || write.A != read.A || write.K != read.K {
		return false
	}
	_, live := m.livenessOf(method).At(at+3, method.body.Registers)
	return read.A >= method.body.Caught && !slices.Contains(live, read.A)
}
