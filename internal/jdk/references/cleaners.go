package references

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The thread of a java.lang.ref.Cleaner sleeps, outside the search, until a collection gives some
// cleaner work. Sleepers are listed in a chain of Object[], whose elements are these.
const (
	sleeperThread = iota
	sleeperNext
)

func sleepers(m *vm.Machine) vm.Ref { return m.Cell(hash.Name("sleeping cleaners")) }

func touchCleaners(c *vm.Call) { c.Touch(sleepers(c.Machine), vm.CellValue, true) }

// StartCleaner stands for the start of a Cleaner's thread. The JDK's common cleaner never wakes:
// it only releases what the program can no longer see.
func StartCleaner(c *vm.Call, thread vm.Ref) {
	for frame := range c.Frames(c.Self()) {
		if frame.Method.Class.Name == "jdk/internal/ref/CleanerFactory" {
			c.MarkAlive(thread)
			return
		}
	}
	if touchCleaners(c); c.Step() {
		cell := sleepers(c.Machine)
		c.MarkAlive(thread)
		c.SetCellRef(cell, c.NewRefs("java/lang/Object", thread, c.CellRef(cell)))
	}
}

// takeCleaners empties the list of sleepers and returns it, if any of the references is a cleaner's.
func takeCleaners(c *vm.Call, references []vm.Ref) vm.Ref {
	if !slices.ContainsFunc(references, func(r vm.Ref) bool { return c.IsA(r, "jdk/internal/ref/CleanerImpl$PhantomCleanableRef") }) {
		return 0
	}
	cell := sleepers(c.Machine)
	list := c.CellRef(cell)
	c.SetCellRef(cell, 0)
	return list
}
