package slice

import (
	"cmp"
	"math"
	"slices"
)

// assurance is the least that is known of a reference. From notNull to longestKnown it is an array's least length.
type assurance int32

const (
	mayBeNull    assurance = -1
	notNull      assurance = 0
	longestKnown assurance = 1 << 20
	standardErr  assurance = longestKnown + 1
	standardOut  assurance = longestKnown + 2
	// unreached is that of a variable into which nothing has flowed.
	unreached assurance = math.MaxInt32
)

// values follows references from where they are made to where they are used. It tells which uses cannot
// throw, and, by Steensgaard's unification, which arrays may be the same.
type values struct {
	graph
	flows  relation
	least  []assurance
	parent []node
	// elements holds, for each class of aliases, what its arrays refer to, and contents their primitives.
	elements, contents map[node]node
	// outside is the class of whatever the library may hold.
	outside node
}

func newValues() *values {
	v := &values{elements: map[node]node{}, contents: map[node]node{}}
	v.node() // none
	v.outside = v.node()
	v.elements[v.outside] = v.outside
	return v
}

func (v *values) node() node {
	n := v.grow()
	v.flows.first, v.least, v.parent = append(v.flows.first, 0), append(v.least, mayBeNull), append(v.parent, n)
	return n
}

// variable is a node that has only the values that flow into it.
func (v *values) variable() node {
	n := v.node()
	v.least[n] = unreached
	return n
}

// both is a node that is needed once two others are.
func (v *values) both(a, b node) node {
	n := v.node()
	v.lacks[n] = 2
	v.link(a, n)
	v.link(b, n)
	return n
}

func (v *values) flow(from, to node) {
	v.flows.add(from, to)
	v.unite(from, to)
}

// assign is flow, into a variable that needs its source.
func (v *values) assign(from, to node) {
	v.flow(from, to)
	v.link(to, from)
}

func (v *values) classOf(n node) node {
	for v.parent[n] != n {
		v.parent[n] = v.parent[v.parent[n]]
		n = v.parent[n]
	}
	return n
}

func (v *values) unite(a, b node) {
	for a != 0 && b != 0 {
		if a, b = v.classOf(a), v.classOf(b); a == b {
			return
		}
		a, b = min(a, b), max(a, b)
		v.parent[b] = a
		if v.elements[a] == 0 && v.elements[b] != 0 {
			v.elements[a] = v.elements[b]
			return
		}
		a, b = v.elements[a], v.elements[b]
	}
}

func (v *values) elementsOf(array node) node { return v.partOf(v.elements, array) }

// contentsOf must wait until all that is to be united has been.
func (v *values) contentsOf(array node) node { return v.partOf(v.contents, array) }

func (v *values) partOf(parts map[node]node, array node) node {
	class := v.classOf(array)
	if parts[class] == 0 {
		parts[class] = v.node()
	}
	return parts[class]
}

// settle gives each variable the least assurance of all that flows into it.
func (v *values) settle() {
	var sources []node
	for n, least := range v.least {
		if least != unreached && v.flows.first[n] != 0 {
			sources = append(sources, node(n))
		}
	}
	slices.SortFunc(sources, func(a, b node) int { return cmp.Compare(v.least[a], v.least[b]) })
	settled := make([]bool, len(v.least))
	for _, source := range sources {
		least := v.least[source]
		v.flows.spread([]node{source}, func(n node) bool {
			if settled[n] {
				return false
			}
			settled[n], v.least[n] = true, min(v.least[n], least)
			return true
		})
	}
}
