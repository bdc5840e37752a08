package slice

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// block is a basic block that lies wholly inside or outside each handler's range.
type block struct {
	start, last, end int
	// depth is that of the operand stack at the start.
	depth int
	// before lists the blocks that pass on to this one, and covered those whose throwables it catches.
	before, after, covered []*block
	// reached is needed if it matters whether the block runs, and acts if it has an effect that matters.
	// test is the branch at its end, and throws stands for why it might throw.
	reached, acts, test, throws node
	// entry has the variables that the block reads before it writes them, and writes the values that it gives each.
	entry  map[variable]node
	writes map[variable][]operand

	// The graph of control dependence, in which each jump back to the block goes to its latch instead.
	latch            *block
	onward, backward []*block
	postdominator    *block
	rank             int
	open             bool
}

// findBlocks lists the blocks that can be reached, the first one first. It gives nil if the code has subroutines.
func (b *body) findBlocks() []*block {
	bytecode := b.code.Bytecode
	starts := make([]bool, len(bytecode)+1)
	for _, h := range b.code.Handlers {
		starts[h.Start], starts[h.End], starts[h.Target] = true, true, true
	}
	for at, next := 0, 0; at < len(bytecode); at = next {
		if next = at + cf.InstructionLength(bytecode, at); bytecode[at] == cf.Jsr || bytecode[at] == cf.JsrW {
			return nil
		}
		targets := cf.AppendTargets(nil, bytecode, at)
		for _, target := range targets {
			starts[target] = true
		}
		starts[next] = starts[next] || targets != nil || !cf.FallsThrough(bytecode, at)
	}
	var blocks []*block
	byStart := map[int]*block{}
	blockAt := func(start, depth int) *block {
		if byStart[start] == nil {
			byStart[start] = b.newBlock(start, depth)
			blocks = append(blocks, byStart[start])
		}
		return byStart[start]
	}
	blockAt(0, 0)
	for i := 0; i < len(blocks); i++ {
		k, depth := blocks[i], blocks[i].depth
		for k.end = k.start; k.end == k.start || !starts[k.end]; k.end += cf.InstructionLength(bytecode, k.end) {
			pops, pushes := cf.StackEffect(b.pool, bytecode, k.end)
			k.last, depth = k.end, depth-pops+pushes
		}
		targets := cf.AppendTargets(nil, bytecode, k.last)
		if cf.FallsThrough(bytecode, k.last) {
			targets = append(targets, k.end)
		}
		slices.Sort(targets)
		for _, target := range slices.Compact(targets) {
			next := blockAt(target, depth)
			k.after, next.before = append(k.after, next), append(next.before, k)
		}
		for _, h := range b.code.Handlers {
			if k.start >= h.Start && k.start < h.End {
				handler := blockAt(h.Target, 1)
				handler.covered = append(handler.covered, k)
			}
		}
	}
	return blocks
}

func (b *body) newBlock(start, depth int) *block {
	k := &block{start: start, depth: depth, reached: b.node(), acts: b.node(), test: b.node(), throws: b.node()}
	b.link(k.acts, k.reached, b.called)
	b.link(k.test, k.reached)
	b.link(b.throws, k.throws)
	return k
}

func (k *block) leadsTo(next *block) {
	k.onward, next.backward = append(k.onward, next), append(next.backward, k)
}

// findLatches leads the blocks onward, and lists the latches in the order of the code.
func (b *body) findLatches(blocks []*block, exit *block) (latches []*block) {
	visited := map[*block]bool{}
	var visit func(*block)
	visit = func(k *block) {
		if visited[k] {
			return
		}
		visited[k], k.open = true, true
		if k.after == nil && (b.purpose == cutting || !b.failsAssertion(k)) {
			k.leadsTo(exit)
		}
		for _, next := range k.after {
			if !next.open {
				k.leadsTo(next)
				visit(next)
				continue
			} else if next.latch == nil {
				next.latch = b.newBlock(next.start, 0)
				next.latch.after, latches = []*block{next}, append(latches, next.latch)
			}
			k.leadsTo(next.latch)
		}
		k.open = false
	}
	for _, k := range blocks {
		visit(k)
	}
	slices.SortFunc(latches, func(a, b *block) int { return a.start - b.start })
	return latches
}

func (b *body) failsAssertion(k *block) bool {
	return b.code.Bytecode[k.start] == cf.New && b.pool.ClassName(b.indexAt(k.start)) == "java/lang/AssertionError"
}

// linkControl makes each block need the tests that decide whether it runs.
//
// For cutting, to go round a loop is an effect that ends the graph. So a test that nothing needs chooses among ways
// that all meet again, with no loop, no throw and no needed step on any, and it may go either way.
func (b *body) linkControl(blocks []*block) {
	exit := &block{}
	latches := b.findLatches(blocks, exit)
	for _, latch := range latches {
		if b.purpose == cutting {
			b.root(latch.acts)
			latch.leadsTo(exit)
		} else {
			latch.leadsTo(latch.after[0])
		}
	}
	order := rankBackwards(exit)
	for _, latch := range latches {
		if latch.rank == 0 { // an endless loop
			latch.leadsTo(exit)
			order = rankBackwards(exit)
		}
	}
	findPostdominators(order)
	for _, k := range order {
		for _, next := range k.onward {
			for ; next.rank != 0 && next != k.postdominator; next = next.postdominator {
				b.link(next.reached, k.test)
			}
		}
	}
	if b.purpose == explaining {
		b.linkFailures(blocks)
	}
}

// linkFailures covers the blocks that only a throwable leads to.
func (b *body) linkFailures(blocks []*block) {
	for _, k := range blocks {
		for _, covered := range k.covered {
			for next := k; next != nil && len(next.before) <= 1; next = next.postdominator {
				b.link(next.reached, covered.throws)
			}
		}
	}
}

// rankBackwards lists the blocks that lead to the exit, in the postorder of a walk back from it.
func rankBackwards(exit *block) (order []*block) {
	visited := map[*block]bool{}
	var visit func(*block)
	visit = func(k *block) {
		if !visited[k] {
			visited[k] = true
			for _, earlier := range k.backward {
				visit(earlier)
			}
			order = append(order, k)
			k.rank = len(order)
		}
	}
	visit(exit)
	return order
}

// findPostdominators is the method of Cooper, Harvey and Kennedy.
func findPostdominators(order []*block) {
	exit := order[len(order)-1]
	for changed := true; changed; {
		changed = false
		for _, k := range slices.Backward(order[:len(order)-1]) {
			var common *block
			for _, next := range k.onward {
				if next == exit || next.postdominator != nil {
					common = meet(common, next)
				}
			}
			changed, k.postdominator = changed || k.postdominator != common, common
		}
	}
}

func meet(a, b *block) *block {
	for a != nil && a != b {
		if a.rank > b.rank {
			a, b = b, a
		}
		a = a.postdominator
	}
	return b
}
