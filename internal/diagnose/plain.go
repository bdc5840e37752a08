package diagnose

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// These say only what happened.

// lastInfluence says only how another thread last bore on the failure.
func lastInfluence(f *facts) []trace.Finding {
	for _, u := range f.suspects() {
		if u.writes || u.Thread != f.Event(f.ends[0]).Thread || u.call != nil && u.call.inner == nil { // its object was not shared yet
			continue
		}
		if late := f.rival(u, math.MaxInt32); late != nil {
			text := fmt.Sprintf("%s %s%s, before %s changed it%s.", who(u.Event), u.did(), at(u.Event), who(late.Event), at(late.Event))
			return one("", text, "", u.Event, late.Event)
		}
		if write := f.writer(u.Event); write != nil && write.Thread != u.Thread {
			return one("", fmt.Sprintf("%s %s%s, which %s had written%s.", who(u.Event), u.did(), at(u.Event), who(write), at(write)), "", u.Event, write)
		}
	}
	for i := range slices.Backward(f.Events) {
		if e := &f.Events[i]; e.Kind == trace.Timeout && f.needed[e.ID] {
			return one("", fmt.Sprintf("%s gave up waiting after %s%s.", who(e), e.Value, at(e)), "", e)
		}
	}
	return nil
}

// entrances says from which of the user's lines threads came to the places in a pattern that have no source, as in a jar.
func (f *facts) entrances(findings []trace.Finding) []trace.Finding {
	const most = 4
	var sentences []string
	var calls []*trace.Event
	for _, finding := range findings {
		for _, id := range finding.Events {
			e := f.Event(id)
			call := e
			for call != nil && f.Line(call.Place) == "" {
				call = f.Event(call.Call)
			}
			if finding.Pattern != "" && e.Place != nil && call != nil && call != e && !slices.Contains(calls, call) && len(calls) < most {
				sentences, calls = append(sentences, fmt.Sprintf("%s came to %s by calling %s%s.", who(e), e.Place, call.Target(), at(call))), append(calls, call)
			}
		}
	}
	if calls == nil {
		return nil
	}
	return one("", strings.Join(sentences, " "), "", calls...)
}

// dataRace words the two accesses of a race.
func dataRace(f *facts) []trace.Finding {
	if len(f.ends) != 2 {
		return nil
	}
	side := func(e *trace.Event) string {
		locks := "no lock"
		if holds := f.state(e.Thread).Holds; len(holds) > 0 {
			locks = strings.Join(holds, " and ")
		}
		return fmt.Sprintf("%s %s%s, holding %s", who(e), e.Value, at(e), locks)
	}
	first, second := f.Event(f.ends[0]), f.Event(f.ends[1])
	return one("data race", side(first)+". At the same moment "+side(second)+".", "Hold the same lock at both places, or make the variable volatile or atomic.", first, second)
}
