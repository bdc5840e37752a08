package chartapi

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// queue holds the events sent to a state, by priority and then by age. It is never changed, only replaced.
type queue struct{ sent []sent }

type sent struct {
	*event
	priority int
}

func sumOfQueue(id int, q *queue) hash.Sum {
	var sum hash.Sum
	for i, s := range q.sent {
		place := hash.Derive(queueSalt, uint64(id)<<32|uint64(i))
		sum = sum.Plus(hash.Pair(hash.Derive(place, uint64(s.priority)), s.sum))
	}
	return sum
}

func (r *run) queued(s *state) []sent {
	if q := r.queues.Get(s.id); q != nil {
		return q.sent
	}
	return nil
}

func (r *run) setQueue(s *state, events []sent) {
	if len(events) == 0 {
		r.queues.Set(s.id, nil)
	} else {
		r.queues.Set(s.id, &queue{events})
	}
}

// send does nothing without a script, since every event is then tried anyway.
func (r *run) send(c *vm.Call) {
	if r.sections == nil && c.Checking() {
		return
	}
	to, priority, receiver := r.states[c.Int(0)], c.Int(1), ""
	if to.parent != nil {
		receiver = to.name
	}
	var args []any
	for _, object := range c.Refs(c.Ref(3)) {
		args = append(args, unbox(c.Machine, object))
	}
	events := r.queued(to)
	place := len(events)
	for place > 0 && events[place-1].priority < priority {
		place--
	}
	r.setQueue(to, slices.Insert(slices.Clone(events), place, sent{r.event(receiver, c.Text(2), args), priority}))
}

func (r *run) priorityOf(o offer) int { return r.queued(o.queue)[o.index].priority }

// pending offers the sent events that the policy allows.
func (r *run) pending(active []*state) (offers []offer) {
	if len(r.queues.Entries()) == 0 {
		return nil
	}
	global := r.PriorityBase == "top" || r.PriorityBase == "total"
	for _, leaf := range active {
		found := r.reachable(leaf, r.WholeQueues && !global)
		if !global && !r.WholeQueues && len(found) > 0 {
			if r.PriorityBase == "local" {
				found = r.mostUrgent(found)
			}
			found = found[:1]
		}
		for _, o := range found {
			if !slices.ContainsFunc(offers, func(known offer) bool { return known.event == o.event }) {
				offers = append(offers, o)
			}
		}
	}
	if global && len(offers) > 0 {
		if offers = r.mostUrgent(offers); r.PriorityBase == "total" {
			return offers[:1]
		}
	}
	return offers
}

// reachable lists the heads, or the whole, of the queues that a leaf reads, from its own outwards.
func (r *run) reachable(leaf *state, whole bool) (offers []offer) {
	for s := leaf; s != nil && (s == leaf || !r.OwnQueueOnly); s = s.parent {
		for i, queued := range r.queued(s) {
			if i == 0 || whole {
				offers = append(offers, offer{event: queued.event, queue: s, index: i})
			}
		}
	}
	return offers
}

func (r *run) mostUrgent(offers []offer) []offer {
	best := r.priorityOf(offers[0])
	for _, o := range offers {
		best = max(best, r.priorityOf(o))
	}
	return slices.DeleteFunc(offers, func(o offer) bool { return r.priorityOf(o) < best })
}

// awaited is an event that a state's triggers wait for.
type awaited struct {
	state int
	name  string
}

func sumOfAwaited(a awaited, _ bool) hash.Sum {
	return hash.Pair(hash.Derive(awaitedSalt, uint64(a.state)), hash.Name(a.name))
}

func (r *run) await(c *vm.Call) { r.awaited.Set(awaited{c.Int(0), c.Text(1)}, true) }

// arrive notes that an event has come to a state, and reports whether it waits for no other.
func (r *run) arrive(s *state, e *event) bool {
	if len(r.awaited.Entries()) == 0 {
		return true
	}
	r.awaited.Set(awaited{s.id, e.name}, false)
	for other := range r.awaited.Entries() {
		if other.state == s.id {
			return false
		}
	}
	return true
}
