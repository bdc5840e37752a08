package heap

import (
	"math/bits"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// With exact storage, the running sum gives way to the set of changed words itself. The set is a
// Patricia tree whose nodes are shared, so equal sets are one node and a write costs a few look-ups.

// changeNode is a leaf, for the word at key, or a branch on the highest set bit of mask.
type changeNode struct {
	key, mask uint32
	// A leaf has the word's frozen value and its present one; a branch has its two children.
	first, second uint64
}

type changeSets struct {
	nodes   []changeNode
	numbers map[changeNode]uint64
}

// StoreExactly makes Fingerprint number states with a pool, instead of hashing them. It must be
// called before the freeze, and then no object is named after it.
func (h *Heap) StoreExactly(pool *hash.Pool) {
	h.Pool, h.changes = pool, changeSets{make([]changeNode, 1), map[changeNode]uint64{}}
}

func (s *changeSets) number(node changeNode) uint64 {
	if s.numbers[node] == 0 {
		s.numbers[node] = uint64(len(s.nodes))
		s.nodes = append(s.nodes, node)
	}
	return s.numbers[node]
}

// with returns a set, of which 0 is the empty one, after a word has gone from one value to another.
func (s *changeSets) with(set uint64, at uint32, before, after uint64) uint64 {
	node := s.nodes[set]
	switch differing := (node.key ^ at) &^ (node.mask<<1 - min(node.mask, 1)); {
	case before == after:
		return set
	case set == 0:
		return s.number(changeNode{at, 0, before, after})
	case differing != 0:
		mask, leaf := uint32(1)<<(bits.Len32(differing)-1), s.with(0, at, before, after)
		if at&mask == 0 {
			set, leaf = leaf, set
		}
		return s.number(changeNode{at &^ (mask<<1 - 1), mask, set, leaf})
	case node.mask == 0:
		return s.with(0, at, node.first, after)
	case at&node.mask == 0:
		node.first = s.with(node.first, at, before, after)
	default:
		node.second = s.with(node.second, at, before, after)
	}
	if node.first == 0 || node.second == 0 {
		return node.first | node.second
	}
	return s.number(node)
}

// NamesAreDistinct reports whether no two named objects or layouts share a name, and no name
// looks like an anonymous object's number.
func (h *Heap) NamesAreDistinct() bool {
	var names, keys []uint64
	h.EachPermanent(func(r Ref) { names = append(names, h.Word(r, NameWord)) })
	for _, layout := range h.Layouts[1:] {
		keys = append(keys, layout.Key)
	}
	return hash.Distinct(append(names, h.frozenNames...)) && hash.Distinct(keys)
}
