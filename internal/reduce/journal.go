package reduce

// A table can be made again, here or in another process, from the list of what it was told. Checkpoints store that
// list by the names of its fields.

// Lesson is one thing that a table was told. Its Epochs index those of its Journal.
type Lesson struct {
	Kind LessonKind
	// Subject is an access's location, or a thread.
	Subject    uint64
	Epochs     []int
	Locks      []Lock
	Write, Own bool
}

// LessonKind names the method that taught a lesson.
type LessonKind uint8

// The numbers are stored, so new kinds go last.
const (
	recorded LessonKind = iota
	alike
	identified
	identifiedAll
	acted
	passed
)

// SavedEpoch is an epoch as plain data: the ordinals that lead to its thread, and whom that has started and joined.
type SavedEpoch struct {
	Path    []int
	Started int
	Joined  []uint64
}

// Journal is a run of lessons.
type Journal struct {
	Lessons []Lesson
	Epochs  []SavedEpoch
}

type lesson struct {
	kind   LessonKind
	access *Access
	thread uint64
	epochs [2]*Epoch
}

// Journal gives the lessons after the first so many.
func (t *Table) Journal(from int) (j Journal) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	indices := map[uint64]int{}
	for _, l := range t.lessons[from:] {
		saved := Lesson{Kind: l.kind, Subject: l.thread}
		if a := l.access; a != nil {
			saved.Subject, saved.Locks, saved.Write, saved.Own, l.epochs[0] = a.Location, a.Locks, a.Write, a.Own, a.Epoch
		}
		for _, e := range l.epochs {
			if e == nil {
				break
			} else if _, known := indices[e.Key]; !known {
				indices[e.Key], j.Epochs = len(j.Epochs), append(j.Epochs, SavedEpoch{e.thread.path(), e.started, e.joined})
			}
			saved.Epochs = append(saved.Epochs, indices[e.Key])
		}
		j.Lessons = append(j.Lessons, saved)
	}
	return j
}

// Lessons counts those that a whole Journal would have.
func (t *Table) Lessons() int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return len(t.lessons)
}

func (saved SavedEpoch) epoch() *Epoch {
	e := First()
	for _, ordinal := range saved.Path {
		_, e = newEpoch(e.thread, ordinal, nil).Start()
	}
	return newEpoch(e.thread, saved.Started, saved.Joined)
}

// Learn reports whether a journal made sense. No machine may be running.
func (t *Table) Learn(j Journal) bool {
	epochs := make([]*Epoch, len(j.Epochs))
	for i, saved := range j.Epochs {
		epochs[i] = saved.epoch()
	}
	for _, l := range j.Lessons {
		var of []*Epoch
		for _, index := range l.Epochs {
			if index < 0 || index >= len(epochs) {
				return false
			}
			of = append(of, epochs[index])
		}
		switch {
		case l.Kind == recorded && len(of) == 1:
			t.Record(Access{l.Subject, of[0], l.Write, l.Locks, l.Own})
		case l.Kind == alike && len(of) == 2:
			t.Alike(of[0], of[1])
		case l.Kind == identified:
			t.Identify(l.Subject)
		case l.Kind == identifiedAll:
			t.IdentifyAll()
		case l.Kind == acted && len(of) == 1:
			t.Acts(of[0])
		case l.Kind == passed:
			t.NextPass()
		default:
			return false
		}
	}
	return true
}
