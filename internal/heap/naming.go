package heap

import "github.com/sojourner-mc/sojourner/internal/hash"

// Escape marks an object, and all that it shares, as reachable by other threads.
func (h *Heap) Escape(r Ref) {
	if r == 0 || h.Mem[r]&Escaped != 0 {
		return
	}
	pending := h.queue[:0]
	reach := func(r Ref) {
		if r == 0 || h.Mem[r]&Escaped != 0 {
			return
		}
		h.Set(r, TypeWord, h.Mem[r]|Escaped)
		if h.Mem[r]&Named == 0 {
			layout := &h.Layouts[h.LayoutOf(r)]
			key := layout.Key
			if layout.Distinct {
				key = hash.Derive(key, h.Origin)
			}
			h.Store(r, NameWord, key, Masked)
		}
		pending = append(pending, r)
	}
	for reach(r); len(pending) > 0; {
		next := uint64(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		layout := &h.Layouts[h.Mem[next]&LayoutMask]
		for _, word := range layout.Shares {
			reach(Ref(h.Mem[next+uint64(word)]))
		}
		if layout.RefArray {
			for _, element := range h.Mem[next+HeaderWords:][:h.Len(Ref(next))] {
				reach(Ref(element))
			}
		}
	}
	h.queue = pending
}

// Freeze makes the present heap the base of every later state. Each live object is named by the
// first path that reaches it: from the given permanent objects, then from a thread's references,
// then from the other permanent objects. Addresses play no part, so the names survive a change of
// working folder or class path. A heap may be frozen again after Thaw.
func (h *Heap) Freeze(first, threadRefs []Ref) {
	h.beginWalk()
	h.frozenNames = nil
	var pending []Ref
	reach := func(r Ref, name uint64) {
		if r < Start || h.walk.marks[r>>1].epoch == h.walk.epoch {
			return
		}
		h.walk.marks[r>>1].epoch = h.walk.epoch
		h.Mem[r] |= Named | Stable
		h.Mem[r+NameWord] = name
		if pending = append(pending, r); h.Pool != nil {
			h.frozenNames = append(h.frozenNames, name)
		}
	}
	expand := func(r Ref) {
		h.EachRef(r, func(at uint64) {
			if target := Ref(h.Mem[at]); target >= Start {
				reach(target, hash.Derive(h.Mem[r+NameWord], at-uint64(r)))
			}
		})
	}
	drain := func() {
		for len(pending) > 0 {
			next := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			expand(next)
		}
	}
	for _, r := range first {
		expand(r)
		drain()
	}
	for i, r := range threadRefs {
		reach(r, hash.Derive(0, uint64(i)))
		drain()
	}
	h.EachPermanent(func(r Ref) {
		expand(r)
		drain()
		if h.Has(r, Escaped) {
			h.Mem[r] &^= Escaped
			h.Escape(r)
		}
	})
	h.EscapeFlag = Escaped
	h.raiseFloor()
}

// Thaw ends journalling. The heap must stand at its freeze.
func (h *Heap) Thaw() {
	h.Floor, h.Logged, h.summed, h.segment = 0, 0, 0, 0
	h.sum, h.roots = hash.Sum{}, rootSet{}
	h.edges.reset()
}

// Scope says which of the anonymous objects reached by Name are named, and how firmly.
type Scope int

const (
	// Private takes only objects that have not escaped. No access to them has been recorded, so
	// their names can be stable.
	Private Scope = iota
	// Alone takes every object, with stable names. No other thread may have run yet.
	Alone
	// Bulky takes every object, only to spare the walk.
	Bulky
)

// Name gives names to the anonymous objects that the roots reach, and reports whether there were
// any. The salt must be new to the execution. Hashes made with Code are stale afterwards.
func (h *Heap) Name(salt uint64, scope Scope, roots []Ref) bool {
	if h.Pool != nil {
		return false
	}
	h.updateSum()
	flags := uint64(Named | Stable)
	if scope == Bulky {
		flags = Named
	}
	var named []Ref
	reach := func(r Ref, parent, part uint64) {
		if !h.anonymous(r) || scope == Private && h.Has(r, Escaped) || scope == Bulky && h.Layouts[h.LayoutOf(r)].Distinct {
			return
		}
		h.Store(r, TypeWord, h.Mem[r]|flags, Masked)
		h.Store(r, NameWord, hash.Derive(parent^h.Layouts[h.LayoutOf(r)].Key, part), Masked)
		named = append(named, r)
	}
	for _, r := range roots {
		reach(r, salt, uint64(len(named)))
	}
	if scope == Alone {
		for _, root := range h.roots.current() {
			reach(Ref(h.Word(root.owner, root.word)), salt, root.place)
		}
	}
	for i := 0; i < len(named); i++ {
		r := named[i]
		h.EachRef(r, func(at uint64) { reach(Ref(h.Mem[at]), h.Mem[r+NameWord], at-uint64(r)) })
	}
	if len(named) == 0 {
		return false
	}
	h.roots.removeIf(func(root rootWord) bool {
		at := uint64(root.owner) + uint64(root.word)
		code, stillRoot := h.Code(Ref(h.Mem[at]))
		if !stillRoot {
			h.sum = h.sum.Plus(hash.Pair(root.place, code)).Minus(hash.Pair(root.place, anonymousCode))
			if h.edges.built {
				h.edges.learn(root.owner, at, Ref(h.Mem[at]))
			}
		}
		return !stillRoot
	})
	for _, r := range named {
		h.addToSum(r)
	}
	h.summed = h.Logged
	h.raiseFloor()
	return true
}
