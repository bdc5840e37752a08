package references

import (
	"cmp"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// staleReferences lists the reachable weak and phantom references whose referents are neither
// strongly nor softly reachable. The order follows the object graph, and never addresses.
func staleReferences(m *vm.Machine, referent *vm.Field) []vm.Ref {
	weak, phantom := m.Class("java/lang/ref/WeakReference"), m.Class("java/lang/ref/PhantomReference")
	marks := make([]bool, m.Heap.Top-uint64(heap.Start))
	reached := func(r vm.Ref) bool { return r < heap.Start || marks[r-heap.Start] }
	var pending, candidates []vm.Ref
	reach := func(r vm.Ref) {
		if !reached(r) {
			marks[r-heap.Start], pending = true, append(pending, r)
		}
	}
	scan := func(r vm.Ref) {
		var skipped uint64
		if class := m.ClassOf(r); class != nil && r != class.Statics() && (class.Extends(weak) || class.Extends(phantom)) {
			candidates, skipped = append(candidates, r), uint64(r)+uint64(referent.Word)
		}
		m.Heap.EachRef(r, func(at uint64) {
			if at != skipped {
				reach(vm.Ref(m.Heap.Mem[at]))
			}
		})
	}
	for _, root := range orderedRoots(m) {
		if root < heap.Start {
			scan(root)
		}
		reach(root)
	}
	for next := 0; next < len(pending); next++ {
		scan(pending[next])
	}
	return slices.DeleteFunc(candidates, func(r vm.Ref) bool { return reached(vm.Ref(m.Heap.Word(r, referent.Word))) })
}

// orderedRoots gives the threads' references as they come, and then the permanent objects by name:
// the order in which those were made depends on the paths that the machine took before.
func orderedRoots(m *vm.Machine) []vm.Ref {
	var held, permanent []vm.Ref
	m.Heap.EachPermanent(func(r vm.Ref) { permanent = append(permanent, r) })
	slices.SortFunc(permanent, func(a, b vm.Ref) int {
		return cmp.Compare(m.Heap.Word(a, heap.NameWord), m.Heap.Word(b, heap.NameWord))
	})
	m.EachThreadRoot(func(r vm.Ref) {
		if r >= heap.Start {
			held = append(held, r)
		}
	})
	return append(held, permanent...)
}
