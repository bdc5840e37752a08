package scan

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// lockSet is the Lock events of what a thread holds, outermost first. It is never changed, so events can share one.
type lockSet []*trace.Event

// waitsToShare begins the Value of a Stuck event that wants a read lock.
const waitsToShare = "waits to read-lock "

func isShared(lock *trace.Event) bool {
	return lock.Value == "shared" || lock.Kind == trace.Stuck && strings.HasPrefix(lock.Value, waitsToShare)
}

// excludes reports whether two threads cannot have these two holds at once.
func excludes(a, b *trace.Event) bool { return a.Object == b.Object && (!isShared(a) || !isShared(b)) }

func (s lockSet) excludes(other lockSet) bool {
	return slices.ContainsFunc(s, func(a *trace.Event) bool {
		return slices.ContainsFunc(other, func(b *trace.Event) bool { return excludes(a, b) })
	})
}

func (s lockSet) has(lock *trace.Object) bool {
	return slices.ContainsFunc(s, func(hold *trace.Event) bool { return hold.Object == lock })
}

// find is the index of the hold of the same lock in the same mode, or -1.
func (s lockSet) find(e *trace.Event) int {
	return slices.IndexFunc(s, func(hold *trace.Event) bool { return hold.Object == e.Object && isShared(hold) == isShared(e) })
}

func (s lockSet) within(other lockSet) bool {
	return !slices.ContainsFunc(s, func(hold *trace.Event) bool { return other.find(hold) < 0 })
}

// holdings are the locks of each thread.
type holdings map[*trace.Thread]lockSet

// advance takes the next event of the trace. For an Unlock it returns the Lock that this ends, if that is known.
func (h holdings) advance(e *trace.Event) (ended *trace.Event) {
	if e.Kind != trace.Lock && e.Kind != trace.Unlock || e.Object == nil {
		return nil
	}
	held := h[e.Thread]
	switch i := held.find(e); {
	case e.Kind == trace.Lock && i < 0:
		h[e.Thread] = append(slices.Clip(held), e)
	case e.Kind == trace.Unlock && i >= 0:
		h[e.Thread] = append(held[:i:i], held[i+1:]...)
		return held[i]
	}
	return nil
}
