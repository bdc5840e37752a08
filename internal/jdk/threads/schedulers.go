package threads

import (
	"strings"
	"time"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A periodic task would make every round a new state, since its due time grows. So while the program
// does not look at the clock, the JDK's schedulers see one that stands still, and when one of them
// has waited, its tasks come nearer instead.

const scheduledPool = "java/util/concurrent/ScheduledThreadPoolExecutor"

func keepsOwnTime(m *vm.Machine, class string) bool {
	isPool := strings.HasPrefix(class, scheduledPool) && !m.UsesLibraryLocks()
	return m.StandsStill() && (isPool || class == "java/util/Timer" || class == "java/util/TimerThread")
}

func registerSchedulers(l *vm.Library) {
	l.Class("java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject").AddField("vm$tasks", "Ljava/lang/Object;")
	l.Class(scheduledPool+"$DelayedWorkQueue").Native("take poll", func(c *vm.Call) {
		c.SetRefField(c.RefField(c.Ref(0), "available"), "vm$tasks", c.Ref(0))
		c.Proceed()
	})
	l.Class(scheduledPool+"$ScheduledFutureTask").Native("getDelay", showsTime)
	l.Class("java/util/TimerTask").Native("scheduledExecutionTime", showsTime)
}

func showsTime(c *vm.Call) {
	if c.Caller(1).Class.Program {
		c.Observe(vm.Clock)
	}
	c.Proceed()
}

// Waited is told that a wait on a condition or monitor has timed out. The thread holds the lock again.
func Waited(c *vm.Call, queue vm.Ref, nanos int64) {
	dueTime := "time"
	switch class := c.ClassOf(queue); {
	case !c.StandsStill():
		return
	case class.Name == "java/util/TaskQueue":
		dueTime, nanos = "nextExecutionTime", nanos/int64(time.Millisecond)
	case !class.Program && class.Field("vm$tasks") != nil && c.RefField(queue, "vm$tasks") != 0:
		queue = c.RefField(queue, "vm$tasks")
	default:
		return
	}
	for _, task := range c.Refs(c.RefField(queue, "queue")) {
		if task == 0 {
			continue
		}
		if !c.IsA(task, "java/util/TimerTask") && c.ClassOf(task).Name != scheduledPool+"$ScheduledFutureTask" {
			c.Observe(vm.Clock) // the program's own kind of task
		}
		c.Set(task, dueTime, c.Get(task, dueTime)-uint64(nanos))
	}
}
