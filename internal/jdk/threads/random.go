package threads

import (
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

func registerRandom(l *vm.Library) {
	// The JDK deals these out in order of arrival, which would tell equal states apart.
	l.Class("java/util/concurrent/ThreadLocalRandom").Native("localInit", func(c *vm.Call) {
		c.CurrentThread() // the seed tells it from other threads
		self := c.Self()
		c.Set(self.Object(), "threadLocalRandomSeed", hash.Derive(self.Name(), 0))
		c.Set(self.Object(), "threadLocalRandomProbe", hash.Derive(self.Name(), 1)>>33|1<<30)
	})
	l.Class("java/lang/ThreadLocal").Native("nextHashCode", func(c *vm.Call) {
		if !c.Heap.Frozen() {
			c.Proceed()
		}
	})
	for _, class := range []string{"java/util/Random", "java/util/concurrent/ThreadLocalRandom", "java/util/random/RandomGenerator"} {
		l.Class(class).Native("nextInt(I)I nextInt(II)I nextLong(J)J nextLong(JJ)J nextBoolean", enumerate).
			NativeIf(listsValues, "nextInt()I nextLong()J nextFloat()F nextDouble()D", chooseListed)
	}
	l.Class("java/util/Random").Native("<init>()V", seed)
}

func seed(c *vm.Call) {
	if seed := host.Of(c.Machine).RandomSeed; seed != nil && c.Caller(1).Class.Program {
		c.TailCall(c.Target.Class.Declared("<init>", "(J)V"), c.Arg(0), uint64(*seed))
	} else {
		c.Proceed()
	}
}

func listsValues(m *vm.Machine) bool { return host.Of(m).RandomValues != nil }

// chooseListed makes a choice of an unbounded random number.
func chooseListed(c *vm.Call) {
	letter := c.Target.Descriptor[2:]
	values := host.Of(c.Machine).RandomValues[letter]
	if len(values) == 0 || !c.IsA(c.Ref(0), "java/util/Random") || !c.Caller(1).Class.Program {
		c.Proceed()
	} else if index, ok := c.Choose(int64(len(values))); ok {
		c.Assume("Random." + c.Target.Name + "() gave only the values that are listed for it.")
		c.Return(values[index])
		c.Note(vm.Deed{Kind: trace.Choose, Value: "value " + strconv.Itoa(index+1) + " of the list"})
	}
}

// enumerate makes a choice of a bounded random number, if that was asked for.
func enumerate(c *vm.Call) {
	if !host.Of(c.Machine).EnumerateRandom || !c.IsA(c.Ref(0), "java/util/Random") || !isProgramsUse(c.Caller(1).Class) {
		c.Proceed()
		return
	}
	bounds, isLong := []int64{0, 2}, c.Target.Name == "nextLong"
	for i := range len(c.Args()) - 1 {
		bound := c.Long(i + 1)
		if !isLong {
			bound = int64(c.Int(i + 1))
		}
		bounds = []int64{bounds[i], bound}
	}
	low, high := bounds[0], bounds[1]
	if low >= high {
		c.Proceed() // to throw
		return
	}
	index, ok := c.Choose(int64(min(uint64(high-low), 1<<62)))
	if !ok {
		return
	}
	if c.Target.Name == "nextBoolean" && host.Of(c.Machine).TrueFirst {
		index = 1 - index
	}
	value := low + int64(index)
	if c.ReturnInt(int(value)); isLong {
		c.ReturnLong(value)
	}
	if c.Watched() {
		c.Note(vm.Deed{Kind: trace.Choose, Value: strconv.FormatInt(value, 10)})
	}
}

// isProgramsUse leaves out the JDK's own uses of randomness, such as back-off and file names.
func isProgramsUse(caller *vm.Class) bool {
	return caller.Program || caller.Name == "java/util/Collections" || strings.HasPrefix(caller.Name, "java/util/Random") || strings.HasPrefix(caller.Name, "java/util/random/")
}
