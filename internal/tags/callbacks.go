package tags

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A library call that is summed up may call the program back, as forEach does. It offers the labels
// of its arguments to those of the callback.

// offer is where the labels lie while the call at a depth runs.
func offer(depth int) Slot { return Slot{Depth: depth, Index: Whole} }

// withheld hides an offer from the methods that a callback calls itself.
const withheld set = "withheld"

// offered is the innermost offer to a frame of the running thread.
func (t *Table) offered(depth int) (labels set) {
	thread, innermost := t.m.Self().Name(), 0
	for k, found := range t.labels.Entries() {
		if k.owner == thread && k.index == Whole && k.depth > innermost && k.depth <= depth {
			labels, innermost = found, k.depth
		}
	}
	if labels == withheld {
		return ""
	}
	return labels
}

// callBack ends the offer of a call that has returned, and takes one up at the start of a method.
func (t *Table) callBack(in *vm.Instruction) {
	if t.set(offer(in.Depth+1), ""); in.Position != 0 {
		return
	}
	labels, r := t.offered(in.Depth), uint16(0)
	if labels == "" {
		return
	}
	for _, descriptor := range in.Method.Parameters() {
		t.set(register(in, r), t.get(register(in, r)).plus(labels))
		r += uint16(cf.Slots(descriptor))
	}
}
