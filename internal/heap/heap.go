// Package heap holds a machine's objects in one flat array of words, with an undo journal, a
// collector, and a fingerprint that costs what a transition changed.
//
// An object is either named or anonymous. A named object has an identity that outlives the state
// (it is permanent, or was there at the freeze, or was handed to a new thread), and each write to
// it updates a running sum. Anonymous objects are numbered afresh by a walk at every state, so
// that garbage and the order of allocation never tell two states apart.
package heap

import (
	"cmp"
	"errors"
	"unsafe"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/region"
)

// Ref is the index of an object's first word. Zero is null.
type Ref uint32

// The words of an object's header. Fields or elements follow; primitive arrays are packed.
const (
	// TypeWord holds the layout's index, the flags, and in its upper half an array's length.
	TypeWord = 0
	// LockWord holds the monitor's owner in OwnerBits, which no fingerprint sees, then a number
	// for the lock, and in its upper half the identity hash.
	LockWord = 1
	// NameWord holds a named object's name, and an escaped anonymous object's layout key and origin.
	NameWord    = 2
	HeaderWords = 3
)

// OwnerBits is the width of the owner in the lock word.
const OwnerBits = 24

// Marked is a bit of the lock word, above the lock's number, for the library to set in a new object.
const Marked = 1 << 31

// The parts of the type word.
const (
	LayoutMask = 1<<24 - 1
	// Escaped marks an object that another thread may reach. It is never cleared.
	Escaped = 1 << 24
	// Named marks an object whose contents are in the running sum.
	Named = 1 << 25
	// Stable marks a name that the object has had for as long as it has been shared, and that no
	// other object of the execution has. The reduction may rely on such a name.
	Stable = 1 << 26
)

const (
	firstPermanent = 4
	// Start is where permanent objects end and collected ones begin.
	Start Ref = 1 << 24
	// nurseryWords is the least that may be allocated between two collections.
	nurseryWords = 1 << 19
	// MaxArrayWords bounds one array, so that a word's offset fits in a journal entry.
	MaxArrayWords = 1<<30 - 2*HeaderWords
)

// ErrExhausted is the value of the panic that ends an execution when a region is full.
var ErrExhausted = errors.New("the machine's memory is exhausted")

// Layout describes the objects of one class.
type Layout struct {
	// Key identifies the class by content, so that all machines agree on it.
	Key uint64
	// Words is the size of an instance, header included; 0 for an array.
	Words uint32
	// Shift is the logarithm of an array element's size in bytes.
	Shift    uint8
	RefArray bool
	// Distinct objects remember the Origin at which they escaped. That lets the reduction tell them
	// from others of their class, at the price of some symmetry.
	Distinct bool
	// Refs lists the words that hold references, and Shares those through which escape spreads.
	Refs, Shares []uint16
	// Masked lists the caches that the fingerprint ignores.
	Masked []uint16
}

// Heap is the memory of one machine. The exported fields are for the interpreter's inner loop.
type Heap struct {
	// Top is the next free word, and Limit the point at which a collection is due.
	Top, Limit uint64
	// Floor separates the objects whose writes are journalled from the newer ones above it.
	Floor uint64
	// Logged counts the journal's entries; at LogLimit it must be compacted.
	Logged, LogLimit uint64
	// EscapeFlag is Escaped once escapes are tracked, and 0 before.
	EscapeFlag uint64
	// Origin stands for the running thread, in a way that the state determines.
	Origin  uint64
	Mem     []uint64
	Log     []Entry
	Layouts []Layout
	// Pool is nil unless states are stored exactly.
	Pool *hash.Pool
	// BeforeBytes, if set, is told of each array whose bytes are about to be viewed.
	BeforeBytes func(Ref)

	changes            changeSets
	frozenNames        []uint64
	permanentTop       uint64
	segment            uint64 // the first entry since Floor last moved
	summed             uint64 // the first entry not yet in sum
	sum                hash.Sum
	tenures            int
	roots              rootSet
	walk               walk
	edges              edgeIndex
	scratch, copySpace []uint64
	queue              []Ref
	peak               uint64
}

// Init reserves room for at most the given number of bytes of objects.
func (h *Heap) Init(bytes uint64) error {
	words := int(min(bytes/8+uint64(Start), 1<<32-1))
	var errs [6]error
	h.Mem, errs[0] = region.Reserve[uint64](words)
	h.Log, errs[1] = region.Reserve[Entry](words / 3)
	h.walk.marks, errs[2] = region.Reserve[mark](words/2 + 1)
	h.edges.first, errs[3] = region.Reserve[uint32](words/2 + 1)
	h.edges.marks, errs[4] = region.Reserve[mark](words/2 + 1)
	h.copySpace, errs[5] = region.Reserve[uint64](words - int(Start))
	if err := cmp.Or(errs[:]...); err != nil {
		h.Close()
		return err
	}
	region.PreferHugePages(h.Mem[Start:])
	region.PreferHugePages(h.copySpace[min(nurseryWords, len(h.copySpace)-1):])
	h.permanentTop, h.Top = firstPermanent, uint64(Start)
	h.Layouts = make([]Layout, 1, 2048)
	h.allowGrowth(0)
	return nil
}

