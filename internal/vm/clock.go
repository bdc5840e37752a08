package vm

import (
	"math"
	"math/bits"
	"time"
)

// keepsTime reports whether the clock moves. In a search it stands still until the program reads it.
func (m *Machine) keepsTime() bool { return !m.Heap.Frozen() || m.Observes(Clock) }

const (
	// patientReads is how often a thread may read the clock before that alone moves it.
	patientReads = 256
	pollTick     = int64(time.Millisecond)
	// runTick is what a read costs in a single real execution.
	runTick = int64(time.Microsecond)
)

// polls tracks a thread that keeps looking at the clock, or waiting on it, and gets nowhere.
// Time passes ever faster for such a thread, until the clock stops at its greatest value. So a
// loop that waits for a deadline soon ends, and one that never ends soon closes.
type polls struct {
	// There is a stack and a count of its repeats for reading, and one for waiting.
	stacks  [2]uint64
	repeats [2]uint16
	reads   uint16
}

const (
	byReading = iota
	byWaiting
)

// impatience notes a poll, and gives the time that passes: none, unless the thread repeats itself.
func (m *Machine) impatience(how int, unit int64) int64 {
	p := &m.self.polls
	if !m.Checking() || m.nest > 0 {
		return 0
	}
	if stack := m.stackHash().Hi; stack == p.stacks[how] {
		p.repeats[how] = min(p.repeats[how]+1, 64)
	} else {
		p.stacks[how], p.repeats[how] = stack, 0
	}
	doublings := max(int(p.repeats[how])-1, (int(p.reads)-patientReads)/4)
	if doublings <= 0 {
		return 0
	}
	return unit << min(doublings-1, bits.LeadingZeros64(uint64(unit))-2)
}

func (m *Machine) tick(nanos int64) {
	if m.state.clock += min(nanos, math.MaxInt64/2-m.state.clock); m.state.clock == math.MaxInt64/2 {
		m.Assume("A thread polled the clock for ever, so time was run on to its end, 146 years later, and stopped there.")
	}
}

// Now reads the clock, in nanoseconds since the start. It returns false if the thread has stopped.
func (m *Machine) Now() (nanos int64, ok bool) {
	if !m.Checking() {
		m.catchUp()
		m.tick(runTick)
		return m.state.clock, true
	}
	if m.Heap.Frozen() {
		m.Observe(Clock)
	}
	m.taint++
	before := m.self.polls
	m.self.polls.reads = min(before.reads+1, patientReads+4*64)
	passing := m.impatience(byReading, pollTick)
	if m.Touch(m.clockCell, 0, passing > 0); !m.Step() {
		m.self.polls = before
		return 0, false
	}
	m.tick(passing)
	return m.state.clock, true
}

// StandsStill reports whether the clock does not move, because the program has not looked at it.
func (m *Machine) StandsStill() bool { return m.Checking() && !m.Observes(Clock) }

// OwnClock is the time for which the JDK's timed call under way has waited. Measuring such calls
// apart from the clock lets a loop that retries one close.
func (m *Machine) OwnClock() int64 { return m.self.elapsed }

// ClockForWait is the time from which the running thread computed an absolute deadline.
func (m *Machine) ClockForWait() int64 {
	if m.stackFlags(0)&timed != 0 {
		return m.self.elapsed
	}
	return m.state.clock
}

// TimesOwnWait reports whether a method reads OwnClock instead of the clock.
func (m *Method) TimesOwnWait() bool { return m.flags&timed != 0 }

// catchUp lets a single real execution take time, a nanosecond for each instruction.
func (m *Machine) catchUp() {
	if !m.Checking() && m.booted {
		m.state.clock += int64(m.executed - m.clockedAt)
	}
	m.clockedAt = m.executed
}
