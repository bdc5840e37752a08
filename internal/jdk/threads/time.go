package threads

import (
	"strings"
	"time"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Virtual time always starts at the same moment: the start of 2025, in UTC.
const (
	startMillis = 1_735_689_600_000
	startNanos  = int64(time.Hour)
)

func registerTime(l *vm.Library) {
	l.HasOwnClock = hasOwnClock
	registerSchedulers(l)
	l.Class("java/lang/System").
		Native("nanoTime", clock(func(_ *vm.Call, now int64) int64 { return startNanos + now })).
		Native("currentTimeMillis", clock(func(_ *vm.Call, now int64) int64 { return startMillis + now/int64(time.Millisecond) }))
	l.Class("jdk/internal/misc/VM").Native("getNanoTimeAdjustment", clock(func(c *vm.Call, now int64) int64 {
		seconds := startMillis/1000 + now/int64(time.Second) - c.Long(0)
		if max(seconds, -seconds) >= 1<<32 {
			return -1
		}
		return seconds*int64(time.Second) + now%int64(time.Second)
	}))
}

// hasOwnClock accepts the JDK's classes that time a wait within one call. Those that schedule
// work compare times across calls and threads, and need the real clock.
func hasOwnClock(class string) bool {
	if inner, ok := strings.CutPrefix(class, "java/util/concurrent/"); ok {
		return !strings.HasPrefix(inner, "Scheduled") && !strings.HasPrefix(inner, "Delay") && !strings.HasPrefix(inner, "ThreadLocalRandom")
	}
	return class == "java/lang/Thread" || class == "java/lang/ref/ReferenceQueue"
}

// onlyStirs accepts the JDK's classes that read the clock for a seed, a statistic or an event's stamp.
func onlyStirs(class string) bool {
	return strings.Contains(class, "Random") || strings.HasPrefix(class, "java/util/ImmutableCollections") || strings.HasPrefix(class, "jdk/internal/") ||
		strings.HasPrefix(class, "sun/security/") || class == "java/lang/ClassLoader" || class == "java/net/URLClassLoader" ||
		strings.HasPrefix(class, "java/util/ResourceBundle") || strings.HasPrefix(class, "java/util/zip/ZipFile") || class == "java/io/ExpiringCache" ||
		strings.HasPrefix(class, "java/awt/") || strings.HasPrefix(class, "javax/swing/") || strings.HasPrefix(class, "sun/awt/")
}

func clock(convert func(c *vm.Call, now int64) int64) vm.Native {
	return func(c *vm.Call) {
		switch caller := c.Caller(1); {
		case caller.TimesOwnWait():
			c.ReturnLong(convert(c, c.OwnClock()))
		case !caller.Class.Program && onlyStirs(caller.Class.Name):
			c.ReturnLong(convert(c, 0))
		case keepsOwnTime(c.Machine, caller.Class.Name):
			c.ReturnLong(convert(c, c.ClockForWait()))
		default:
			if now, ok := c.Now(); ok {
				c.ReturnLong(convert(c, now))
			}
		}
	}
}
