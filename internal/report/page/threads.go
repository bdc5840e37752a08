package page

import "github.com/sojourner-mc/sojourner/internal/trace"

type thread struct {
	Name phrase `json:"name"`
	// Place is where it will go on, as a debugger would show it.
	Place timeline[int] `json:"place"`
	// State is empty while it can run, and has no value before it starts.
	State timeline[phrase] `json:"state"`

	// stopped is the first moment that sees its latest event.
	stopped int
}

func (b *builder) thread(t *trace.Thread) int {
	index, known := b.threadIndex[t]
	if !known {
		index = len(b.Threads)
		b.threadIndex[t] = index
		b.Threads = append(b.Threads, &thread{Name: phrase(t.Name), stopped: none})
	}
	return index
}

func (b *builder) followThreads() {
	for moment, e := range b.events {
		if e.Kind == trace.Loop {
			continue
		}
		t := b.Threads[b.thread(e.Thread)]
		at := b.place(e.Place)
		if t.stopped != none {
			t.Place.set(t.stopped, at)
		}
		t.Place.set(moment, at)
		t.stopped = moment
		switch e.Kind {
		case trace.Unlock: // a wait releases its lock, and is a wait still
		case trace.Wait:
			t.State.set(moment, phrase("waits on "+e.Target()))
		case trace.Stuck, trace.Fail, trace.Next:
			t.State.set(moment, phrase(e.String()))
		case trace.End:
			t.State.set(moment, "ended")
			t.Place.set(moment, none)
		default:
			t.State.set(moment, "")
		}
		if e.Kind == trace.Start && e.Peer != nil {
			if started := b.Threads[b.thread(e.Peer)]; started.stopped == none {
				started.stopped = moment
				started.State.set(moment, "")
			}
		}
	}
}