// Close releases the heap's memory.
func (h *Heap) Close() {
	region.Release(h.Mem)
	region.Release(h.Log)
	region.Release(h.copySpace)
	region.Release(h.walk.marks)
	region.Release(h.edges.first)
	region.Release(h.edges.marks)
	*h = Heap{}
}

// AddLayout registers a layout and returns its index.
func (h *Heap) AddLayout(layout Layout) uint32 {
	if len(h.Layouts) > LayoutMask {
		panic(ErrExhausted)
	}
	h.Layouts = append(h.Layouts, layout)
	return uint32(len(h.Layouts) - 1)
}

// SizeFor is the number of words that an object needs; length matters only for an array.
func (h *Heap) SizeFor(layout uint32, length int) uint64 {
	l := &h.Layouts[layout]
	if l.Words != 0 {
		return uint64(l.Words)
	}
	return HeaderWords + (uint64(length)<<l.Shift+7)/8
}

// Size is the number of words of an object.
func (h *Heap) Size(r Ref) uint64 { return h.SizeFor(h.LayoutOf(r), h.Len(r)) }

// Fits reports whether so many more words can be allocated at all.
func (h *Heap) Fits(words uint64) bool { return h.Top+words < uint64(len(h.Mem)) }

// New allocates a zeroed object. It never collects: the caller does, at a safe point.
func (h *Heap) New(layout uint32, length int) Ref {
	size := h.SizeFor(layout, length)
	if !h.Fits(size) {
		panic(ErrExhausted)
	}
	r := h.Top
	h.Top += size
	clear(h.Mem[r:h.Top])
	h.Mem[r] = uint64(layout) | uint64(length)<<32
	return Ref(r)
}

// NewPermanent allocates an object that stands outside time: it is neither collected nor undone,
// and what Prefill puts in it is in no fingerprint. Linking makes such objects when it needs
// them, so they must be fully determined by their name.
func (h *Heap) NewPermanent(layout uint32, length int, name, flags uint64) Ref {
	r := h.permanentTop
	h.permanentTop += h.SizeFor(layout, length)
	if h.permanentTop > uint64(Start) {
		panic(ErrExhausted)
	}
	h.Mem[r] = uint64(layout) | uint64(length)<<32 | Named | Stable | flags
	h.Mem[r+NameWord] = name
	return Ref(r)
}

// Prefill sets a word of a permanent object that the program has not yet seen.
func (h *Heap) Prefill(r Ref, word uint32, value uint64) { h.Mem[uint64(r)+uint64(word)] = value }

// Word reads a word of an object.
func (h *Heap) Word(r Ref, word uint32) uint64 { return h.Mem[uint64(r)+uint64(word)] }

// LayoutOf is the index of an object's layout.
func (h *Heap) LayoutOf(r Ref) uint32 { return uint32(h.Mem[r] & LayoutMask) }

// Len is an array's length.
func (h *Heap) Len(r Ref) int { return int(h.Mem[r] >> 32) }

// Has reports whether an object has a flag.
func (h *Heap) Has(r Ref, flag uint64) bool { return h.Mem[r]&flag != 0 }

// Bytes views the elements of a primitive array, for reading.
func (h *Heap) Bytes(r Ref) []byte {
	if h.BeforeBytes != nil {
		h.BeforeBytes(r)
	}
	size := h.Len(r) << h.Layouts[h.LayoutOf(r)].Shift
	return unsafe.Slice((*byte)(unsafe.Pointer(&h.Mem[uint64(r)+HeaderWords])), size)
}

// Frozen reports whether writes can be undone.
func (h *Heap) Frozen() bool { return h.Floor != 0 }

func (h *Heap) anonymous(r Ref) bool { return r != 0 && h.Mem[r]&Named == 0 }

func (h *Heap) allowGrowth(live uint64) {
	h.Limit = min(h.Top+max(nurseryWords, live), uint64(len(h.Mem))-1)
}

// EachRef calls visit with the index in Mem of every word of an object that can hold a reference.
func (h *Heap) EachRef(r Ref, visit func(at uint64)) {
	layout := &h.Layouts[h.LayoutOf(r)]
	for _, word := range layout.Refs {
		visit(uint64(r) + uint64(word))
	}
	if layout.RefArray {
		for at, end := uint64(r)+HeaderWords, uint64(r)+h.Size(r); at < end; at++ {
			visit(at)
		}
	}
}

// EachPermanent visits the permanent objects, oldest first.
func (h *Heap) EachPermanent(visit func(Ref)) {
	for r := uint64(firstPermanent); r < h.permanentTop; r += h.Size(Ref(r)) {
		visit(Ref(r))
	}
}

// Clone makes a shallow copy of an object.
func (h *Heap) Clone(r Ref) Ref {
	clone := h.New(h.LayoutOf(r), h.Len(r))
	copy(h.Mem[clone+HeaderWords:h.Top], h.Mem[r+HeaderWords:])
	return clone
}
