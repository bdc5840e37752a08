package slice

import "errors"

// maxNodes keeps an analysis to a few seconds and a few hundred megabytes.
const maxNodes = 4 << 20

var errTooLarge = errors.New("slice: too many nodes")

// node is something that may be needed: a value, an effect, a field, or that a block is reached. 0 is none.
type node int32

// relation is a set of edges, as a linked list for each node.
type relation struct {
	first []int32
	edges []edge
}

type edge struct {
	to   node
	next int32
}

func (r *relation) add(from, to node) {
	if from == 0 || to == 0 {
		return
	}
	r.edges = append(r.edges, edge{to, r.first[from]})
	r.first[from] = int32(len(r.edges))
}

// spread visits what can be reached from some nodes, and goes on from those that enter accepts.
func (r *relation) spread(pending []node, enter func(node) bool) {
	for len(pending) > 0 {
		n := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; enter(n) {
			for e := r.first[n]; e != 0; e = r.edges[e-1].next {
				pending = append(pending, r.edges[e-1].to)
			}
		}
	}
}

// graph says what each node needs. A slice is all that its roots need.
type graph struct {
	needs relation
	// lacks counts the needed nodes that must yet ask for a node before it is needed too.
	lacks []int8
	roots []node
}

func (g *graph) grow() node {
	if len(g.lacks) == maxNodes {
		panic(errTooLarge)
	}
	g.lacks, g.needs.first = append(g.lacks, 1), append(g.needs.first, 0)
	return node(len(g.lacks) - 1)
}

func (g *graph) link(from node, to ...node) {
	for _, n := range to {
		g.needs.add(from, n)
	}
}

func (g *graph) root(nodes ...node) { g.roots = append(g.roots, nodes...) }

func (g *graph) mark(roots []node) {
	g.needs.spread(roots, func(n node) bool {
		if n == 0 || g.lacks[n] == 0 {
			return false
		}
		g.lacks[n]--
		return g.lacks[n] == 0
	})
}

func (g *graph) needed(n node) bool { return g.lacks[n] == 0 }
