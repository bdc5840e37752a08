package diagram

import "slices"

// orient turns round the lines that close cycles, so that the others lead down from the initial states.
func orient(lines []*line) {
	leaving := map[*node][]*line{}
	var starts []*node
	for _, l := range lines {
		if stage := l.stage(); stage != l.from && stage != l.to {
			from := l.from.within(stage)
			leaving[from], starts = append(leaving[from], l), append(starts, from)
		}
	}
	const open, closed = 1, 2
	seen := map[*node]int{}
	var visit func(*node)
	visit = func(n *node) {
		seen[n] = open
		for _, l := range leaving[n] {
			next := l.to.within(n.parent)
			if l.upward = seen[next] == open; seen[next] == 0 {
				visit(next)
			}
		}
		seen[n] = closed
	}
	for _, n := range starts { // the lines from the initial dots come first
		if seen[n] == 0 {
			visit(n)
		}
	}
}

// cut divides a line into a link for each composite that it runs through.
func (l *line) cut() {
	upper, lower := l.from, l.to
	if l.upward {
		upper, lower = lower, upper
	}
	stage := l.stage()
	first := l.climb(upper, stage, true)
	leading := len(l.links)
	last := l.climb(lower, stage, false)
	slices.Reverse(l.links[leading:])
	middle := &link{upper: first, lower: last, line: l, labelled: l.labels != nil}
	stage.inner, l.links = append(stage.inner, middle), slices.Insert(l.links, leading, middle)
}

// climb leads a line from one of its ends out to its stage, through the floors or else the tops of the composites between.
func (l *line) climb(n, stage *node, byFloor bool) end {
	if n == stage {
		return end{node: n.addPort(!byFloor)}
	}
	at := end{node: n}
	if n.children != nil {
		at.port = n.addPort(byFloor)
	}
	for around := n.parent; around != stage; around = around.parent {
		port := around.addPort(byFloor)
		part := &link{upper: at, lower: end{node: port}, line: l}
		if !byFloor {
			part.upper, part.lower = part.lower, part.upper
		}
		around.inner, l.links, at = append(around.inner, part), append(l.links, part), end{node: around, port: port}
	}
	return at
}

func (n *node) addPort(inFloor bool) *node {
	port := &node{shape: waypoint, parent: n}
	if inFloor {
		n.floors = append(n.floors, port)
	} else {
		n.tops = append(n.tops, port)
	}
	return port
}

func (l *link) length() int {
	if l.labelled {
		return 2
	}
	return 1
}

// assignRanks puts each child in a layer, as high as its links allow. Layer 0 has the heading and the ports of the top.
func (n *node) assignRanks() (floor int) {
	for _, child := range n.children {
		child.rank = 1
	}
	for changed := true; changed; {
		changed = false
		for _, l := range n.inner {
			if least := l.upper.node.rank + l.length(); l.lower.node.rank < least {
				l.lower.node.rank, changed = least, true
			}
		}
	}
	for _, l := range n.inner {
		if l.upper.node.shape == initial {
			l.upper.node.rank = l.lower.node.rank - 1
		}
		floor = max(floor, l.lower.node.rank)
	}
	for _, child := range n.children {
		floor = max(floor, child.rank+1)
	}
	for _, port := range n.floors {
		port.rank = floor
	}
	return floor
}

// stack fills the layers, and gives each link a waypoint in each layer that it passes.
func (n *node) stack() {
	n.layers = make([][]*node, n.assignRanks()+1)
	title := &node{shape: heading, name: n.name, labels: n.labels, mark: n.mark, parent: n}
	for _, member := range slices.Concat([]*node{title}, n.tops, n.children, n.floors) {
		n.layers[member.rank] = append(n.layers[member.rank], member)
	}
	for _, whole := range n.inner {
		var parts []*link
		from, labelled := whole.upper, whole.labelRank()
		for rank := from.node.rank + 1; rank < whole.lower.node.rank; rank++ {
			point := &node{shape: waypoint, parent: n, rank: rank}
			if whole.labelled && rank == labelled {
				point.labels = whole.line.labels
			}
			n.layers[rank] = append(n.layers[rank], point)
			parts, from = append(parts, &link{upper: from, lower: end{node: point}}), end{node: point}
		}
		parts = append(parts, &link{upper: from, lower: whole.lower})
		for _, part := range parts {
			part.upper.node.below = append(part.upper.node.below, part)
			part.lower.node.above = append(part.lower.node.above, part)
		}
		at := slices.Index(whole.line.links, whole)
		whole.line.links = slices.Replace(whole.line.links, at, at+1, parts...)
	}
}

// labelRank is the layer next to the link's source.
func (l *link) labelRank() int {
	if l.line.upward {
		return l.lower.node.rank - 1
	}
	return l.upper.node.rank + 1
}
