package scan

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// nesting is an edge of the lock-order graph, with what decides whether another can occur at the same time.
type nesting struct {
	Edge
	// gates are all the locks that the thread held, and before is what start and join put earlier.
	gates  lockSet
	before clock
}

func (n *nesting) from() *trace.Object { return n.Held.Object }
func (n *nesting) to() *trace.Object   { return n.Wanted.Object }

func (n *nesting) canCoincide(other *nesting) bool {
	return n.Wanted.Thread != other.Wanted.Thread && !n.gates.excludes(other.gates) &&
		!n.before.follows(other.Wanted) && !other.before.follows(n.Wanted)
}

// lockOrder lists the distinct ways in which threads nested their locks.
func lockOrder(t *trace.Trace) []*nesting {
	var nestings []*nesting
	var key []byte
	internal, held, clocks := libraryHolds(t), holdings{}, clocks{}
	// A thread's nestings are ordered alike from one start or join to the next.
	segment, seen := map[*trace.Thread]int32{}, map[string]bool{}
	for i := range t.Events {
		e := &t.Events[i]
		if e.Kind == trace.Start || e.Kind == trace.Join {
			segment[e.Thread] = e.ID
		}
		now, gates := clocks.advance(e), held[e.Thread]
		held.advance(e)
		if len(gates) == 0 || !canBlock(t, e) || internal[e] || gates.has(e.Object) {
			continue
		}
		key = appendHold(appendIDs(key[:0], e.Thread.ID, segment[e.Thread]), e)
		for _, hold := range gates {
			key = appendHold(key, hold)
		}
		if seen[string(key)] {
			continue
		}
		seen[string(key)] = true
		for _, hold := range gates {
			if !internal[hold] {
				nestings = append(nestings, &nesting{Edge{hold, e}, gates, now.before})
			}
		}
	}
	return nestings
}

// canBlock reports whether an event asks for a lock, and would wait for ever to get it.
func canBlock(t *trace.Trace, e *trace.Event) bool {
	if e.Object == nil {
		return false
	}
	if e.Kind == trace.Lock {
		call := t.Event(e.Call)
		return call == nil || call.Member == nil || !call.Member.Library || call.Member.Name != "tryLock"
	}
	return e.Kind == trace.Stuck && slices.ContainsFunc([]string{"waits to lock ", "waits to write-lock ", waitsToShare}, func(words string) bool {
		return strings.HasPrefix(e.Value, words)
	})
}

// libraryHolds finds the locks that the library took and released inside one call.
func libraryHolds(t *trace.Trace) map[*trace.Event]bool {
	internal, held := map[*trace.Event]bool{}, holdings{}
	for i := range t.Events {
		e := &t.Events[i]
		if lock := held.advance(e); lock != nil && lock.Library && e.Library && lock.Call == e.Call {
			internal[lock] = true
		}
	}
	return internal
}

func appendHold(key []byte, hold *trace.Event) []byte {
	lock := hold.Object.ID
	if isShared(hold) {
		lock = -lock
	}
	return appendIDs(key, lock, placeID(hold))
}

func appendIDs(key []byte, ids ...int32) []byte {
	for _, id := range ids {
		key = binary.LittleEndian.AppendUint32(key, uint32(id))
	}
	return key
}

func placeID(e *trace.Event) int32 {
	if e.Place == nil {
		return 0
	}
	return e.Place.ID
}
