package vm

import (
	"math"

	"github.com/sojourner-mc/sojourner/internal/code"
)

// The lower half of a choice's Arg counts its values. Under choosingInt, the upper half is the first of them.
var (
	choosing    = &Guard{Ways: valuesOffered, Doing: "makes a choice"}
	choosingInt = &Guard{Ways: valuesOffered, Doing: "makes a choice"}
)

func valuesOffered(_ *Machine, t *Thread) int { return int(int32(t.wait.Arg)) }

// IsChoosing reports whether a stopped thread stands before a data choice.
func (t *Thread) IsChoosing() bool { return t.wait.Guard == choosing || t.wait.Guard == choosingInt }

// Choose makes the search try each of count values, or returns false if the thread has stopped.
func (m *Machine) Choose(count int64) (value int, ok bool) {
	if count > math.MaxInt32 {
		m.Unsupported("a choice among more than 2^31 values")
	}
	if m.Await(Wait{Guard: choosing, Arg: count}) == Stopped {
		return 0, false
	}
	return m.choice, true
}

// ReturnEach makes a native return each int from low to high, as its last act. If nothing is looking
// on, the thread stops in such a way that the native need not be called again for each value.
func (c *Call) ReturnEach(low, high int) (value int, ok bool) {
	m, t, count := c.Machine, c.self, int64(high-low)+1
	if m.resumed || m.visible || count < 2 || count > math.MaxInt32 || !m.Checking() {
		index, ok := m.Choose(count)
		c.ReturnInt(low + index)
		return low + index, ok
	}
	t.wait.Guard, t.wait.Timeout, t.wait.Arg, t.wait.Target, t.wait.Interruptible, t.wait.ReadyFirst = choosingInt, 0, int64(low)<<32|count, 0, false, false
	m.stop()
	t.deadline, t.hidden, t.exclusive = 0, false, len(m.order) > 1 && !m.afterExclusive
	return 0, false
}

// returnChosen completes the native at which the loaded thread was stopped by ReturnEach.
func (m *Machine) returnChosen(way int) {
	m.stack[m.fp] = Int(int(m.self.wait.Arg>>32) + way)
	m.pc += code.InstrSize
}
