package listeners

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// ChoiceSelector follows a stored trace, or else one random path until the place where a full search is to begin.
func ChoiceSelector(c *config.Config, main string) ext.Extension {
	seed := c.Int("choice.seed", 42)
	if values, found := readTrace(c, "choice.use_trace", main); found {
		return replay(values, c.Bool("choice.search_after_trace", true), seed)
	}
	from, calls, threads := c.Int("choice.depth", -1), c.Patterns("choice.calls"), c.Patterns("choice.threads")
	begins := func(e *ext.Event) bool {
		return (from >= 0 || len(calls)+len(threads) > 0) && depth(e) >= from &&
			(len(calls) == 0 || e.Recall("called") != nil) && (len(threads) == 0 || e.Recall("started") != nil)
	}
	return func() ext.Listener {
		p := &path{}
		l := ext.Listener{Name: fullName("ChoiceSelector"), Order: func(e *ext.Event, choices []ext.Choice) []ext.Choice {
			if p.order(e, choices); begins(e) {
				return choices
			}
			return p.here(e).anyOf(choices, seed)
		}}
		if len(calls) > 0 {
			l.Watch = func(class, method string) bool { return calls.Match(class + "." + method) }
			l.Call = func(e *ext.Event) { e.Remember("called", true) }
		}
		if len(threads) > 0 {
			l.Sync = func(e *ext.Event) {
				if name := startedThread(e); name != "" && threads.Match(name) {
					e.Remember("started", true)
				}
			}
		}
		return l
	}
}

func (v *visit) anyOf(choices []ext.Choice, seed int) []ext.Choice {
	if len(choices) == 0 {
		return nil
	}
	return choices[v.random(seed).IntN(len(choices)):][:1]
}

// readTrace takes a missing file for none, so that one configuration can both store and replay.
func readTrace(c *config.Config, key, main string) (values map[int][]int, found bool) {
	if !c.Has(key) {
		return nil, false
	}
	text, err := readText(c.Path(key, ""))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false
	}
	application := ""
	if err == nil {
		application, values, err = parseTrace(text)
	}
	if err != nil {
		c.Reject(key, "cannot use the trace %s: %v.\nStore it again with .listener.TraceStorer.", config.Quote(c.Path(key, "")), err)
	} else if main != "" && application != main {
		c.Reject(key, "the trace is of %s, and not of %s.\nStore one of this program.", config.Quote(application), config.Quote(main))
	}
	return values, true
}

// replay gives each thread the values that it chose before, under every schedule. Where threads can be
// switched depends on what a search has learned, so the numbers of their choices mean nothing to another.
func replay(values map[int][]int, searchesOn bool, seed int) ext.Extension {
	return func() ext.Listener {
		p := &path{}
		return ext.Listener{Name: fullName("ChoiceSelector"), Order: func(e *ext.Event, choices []ext.Choice) []ext.Choice {
			p.order(e, choices)
			here, wanted := p.here(e), map[int]int{}
			for _, choice := range choices {
				thread := choice.Thread.Number
				if count := ways(choices, thread); choice.Data && choice.Way == 0 && count > 1 {
					if way, stored := nextValue(values, here, thread); stored && way < count {
						wanted[thread] = way
					} else if !searchesOn {
						wanted[thread] = here.random(seed).IntN(count)
					}
				}
			}
			return slices.DeleteFunc(choices, func(choice ext.Choice) bool {
				way, fixed := wanted[choice.Thread.Number]
				return fixed && choice.Way != way
			})
		}}
	}
}

func nextValue(values map[int][]int, here *visit, thread int) (way int, stored bool) {
	if values[anyThread] != nil {
		thread = anyThread
	}
	used := here.values[thread]
	if used >= len(values[thread]) {
		return 0, false
	}
	return values[thread][used], true
}
