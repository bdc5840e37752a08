package verify

import (
	"math/bits"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/classfile"
)

type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }
func (s bitset) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s bitset) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }

// addAll reports whether the set grew.
func (s bitset) addAll(other bitset) (grew bool) {
	for i, word := range other {
		grew = grew || word&^s[i] != 0
		s[i] |= word
	}
	return grew
}

// takeFirst removes and returns the smallest member, or -1.
func (s bitset) takeFirst() int {
	for i, word := range s {
		if word != 0 {
			s[i] &= word - 1
			return i*64 + bits.TrailingZeros64(word)
		}
	}
	return -1
}

// inference finds the frames of a method that declares none, by iterating to a fixed point.
type inference struct {
	*method
	leaders bitset         // the offsets at which frames are kept
	frames  map[int]*frame // for the leaders that have been reached
	pending bitset         // the leaders whose frames have changed
	calls   map[int][]int  // the jsr instructions of each subroutine
	exits   map[int]int    // the ret instruction of each subroutine
}

func (m *method) infer() {
	size := len(m.code.Bytecode)
	in := &inference{m, newBitset(size), map[int]*frame{}, newBitset(size), map[int][]int{}, map[int]int{}}
	in.findLeaders()
	in.flow(0, &m.frame)
	for at := in.pending.takeFirst(); at >= 0 && m.err == nil; at = in.pending.takeFirst() {
		in.runBlock(at)
	}
	in.checkRecursion()
}

func (in *inference) findLeaders() {
	in.leaders.add(0)
	for _, h := range in.handlers {
		in.leaders.add(h.Target)
	}
	for in.at = 0; in.at < len(in.code.Bytecode); in.at = in.next(in.at) {
		for _, target := range in.jumpTargets() {
			in.leaders.add(target)
		}
		if in.isCall(in.at) {
			in.calls[in.targets[0]] = append(in.calls[in.targets[0]], in.at)
		}
		if in.isCall(in.at) || in.isReturn(in.at) {
			in.leaders.add(in.at)
		}
	}
	in.at = 0
}

func (in *inference) runBlock(at int) {
	code := in.code.Bytecode
	in.become(in.frames[at])
	for in.err == nil {
		in.at = at
		in.spend(1)
		in.step(in.flow)
		switch {
		case in.isCall(at):
			in.call()
		case in.isReturn(at):
			in.ret()
		default:
			for _, target := range in.jumpTargets() {
				in.flow(target, &in.frame)
			}
		}
		if !classfile.FallsThrough(code, at) {
			return
		}
		if at = in.next(at); at == len(code) || in.leaders.has(at) {
			in.flow(at, &in.frame)
			return
		}
	}
}

// flow merges a frame into the one kept for an offset.
func (in *inference) flow(target int, f *frame) {
	in.spend(len(f.locals) + len(f.stack) + len(f.subroutines)*(1+len(f.locals)/64))
	switch kept := in.frames[target]; {
	case in.err != nil:
	case target == len(in.code.Bytecode):
		in.fail("control falls off the end of the code")
	case len(f.stack) > in.code.MaxStack:
		in.fail("the operand stack overflows")
	case kept == nil:
		in.spend(keepCost * (len(f.locals) + len(f.stack) + len(f.subroutines)*(8+len(f.locals)/32)))
		in.frames[target] = &frame{slices.Clone(f.locals), slices.Clone(f.stack), f.mustInitialise, cloneSubroutines(f.subroutines)}
		in.pending.add(target)
	case len(kept.stack) != len(f.stack):
		in.fail("offset %d is reached with %d stack slots and with %d", target, len(kept.stack), len(f.stack))
	default:
		changed := in.joinSlots(kept.locals, f.locals)
		changed = in.joinSlots(kept.stack, f.stack) || changed
		changed = in.joinSubroutines(kept, f) || changed
		if f.mustInitialise && !kept.mustInitialise {
			kept.mustInitialise, changed = true, true
		}
		if changed {
			in.pending.add(target)
		}
		if slices.Contains(kept.stack, top) {
			in.fail("offset %d is reached with different types on the stack", target)
		}
	}
}

func (in *inference) joinSlots(kept, slots []vtype) (changed bool) {
	for i, t := range slots {
		if t != kept[i] {
			t = in.join(kept[i], t)
			kept[i], changed = t, changed || t != kept[i]
		}
	}
	return changed
}
