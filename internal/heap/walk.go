package heap

import (
	"cmp"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

const (
	// bulkyWords is the size above which a structure is cheaper to name than to walk at each state.
	bulkyWords = 1 << 12
	// maxTenures bounds the namings along one execution. Named garbage stays in the sum, so a
	// loop that builds large structures closes only because they end.
	maxTenures = 4
	// digestWords is the size above which a primitive array is hashed where it lies.
	digestWords = 32
)

// mark is a walk's note on an object, indexed by half its address.
type mark struct{ epoch, number uint32 }

type walk struct {
	marks    []mark
	epoch    uint32
	objects  []Ref
	done     int
	words    []uint64
	digested int
	bulky    []Ref
	doubtful []rootWord
	// anchoring is set while some root word has an owner that may have died.
	anchoring bool
}

func (h *Heap) beginWalk() {
	w := &h.walk
	if w.epoch++; w.epoch == 0 {
		clear(w.marks[:max(h.Top, h.peak)/2+1])
		clear(h.edges.marks[:max(h.Top, h.peak)/2+1])
		w.epoch = 1
	}
	w.objects, w.words, w.bulky, w.done, w.digested = w.objects[:0], w.words[:0], w.bulky[:0], 0, 0
}

// Roots are the references that threads hold.
type Roots interface {
	// WalkAnonymous calls Heap.Walk or Visit for each anonymous object, in an order that the state determines.
	WalkAnonymous()
	// EachRoot visits every reference.
	EachRoot(visit func(Ref))
}

// Fingerprint hashes the heap. When threads hold no anonymous object, roots is not consulted
// unless a named object does.
func (h *Heap) Fingerprint(roots Roots, threadsHoldAnonymous bool) hash.Sum {
	h.updateSum()
	w := &h.walk
	if !threadsHoldAnonymous && len(h.roots.current()) == 0 {
		w.objects, w.words, w.bulky, w.digested = w.objects[:0], w.words[:0], w.bulky[:0], 0
		return h.total()
	}
	h.beginWalk()
	w.doubtful = w.doubtful[:0]
	for _, root := range h.roots.current() {
		if root.owner >= Start {
			w.doubtful = append(w.doubtful, root)
		}
	}
	w.anchoring = len(w.doubtful) > 0
	roots.WalkAnonymous()
	for _, root := range h.roots.current() {
		if root.owner < Start {
			h.Walk(Ref(h.Word(root.owner, root.word)))
		}
	}
	if w.anchoring {
		h.walkLiveOwners(roots)
	}
	return h.total()
}

func (h *Heap) total() hash.Sum {
	switch words := h.walk.words; {
	case h.Pool != nil:
		return h.Pool.Words(append(words, h.sum.Lo))
	case len(words) == 0:
		return h.sum
	default:
		return h.sum.Plus(hash.Words(words))
	}
}

// Visit is Walk for a root that may be null or named.
func (h *Heap) Visit(root Ref) {
	if h.anonymous(root) {
		h.Walk(root)
	} else if h.walk.anchoring {
		h.anchor(root)
	}
}

// Walk adds an anonymous root, and all that it reaches, to the fingerprint under way.
func (h *Heap) Walk(root Ref) {
	w := &h.walk
	if w.words = append(w.words, h.number(root)); w.done == len(w.objects) {
		return
	}
	cost := h.WalkCost()
	for ; w.done < len(w.objects); w.done++ {
		start := len(w.words)
		if h.describe(w.objects[w.done]); h.Pool != nil {
			w.words = append(w.words[:start], h.Pool.Words(w.words[start:]).Hi)
		}
	}
	if h.WalkCost()-cost > bulkyWords {
		w.bulky = append(w.bulky, root)
	}
}

// WalkCost is the work of the latest walk, in words.
func (h *Heap) WalkCost() int { return len(h.walk.words) + h.walk.digested/4 }

// Tenure names the large structures that the latest walk met, and reports whether it did.
func (h *Heap) Tenure() bool {
	if len(h.walk.bulky) == 0 || h.Pool != nil || h.tenures == maxTenures {
		return false
	}
	h.tenures++
	return h.Name(hash.Derive(uint64(h.tenures), 0), Bulky, h.walk.bulky)
}

func (h *Heap) number(r Ref) uint64 {
	if r == 0 {
		return 0
	}
	w := &h.walk
	if h.Mem[r]&Named != 0 {
		if w.anchoring {
			h.anchor(r)
		}
		return h.Mem[r+NameWord]
	}
	m := &w.marks[r>>1]
	if m.epoch != w.epoch {
		w.objects = append(w.objects, r)
		*m = mark{w.epoch, uint32(len(w.objects))}
	}
	return uint64(m.number)
}

func (h *Heap) describe(r Ref) {
	w := &h.walk
	header := h.Mem[r]
	layout := &h.Layouts[header&LayoutMask]
	size := uint64(layout.Words)
	if size == 0 {
		size = h.Size(r)
	}
	body := h.Mem[uint64(r)+HeaderWords : uint64(r)+size]
	w.words = append(w.words, cmp.Or(h.Mem[r+NameWord], layout.Key)+h.Mem[r+LockWord]>>OwnerBits&0xff, header>>32<<32|header&Escaped<<7|h.Mem[r+LockWord]>>32)
	if layout.Words == 0 && !layout.RefArray && len(body) > digestWords {
		digest := h.Pool.Words(body)
		w.words = append(w.words, digest.Lo, digest.Hi)
		w.digested += len(body)
		return
	}
	start := len(w.words)
	w.words = append(w.words, body...)
	fields := w.words[start:]
	for _, word := range layout.Refs {
		fields[word-HeaderWords] = h.number(Ref(fields[word-HeaderWords]))
	}
	for _, word := range layout.Masked {
		fields[word-HeaderWords] = 0
	}
	if layout.RefArray {
		for i, element := range fields {
			fields[i] = h.number(Ref(element))
		}
	}
}

// EachAnonymous visits the anonymous objects that the given roots, or any named object, may reach.
func (h *Heap) EachAnonymous(eachRoot func(func(Ref)), visit func(Ref)) {
	h.updateSum()
	h.beginWalk()
	h.walk.anchoring = false
	eachRoot(h.Walk)
	for _, root := range h.roots.current() {
		h.Walk(Ref(h.Word(root.owner, root.word)))
	}
	for _, r := range h.walk.objects {
		visit(r)
	}
}

// Namings counts the large structures that have been named along this execution.
func (h *Heap) Namings() uint64 { return uint64(h.tenures) }
