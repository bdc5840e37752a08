package heap

import (
	"cmp"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// anonymousCode stands in the sum for any reference to an anonymous object; the walk says which.
const anonymousCode = 1

// rootWord is a word of a named object that refers to an anonymous one.
type rootWord struct {
	place uint64
	owner Ref
	word  uint32
}

// rootSet keeps the root words sorted by place, in a stack that checkpoints share.
type rootSet struct {
	words  []rootWord
	start  int
	shared bool
}

func (s *rootSet) current() []rootWord { return s.words[s.start:] }

func (s *rootSet) unshare() {
	if s.shared {
		end := len(s.words)
		s.words = append(s.words, s.current()...)
		s.start, s.shared = end, false
	}
}

func (s *rootSet) set(root rootWord, present bool) {
	i, found := slices.BinarySearchFunc(s.current(), root.place, func(w rootWord, place uint64) int { return cmp.Compare(w.place, place) })
	if found == present {
		return
	}
	s.unshare()
	if present {
		s.words = slices.Insert(s.words, s.start+i, root)
	} else {
		s.words = slices.Delete(s.words, s.start+i, s.start+i+1)
	}
}

func (s *rootSet) removeIf(drop func(rootWord) bool) {
	s.unshare()
	s.words = s.words[:s.start+len(slices.DeleteFunc(s.current(), drop))]
}

func (h *Heap) placeOf(r Ref, word uint64) uint64 {
	return h.Mem[uint64(r)+NameWord] + word*0x9e3779b97f4a7c15
}

// Code is what a reference contributes to a hash: 0 for null, a name, or a mark that the
// walk must be told of it.
func (h *Heap) Code(r Ref) (code uint64, anonymous bool) {
	switch {
	case r == 0:
		return 0, false
	case h.Mem[r]&Named == 0:
		return anonymousCode, true
	}
	return h.Mem[uint64(r)+NameWord], false
}

// updateSum brings the running sum and the root words up to date with the journal.
func (h *Heap) updateSum() {
	sum := h.sum
	for i := range h.Log[h.summed:h.Logged] {
		entry := &h.Log[h.summed+uint64(i)]
		owner, before, after := entry.object(), entry.Old, entry.New
		if entry.kind() == Masked || h.Mem[owner]&Named == 0 {
			continue
		}
		place := h.placeOf(owner, entry.word())
		switch {
		case entry.kind() == Reference:
			var wasRoot, isRoot bool
			before, wasRoot = h.Code(Ref(entry.Old))
			after, isRoot = h.Code(Ref(entry.New))
			if wasRoot != isRoot {
				h.roots.set(rootWord{place, owner, uint32(entry.word())}, isRoot)
			}
			if !isRoot && h.edges.built {
				h.edges.learn(owner, entry.at(), Ref(entry.New))
			}
		case entry.word() == TypeWord:
			before, after = before&Escaped, after&Escaped
		}
		if h.Pool != nil {
			sum.Lo = h.changes.with(sum.Lo, uint32(entry.at()), before, after)
		} else {
			sum = sum.Plus(hash.Pair(place, after)).Minus(hash.Pair(place, before))
		}
	}
	h.sum, h.summed = sum, h.Logged
}

// addToSum puts the whole of a newly named object in the running sum.
func (h *Heap) addToSum(r Ref) {
	layout := &h.Layouts[h.LayoutOf(r)]
	h.scratch = append(h.scratch[:0], h.Mem[r:uint64(r)+h.Size(r)]...)
	words := h.scratch
	words[TypeWord] &= Escaped
	words[LockWord] >>= OwnerBits
	words[NameWord] = hash.Derive(layout.Key, uint64(h.Len(r)))
	for _, word := range layout.Masked {
		words[word] = 0
	}
	h.EachRef(r, func(at uint64) {
		word, target := at-uint64(r), Ref(h.Mem[at])
		var isRoot bool
		if words[word], isRoot = h.Code(target); isRoot {
			h.roots.set(rootWord{h.placeOf(r, word), r, uint32(word)}, true)
		} else if h.edges.built {
			h.edges.learn(r, at, target)
		}
	})
	for word, value := range words {
		h.sum = h.sum.Plus(hash.Pair(h.placeOf(r, uint64(word)), value))
	}
}
