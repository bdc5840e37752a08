package jpf

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/jpf/listeners"
)

const anyHeuristic = ".search.heuristic.HeuristicSearch"

var searches = []classRow{
	{name: ".search.DFSearch", role: searchRole, install: func(t *translation) { t.options.Search = "dfs" },
		note: "Depth first, with state matching. At a depth of 32,768 it takes a short breadth-first look, in case the states have no end, and begins again."},
	{name: ".search.Simulation", role: searchRole, install: search(listeners.OnePath), note: "Follows one path, which is a proof only if there is no other."},
	{name: ".search.PathSearch", role: searchRole, install: search(listeners.OnePath), note: "The same."},
	{name: ".search.RandomSearch", role: searchRole, install: installRandomSearch, note: "Samples paths, which differ even without `cg.randomize_choices`."},
	{name: anyHeuristic, role: searchRole, note: "The heuristic in `search.heuristic.class`, as in the oldest releases."},
	heuristic("BFSHeuristic", listeners.BFSHeuristic, "Breadth first, so the counterexample is a shortest one."),
	heuristic("DFSHeuristic", listeners.DFSHeuristic, "The deepest state first."),
	heuristic("RandomHeuristic", listeners.RandomHeuristic, "States in a random order, drawn with `choice.seed`."),
	heuristic("MostBlocked", listeners.MostBlocked, "The state with the most blocked threads first."),
	heuristic("PreferThreads", listeners.PreferThreads, "First the states that the preferred threads have led to."),
	heuristic("Interleaving", listeners.Interleaving, "First the thread that has had the fewest of the path's steps."),
	heuristic("GlobalSwitchThread", listeners.GlobalSwitchThread, "First the thread that has not run lately on any path."),
	heuristic("MinimizePreemption", listeners.MinimizePreemption, "The fewest preemptions first."),
	heuristic("UserHeuristic", listeners.UserHeuristic, "The lowest `Verify.setHeuristicSearchValue` first. The value is undone on backtracking, and does not tell states apart."),
}

var searchKeys = []keyRow{
	{name: "search.depth_limit", note: "Counts our transitions, of which a program with threads has fewer. A search that it cuts short is `incomplete`."},
	{name: "search.match_depth", note: "Under a depth limit, a state is explored from its least depth: the default search goes breadth first, and a heuristic matches no states."},
	{name: "search.min_free", support: needless, note: "The search stops, `incomplete`, before memory runs out. `--memory-limit` says when."},
	{name: "search.RandomSearch.path_limit", note: "One more path than this is sampled."},
	{name: "search.heuristic.class", note: "The old way to name a heuristic, beside `search.class = .search.heuristic.HeuristicSearch`."},
	{name: "search.heuristic.{queue_limit,beam_search}", note: "The queue is cut to its limit whenever it has twice as many states; a beam keeps one. To drop a state makes the search `incomplete`."},
	{name: "search.heuristic.{astar,default_value,preferredThreads,thread_history_size}", note: "For the heuristics. A program that uses `Verify`'s counters is searched depth first all the same."},
	{name: "search.heuristic.thread_history_limit", note: "For `Interleaving`. The default is the whole path."},
	{name: "search.mp.threshold", note: "For `MinimizePreemption`: states with so many preemptions come last."},
	{name: "vm.storage.class", note: "`.vm.JenkinsStateSet` keeps fingerprints and `.vm.FullStateSet` whole states. Unset, no states are matched."},
	{name: "vm.halt_on_throw", note: "Patterns of the exceptions that are violations even if they are caught."},
	{name: "cg.{randomize_choices,seed}", note: "`FIXED_SEED` shuffles the choices of each state. `VAR_SEED` draws a seed, and reports it."},
}

func heuristic(name string, rank func(*config.Config) ext.Extension, note string) classRow {
	return classRow{name: ".search.heuristic." + name, role: searchRole, install: search(rank), note: note}
}

func (t *translation) extend(extension ext.Extension) {
	t.options.Extensions = append(slices.Clip(t.options.Extensions), extension) // the tests of a suite share the first ones
}

// search installs a listener that decides the order. The counterexample is then the one that it led to.
func search(order func(*config.Config) ext.Extension) func(*translation) {
	return func(t *translation) {
		t.options.AsFound, t.ordered = true, true
		t.extend(order(t.Config))
	}
}

func installRandomSearch(t *translation) {
	const key = "search.RandomSearch.path_limit"
	more := t.Int(key, 0)
	if more < 0 {
		t.Reject(key, "%s is %d.\nMake it at least 0.", key, more)
	}
	t.options.Search, t.options.Samples = "random", uint64(more)+1
	t.extend(listeners.PathCount)
}

// installSearch applies the search class, and the keys that hold for all of them.
func (t *translation) installSearch() {
	t.installShuffle() // first, so that a search of one path takes a random one
	var named []namedClass
	if key := "search.heuristic.class"; t.Class(string(searchRole), "") == config.ClassName(anyHeuristic) {
		named = []namedClass{{key, t.Class(key, ".search.heuristic.BFSHeuristic")}}
	}
	t.installClasses(searchRole, named)
	t.installDepthLimit()
	t.installStorage()
	if classes := t.Patterns("vm.halt_on_throw"); len(classes) > 0 {
		t.extend(listeners.HaltOnThrow(classes, exceptionProperty))
	}
}

func (t *translation) installShuffle() {
	seed, kind := t.Int("cg.seed", 42), t.OneOf("cg.randomize_choices", "NONE", "FIXED_SEED", "VAR_SEED", "false", "true")
	if kind == "VAR_SEED" {
		seed = rand.IntN(math.MaxInt32)
	}
	if t.Has("cg.seed") || kind == "VAR_SEED" {
		t.options.Seed = uint64(seed)
	}
	if kind != "NONE" && kind != "false" {
		t.options.AsFound = true
		t.extend(listeners.Shuffle(seed, kind == "VAR_SEED"))
	}
}

func (t *translation) installDepthLimit() {
	most, matchesDepth := t.Int("search.depth_limit", math.MaxInt), t.Bool("search.match_depth", false)
	if most < 0 || most >= math.MaxInt32 {
		return
	}
	sampling := t.options.Samples > 0
	t.extend(listeners.DepthLimit(most, sampling))
	if matchesDepth && t.ordered {
		t.extend(listeners.NoMatching)
	} else if matchesDepth && !sampling {
		t.options.Search = "bfs"
	}
}

func (t *translation) installStorage() {
	const key = "vm.storage.class"
	switch class := t.Class(key, ""); {
	case !t.Given(key), class == config.ClassName(".vm.JenkinsStateSet"):
	case class == "":
		t.options.Natives.Stateless = true
		t.extend(listeners.NoMatching)
	case class == config.ClassName(".vm.FullStateSet"):
		t.options.Exact = true
	default:
		t.rejectHostClass(key, class, "")
	}
}
