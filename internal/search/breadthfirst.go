package search

import "slices"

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
}

type breadthFirst struct {
	worker
	// marked holds the trail of each checkpoint above the root's. Neighbours in the queue share
	// most of their path, so only the difference is retraced.
	marked []*trail
	queue  []frontier
}

// BreadthFirst explores every state, nearest first and with one worker, and reports whether it
// got to the end. Its counterexamples are the shortest.
func (p *Pass) BreadthFirst(system System) (complete bool) {
	b := &breadthFirst{worker: worker{System: system, pass: p}}
	root, ok := p.begin(&b.worker)
	if !ok {
		return false
	}
	defer p.visited.release()
	enqueue := func(j job) {
		at := &trail{}
		if j.stall != nil {
			at = j.stall.at
		}
		b.queue = append(b.queue, frontier{at, j.expansion})
	}
	enqueue(root)
	for more := true; more; more = p.addReleases(&b.worker, enqueue) {
		b.Restart()
		b.marked, b.path = nil, b.path[:0]
		p.visited.RLock()
		for ; len(b.queue) > 0 && !p.Stop.Load(); b.queue = b.queue[1:] {
			b.expand(b.queue[0])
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
			at := f.at.then(choice)
			if b.queue = append(b.queue, frontier{at, e}); e.stall != nil {
				b.pass.stalls.locate(e.stall, at)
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
