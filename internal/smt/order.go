package smt

import "slices"

// Sorting and searching ask little but how values are ordered, which a solver of bit-vectors proves bit by bit.
// An order takes the sides of comparisons for points, and closes the relation between them.

// mostPoints bounds an order, whose closure takes cubic time.
const mostPoints = 96

type relation uint8

const (
	unrelated relation = iota
	atMost
	below
)

type order struct {
	points []*Term
	// between[i][j] is how point i stands to point j.
	between [][mostPoints]relation
	apart   [][2]int
}

// decideByOrder gives a model, or reports that there is none, or else knows nothing.
func decideByOrder(at *Model, conditions, variables []*Term) (model *Model, refuted bool) {
	var o order
	for _, condition := range conditions {
		o.add(condition, true)
	}
	if !o.close() {
		return nil, true
	}
	model = (&Model{}).with(at, variables)
	for i, value := range o.values() {
		if point := o.points[i]; point.op == opVar {
			model.values[point] = uint64(value) & point.Sort.mask()
		}
	}
	if !model.satisfies(conditions...) {
		return nil, false
	}
	return model, false
}

// add leaves out what is no comparison, so the order is true of every model.
func (o *order) add(t *Term, holds bool) {
	switch {
	case t.op == opNot:
		o.add(t.args[0], !holds)
	case t.op == opAnd && holds || t.op == opOr && !holds:
		o.add(t.args[0], holds)
		o.add(t.args[1], holds)
	case t.op != opLess && t.op != opEq || t.args[0].Sort.IsFloating() || t.args[0].Sort == Bool || len(o.points) > mostPoints-2:
	default:
		switch a, b := o.point(t.args[0]), o.point(t.args[1]); {
		case t.op == opLess && holds:
			o.relate(a, b, below)
		case t.op == opLess:
			o.relate(b, a, atMost)
		case holds:
			o.relate(a, b, atMost)
			o.relate(b, a, atMost)
		default:
			o.apart = append(o.apart, [2]int{a, b})
		}
	}
}

func (o *order) relate(a, b int, r relation) { o.between[a][b] = max(o.between[a][b], r) }

func (o *order) point(t *Term) int {
	if i := slices.Index(o.points, t); i >= 0 {
		return i
	}
	added := len(o.points)
	o.points, o.between = append(o.points, t), append(o.between, [mostPoints]relation{})
	o.relate(added, added, atMost)
	for i, other := range o.points[:added] {
		switch {
		case t.op != opConst || other.op != opConst || other.Sort != t.Sort:
		case t.Sort.signed(other.value) < t.Sort.signed(t.value):
			o.relate(i, added, below)
		default:
			o.relate(added, i, below)
		}
	}
	return added
}

// close reports whether the order is consistent.
func (o *order) close() bool {
	for via := range o.points {
		for from := range o.points {
			if first := o.between[from][via]; first != unrelated {
				for to, second := range o.between[via][:len(o.points)] {
					if second != unrelated {
						o.relate(from, to, max(first, second))
					}
				}
			}
		}
	}
	for i := range o.points {
		if o.between[i][i] == below {
			return false
		}
	}
	return !slices.ContainsFunc(o.apart, func(pair [2]int) bool {
		return o.between[pair[0]][pair[1]] != unrelated && o.between[pair[1]][pair[0]] != unrelated
	})
}

// values gives each point one near zero. They may not fit where constants leave little room.
func (o *order) values() []int64 {
	lower := make([]int, len(o.points))
	var free, settled []int
	values := make([]int64, len(o.points))
	for i, point := range o.points {
		for j := range o.points {
			lower[i] += int(min(o.between[j][i], 1))
		}
		if point.op == opConst {
			values[i], settled = point.Sort.signed(point.value), append(settled, i)
		} else {
			free = append(free, i)
		}
	}
	slices.SortStableFunc(free, func(a, b int) int { return lower[a] - lower[b] })
	for _, i := range free {
		for _, j := range settled {
			if o.between[i][j] != unrelated {
				values[i] = min(values[i], values[j]-int64(lower[j]-lower[i]))
			}
		}
		for _, j := range settled {
			if r := o.between[j][i]; r != unrelated {
				values[i] = max(values[i], values[j]+int64(r-atMost))
			}
		}
		for slices.ContainsFunc(settled, func(j int) bool { return values[j] == values[i] && o.areApart(i, j) }) {
			values[i]++
		}
		for _, j := range settled {
			if o.areEqual(i, j) {
				values[i] = values[j]
			}
		}
		settled = append(settled, i)
	}
	return values
}

func (o *order) areEqual(a, b int) bool {
	return o.between[a][b] != unrelated && o.between[b][a] != unrelated
}

func (o *order) areApart(a, b int) bool {
	return slices.ContainsFunc(o.apart, func(pair [2]int) bool {
		return o.areEqual(a, pair[0]) && o.areEqual(b, pair[1]) || o.areEqual(a, pair[1]) && o.areEqual(b, pair[0])
	})
}
