package diagram

import (
	"cmp"
	"math"
	"slices"

	"github.com/charmbracelet/x/ansi"
)

// The measures, in pixels. The font is monospaced, so that a text's width is known.
const (
	nameSize, labelSize = 14, 12
	advance             = 0.61 // of the font's size
	nameHeight          = 30
	lineHeight          = 15
	padding             = 12
	nodeGap             = 16
	anchorGap           = 14
	leastGap, mostGap   = 16, 56 // between layers
	labelInset          = 5
	dotSize, ringSize   = 10, 16
	sweeps              = 12
)

func textWidth(text string, size float64) float64 {
	return math.Ceil(float64(ansi.StringWidth(text)) * size * advance)
}

// measure sizes a node, and for a composite places all that is in it.
func (n *node) measure() {
	for _, label := range n.labels {
		n.w, n.h = max(n.w, textWidth(label.Text, labelSize)), n.h+lineHeight
	}
	switch {
	case n.children != nil:
		n.arrange()
	case n.shape == initial:
		n.w, n.h = dotSize, dotSize
	case n.shape == final:
		n.w, n.h = ringSize, ringSize
	case n.shape == waypoint && n.labels != nil:
		n.w += labelInset
	case n.shape != waypoint:
		if n.w, n.h = max(n.w, textWidth(n.name, nameSize)), n.h+nameHeight; n.labels != nil {
			n.h += lineHeight / 3
		}
		if n.shape == box {
			n.w = max(n.w+2*padding, float64(max(len(n.above), len(n.below))+1)*anchorGap)
		}
	}
}

func (n *node) arrange() {
	n.stack()
	for _, layer := range n.layers {
		for _, member := range layer {
			member.measure()
		}
	}
	n.order()
	for sweep := range 3 * sweeps {
		n.eachLayer(sweep%2 == 0, func(layer []*node) { settle(layer, true, true) })
	}
	n.frame()
}

func (n *node) eachLayer(downward bool, visit func([]*node)) {
	for i := range n.layers {
		if !downward {
			i = len(n.layers) - 1 - i
		}
		if visit(n.layers[i]); i == 0 {
			n.headingFirst()
		}
	}
}

// headingFirst keeps the heading at the left of the top layer, where no line pulls it.
func (n *node) headingFirst() {
	top := n.layers[0]
	at := slices.IndexFunc(top, func(member *node) bool { return member.shape == heading })
	title := top[at]
	copy(top[1:at+1], top[:at])
	if top[0] = title; len(top) > 1 {
		title.x = top[1].x - nodeGap - title.w
	}
}

// order sorts each layer by where its neighbours lie, and keeps the sweep with the fewest crossings.
func (n *node) order() {
	var best [][]*node
	fewest := math.MaxInt
	n.eachLayer(true, func(layer []*node) { settle(layer, true, false) })
	for sweep := range sweeps {
		downward := sweep%2 == 0
		n.eachLayer(downward, func(layer []*node) {
			centres := map[*node]float64{}
			for _, member := range layer {
				centres[member] = member.wish(downward, !downward) + member.w/2
			}
			slices.SortStableFunc(layer, func(a, b *node) int { return cmp.Compare(centres[a], centres[b]) })
			settle(layer, downward, !downward)
		})
		if count := n.crossings(); count < fewest {
			fewest, best = count, nil
			for _, layer := range n.layers {
				best = append(best, slices.Clone(layer))
			}
		}
	}
	n.layers = best
	n.eachLayer(true, func(layer []*node) { settle(layer, true, false) })
}

func (n *node) crossings() (count int) {
	var links []*link
	for _, layer := range n.layers {
		for _, member := range layer {
			member.anchor()
		}
	}
	for _, layer := range n.layers {
		links = links[:0]
		for _, member := range layer {
			links = append(links, member.below...)
		}
		for i, a := range links {
			for _, b := range links[:i] {
				if (a.upper.x()-b.upper.x())*(a.lower.x()-b.lower.x()) < 0 {
					count++
				}
			}
		}
	}
	return count
}

// anchor says where each of a node's links meets it. A plain box spreads them in the order of their other ends.
func (n *node) anchor() {
	slices.SortStableFunc(n.above, func(a, b *link) int { return cmp.Compare(a.upper.x(), b.upper.x()) })
	slices.SortStableFunc(n.below, func(a, b *link) int { return cmp.Compare(a.lower.x(), b.lower.x()) })
	for i, l := range n.above {
		l.lower.offset = n.offsetOf(l.lower, i, len(n.above))
	}
	for i, l := range n.below {
		l.upper.offset = n.offsetOf(l.upper, i, len(n.below))
	}
}

