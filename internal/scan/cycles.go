package scan

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// A dense graph has exponentially many cycles, so the search stops after this many comparisons or warnings.
const mostWork, mostCycles = 20_000_000, 50

type graph map[*trace.Object][]*nesting

type cycleFinder struct {
	out, in graph
	work    int
	// Each cycle is sought from its lock of lowest ID. distance is from each later lock back to that one.
	distance map[*trace.Object]int
	path     []*nesting
	seen     map[string]bool
	cycles   []Cycle
}

func findCycles(nestings []*nesting) (cycles []Cycle, bounded bool) {
	f := cycleFinder{out: graph{}, in: graph{}, seen: map[string]bool{}}
	threads := map[*trace.Thread]bool{}
	for _, n := range withoutSources(nestings) {
		f.out[n.from()], f.in[n.to()] = append(f.out[n.from()], n), append(f.in[n.to()], n)
		threads[n.Wanted.Thread] = true
	}
	if len(threads) < 2 {
		return nil, false
	}
	locks := slices.SortedFunc(maps.Keys(f.out), func(a, b *trace.Object) int { return cmp.Compare(a.ID, b.ID) })
	// Short cycles are the likelier and the easier to read, so they get the first of the work.
	for _, longest := range []int{2, 3, math.MaxInt} {
		for _, lock := range locks {
			if f.spent() {
				return f.cycles, true
			}
			f.measureFrom(lock, longest)
			f.extend(lock, min(longest, len(threads)))
		}
		if longest >= len(threads) {
			break
		}
	}
	return f.cycles, f.spent()
}

// withoutSources drops the locks that no cycle leads to, which is all of them in a program that keeps one order.
func withoutSources(nestings []*nesting) []*nesting {
	out, entering := graph{}, map[*trace.Object]int{}
	for _, n := range nestings {
		out[n.from()] = append(out[n.from()], n)
		entering[n.to()]++
	}
	sources := slices.DeleteFunc(slices.Collect(maps.Keys(out)), func(lock *trace.Object) bool { return entering[lock] > 0 })
	for i := 0; i < len(sources); i++ {
		for _, n := range out[sources[i]] {
			if entering[n.to()]--; entering[n.to()] == 0 {
				sources = append(sources, n.to())
			}
		}
	}
	return slices.DeleteFunc(nestings, func(n *nesting) bool { return entering[n.from()] == 0 })
}

func (f *cycleFinder) spent() bool { return f.work > mostWork || len(f.cycles) >= mostCycles }

func (f *cycleFinder) measureFrom(first *trace.Object, longest int) {
	f.distance = map[*trace.Object]int{first: 0}
	for queue := []*trace.Object{first}; len(queue) > 0 && f.distance[queue[0]] < longest-1; queue = queue[1:] {
		for _, n := range f.in[queue[0]] {
			f.work++
			if _, known := f.distance[n.from()]; !known && n.from().ID > first.ID {
				f.distance[n.from()] = f.distance[queue[0]] + 1
				queue = append(queue, n.from())
			}
		}
	}
}

// extend continues the path from a lock, by at most so many edges.
func (f *cycleFinder) extend(lock *trace.Object, edges int) {
	for _, n := range f.out[lock] {
		if f.work++; f.spent() {
			return
		}
		distance, leadsBack := f.distance[n.to()]
		if !leadsBack || distance >= edges || !f.fits(n) {
			continue
		}
		f.path = append(f.path, n)
		if distance > 0 {
			f.extend(n.to(), edges-1)
		} else if excludes(n.Wanted, f.path[0].Held) {
			f.record()
		}
		f.path = f.path[:len(f.path)-1]
	}
}

// fits reports whether an edge can block the last of the path while all of those stand.
func (f *cycleFinder) fits(n *nesting) bool {
	if len(f.path) > 0 && !excludes(f.path[len(f.path)-1].Wanted, n.Held) {
		return false
	}
	return !slices.ContainsFunc(f.path, func(other *nesting) bool {
		f.work++
		return other.from() == n.from() || !n.canCoincide(other)
	})
}

func (f *cycleFinder) record() {
	var lines []int32
	for _, n := range f.path {
		f.work++
		lines = append(lines, placeID(n.Held), placeID(n.Wanted))
	}
	slices.Sort(lines)
	key := string(appendIDs(nil, slices.Compact(lines)...))
	if f.seen[key] {
		return
	}
	f.seen[key] = true
	var cycle Cycle
	for _, n := range f.path {
		cycle = append(cycle, n.Edge)
	}
	f.cycles = append(f.cycles, cycle)
}
