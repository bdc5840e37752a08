package code

import "slices"

// Merges gives, for each instruction, the first that every way from it to a return must pass, or -1.
// Ways that throw do not count, so that an assertion does not govern the rest of its method.
// The algorithm is Cooper, Harvey and Kennedy's for dominators, on the reversed graph.
func (b *Body) Merges() []int {
	exit := len(b.Instrs)
	successors, predecessors := make([][]int, exit), make([][]int, exit+1)
	for i, instr := range b.Instrs {
		if instr.Op >= Return && instr.Op <= ReturnVoid {
			successors[i] = append(successors[i], exit)
		} else if target, branches := instr.Target(i); branches {
			successors[i] = append(successors[i], target)
		}
		for next := range instr.fallsTo() {
			successors[i] = append(successors[i], i+1+next)
		}
		for _, next := range successors[i] {
			predecessors[next] = append(predecessors[next], i)
		}
	}
	var order []int
	rank := make([]int, exit+1)
	var visit func(int)
	visit = func(at int) {
		rank[at] = -1
		for _, before := range predecessors[at] {
			if rank[before] == 0 {
				visit(before)
			}
		}
		order = append(order, at)
		rank[at] = len(order)
	}
	visit(exit)
	merges := slices.Repeat([]int{-1}, exit+1)
	merges[exit] = exit
	for changed := true; changed; {
		changed = false
		for _, at := range slices.Backward(order[:len(order)-1]) {
			merge := -1
			for _, next := range successors[at] {
				if merges[next] >= 0 {
					merge = meet(merge, next, merges, rank)
				}
			}
			changed, merges[at] = changed || merges[at] != merge, merge
		}
	}
	return merges[:exit]
}

func meet(a, b int, merges, rank []int) int {
	for a >= 0 && a != b {
		if rank[a] < rank[b] {
			a = merges[a]
		} else {
			b = merges[b]
		}
	}
	return b
}
