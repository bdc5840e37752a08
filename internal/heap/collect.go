package heap

import "github.com/sojourner-mc/sojourner/internal/region"

const forwarded = 1 << 31

// Collect frees the garbage above the floor, or everywhere before the freeze, by copying what is
// alive. updateRoots must pass each reference that threads hold through move, exactly once.
// updateWeak, if set, then learns where any object has gone, or 0 if it has died.
// The journal serves as the remembered set.
func (h *Heap) Collect(updateRoots, updateWeak func(move func(Ref) Ref)) {
	base := max(h.Floor, uint64(Start))
	copied := h.copySpace[:0]
	move := func(r Ref) Ref {
		if uint64(r) < base {
			return r
		}
		if header := h.Mem[r]; header&forwarded != 0 {
			return Ref(header >> 32)
		}
		to := base + uint64(len(copied))
		size := h.Size(r)
		copied = append(copied, h.Mem[r:uint64(r)+size]...)
		h.Mem[r] = to<<32 | forwarded
		return Ref(to)
	}
	update := func(at uint64) { h.Mem[at] = uint64(move(Ref(h.Mem[at]))) }
	if h.Frozen() {
		h.compactLog()
		for _, entry := range h.Log[h.segment:h.Logged] {
			if entry.kind() == Reference {
				update(entry.at())
			}
		}
	} else {
		h.EachPermanent(func(r Ref) { h.EachRef(r, update) })
	}
	updateRoots(move)
	for next := uint64(0); next < uint64(len(copied)); {
		index, length := uint32(copied[next]&LayoutMask), copied[next]>>32
		layout := &h.Layouts[index]
		for _, word := range layout.Refs {
			moved := move(Ref(copied[next+uint64(word)]))
			copied[next+uint64(word)] = uint64(moved)
		}
		if layout.RefArray {
			for at := next + HeaderWords; at < next+HeaderWords+length; at++ {
				moved := move(Ref(copied[at]))
				copied[at] = uint64(moved)
			}
		}
		next += h.SizeFor(index, int(length))
	}
	if updateWeak != nil {
		updateWeak(func(r Ref) Ref {
			if uint64(r) >= base && h.Mem[r]&forwarded == 0 {
				return 0
			}
			return move(r)
		})
	}
	h.peak = max(h.peak, h.Top)
	h.Top = base + uint64(copy(h.Mem[base:], copied))
	if len(copied) > nurseryWords {
		region.Discard(copied[nurseryWords:])
	}
	h.allowGrowth(2 * uint64(len(copied)))
}
