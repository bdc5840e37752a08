// Package tags lets values carry labels through copies, calls and returns. Labels are part of the state.
package tags

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Slot is where a value lies.
type Slot struct {
	// Object is null for a register.
	Object vm.Ref
	Depth  int
	// Index is a register, a field's word, an element, or Whole.
	Index int
}

// Whole is the Index of an object's own labels.
const Whole = -1

// key is a slot in terms that do not depend on addresses.
type key struct {
	owner        uint64 // a thread's name or a pin's number
	depth, index int
}

// set is labels in the order of their adding, each after a separator.
type set string

const separator = "\x00"

func (s set) list() []string { return strings.Split(string(s), separator)[1:] }

func (s set) plus(other set) set {
	if s == "" || s == other {
		return other
	}
	for _, label := range other.list() {
		if !slices.Contains(s.list(), label) {
			s += set(separator + label)
		}
	}
	return s
}

// Table holds a machine's labels, and is the vm.Watcher that moves them.
type Table struct {
	m *vm.Machine
	// spread passes labels through arithmetic and through whole library calls too.
	spread bool
	labels *vm.Shadow[key, set]
	// An object with labels is pinned in an array of the heap, where the fingerprint ties it to its
	// number. numbers is only a guess at that, and may be left over from another execution.
	pins    vm.Ref
	numbers map[vm.Ref]int
	stale   bool
	uses    []uint16
}

type extension struct{}

// Attach makes a machine's values carry labels.
func Attach(m *vm.Machine, spread bool) {
	t := &Table{m: m, spread: spread, pins: m.Cell(hash.Name("tags")), numbers: map[vm.Ref]int{}}
	t.labels = vm.NewShadow(m, func(k key, labels set) hash.Sum {
		return hash.Pair(hash.Derive(hash.Derive(k.owner, uint64(k.depth)), uint64(k.index)), hash.Name(string(labels)))
	})
	m.Extensions[extension{}] = t
	m.Watch(t)
}

// Of is a machine's table. If it has none, the search starts again with one.
func Of(m *vm.Machine) *Table {
	m.Observe(vm.Tags)
	return m.Extensions[extension{}].(*Table)
}

// Get lists the labels at a slot.
func (t *Table) Get(s Slot) []string { return t.get(s).list() }

// Set replaces the labels at a slot.
func (t *Table) Set(s Slot, labels []string) {
	var all set
	for _, label := range labels {
		all += set(separator + strings.ReplaceAll(label, separator, ""))
	}
	t.set(s, all)
}

func (t *Table) get(s Slot) set {
	if k, known := t.keyOf(s); known {
		return t.labels.Get(k)
	}
	return ""
}

func (t *Table) set(s Slot, labels set) {
	k, known := t.keyOf(s)
	if !known && labels != "" {
		t.pin(s.Object)
		k, known = t.keyOf(s)
	}
	if known {
		t.labels.Set(k, labels)
	}
}

func (t *Table) keyOf(s Slot) (k key, known bool) {
	if s.Object == 0 {
		return key{t.m.Self().Name(), s.Depth, s.Index}, true
	}
	if t.stale {
		t.renumber()
	}
	number, guessed := t.numbers[s.Object]
	known = guessed && number < t.count() && vm.Ref(t.m.Element(t.m.CellRef(t.pins), number)) == s.Object
	return key{uint64(number), -1, s.Index}, known
}

func (t *Table) count() int { return int(t.m.Heap.Word(t.pins, vm.CellValue)) }

func (t *Table) pin(object vm.Ref) {
	m, number := t.m, t.count()
	if pinned := m.Refs(m.CellRef(t.pins)); number == len(pinned) {
		m.SetCellRef(t.pins, m.NewRefs("java/lang/Object", append(pinned, make([]vm.Ref, number+1)...)...))
	}
	m.SetElement(m.CellRef(t.pins), number, uint64(object))
	m.Heap.Set(t.pins, vm.CellValue, uint64(number+1))
	t.numbers[object] = number
}

// Moved implements vm.Watcher.
func (t *Table) Moved(func(vm.Ref) vm.Ref) { t.stale = true }

// renumber finds the pinned objects again after a collection.
func (t *Table) renumber() {
	t.stale = false
	for number := range t.count() {
		t.numbers[vm.Ref(t.m.Element(t.m.CellRef(t.pins), number))] = number
	}
}
