package ltl

// node is a formula with negations at its atoms only. Equal ones have one number.
type node struct {
	operator    operator
	left, right int32
	// A proposition holds if its atom's bit equals value.
	atom  Letter
	value bool
}

// The numbers of the two constants.
const (
	no int32 = iota
	yes
)

type signed struct {
	term  *term
	value bool
}

// normal holds the nodes of one formula.
type normal struct {
	nodes     []node
	numbers   map[node]int32
	converted map[signed]int32
	// promises gives each until its bit.
	promises map[int32]uint64
	hasNext  bool
}

func newNormal() *normal {
	return &normal{
		nodes:   []node{{operator: truth}, {operator: truth, value: true}},
		numbers: map[node]int32{}, converted: map[signed]int32{}, promises: map[int32]uint64{},
	}
}

var duals = [...]operator{and: or, or: and, next: next, until: release, release: until}

// convert gives the node that says that a term has a truth value.
func (n *normal) convert(t *term, value bool) (number int32) {
	if number, known := n.converted[signed{t, value}]; known || t == nil {
		return number
	}
	switch operator := t.operator; {
	case operator == truth && value:
		number = yes
	case operator == truth:
		number = no
	case operator == proposition:
		number = n.intern(node{operator: proposition, atom: 1 << t.atom, value: value})
	case operator == not:
		number = n.convert(t.left, !value)
	default:
		if !value {
			operator = duals[operator]
		}
		number = n.simplified(operator, n.convert(t.left, value), n.convert(t.right, value))
	}
	n.converted[signed{t, value}] = number
	return number
}

func (n *normal) simplified(o operator, left, right int32) int32 {
	low, high := min(left, right), max(left, right)
	switch inner := n.nodes[right]; {
	case o == next && left <= yes, o != next && left == right:
		return left
	case o == and && low == yes, o == or && low == no:
		return high
	case o == and && low == no, o == or && low == yes:
		return low
	case o == and || o == or:
		left, right = low, high
	case o == next:
		n.hasNext = true
	case right <= yes, o == until && left == no, o == release && left == yes, inner.operator == o && inner.left == left:
		return right
	}
	return n.intern(node{operator: o, left: left, right: right})
}

func (n *normal) intern(x node) int32 {
	number, known := n.numbers[x]
	if !known {
		number = int32(len(n.nodes))
		if n.numbers[x], n.nodes = number, append(n.nodes, x); x.operator == until {
			n.promises[number] = 1 << len(n.promises)
		}
	}
	return number
}

// constantly gives each node's truth on the word that repeats one letter.
func (n *normal) constantly(letter Letter) []bool {
	holds := make([]bool, len(n.nodes))
	for i, x := range n.nodes {
		switch x.operator {
		case truth:
			holds[i] = x.value
		case proposition:
			holds[i] = letter&x.atom != 0 == x.value
		case and:
			holds[i] = holds[x.left] && holds[x.right]
		case or:
			holds[i] = holds[x.left] || holds[x.right]
		case next:
			holds[i] = holds[x.left]
		default:
			holds[i] = holds[x.right]
		}
	}
	return holds
}