func (n *node) offsetOf(e end, index, count int) float64 {
	switch {
	case e.port != nil:
		return e.port.x
	case n.shape == box:
		return n.w * float64(index+1) / float64(count+1)
	case n.shape == waypoint:
		return 0
	}
	return n.w / 2
}

// wish is the x at which a node's links to one side, or to both, would be straightest.
func (n *node) wish(above, below bool) float64 {
	n.anchor()
	sum, count := 0.0, 0.0
	for _, l := range n.above {
		if above {
			sum, count = sum+l.upper.x()-l.lower.offset, count+1
		}
	}
	for _, l := range n.below {
		if below {
			sum, count = sum+l.lower.x()-l.upper.offset, count+1
		}
	}
	if count == 0 {
		return n.x
	}
	return sum / count
}

// settle moves the nodes of a layer as near to their wishes as their order and widths allow, by pooling
// the neighbours that would overlap.
func settle(layer []*node, above, below bool) {
	type pool struct {
		sum, weight float64
		first       int
	}
	var pools []pool
	before := make([]float64, len(layer)+1)
	for i, member := range layer {
		before[i+1] = before[i] + member.w + nodeGap
		weight := float64(len(member.above)+len(member.below)) + 0.01
		p := pool{weight * (member.wish(above, below) - before[i]), weight, i}
		for last := len(pools) - 1; last >= 0 && pools[last].sum/pools[last].weight > p.sum/p.weight; last-- {
			p, pools = pool{p.sum + pools[last].sum, p.weight + pools[last].weight, pools[last].first}, pools[:last]
		}
		pools = append(pools, p)
	}
	end := len(layer)
	for _, p := range slices.Backward(pools) {
		for i := p.first; i < end; i++ {
			layer[i].x = p.sum/p.weight + before[i]
		}
		end = p.first
	}
}

// frame sizes a composite around its layers, and sets their heights.
func (n *node) frame() {
	title, left, right := n.layers[0][0], math.Inf(1), math.Inf(-1)
	for _, layer := range n.layers {
		for _, member := range layer {
			if member.anchor(); member != title || len(layer) > 1 {
				left, right = min(left, member.x), max(right, member.x+member.w)
			}
		}
	}
	title.x, n.w, n.h = left, max(right-left, title.w)+2*padding, 0
	for rank, layer := range n.layers {
		height, slant := 0.0, 0.0
		for _, member := range layer {
			height = max(height, member.h)
			for _, l := range member.below {
				slant = max(slant, math.Abs(l.upper.x()-l.lower.x()))
			}
		}
		for _, member := range layer {
			if member.y = n.h + (height-member.h)/2; rank == 0 {
				member.y = 0
			} else if member.shape == initial {
				member.y = n.h + height - member.h
			}
		}
		n.bands, n.h = append(n.bands, band{n.h, n.h + height}), n.h+height
		if rank < len(n.layers)-1 && (rank > 0 || slant > 0) {
			n.h += min(leastGap+slant/8, mostGap)
		}
	}
	for _, layer := range n.layers {
		for _, member := range layer {
			member.x += padding - left
		}
	}
}

// origin is where a node lies in the outermost.
func (n *node) origin() (x, y float64) {
	for ; n != nil; n = n.parent {
		x, y = x+n.x, y+n.y
	}
	return x, y
}

type point struct{ x, y float64 }

// points gives a line's corners from its source, four for each link: straight to the edge of a layer,
// across the gap, and straight on.
func (l *line) points() (points []point) {
	for _, part := range l.links {
		upper, lower := part.upper.node, part.lower.node
		x, y := upper.parent.origin()
		bands := upper.parent.bands
		leaves := upper.y + upper.h
		if upper.shape == waypoint {
			leaves = upper.y
		}
		points = append(points,
			point{x + part.upper.x(), y + leaves}, point{x + part.upper.x(), y + bands[upper.rank].bottom},
			point{x + part.lower.x(), y + bands[lower.rank].top}, point{x + part.lower.x(), y + lower.y})
	}
	if l.upward {
		slices.Reverse(points)
	}
	return points
}

func layOut(chart *Chart) (root *node, lines []*line) {
	root, lines = build(chart)
	orient(lines)
	for _, l := range lines {
		l.cut()
	}
	root.measure()
	return root, lines
}
