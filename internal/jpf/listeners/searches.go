package listeners

import (
	"fmt"
	"math/rand/v2"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// DepthLimit goes on from no state that lies so deep.
func DepthLimit(most int, sampling bool) ext.Extension {
	reason := fmt.Sprint("depth limit reached: ", most)
	l := ext.Listener{Name: "the depth limit", Transition: func(e *ext.Event) {
		if depth(e) >= most {
			e.Prune(reason)
		}
	}}
	if sampling || most <= 1 { // no Transition hook hears of a sample's steps, or of the way to the root
		l.Order = func(e *ext.Event, choices []ext.Choice) []ext.Choice {
			if most <= 1 {
				e.Stop(reason)
			} else if depth(e) >= most {
				return nil
			}
			return choices
		}
	}
	return func() ext.Listener { return l }
}

// NoMatching explores a state again each time that it is reached.
func NoMatching() ext.Listener { return ext.Listener{Name: "no state matching", EveryPath: true} }

// OnePath takes the first choice at every state.
func OnePath(*config.Config) ext.Extension {
	return func() ext.Listener {
		return ext.Listener{Name: "a search of one path", Order: func(_ *ext.Event, choices []ext.Choice) []ext.Choice {
			return choices[:min(len(choices), 1)]
		}}
	}
}

// PathCount reports how many executions a search by sampling saw to their end.
func PathCount() ext.Listener {
	paths := 0
	count := func(*ext.Event) { paths++ }
	return ext.Listener{Name: "RandomSearch", End: count, Violation: count, Finish: func(r *ext.Report) {
		r.Add("random search", fmt.Sprint("paths = ", paths))
	}}
}

// Shuffle tries each state's choices in a random order. It reports a seed that the user does not know.
func Shuffle(seed int, reports bool) ext.Extension {
	return func() ext.Listener {
		p := &path{}
		l := ext.Listener{Name: "cg.randomize_choices", Order: func(e *ext.Event, choices []ext.Choice) []ext.Choice {
			p.order(e, choices)
			p.here(e).random(seed).Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
			return choices
		}}
		if reports {
			l.Finish = func(r *ext.Report) { r.Add("random choices", fmt.Sprint("cg.seed = ", seed)) }
		}
		return l
	}
}

// random gives the same numbers whenever the search comes this way.
func (v *visit) random(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), v.key)) }
