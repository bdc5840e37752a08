package listeners

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

const (
	bestRank  = math.MinInt32
	worstRank = math.MaxInt32
	verify    = config.Package + ".vm.Verify."
)

// bestFirst adds what all heuristics share to a listener that ranks: the keys, and Verify's advice.
func bestFirst(c *config.Config, ranker ext.Extension) ext.Extension {
	frontier, addsDepth := max(c.Int("search.heuristic.queue_limit", 0), 0), c.Bool("search.heuristic.astar", false)
	if c.Bool("search.heuristic.beam_search", false) {
		frontier = 1
	} else if frontier == math.MaxInt {
		frontier = 0
	}
	initial := c.Int("search.heuristic.default_value", 0)
	return func() ext.Listener {
		l := ranker()
		rank := l.Rank
		l.Name, l.Frontier = "the heuristic", min(frontier, math.MaxInt32)
		l.Natives = map[string]func(*ext.Event){
			verify + "interesting":               advise(bestRank),
			verify + "boring":                    advise(worstRank),
			verify + "setHeuristicSearchValue":   func(e *ext.Event) { e.Remember("value", int(e.Args()[0].Int())) },
			verify + "resetHeuristicSearchValue": func(e *ext.Event) { e.Remember("value", initial) },
			verify + "getHeuristicSearchValue":   func(e *ext.Event) { e.Replace(userValue(e, initial)) },
		}
		l.Rank = func(e *ext.Event) int {
			if given, _ := e.Recall("advice").(advice); given.depth == depth(e) {
				return given.rank
			} else if addsDepth {
				return rank(e) + depth(e)
			}
			return rank(e)
		}
		return l
	}
}

// advice is the rank that the program asks for the state at a depth of the present path.
type advice struct{ depth, rank int }

func advise(rank int) func(*ext.Event) {
	return func(e *ext.Event) {
		if e.Args()[0].Int() != 0 {
			e.Remember("advice", advice{depth(e), rank})
		}
	}
}

func userValue(e *ext.Event, initial int) int {
	if value, set := e.Recall("value").(int); set {
		return value
	}
	return initial
}

func rankedBy(c *config.Config, rank func(*ext.Event) int) ext.Extension {
	return bestFirst(c, func() ext.Listener { return ext.Listener{Rank: rank} })
}

func rankedByPath(c *config.Config, rank func(*ext.Event, *visit) int) ext.Extension {
	return bestFirst(c, func() ext.Listener {
		p := &path{}
		return ext.Listener{Order: p.order, Rank: func(e *ext.Event) int { return rank(e, p.here(e)) }}
	})
}

// BFSHeuristic goes on from the shallowest state.
func BFSHeuristic(c *config.Config) ext.Extension { return rankedBy(c, depth) }

// DFSHeuristic goes on from the deepest.
func DFSHeuristic(c *config.Config) ext.Extension {
	return rankedBy(c, func(e *ext.Event) int { return worstRank - depth(e) })
}

// RandomHeuristic goes on from any.
func RandomHeuristic(c *config.Config) ext.Extension {
	seed := uint64(c.Int("choice.seed", 42))
	return bestFirst(c, func() ext.Listener {
		random := rand.New(rand.NewPCG(seed, 0))
		return ext.Listener{Rank: func(*ext.Event) int { return random.IntN(worstRank) }}
	})
}

// UserHeuristic ranks by the value that the program sets.
func UserHeuristic(c *config.Config) ext.Extension {
	initial := c.Int("search.heuristic.default_value", 0)
	return rankedBy(c, func(e *ext.Event) int { return userValue(e, initial) })
}

// MostBlocked heads for deadlocks.
func MostBlocked(c *config.Config) ext.Extension {
	return rankedBy(c, func(e *ext.Event) int {
		rank := 10000
		for _, thread := range e.Threads() {
			if thread.Blocked {
				rank--
			}
		}
		return rank
	})
}

// PreferThreads goes on from where some threads have just run.
func PreferThreads(c *config.Config) ext.Extension {
	preferred := c.List("search.heuristic.preferredThreads")
	return rankedBy(c, func(e *ext.Event) int {
		if slices.Contains(preferred, e.Step().Choice.Thread.Name) {
			return 0
		}
		return 1
	})
}

// MinimizePreemption tries the schedules with the fewest preemptions first.
func MinimizePreemption(c *config.Config) ext.Extension {
	threshold := c.Int("search.mp.threshold", math.MaxInt)
	return rankedByPath(c, func(_ *ext.Event, here *visit) int {
		if here.preemptions >= threshold {
			return worstRank
		}
		return here.preemptions
	})
}

// Interleaving prefers a thread that has had few of the path's latest steps.
func Interleaving(c *config.Config) ext.Extension {
	history := limit(c, "search.heuristic.thread_history_limit")
	return rankedByPath(c, func(e *ext.Event, here *visit) (rank int) {
		for v, distance := here, 1; v.before != nil && distance <= history; v, distance = v.before, distance+1 {
			if v.via.Thread.Number == here.via.Thread.Number {
				rank += distance
			}
		}
		return rank * rivals(e)
	})
}

// GlobalSwitchThread prefers a thread that has not run lately, on any path.
func GlobalSwitchThread(c *config.Config) ext.Extension {
	size := min(atLeast(c, "search.heuristic.thread_history_size", 1, 10), math.MaxInt16)
	return bestFirst(c, func() ext.Listener {
		var latest []int
		return ext.Listener{Rank: func(e *ext.Event) (rank int) {
			thread := e.Step().Choice.Thread.Number
			for age, earlier := range latest {
				if earlier == thread {
					rank += size - age
				}
			}
			latest = slices.Insert(latest[:min(len(latest), size-1)], 0, thread)
			return rank * rivals(e)
		}}
	})
}

// rivals counts the live threads, unless there is only one and so nothing to interleave.
func rivals(e *ext.Event) int {
	if live := len(e.Threads()); live > 1 {
		return live
	}
	return 0
}
