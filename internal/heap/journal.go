package heap

import (
	"math/bits"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// Entry records one write to an object below the floor.
type Entry struct {
	// Place is the object in the upper half, then the word's offset, then two bits of Kind.
	Place    uint64
	Old, New uint64
}

// Kind says how a word counts in the fingerprint.
type Kind uint64

// The kinds of word.
const (
	Plain Kind = iota
	Reference
	Masked
)

const minLogRoom = 1 << 14

func (e *Entry) object() Ref  { return Ref(e.Place >> 32) }
func (e *Entry) word() uint64 { return uint64(uint32(e.Place) >> 2) }
func (e *Entry) at() uint64   { return e.Place>>32 + e.word() }
func (e *Entry) kind() Kind   { return Kind(e.Place & 3) }

// Store writes a word. It does not spread escape: see SetRef.
func (h *Heap) Store(r Ref, word uint32, value uint64, kind Kind) {
	at := &h.Mem[uint64(r)+uint64(word)]
	if uint64(r) < h.Floor && *at != value {
		if h.Logged >= h.LogLimit {
			h.compactLog()
		}
		h.Log[h.Logged] = Entry{uint64(r)<<32 | uint64(word)<<2 | uint64(kind), *at, value}
		h.Logged++
	}
	*at = value
}

// Set writes a primitive word.
func (h *Heap) Set(r Ref, word uint32, value uint64) { h.Store(r, word, value, Plain) }

// SetRef writes a reference. What an escaped object refers to escapes too.
func (h *Heap) SetRef(r Ref, word uint32, value Ref) {
	if h.Mem[r]&h.EscapeFlag != 0 {
		h.Escape(value)
	}
	h.Store(r, word, uint64(value), Reference)
}

// SetBytes copies into a primitive array at a byte offset. The source may overlap the target.
func (h *Heap) SetBytes(r Ref, offset int, source []byte) {
	if len(source) == 0 {
		return
	}
	target := h.Bytes(r)[offset : offset+len(source)]
	if uint64(r) >= h.Floor {
		copy(target, source)
		return
	}
	first := uint32(HeaderWords + offset/8)
	words := h.Mem[uint64(r)+uint64(first) : uint64(r)+HeaderWords+uint64(offset+len(source)+7)/8]
	h.scratch = append(h.scratch[:0], words...)
	copy(target, source)
	for i, old := range h.scratch {
		value := words[i]
		words[i] = old
		h.Set(r, first+uint32(i), value)
	}
}

// Checkpoint is a point to which the heap can return.
type Checkpoint struct {
	top, logged        uint64
	sum                hash.Sum
	rootStart, rootEnd int32
	tenures            int
}

// Mark records the present state in a checkpoint.
func (h *Heap) Mark(c *Checkpoint) {
	h.updateSum()
	*c = Checkpoint{h.Top, h.Logged, h.sum, int32(h.roots.start), int32(len(h.roots.words)), h.tenures}
	h.roots.shared = true
	h.raiseFloor()
}

// Rewind undoes everything since a checkpoint, which stays valid.
func (h *Heap) Rewind(c *Checkpoint) {
	undone := h.Log[c.logged:h.Logged]
	for i := len(undone) - 1; i >= 0; i-- {
		h.Mem[undone[i].at()] = undone[i].Old
	}
	h.peak = max(h.peak, h.Top)
	h.Top, h.Logged, h.summed, h.sum, h.tenures = c.top, c.logged, c.logged, c.sum, c.tenures
	h.roots.start, h.roots.words, h.roots.shared = int(c.rootStart), h.roots.words[:c.rootEnd], true
	h.raiseFloor()
}

// Watch makes sure that every later write to an existing object is journalled, and returns Logged.
func (h *Heap) Watch() uint64 {
	if h.Floor != h.Top {
		h.raiseFloor()
	}
	return h.Logged
}

// raiseFloor pins every existing object in place and journals all later writes to them.
func (h *Heap) raiseFloor() {
	h.Floor, h.segment = h.Top, h.Logged
	h.LogLimit = min(h.Logged+minLogRoom, uint64(len(h.Log)))
	h.allowGrowth(0)
}

// compactLog keeps only the oldest entry of each word since the floor moved, so that a long
// transition needs room for the words that it writes, not for its writes.
func (h *Heap) compactLog() {
	h.updateSum()
	entries := h.Log[h.segment:h.Logged]
	shift := 64 - bits.Len(uint(2*len(entries)))
	seen := make([]uint32, 1<<(64-shift))
	kept := 0
	for _, entry := range entries {
		at := uint32(entry.at())
		slot := int(uint64(at) * 0x9e3779b97f4a7c15 >> shift)
		for seen[slot] != 0 && seen[slot] != at {
			slot = (slot + 1) & (len(seen) - 1)
		}
		if seen[slot] == 0 {
			seen[slot], entries[kept] = at, entry
			kept++
		}
	}
	h.Logged = h.segment + uint64(kept)
	h.summed = h.Logged
	h.LogLimit = min(h.Logged+uint64(max(kept, minLogRoom)), uint64(len(h.Log)))
	if h.Logged == h.LogLimit {
		panic(ErrExhausted)
	}
}

// CopyRefs copies words that hold references. The source may overlap the target.
func (h *Heap) CopyRefs(target Ref, to int, source Ref, from, count int) {
	values := h.Mem[int(source)+from:][:count]
	if uint64(target) >= h.Floor && h.Mem[target]&h.EscapeFlag == 0 {
		copy(h.Mem[int(target)+to:], values)
		return
	}
	h.scratch = append(h.scratch[:0], values...)
	for i, value := range h.scratch {
		h.SetRef(target, uint32(to+i), Ref(value))
	}
}

// EachWrite visits the latest few primitive values written.
func (h *Heap) EachWrite(visit func(object Ref, word uint32, value uint64)) {
	const most = 16
	for _, entry := range h.Log[h.Logged-min(h.Logged, most) : h.Logged] {
		if entry.kind() == Plain && entry.word() >= HeaderWords {
			visit(entry.object(), uint32(entry.word()), entry.New)
		}
	}
}
