package scan

import "github.com/sojourner-mc/sojourner/internal/trace"

// clock holds, by thread ID, the latest event of each thread that is known to have happened.
// A clock is never changed, so events can share one.
type clock []int32

func (c clock) follows(e *trace.Event) bool {
	return int(e.Thread.ID) < len(c) && c[e.Thread.ID] >= e.ID
}

// including is the clock once it has learnt of a moment.
func (c clock) including(m moment) clock {
	if m.event == nil || c.follows(m.event) {
		return c
	}
	thread := int(m.event.Thread.ID)
	merged := c.merged(m.before, thread+1)
	merged[thread] = m.event.ID
	return merged
}

func (c clock) merged(other clock, size int) clock {
	merged := make(clock, max(len(c), len(other), size))
	copy(merged, c)
	for thread, id := range other {
		merged[thread] = max(merged[thread], id)
	}
	return merged
}

// moment is an event, with what other threads had certainly done by then.
type moment struct {
	event  *trace.Event
	before clock
}

// clocks holds each thread's latest moment.
type clocks map[*trace.Thread]moment

// advance takes the next event of the trace, and orders threads by start and join.
func (c clocks) advance(e *trace.Event) moment {
	now := moment{e, c[e.Thread].before}
	switch {
	case e.Kind == trace.Start && e.Peer != nil:
		c[e.Peer] = moment{before: clock(nil).including(now)}
	case e.Kind == trace.Join:
		now.before = now.before.including(c[e.Peer])
	}
	c[e.Thread] = now
	return now
}
