package search

import (
	"slices"
	"sync"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// Some choices exist only where the threads can do nothing but cycle. That is known when the rest
// has been explored: they belong to the bottom strongly connected components of the stalled states.

type stallNode struct {
	sum   hash.Sum
	at    *trail
	edges []stallEdge
	// leaves is set once some path is known to lead out of the stalled states.
	leaves bool
	// order and low are Tarjan's numbers; order is 0 before a visit, and negative after.
	order, low int32
}

type stallEdge struct {
	to    *stallNode
	mover uint64
}

type stallGraph struct {
	mutex sync.Mutex
	nodes map[hash.Sum]*stallNode
	// open lists, in order of discovery, the nodes that may not leave.
	open []*stallNode
}

func (g *stallGraph) node(sum hash.Sum) *stallNode {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	node := g.nodes[sum]
	if node == nil {
		if g.nodes == nil {
			g.nodes = map[hash.Sum]*stallNode{}
		}
		node = &stallNode{sum: sum}
		g.nodes[sum], g.open = node, append(g.open, node)
	}
	return node
}

func (g *stallGraph) locate(node *stallNode, at *trail) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	node.at = at
}

// connect adds an edge; a nil target is any state that is not stalled.
func (g *stallGraph) connect(from, to *stallNode, mover uint64) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if to == nil || to.leaves {
		from.leave()
	} else if !from.leaves {
		from.edges = append(from.edges, stallEdge{to, mover})
	}
}

// forsake notes that a node, unless nil, goes unexplored, so that nobody knows its threads only to cycle.
func (g *stallGraph) forsake(node *stallNode) {
	if node != nil {
		g.connect(node, nil, 0)
	}
}

func (n *stallNode) leave() { n.leaves, n.edges, n.at = true, nil, nil }

// simplify frees what it can of a node whose successors have been explored.
func (g *stallGraph) simplify(node *stallNode) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if slices.ContainsFunc(node.edges, func(e stallEdge) bool { return e.to.leaves }) {
		node.leave()
	}
}

// bottoms lists the components that nothing leads out of.
func (g *stallGraph) bottoms() (components [][]*stallNode) {
	g.open = slices.DeleteFunc(g.open, func(n *stallNode) bool { return n.leaves })
	for _, node := range g.open {
		node.order = 0
	}
	type visit struct {
		node *stallNode
		next int
	}
	var stack []*stallNode
	var visits []visit
	count := int32(0)
	enter := func(node *stallNode) {
		count++
		node.order, node.low = count, count
		stack, visits = append(stack, node), append(visits, visit{node: node})
	}
	for _, root := range g.open {
		if root.order == 0 {
			enter(root)
		}
		for len(visits) > 0 {
			v := &visits[len(visits)-1]
			node := v.node
			if v.next < len(node.edges) {
				if to := node.edges[v.next].to; to.order == 0 && !to.leaves {
					enter(to)
					continue
				} else if to.order > 0 && !to.leaves {
					node.low = min(node.low, to.low)
				}
				v.next++
				continue
			}
			if visits = visits[:len(visits)-1]; node.low == node.order {
				first := len(stack) - 1
				for stack[first] != node {
					first--
				}
				if closeComponent(stack[first:]) {
					components = append(components, slices.Clone(stack[first:]))
				}
				stack = stack[:first]
			}
		}
	}
	return components
}

// closeComponent marks a component as visited, and reports whether it is a bottom one.
func closeComponent(component []*stallNode) bool {
	bottom := !slices.ContainsFunc(component, func(n *stallNode) bool {
		return slices.ContainsFunc(n.edges, func(e stallEdge) bool { return e.to.leaves || e.to.order < 0 })
	})
	for _, node := range component {
		node.order = -1
	}
	return bottom
}

// addReleases makes jobs of the choices that the bottom components release, and reports whether
// there were any. All workers must be idle.
func (p *Pass) addReleases(w *worker, add func(job)) bool {
	if p.Stop.Load() || w.Obsolete() {
		p.Stop.Store(p.Stop.Load() || len(p.stalls.bottoms()) > 0)
		return false
	}
	var jobs []job
	for _, component := range p.stalls.bottoms() {
		var movers []uint64
		for _, node := range component {
			for _, edge := range node.edges {
				if !slices.Contains(movers, edge.mover) {
					movers = append(movers, edge.mover)
				}
			}
		}
		// One state will do: the threads that cycle go on to all the others.
		for _, node := range component {
			path := node.at.path()
			if !w.goTo(path) {
				return false
			}
			choices, known := w.Releases(movers)
			for _, choice := range choices {
				jobs = append(jobs, jobAt(path, expansion{next: choice, end: choice + 1, stall: node}, nil))
			}
			if known {
				break
			}
		}
	}
	for _, j := range jobs {
		add(j)
	}
	return len(jobs) > 0
}
