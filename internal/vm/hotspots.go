package vm

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Glimpse shows what makes the present state one of many: where the threads that can go on stand,
// and the values that were written last. It is for sampling, now and then.
func (m *Machine) Glimpse(stands func(at, inside verdict.Frame), wrote func(field string, value uint64)) {
	if m.status != Running || m.self != nil || len(m.checkpoints) == 0 {
		return
	}
	for _, t := range m.order {
		if t.stance == diverged || m.blocked(t) {
			continue
		}
		var at, inside verdict.Frame
		for frame := range m.Frames(t) {
			if frame.Method.unlisted || frame.Method.native != nil && inside.Class == "" {
				continue
			}
			if frame.Method.Class.Program {
				at = frame.Describe()
				break
			}
			if inside.Class == "" {
				inside = frame.Describe()
			}
		}
		stands(at, inside)
	}
	m.Heap.EachWrite(func(object Ref, word uint32, value uint64) {
		if class := m.ClassOf(object); class != nil && class.IsArray() {
			wrote(class.ShortName(), value)
		} else if field := m.fieldAt(object, word); field != nil && !strings.HasPrefix(field.Name, "vm$") {
			wrote(field.String(), value)
		}
	})
}
