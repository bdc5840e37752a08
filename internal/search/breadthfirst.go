package search

import (
	"cmp"
	"container/heap"
	"slices"
)

// trail is a path that shares its beginning with others. The root's has no parent.
type trail struct {
	parent        *trail
	choice, depth int32
}

func (t *trail) then(choice int) *trail { return &trail{t, int32(choice), t.depth + 1} }

func (t *trail) path() []int {
	path := make([]int, t.depth)
	for ; t.parent != nil; t = t.parent {
		path[t.depth-1] = int(t.choice)
	}
	return path
}

// frontier is a state that waits to be expanded.
type frontier struct {
	at *trail
	expansion
	rank, arrival int
}

func (f frontier) compare(other frontier) int {
	return cmp.Or(cmp.Compare(f.rank, other.rank), cmp.Compare(f.arrival, other.arrival))
}

// ranked is a heap of states.
type ranked []frontier

func (r ranked) Len() int           { return len(r) }
func (r ranked) Less(i, j int) bool { return r[i].compare(r[j]) < 0 }
func (r ranked) Swap(i, j int)      { r[i], r[j] = r[j], r[i] }
func (r *ranked) Push(f any)        { *r = append(*r, f.(frontier)) }

func (r *ranked) Pop() any {
	last := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return last
}

type breadthFirst struct {
	worker
	// marked holds the trail of each checkpoint above the root's. Neighbours in the queue share
	// most of their path, so only the difference is retraced.
	marked []*trail
	queue  ranked
	// arrivals counts the states queued, so that those of equal rank go in order.
	arrivals int
}

func (b *breadthFirst) push(f frontier) {
	if b.pass.Rank == nil {
		b.queue = append(b.queue, f)
		return
	}
	b.arrivals++
	f.arrival = b.arrivals
	heap.Push(&b.queue, f)
}

func (b *breadthFirst) pop() (f frontier) {
	if b.pass.Rank == nil {
		f, b.queue = b.queue[0], b.queue[1:]
		return f
	}
	// Trimming only at twice the limit keeps the cost down, and drops nothing that trimming at once would keep.
	if most := b.pass.Frontier; most > 0 && len(b.queue) > 2*most-1 {
		slices.SortFunc(b.queue, frontier.compare)
		for _, dropped := range b.queue[most:] {
			b.pass.stalls.forsake(dropped.stall)
		}
		b.queue, b.pass.Dropped = b.queue[:most], true
	}
	return heap.Pop(&b.queue).(frontier)
}

// BreadthFirst explores every state, nearest or else best first, and with one worker, and reports whether it
// got to the end. Its counterexamples are the shortest.
func (p *Pass) BreadthFirst(system System) (complete bool) {
	b := &breadthFirst{worker: worker{System: system, pass: p}}
	root, ok := p.begin(&b.worker)
	if !ok {
		return false
	}
	defer p.visited.release()
	enqueue := func(e expansion) {
		at := &trail{}
		if e.stall != nil {
			at = e.stall.at
		}
		b.push(frontier{at: at, expansion: e})
	}
	enqueue(root)
	for more := true; more; more = p.addReleases(&b.worker, func(j job) { enqueue(j.frames[0].expansion) }) {
		b.Restart()
		b.marked, b.path = nil, b.path[:0]
		p.visited.RLock()
		for len(b.queue) > 0 && !p.Stop.Load() {
			b.expand(b.pop())
		}
		b.report()
		p.visited.RUnlock()
	}
	return !p.Stop.Load()
}

func (b *breadthFirst) expand(f frontier) {
	if !b.moveTo(f.at) {
		return
	}
	for choice, ok := f.take(); ok && !b.pass.Stop.Load(); choice, ok = f.take() {
		b.Rewind()
		b.path = b.path[:f.at.depth]
		from := b.originOf(choice, f.stall)
		if e, _ := b.arrive(b.advance(choice), from, 0); e.end > 0 {
			next := frontier{at: f.at.then(choice), expansion: e}
			if b.pass.Rank != nil {
				next.rank = b.pass.Rank()
			}
			if b.push(next); e.stall != nil {
				b.pass.stalls.locate(e.stall, next.at)
			}
		}
		if b.transitions >= pollEvery {
			b.report()
		}
	}
}

func (b *breadthFirst) moveTo(at *trail) bool {
	var missing []*trail
	for ; at.depth > 0 && (int(at.depth) > len(b.marked) || b.marked[at.depth-1] != at); at = at.parent {
		missing = append(missing, at)
	}
	for ; len(b.marked) > int(at.depth); b.marked = b.marked[:len(b.marked)-1] {
		b.Drop()
	}
	b.Rewind()
	b.path = b.path[:at.depth]
	for _, next := range slices.Backward(missing) {
		if _, ok := b.retrace(int(next.choice)); !ok {
			return false
		}
		b.Mark()
		b.marked = append(b.marked, next)
	}
	return true
}
