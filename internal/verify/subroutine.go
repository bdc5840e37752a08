package verify

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/classfile"
)

// subroutine is a jsr that every path to an instruction has yet to return from.
// The locals that it has not written keep, after the ret, the types that each caller gave them.
type subroutine struct {
	entry   int
	written bitset
}

func cloneSubroutines(active []subroutine) []subroutine {
	active = slices.Clone(active)
	for i := range active {
		active[i].written = slices.Clone(active[i].written)
	}
	return active
}

// writtenBy returns nil if the subroutine is not active.
func (f *frame) writtenBy(entry int) *bitset {
	for i := range f.subroutines {
		if f.subroutines[i].entry == entry {
			return &f.subroutines[i].written
		}
	}
	return nil
}

func (m *method) isCall(at int) bool {
	op := m.code.Bytecode[at]
	return op == classfile.Jsr || op == classfile.JsrW
}

func (m *method) isReturn(at int) bool {
	code := m.code.Bytecode
	return code[at] == classfile.Ret || code[at] == classfile.Wide && code[at+1] == classfile.Ret
}

// joinSubroutines keeps those that are active in both frames, and reports whether kept changed.
func (in *inference) joinSubroutines(kept, f *frame) (changed bool) {
	in.spend(len(kept.subroutines) * len(f.subroutines))
	kept.subroutines = slices.DeleteFunc(kept.subroutines, func(s subroutine) bool {
		written := f.writtenBy(s.entry)
		changed = written == nil || s.written.addAll(*written) || changed
		return written == nil
	})
	return changed
}

func (in *inference) call() {
	entry := in.jumpTargets()[0]
	if in.writtenBy(entry) != nil {
		return // recursion, unless another path shows that the subroutine had been left
	}
	in.push(returnAddress.with(entry))
	in.subroutines = append(in.subroutines, subroutine{entry, newBitset(len(in.locals))})
	in.flow(entry, &in.frame)
	if exit, ok := in.exits[entry]; ok {
		in.pending.add(exit)
	}
}

func (in *inference) checkRecursion() {
	for at := 0; at < len(in.code.Bytecode) && in.err == nil; at = in.next(at) {
		if in.at = at; in.isCall(at) && in.frames[at] != nil && in.frames[at].writtenBy(in.jumpTargets()[0]) != nil {
			in.fail("a subroutine calls itself")
		}
	}
}

func (in *inference) ret() {
	_, slot, _ := classfile.LocalOperand(in.code.Bytecode, in.at)
	address := in.locals[slot]
	entry := address.payload()
	written := in.writtenBy(entry)
	if address.kind() != returnAddress || written == nil {
		in.fail("local variable %d does not hold the return address of a running subroutine", slot)
		return
	}
	if exit, ok := in.exits[entry]; ok && exit != in.at {
		in.fail("the subroutine at offset %d has two ret instructions", entry)
	}
	in.exits[entry] = in.at
	for _, at := range in.calls[entry] {
		if caller := in.frames[at]; caller != nil && caller.writtenBy(entry) == nil && in.err == nil {
			in.flow(in.next(at), in.resume(caller, *written))
		}
	}
}

// resume returns the frame with which a caller goes on after the current ret.
func (in *inference) resume(caller *frame, written bitset) *frame {
	f := &frame{slices.Clone(caller.locals), in.stack, in.mustInitialise, cloneSubroutines(caller.subroutines)}
	for slot, t := range f.locals {
		// The subroutine may have initialised the caller's object, or run its new again.
		if written.has(slot) || t.isUninitialised() {
			f.locals[slot] = in.locals[slot]
		}
	}
	for _, s := range f.subroutines {
		s.written.addAll(written)
	}
	return f
}
