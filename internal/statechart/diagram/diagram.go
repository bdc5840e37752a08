// Package diagram lays a statechart out, and draws it as SVG.
//
// Each composite state is a layered graph of its substates. A transition that crosses composites is cut at
// ports on their top and bottom sides. Its label, and its way through each layer, are nodes too, so lines
// bend only between layers and nothing is drawn over a state or a label.
package diagram

import "slices"

// Chart is what a diagram shows.
type Chart struct {
	Caption []string
	// States begin with the outermost, whose Parent is -1, and each comes before its substates.
	States      []State
	Transitions []Transition
}

// State is a box. Its Parent is an index.
type State struct {
	Name    string
	Parent  int
	Initial bool
	Mark    Mark
	Notes   []Label
}

// Transition joins two states, by index. For one that Ends, To is the last state to end.
type Transition struct {
	From, To int
	Ends     bool
	Label    Label
}

// Label is a line of text.
type Label struct {
	Text string
	Mark Mark
}

// Mark says what a search did with a state or a transition.
type Mark uint8

// The marks, of which a line takes the highest of its labels'.
const (
	Uncovered Mark = iota
	Covered
	OnPath
	Failing
)

type shape uint8

const (
	box      shape = iota
	initial        // the dot that points at an initial state
	final          // the ring that ends a region
	waypoint       // a point of a line, with the line's labels if it has any
	heading        // the name and the notes of a composite
)

// node is anything that takes room. Its x and y are relative to its parent's.
type node struct {
	shape      shape
	name       string
	labels     []Label
	mark       Mark
	x, y, w, h float64
	parent     *node
	rank       int
	// above and below are the links that reach it from the layers on either side.
	above, below []*link

	// These are a composite's.
	children     []*node
	tops, floors []*node
	inner        []*link
	layers       [][]*node
	bands        []band
}

// band is the height that a layer takes.
type band struct{ top, bottom float64 }

// link is a part of a line, within one composite. Its ends are where it meets its nodes.
type link struct {
	upper, lower end
	line         *line
	labelled     bool
}

// end is a node, or the port of it that a line goes on through.
type end struct {
	node, port *node
	// offset is from the node's left side.
	offset float64
}

func (e end) x() float64 { return e.node.x + e.offset }

// line is a drawn transition, which may stand for several.
type line struct {
	from, to *node
	labels   []Label
	mark     Mark
	// upward lines are laid out from their target.
	upward bool
	// links lead from the top down.
	links []*link
}

func (n *node) add(child *node) *node {
	child.parent, n.children = n, append(n.children, child)
	return child
}

// within is the child of an ancestor that holds the node, or is it; nil if there is none.
func (n *node) within(ancestor *node) *node {
	for n != nil && n.parent != ancestor {
		n = n.parent
	}
	return n
}

// stage is the innermost composite in which the whole line lies. It may be one of the line's ends.
func (l *line) stage() *node {
	stage := l.from
	for stage != l.to && l.to.within(stage) == nil {
		stage = stage.parent
	}
	return stage
}

func build(chart *Chart) (root *node, lines []*line) {
	boxes := make([]*node, len(chart.States))
	for i, s := range chart.States {
		if boxes[i] = (&node{name: s.Name, labels: slices.Clone(s.Notes), mark: s.Mark}); s.Parent < 0 {
			continue
		}
		if s.Initial {
			mark := min(s.Mark, Covered)
			lines = append(lines, &line{from: boxes[s.Parent].add(&node{shape: initial, mark: mark}), to: boxes[i], mark: mark})
		}
		boxes[s.Parent].add(boxes[i])
	}
	finals, joining := map[*node]*node{}, map[[2]*node]*line{}
	for _, t := range chart.Transitions {
		from, to := boxes[t.From], boxes[t.To]
		if t.Ends {
			region := boxes[max(chart.States[t.To].Parent, 0)]
			if finals[region] == nil {
				finals[region] = region.add(&node{shape: final})
			}
			to = finals[region]
			if to.mark = max(to.mark, t.Label.Mark); t.To == 0 {
				t.Label.Text += " (terminates)"
			}
		}
		if from == to {
			from.labels = slices.Insert(from.labels, 0, Label{"↻ " + t.Label.Text, t.Label.Mark})
			continue
		}
		l := joining[[2]*node{from, to}]
		if l == nil {
			l = &line{from: from, to: to}
			lines, joining[[2]*node{from, to}] = append(lines, l), l
		}
		l.labels, l.mark = append(l.labels, t.Label), max(l.mark, t.Label.Mark)
	}
	return boxes[0], lines
}
