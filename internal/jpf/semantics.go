package jpf

import (
	"math"
	"strconv"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// semanticKeys change what the program does. applySemantics reads them, since some have defaults that are not ours.
var semanticKeys = []keyRow{
	{name: "target.entry", note: "The static method that runs in place of `main`. It is void, and takes a `String[]` or nothing."},
	{name: "cg.enumerate_random", note: "`java.util.Random` makes choices: every value of a bounded call, and the lists below for the others."},
	{name: "vm.random_{ints,longs,floats,doubles}", note: "The values of an unbounded call. The defaults are 0, and the least and the greatest that it can return."},
	{name: "vm.{reproducible_random,random_seed}", note: "`new Random()` has the seed 42, or the one given. Turned off, each has a seed of its own, the same in every run."},
	{name: "cg.boolean.false_first", note: "The order of a choice between false and true."},
	{name: "cg.max_processors", note: "The program's `availableProcessors()` is a choice from 1 to this."},
	{name: "cg.enable_atomic", note: "Turned off, threads switch inside `Verify`'s atomic sections."},
	{name: "vm.verify.ignore_path", note: "Turned off, `Verify.ignoreIf` drops nothing."},
	{name: "vm.{enable,disable}_assertions", note: "Patterns of the program's classes. The JDK's assertions are always off."},
	{name: "vm.{ignore,pass}_uncaught_handler", note: "The program's handlers run, and one that returns ends its thread with no violation. Under `check` they do not run."},
	{name: "vm.sysprop.{source,file}", note: "`FILE` adds the system properties in a file. `SELECTED` and `HOST` give the usual ones, as there is no host JVM."},
	{name: "vm.sysprop.keys", support: needless, note: "The usual system properties are all set."},
	{name: "vm.time.class", support: refused, usual: []string{".vm.SystemTime"},
		note: "There is one clock. It is virtual, and only sleeps, timeouts and polling move it."},
	{name: "vm.time.*", support: ignored, note: "The clock is virtual, and only sleeps, timeouts and polling move it."},
	{name: "vm.process_finalizers", note: "No `finalize()` is ever run, so a program that makes an object with one is then `incomplete`."},
	{name: "vm.cache.low_{byte,short,int,long}", note: "The least value whose box is shared, from -128 on."},
	{name: "vm.cache.high_{byte,char,short,int,long}", note: "The greatest value whose box is shared, up to 127."},
	{name: "NAME.class", note: "The generator of `Verify.getInt(\"NAME\")`, which reads the keys beside it; see [java-api.md](java-api.md)."},
	{name: "jvm.nested_init{,.exclude,.include}", support: needless, note: "Class initialisation always takes its locks as the JVM does."},
	{name: "cg.break_{single_choice,yield,sleep,notify,lock_release,priority}", support: needless,
		note: "Threads are switched wherever another could tell."},
	{name: "cg.threads.*", support: needless, note: "Threads are switched wherever another could tell, at array elements too."},
	{name: "cg.enumerate_cas", support: ignored, usual: []string{"false"}, note: "A compare-and-set fails only when another thread has changed the value."},
	{name: "vm.shared.*", old: []string{"vm.por.*"}, support: needless,
		note: "The search learns what threads share and which locks protect it, and leaves out no schedule on a guess."},
}

func applySemantics(t *translation) {
	o := &t.options.Natives
	o.Entry = t.String("target.entry", "")
	o.Stateless = t.Given("vm.storage.class") && !t.Has("vm.storage.class")
	o.TrueFirst = !t.Bool("cg.boolean.false_first", true)
	o.IgnoreAtomic, o.KeepIgnored = !t.Bool("cg.enable_atomic", true), !t.Bool("vm.verify.ignore_path", true)
	o.EnableAssertions, o.DisableAssertions = t.List("vm.enable_assertions"), t.List("vm.disable_assertions")
	if o.Processors = t.Int("cg.max_processors", 1); o.Processors < 1 {
		t.Reject("cg.max_processors", "cg.max_processors is %d.\nMake it at least 1.", o.Processors)
	}
	if o.Handlers = host.RunHandlers; t.Bool("vm.pass_uncaught_handler", true) {
		o.Handlers = host.TrustHandlers
	}
	if t.Bool("vm.ignore_uncaught_handler", false) {
		o.Handlers = host.IgnoreHandlers
	}
	if seed := int64(t.Int("vm.random_seed", 42)); t.Bool("vm.reproducible_random", true) {
		o.RandomSeed = &seed
	}
	if t.options.EnumerateRandom = t.Bool("cg.enumerate_random", t.options.EnumerateRandom); t.Bool("cg.enumerate_random", false) {
		o.RandomValues = map[string][]uint64{
			"I": t.randomValues("vm.random_ints", wholeBits(32), "-2147483648", "0", "2147483647"),
			"J": t.randomValues("vm.random_longs", wholeBits(64), "-9223372036854775808", "0", "9223372036854775807"),
			"F": t.randomValues("vm.random_floats", floatBits, "0", "0.99999994"),
			"D": t.randomValues("vm.random_doubles", doubleBits, "0", "0.9999999999999999"),
		}
	}
	o.Finalizers, o.SharedBoxes = t.Bool("vm.process_finalizers", false), t.sharedBoxes()
	if t.OneOf("vm.sysprop.source", "SELECTED", "HOST", "FILE") == "FILE" {
		o.SystemProperties = t.Properties("vm.sysprop.file", "system.properties")
	}
}

func (t *translation) sharedBoxes() (ranges map[string][2]int64) {
	for i, name := range []string{"byte", "char", "short", "int", "long"} {
		low, high := "vm.cache.low_"+name, "vm.cache.high_"+name
		shared := [2]int64{int64(t.Int(low, math.MinInt8)), int64(t.Int(high, math.MaxInt8))}
		switch {
		case shared[0] < math.MinInt8:
			t.Reject(low, "%s is below the JDK's own cache.\nMake it at least -128.", low)
		case shared[1] > math.MaxInt8:
			t.Reject(high, "%s is above the JDK's own cache.\nMake it at most 127.", high)
		case shared != [2]int64{math.MinInt8, math.MaxInt8}:
			if ranges == nil {
				ranges = map[string][2]int64{}
			}
			ranges["BCSIJ"[i:i+1]] = shared
		}
	}
	return ranges
}

func (t *translation) randomValues(key string, parse func(string) (uint64, error), fallback ...string) (values []uint64) {
	for _, item := range t.List(key, fallback...) {
		value, err := parse(item)
		if err != nil {
			t.Reject(key, "%s lists %s.\nList numbers of that type.", key, config.Quote(item))
		}
		values = append(values, value)
	}
	return values
}

func wholeBits(size int) func(string) (uint64, error) {
	return func(item string) (uint64, error) {
		value, err := strconv.ParseInt(item, 10, size)
		return uint64(value) & (math.MaxUint64 >> (64 - size)), err
	}
}

func floatBits(item string) (uint64, error) {
	value, err := strconv.ParseFloat(item, 32)
	return uint64(math.Float32bits(float32(value))), err
}

func doubleBits(item string) (uint64, error) {
	value, err := strconv.ParseFloat(item, 64)
	return math.Float64bits(value), err
}
