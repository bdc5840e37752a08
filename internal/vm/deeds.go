package vm

import "github.com/sojourner-mc/sojourner/internal/trace"

// Deed is what the running thread has just done to a lock, another thread or shared memory, or a
// choice that it has made. The accesses of a watched method are no deeds: its instructions show them.
// A deed of no Kind comes now and then from a thread that does nothing else.
type Deed struct {
	Kind   trace.Kind
	Object Ref
	Value  string
	// Field or else Element is the place of an access. For a static field, Object is its class's Statics.
	// For a Print, Element is 1 on standard error.
	Field   *Field
	Element int
	// Peers are the objects of the threads that the deed acts on or wakes.
	Peers []Ref
	// Visible is set for an access that another thread could observe.
	Visible bool
}

// Watched reports whether deeds are wanted.
func (m *Machine) Watched() bool { return m.watchers != nil }

// IsShared reports whether another thread can reach an object.
func (m *Machine) IsShared(object Ref) bool { return m.Heap.Has(object, m.sharedFlag) }

// IsSilent reports whether the running thread is only keeping the library's books.
func (m *Machine) IsSilent() bool { return m.stackFlags(0)&silent != 0 }

// Note tells the watchers of a deed.
func (m *Machine) Note(deed Deed) {
	if m.watchers != nil && m.stackFlags(0)&silent == 0 {
		m.Announce(deed)
	}
}

// Announce is Note, even if no thread is running.
func (m *Machine) Announce(deed Deed) {
	m.deed = deed
	for _, w := range m.watchers {
		w.Did(&m.deed)
	}
}

func (m *Machine) notePeer(kind trace.Kind, thread Ref) {
	if m.watchers != nil {
		m.Note(Deed{Kind: kind, Peers: []Ref{thread}})
	}
}

func (m *Machine) noteLock(kind trace.Kind, lock heldLock) {
	deed := Deed{Kind: kind, Object: lock.object()}
	if lock.shared() {
		deed.Value = "shared"
	}
	m.Note(deed)
}

// NoteAccess tells the watchers of an access that has just been made, if it is to shared memory.
func (m *Machine) NoteAccess(object Ref, place uint64, write bool) {
	if m.watchers == nil || !m.Heap.Has(object, m.sharedFlag) || m.current().watched {
		return
	}
	attempt, footprint, focus := m.attempt, m.footprint, m.self.focus
	m.visible = false
	m.Touch(object, place, write)
	deed := Deed{Kind: trace.Read + trace.Kind(Bool(write)), Object: object, Visible: m.visible}
	if m.attempt, m.footprint, m.self.focus, m.visible = attempt, footprint, focus, false; !deed.Visible && !m.everyAccess {
		return
	}
	if m.ClassOf(object).IsArray() {
		deed.Element = int(place)
	} else if deed.Field = m.fieldAt(object, uint32(place)); deed.Field == nil {
		return
	}
	m.Note(deed)
}
