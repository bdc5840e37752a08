package cli

import (
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/feature"
)

// searchFlags say what is checked, and how it is searched for. A test's @ModelCheck can give them too.
type searchFlags struct {
	options  engine.Options
	liveness livenessFlags
	numeric  numericFlags
	// annotations says which of the program's contracts and other annotations are checked.
	annotations string
}

func (f *searchFlags) add(flags *pflag.FlagSet) {
	o := &f.options
	f.liveness.add(flags, o)
	f.numeric.add(flags)
	flags.BoolVar(&o.All, "all", false, "go on after a violation, and list each distinct one once")
	flags.BoolVar(&o.Outcomes, "outcomes", false, "list the distinct standard outputs")
	flags.BoolVar(&o.Races, "races", false, "make a data race a violation instead of a warning")
	flags.StringArrayVar(&o.IgnoreRaces, "ignore-race", nil, "set aside races on fields that match `PATTERN`, such as 'Cache.*'; repeatable")
	flags.BoolVar(&o.Spurious, "spurious", false, "let wait, await and park return for no reason")
	flags.Var(parsed(&o.AnyTimeout, either("default", "any")), "timeouts", "`any` lets every timed wait expire at any moment")
	flags.BoolVar(&o.EnumerateRandom, "enumerate-random", false, "try every result of bounded java.util.Random calls")
	flags.Var(parsed(&f.annotations, oneOf("default", "none", "all")), "annotations", "`none` checks no contracts or other annotations, and all checks those of libraries too")
	flags.Var(parsed(&o.NoReduction, either("default", "none")), "reduction", "`none` switches threads at every access to shared memory")

	o.Search, o.Workers, o.Suspects = "auto", runtime.GOMAXPROCS(0), suspects
	flags.Var(parsed(&o.Search, oneOf(engine.Searches...)), "search", "the `ORDER` of the search: "+strings.Join(engine.Searches, ", "))
	flags.Var(parsed(&o.Preemptions, parsePreemptions), "preemptions", "try only schedules that take the turn from a running thread at most `N` times")
	flags.Var(parsed(&o.Exact, either("fingerprints", "exact")), "storage", "`exact` keeps whole states, so that a proof assumes nothing about collisions")
	flags.Var(parsed(&o.Seed, parseSeed), "seed", "seed a sampling search with `N`")
	flags.Var(parsed(&o.Workers, parseWorkers), "workers", "search with `N` threads (default: the cores)")
	flags.Var(parsed(&o.TimeLimit, parseDuration), "time-limit", "stop after `TIME`, such as 30s")
	flags.Var(parsed(&o.MemoryLimit, parseSize), "memory-limit", "stop at `SIZE`, such as 4G (default: 80% of the memory)")
}

func (f *searchFlags) prepare() error {
	f.liveness.prepare(&f.options)
	if slices.Contains(f.options.IgnoreRaces, "") {
		return inputErrorf("--ignore-race has an empty pattern.\nName a field, such as Account.balance or 'Cache.*'.")
	}
	switch f.annotations {
	case "none":
		feature.IgnoreAnnotations(&f.options)
	case "all":
		feature.CheckLibraries(&f.options)
	}
	if f.options.MemoryLimit == 0 {
		f.options.MemoryLimit = defaultMemoryLimit()
	}
	return f.numeric.prepare(&f.options)
}

// amended gives the options with a test's own flags, but for those that the command line has given.
func (f *searchFlags) amended(own []string, given *pflag.FlagSet) (engine.Options, error) {
	var amended searchFlags
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	amended.add(flags)
	amended.options = f.options
	flags.Usage = func() {}
	err := flags.ParseAll(own, func(flag *pflag.Flag, value string) error {
		if given.Changed(flag.Name) {
			return nil
		}
		return flags.Set(flag.Name, value)
	})
	switch {
	case err != nil:
		return f.options, inputErrorf("%v", err)
	case flags.NArg() > 0 || amended.liveness.formulas != nil:
		return f.options, inputErrorf("%s is not for a test", strings.Join(append(flags.Args(), amended.liveness.formulas...), " "))
	}
	err = amended.prepare()
	return amended.options, err
}
