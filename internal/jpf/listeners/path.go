package listeners

import (
	"maps"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/ext"
)

// visit is a state on the present path.
type visit struct {
	before *visit
	depth  int
	// via is the choice that led here, and offered those that lead on.
	via     ext.Choice
	offered []ext.Choice
	// key stands for the whole path, and preemptions counts those on it.
	key         uint64
	preemptions int
	// values counts those chosen on the path, by thread and for anyThread.
	values map[int]int
}

// path follows the search from an Order hook, which alone sees every state of a path however the search
// got back to it. A counterexample is run again without that hook, so nothing may judge by a path.
type path struct {
	// root is kept here, since a note taken at the root does not outlast the first backtrack.
	root *visit
}

// order is the hook. It leaves the choices as they are.
func (p *path) order(e *ext.Event, choices []ext.Choice) []ext.Choice {
	here := *p.here(e)
	if here.offered = slices.Clone(choices); here.depth == 0 {
		p.root = &here
	} else {
		e.Remember("path", &here)
	}
	return choices
}

// here is the present state, or the one that the running transition leads to.
func (p *path) here(e *ext.Event) *visit {
	last, noted := e.Recall("path").(*visit)
	if !noted {
		last = p.root
	}
	if last == nil {
		return &visit{}
	} else if last.depth == e.Depth() {
		return last
	}
	const odd = 0x9e3779b97f4a7c15
	via := e.Step().Choice
	next := &visit{before: last, depth: e.Depth(), via: via, key: (last.key ^ last.key>>29 + uint64(via.Index) + 1) * odd, preemptions: last.preemptions}
	if running := last.via.Thread.Number; via.Thread.Number != running && ways(last.offered, running) > 0 {
		next.preemptions++
	}
	if next.values = last.values; next.choseValue() {
		next.values = map[int]int{}
		maps.Copy(next.values, last.values)
		next.values[via.Thread.Number]++
		next.values[anyThread]++
	}
	return next
}

// steps lists the visits after the root, in order.
func (v *visit) steps() (all []*visit) {
	for ; v.before != nil; v = v.before {
		all = append(all, v)
	}
	slices.Reverse(all)
	return all
}

// choseValue reports whether the step to here picked one of several values.
func (v *visit) choseValue() bool {
	return v.via.Data && ways(v.before.offered, v.via.Thread.Number) > 1
}

// ways counts the choices that go to a thread.
func ways(choices []ext.Choice, thread int) (count int) {
	for _, choice := range choices {
		if choice.Thread.Number == thread {
			count++
		}
	}
	return count
}
