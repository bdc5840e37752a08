package heap

import "slices"

// A named object that has died must not keep anonymous ones alive: a queue's first sentinel would
// hold every later node. Walking the named objects would cost what the heap holds, so we search
// backwards instead, from the few that refer to anonymous objects to something known to be alive.

const (
	anchored = 0
	// searchBudget bounds one backward search. Beyond it the object counts as alive, which is safe.
	searchBudget = 512
)

// edge is a word that held a reference to a named object at some time, on some path.
type edge struct {
	owner Ref
	at    uint32
	next  uint32
}

type edgeIndex struct {
	built bool
	first []uint32 // by half the target's address
	marks []mark
	// anchor is Heap.anchor, bound once.
	anchor func(Ref)
	edges  []edge
	known  map[uint64]struct{}
	round  uint32
	top    Ref
}

func (x *edgeIndex) add(owner Ref, at uint64, target Ref) {
	if target >= Start {
		x.edges = append(x.edges, edge{owner, uint32(at), x.first[target>>1]})
		x.first[target>>1] = uint32(len(x.edges) - 1)
		x.top = max(x.top, target)
	}
}

func (x *edgeIndex) learn(owner Ref, at uint64, target Ref) {
	if target < Start {
		return
	}
	key := (at<<32 | uint64(target)) ^ uint64(owner)*0x9e3779b97f4a7c15
	if _, known := x.known[key]; !known {
		x.known[key] = struct{}{}
		x.add(owner, at, target)
	}
}

func (x *edgeIndex) reset() {
	if x.top >= Start {
		clear(x.first[Start>>1 : x.top>>1+1])
	}
	*x = edgeIndex{first: x.first, marks: x.marks}
}

// indexEdges notes every reference between named objects, now and in the states behind this one.
func (h *Heap) indexEdges() {
	x := &h.edges
	x.built, x.edges, x.known = true, make([]edge, 1, 1<<15), map[uint64]struct{}{}
	x.anchor = h.anchor
	index := func(r Ref) {
		h.EachRef(r, func(at uint64) { x.add(r, at, Ref(h.Mem[at])) })
	}
	for r := uint64(Start); r < h.Top; r += h.Size(Ref(r)) {
		if h.Has(Ref(r), Named) {
			index(Ref(r))
		}
	}
	h.EachPermanent(index)
	for _, entry := range h.Log[:h.Logged] {
		if entry.kind() == Reference {
			x.learn(entry.object(), entry.at(), Ref(entry.Old))
		}
	}
}

// walkLiveOwners walks the root words whose owners are alive, and forgets the others.
func (h *Heap) walkLiveOwners(roots Roots) {
	w := &h.walk
	if !h.edges.built {
		h.indexEdges()
	}
	// The threads' own objects nearly always settle it, without a look at every frame.
	if h.walkWhileAlive(); len(w.doubtful) > 0 {
		roots.EachRoot(h.edges.anchor)
		h.walkWhileAlive()
	}
	if len(w.doubtful) > 0 {
		h.roots.removeIf(func(root rootWord) bool { return slices.Contains(w.doubtful, root) })
	}
}

func (h *Heap) walkWhileAlive() {
	w := &h.walk
	for progress := true; progress && len(w.doubtful) > 0; {
		left := w.doubtful[:0]
		for _, root := range w.doubtful {
			h.edges.round = h.edges.round%(1<<31) + 1
			budget := searchBudget
			if h.alive(root.owner, &budget) {
				w.words = append(w.words, root.place)
				h.Walk(Ref(h.Word(root.owner, root.word)))
			} else {
				left = append(left, root)
			}
		}
		progress, w.doubtful = len(left) < len(w.doubtful), left
	}
}

// anchor notes that the walk under way has reached an object.
func (h *Heap) anchor(r Ref) {
	if r >= Start {
		h.edges.marks[r>>1] = mark{h.walk.epoch, anchored}
	}
}

// alive searches the edges into r. An edge from another path can name an address that means
// something else on this one, so no header is read, and the worst outcome is a wrong "yes".
func (h *Heap) alive(r Ref, budget *int) bool {
	if r < Start {
		return true
	}
	x := &h.edges
	m := &x.marks[r>>1]
	if m.epoch == h.walk.epoch && (m.number == anchored || m.number == x.round) {
		return m.number == anchored
	}
	*m = mark{h.walk.epoch, x.round}
	for i := x.first[r>>1]; i != 0; i = x.edges[i].next {
		e := x.edges[i]
		*budget--
		if *budget < 0 || uint64(e.at) < h.Top && h.Mem[e.at] == uint64(r) && h.alive(e.owner, budget) {
			m.number = anchored
			return true
		}
	}
	return false
}
