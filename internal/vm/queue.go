package vm

// A lock's queue holds the threads that must get it in order: those that a condition has signalled,
// and those that a synchronizer has turned away. It is not stored: each member has a ticket.

// Queued reports whether the thread is in a lock's queue.
func (t *Thread) Queued() bool { return t.phase == reacquiring && t.ticket > 0 }

// IsFirst reports whether the thread is at the head of a lock's queue.
func (t *Thread) IsFirst() bool { return t.phase == reacquiring && t.ticket == 1 }

// QueueHead is the first thread in a lock's queue, or nil.
func (m *Machine) QueueHead(lock Ref) *Thread {
	for _, t := range m.order {
		if t.IsFirst() && t.lock == lock {
			return t
		}
	}
	return nil
}

func (m *Machine) nextTicket(lock Ref) uint16 {
	ticket := uint16(1)
	for _, t := range m.order {
		if t.Queued() && t.lock == lock {
			ticket++
		}
	}
	return ticket
}

// Enqueue puts the running thread at the end of a lock's queue.
func (m *Machine) Enqueue(lock Ref) {
	m.self.waiting = waiting{queue: lock, lock: lock, ticket: m.nextTicket(lock), phase: reacquiring}
}

// Dequeue undoes Enqueue, if there was one.
func (m *Machine) Dequeue() {
	m.leaveQueue(m.self)
	m.self.waiting = waiting{}
}

// leaveQueue takes a thread out of the queue of a lock or a condition.
func (m *Machine) leaveQueue(t *Thread) {
	if t.ticket == 0 {
		return
	}
	for _, other := range m.order {
		if other.phase == t.phase && other.queue == t.queue && other.ticket > t.ticket {
			m.edit(other)
			other.ticket--
			m.seal(other)
		}
	}
	t.ticket = 0
}
