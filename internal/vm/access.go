package vm

import (
	"unsafe"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/reduce"
)

// A place in an object is a field's word, an element's index, or one of these.
const (
	// lockPlace is written by acquiring the object's monitor.
	lockPlace = 1<<32 + iota
	// heldPlace is read by releasing a lock that can be observed, and written by observing it.
	heldPlace
	// waitersPlace is written by notifying, and by a waiter that times out.
	waitersPlace
	// startedPlace is written by starting a thread, and read by joining it.
	startedPlace
	// FirstLibraryPlace and those after it are the library's to give meaning.
	FirstLibraryPlace
)

const (
	// Elements of one array are told apart up to these counts; merging locations is always safe.
	stableElements = 1 << 14
	classElements  = 16
	// The cache of accesses grows between these sizes, as it proves too small.
	fewestQuiet, mostQuiet = 1 << 12, 1 << 22
	// ownMonitor names the monitor of the accessed object, when that object has no stable name.
	ownMonitor = 0x6a09e667f3bcc908
)

// span is the plain memory of the program's that a step reads or writes.
type span struct {
	object       Ref
	first, count uint32
}

// Touch declares that the coming step reads or writes a place in an object.
func (m *Machine) Touch(object Ref, place uint64, write bool) {
	if m.Heap.Mem[object]&m.sharedFlag != 0 {
		m.touchShared(object, place, write)
	}
}

func (m *Machine) touchShared(object Ref, place uint64, write bool) {
	stable := m.Heap.Has(object, heap.Stable)
	locked := !stable && m.owner(object) == m.self.slot+1
	key := m.Heap.Word(object, heap.NameWord) + m.context + place*2 + Bool(write)
	if locked {
		key += ownMonitor
	}
	cached := word(m.quiet, key&m.quietMask)
	if *cached == key || m.stackFlags(0)&silent != 0 {
		return
	}
	if *cached != ^key {
		settled := m.watchIdentities(object, place, write)
		if m.evictions += Bool(*cached != 0); m.evictions > m.quietMask && m.quietMask < mostQuiet-1 {
			m.resetQuiet(4 * (m.quietMask + 1))
		}
		if !m.Rules.NoReduction && !m.Observes(EventOrder) && !m.Table.Record(m.describeAccess(object, place, write, locked)) {
			if settled && !m.everyAccess {
				*cached = key
			}
			return
		}
		if m.acts(); settled {
			*cached = ^key
		}
	}
	location := m.locationOf(object, place)
	m.visible, m.self.focus = true, location
	m.footprint[Bool(write)] |= 1 << (location >> 58)
	if m.attempt.last = [2]uint64{uint64(object), place}; m.attempt.count == 0 {
		m.attempt.first = [2]uint64{uint64(object), place}
	}
	m.attempt.count++
}

// resetQuiet empties the cache of accesses, and gives it a size.
func (m *Machine) resetQuiet(slots uint64) {
	if slots == m.quietMask+1 {
		clear(unsafe.Slice((*uint64)(m.quiet), slots))
	} else {
		m.quiet = unsafe.Pointer(unsafe.SliceData(make([]uint64, slots)))
	}
	m.quietMask, m.evictions = slots-1, 0
}

func (m *Machine) forgetAccesses() { m.resetQuiet(m.quietMask + 1) }

// exposeIf makes the coming step one that every other thread may observe.
func (m *Machine) exposeIf(condition bool) {
	if condition {
		m.visible, m.footprint = true, everything
		m.acts()
	}
}

// Footprint is a set of locations that were read, and one that were written, each folded to 64 bits.
type Footprint = [2]uint64

var everything = Footprint{^uint64(0), ^uint64(0)}

// Touched is the footprint of the visible steps of the latest transition.
func (m *Machine) Touched() Footprint { return m.footprint }

func (m *Machine) locationOf(object Ref, place uint64) uint64 {
	layout := &m.Heap.Layouts[m.Heap.LayoutOf(object)]
	base, elements := layout.Key, uint64(classElements)
	if m.Heap.Has(object, heap.Stable) || layout.Distinct {
		base, elements = m.Heap.Word(object, heap.NameWord), stableElements
	}
	if layout.Words == 0 && place < lockPlace {
		place %= elements
	}
	return hash.Derive(base, place)
}

