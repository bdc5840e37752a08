package scan

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// order follows the hand-overs that order threads by design. Who gets a lock first is luck, so locks order nothing.
type order struct {
	trace    *trace.Trace
	clocks   clocks
	written  map[trace.Location]moment
	released map[*trace.Object]clock
	notified map[signal]moment
}

type signal struct {
	object *trace.Object
	sender *trace.Thread
}

func newOrder(t *trace.Trace) *order {
	return &order{t, clocks{}, map[trace.Location]moment{}, map[*trace.Object]clock{}, map[signal]moment{}}
}

// advance takes the next event of the trace, and returns what certainly came before it.
func (o *order) advance(e *trace.Event) clock {
	now := o.clocks.advance(e)
	switch e.Kind {
	case trace.Write:
		if e.Library || o.handsOver(e) {
			o.written[e.Location()] = now
		} else {
			delete(o.written, e.Location())
		}
	case trace.Read:
		// A pool's worker writes outside any call, so the reader's call counts too.
		if write := o.written[e.Location()]; write.event != nil && write.event.Thread != e.Thread && (o.handsOver(write.event) || o.handsOver(e)) {
			now.before = now.before.including(write)
		}
	case trace.Release:
		o.released[e.Object] = o.released[e.Object].including(now)
	case trace.Acquire:
		now.before = now.before.merged(o.released[e.Object], 0)
	case trace.Notify, trace.NotifyAll:
		if e.Value != "" {
			o.notified[signal{e.Object, e.Thread}] = now
		}
	case trace.Wake:
		now.before = now.before.including(o.notified[signal{e.Object, e.Peer}])
	}
	o.clocks[e.Thread] = now
	return now.before
}

// handsOver reports whether an access is volatile, or part of java.util.concurrent's work.
func (o *order) handsOver(access *trace.Event) bool {
	if access.Member != nil && access.Member.Volatile {
		return true
	}
	return access.Library && (isConcurrent(access) || isConcurrent(o.trace.Event(access.Call)))
}

func isConcurrent(e *trace.Event) bool {
	const prefix = "java.util.concurrent."
	return e != nil && (e.Member != nil && strings.HasPrefix(e.Member.Class, prefix) || e.Object != nil && strings.HasPrefix(e.Object.Class, prefix))
}
