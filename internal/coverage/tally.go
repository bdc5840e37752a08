// Package coverage tells how much of a program any of its executions has run.
package coverage

import (
	"maps"
	"slices"
	"sync"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Feature is the name under which coverage is asked for.
const Feature = "coverage"

// marks are a method's, by offset. The bytecodes that the machine folds into others have none.
type marks map[int]vm.Reach

type signature struct{ name, descriptor string }

// Tally gathers what the machines of some searches reach. Every pass and sample adds to it, as each
// takes real executions.
type Tally struct {
	mutex sync.Mutex
	// classes go by internal name.
	classes map[string]map[signature]marks
}

// Ask has the searches that are made with some options add to a tally, and returns it.
func Ask(o *engine.Options) *Tally {
	t, asked := o.Prober.(*Tally)
	if !asked {
		t = &Tally{classes: map[string]map[signature]marks{}}
		o.Prober = t
		o.Ask(Feature, "")
	}
	return t
}

// Probe implements vm.Prober.
func (t *Tally) Probe(m *vm.Method) func(int, vm.Reach) {
	class, method := m.Class.Name, signature{m.Name, m.Descriptor}
	if m.Class.Hidden || !(vm.Frame{Method: m}).Listed() || !m.IsFromFile() || vm.IsTestFramework(m.Class.JavaName()) {
		return nil
	}
	return func(offset int, how vm.Reach) {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		if t.classes[class] == nil {
			t.classes[class] = map[signature]marks{}
		}
		if t.classes[class][method] == nil {
			t.classes[class][method] = marks{}
		}
		t.classes[class][method][offset] |= how
	}
}

// Ran lists, by internal name, the classes of which some code has run. The searches must be over.
func (t *Tally) Ran() []string { return slices.Sorted(maps.Keys(t.classes)) }
