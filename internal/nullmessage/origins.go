package nullmessage

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// unknown is the origin of a value that no single instruction pushed.
const unknown = -1

// maxSlots bounds the stack slots that are remembered for one method.
const maxSlots = 1_000_000

// state is what is known before an instruction.
type state struct {
	origins []int32 // for each stack slot, the offset of the instruction that pushed it
	stored  uint64  // which of the first 64 locals no longer hold their parameters
}

// origin returns the origin of the slot at a depth below the top.
func (s *state) origin(depth int) int {
	if s == nil || depth >= len(s.origins) {
		return unknown
	}
	return int(s.origins[len(s.origins)-1-depth])
}

func (s *state) pristine(slot int) bool { return slot < 64 && s.stored&(1<<slot) == 0 }

// trace finds the states that lead up to an instruction. To give HotSpot's wording it is as rough
// as HotSpot: it sweeps in order of offset, stops on arrival, and starts each handler afresh.
func trace(pool *cf.Pool, code *cf.Code, goal int) map[int]*state {
	states := map[int]*state{0: {}}
	for _, h := range code.Handlers {
		states[h.Target] = &state{origins: []int32{unknown}}
	}
	bytecode, slots := code.Bytecode, 0
	for reached := 0; reached < len(states); {
		reached = len(states)
		for at, length := 0, 0; ; at += length {
			if at == goal && states[at] != nil || slots > maxSlots {
				return states
			}
			if length = cf.InstructionLength(bytecode, at); length == 0 {
				break
			}
			if states[at] == nil {
				continue
			}
			after := states[at].after(pool, bytecode, at)
			for _, next := range successors(bytecode, at, length) {
				if states[next] == nil {
					slots += len(after.origins)
				}
				states[next] = after.meet(states[next])
			}
		}
	}
	return states
}

func successors(code []byte, at, length int) []int {
	if cf.FallsThrough(code, at) {
		return cf.AppendTargets([]int{at + length}, code, at)
	}
	return cf.AppendTargets(nil, code, at)
}

// rearrangements lists what each instruction that only moves values pushes, as indexes into what it pops.
var rearrangements = map[byte][]int{
	cf.Dup: {0, 0}, cf.DupX1: {1, 0, 1}, cf.DupX2: {2, 0, 1, 2},
	cf.Dup2: {0, 1, 0, 1}, cf.Dup2X1: {1, 2, 0, 1, 2}, cf.Dup2X2: {2, 3, 0, 1, 2, 3},
	cf.Swap: {1, 0}, cf.Checkcast: {0},
}

func (s *state) after(pool *cf.Pool, code []byte, at int) *state {
	pops, pushes := cf.StackEffect(pool, code, at)
	kept := max(len(s.origins)-pops, 0)
	next, popped := &state{slices.Clone(s.origins[:kept]), s.stored}, s.origins[kept:]
	order, moves := rearrangements[code[at]]
	for i := range pushes {
		origin := int32(at)
		if moves && len(popped) == pops {
			origin = popped[order[i]]
		}
		next.origins = append(next.origins, origin)
	}
	if op, slot, ok := cf.LocalOperand(code, at); ok && op >= cf.Istore && op <= cf.Astore {
		next.stored |= (1<<pops - 1) << slot
	}
	return next
}

// meet returns what holds on both of two paths; other may be nil.
func (s *state) meet(other *state) *state {
	if other == nil {
		return s
	}
	both := &state{slices.Clone(s.origins), s.stored | other.stored}
	for i, origin := range both.origins {
		if i >= len(other.origins) || other.origins[i] != origin {
			both.origins[i] = unknown
		}
	}
	return both
}