func (m *Machine) describeAccess(object Ref, place uint64, write, locked bool) reduce.Access {
	locks := m.lockNames[:0]
	if locked {
		locks = append(locks, reduce.Exclusive(ownMonitor))
	}
	for _, lock := range m.held {
		if name, named := m.lockName(lock); named {
			locks = append(locks, name)
		}
	}
	m.lockNames = locks
	own := object == m.self.object || object == m.holderOf(m.self.object)
	return reduce.Access{Own: own, Location: m.locationOf(object, place), Epoch: m.self.epoch, Write: write, Locks: locks}
}

// lockName names a lock, if it can be told from every other of the execution.
func (m *Machine) lockName(lock heldLock) (_ reduce.Lock, named bool) {
	object := lock.object()
	name := m.Heap.Word(object, heap.NameWord)
	if !m.Heap.Has(object, heap.Stable) {
		number := uint8(m.Heap.Word(object, heap.LockWord) &^ heap.Marked >> heap.OwnerBits)
		if number == 0 {
			return 0, false
		}
		name = hash.Derive(m.ClassOf(object).Key, lockPlace+uint64(number))
	}
	if lock.shared() {
		return reduce.Shared(name), true
	}
	return reduce.Exclusive(name), true
}

func (m *Machine) updateContext() {
	m.context, m.Heap.Origin = m.self.epoch.Key, m.self.epoch.Key
	for _, lock := range m.held {
		if name, named := m.lockName(lock); named {
			m.context += hash.Derive(uint64(name), 0)
		}
	}
}

// TouchField declares an access to a field. For a static field, the object is its class's Statics.
func (m *Machine) TouchField(object Ref, field *Field, write bool) {
	if m.noteRead(field); !write {
		m.concretize(object, field)
	}
	m.touchField(object, field, write)
}

func (m *Machine) touchField(object Ref, field *Field, write bool) {
	if field.trait&unrecorded != 0 {
		return
	}
	m.Touch(object, uint64(field.Word), write)
	if m.TouchHeeded(field, write); m.visible && field.Class.Program && field.Access&cf.AccVolatile == 0 {
		m.notePlain(object, int(field.Word), 1, write)
	}
}

// TouchElements declares an access to a range of an array, within its bounds.
func (m *Machine) TouchElements(array Ref, first, count int, write bool) {
	if m.Heap.Mem[array]&m.sharedFlag == 0 {
		return
	}
	for i := range min(count, stableElements) {
		m.touchShared(array, uint64(first+i)%stableElements, write)
	}
	if m.visible && count > 0 && m.Caller(1).Class.Program {
		m.notePlain(array, first, count, write)
	}
}

// TouchAll declares an access to every field or element of an object.
func (m *Machine) TouchAll(object Ref, write bool) {
	class := m.ClassOf(object)
	if class.IsArray() {
		m.TouchElements(object, 0, m.Heap.Len(object), write)
		return
	}
	for ; class != nil && m.Heap.Mem[object]&m.sharedFlag != 0; class = class.Super {
		for i := range class.Fields {
			if field := &class.Fields[i]; !field.IsStatic() && field.trait&unrecorded == 0 {
				m.touchShared(object, uint64(field.Word), write)
			}
		}
	}
}

func (m *Machine) notePlain(object Ref, first, count int, write bool) {
	m.spans[Bool(write)] = span{object, uint32(first), uint32(count)}
}

// overlap is the first place that two spans share.
func (s span) overlap(other span) (place uint32, found bool) {
	place = max(s.first, other.first)
	return place, s.object != 0 && s.object == other.object && place < min(s.first+s.count, other.first+other.count)
}

// FieldAt is the field at a word of an instance, or of a class's Statics; nil if there is none.
func (m *Machine) FieldAt(object Ref, word uint32) *Field {
	field := m.fieldAt(object, word)
	m.noteRead(field)
	return field
}

func (m *Machine) fieldAt(object Ref, word uint32) *Field {
	class := m.ClassOf(object)
	if class == nil {
		return nil
	}
	static := Bool(object == class.statics)
	if class.byWord[static] == nil {
		class.byWord[static] = class.indexFields(static != 0, m.Heap.Size(object))
	}
	if fields := class.byWord[static]; int(word) < len(fields) {
		return fields[word]
	}
	return nil
}

func (c *Class) indexFields(static bool, words uint64) []*Field {
	fields := make([]*Field, words)
	for owner := c; owner != nil && (owner == c || !static); owner = owner.Super {
		for i := range owner.Fields {
			if field := &owner.Fields[i]; field.IsStatic() == static {
				fields[field.Word] = field
			}
		}
	}
	return fields
}
