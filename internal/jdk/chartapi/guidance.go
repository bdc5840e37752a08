package chartapi

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/eventscript"
)

// section is a part of a script, unrolled. The items outside any are the outermost state's.
type section struct {
	state *state
	steps [][]*event
	// again is the step that follows the last.
	again int
}

// offer is an event that a step may take, and where it comes from.
type offer struct {
	*event
	// sections are those that it moves on.
	sections []*section
	// queue, if not nil, holds it at index.
	queue *state
	index int
}

func (r *run) bindScript(script *eventscript.Script) {
	r.sectionOf = make([]*section, len(r.states))
	outside := script.Items
	for _, written := range script.Sections {
		if written.Name == "default" {
			outside = slices.Concat(outside, written.Items)
			continue
		}
		switch s := r.find(written.Name, written.Place); {
		case s.parent == nil:
			outside = slices.Concat(outside, written.Items)
		case r.sectionOf[s.id] != nil:
			refuse("%s: %s has a section already.\nJoin the two.", written.Place, s.name)
		default:
			r.addSection(s, written.Items)
		}
	}
	r.addSection(r.states[0], outside)
	for _, s := range r.states {
		if r.sectionOf[s.id] == nil {
			r.sectionOf[s.id] = r.sectionOf[s.parent.id]
		}
	}
}

func (r *run) addSection(s *state, items []eventscript.Item) {
	r.checkEvents(items)
	steps, again := eventscript.Unroll(items)
	added := &section{state: s, again: again}
	for _, step := range steps {
		events := make([]*event, len(step))
		for i, written := range step {
			events[i] = r.mustBind(written)
		}
		added.steps = append(added.steps, events)
	}
	r.sections, r.sectionOf[s.id] = append(r.sections, added), added
}

// checkEvents takes in those that unrolling drops, since a slip there is still a slip.
func (r *run) checkEvents(items []eventscript.Item) {
	for _, item := range items {
		for _, written := range item.Events {
			r.mustBind(written)
		}
		r.checkEvents(item.Body)
	}
}

func (r *run) mustBind(written eventscript.Event) *event {
	e, err := r.bind(written)
	if err != nil {
		refuse("%v", err)
	}
	return e
}

func (r *run) position(s *section) int { return r.numbers.Get(number{positionIn, s.state.id}) }

func (r *run) advance(s *section) {
	next := r.position(s) + 1
	if next == len(s.steps) {
		next = s.again
	}
	r.numbers.Set(number{positionIn, s.state.id}, next)
}

// rewindLeft starts afresh the sections that control has left.
func (r *run) rewindLeft(active []*state) {
	for _, s := range r.sections {
		if r.position(s) > 0 && !slices.ContainsFunc(active, func(leaf *state) bool { return leaf.isUnder(s.state) }) {
			r.numbers.Set(number{positionIn, s.state.id}, 0)
		}
	}
}

// pool gathers offers, each event once.
type pool struct {
	offers  []offer
	indices map[*event]int
}

func (p *pool) add(e *event, from ...*section) {
	i, known := p.indices[e]
	if !known {
		i, p.indices[e] = len(p.offers), len(p.offers)
		p.offers = append(p.offers, offer{event: e})
	}
	for _, s := range from {
		if !slices.Contains(p.offers[i].sections, s) {
			p.offers[i].sections = append(p.offers[i].sections, s)
		}
	}
}

// everyEvent offers the alphabet of the active states.
func (r *run) everyEvent(active []*state) []offer {
	p := pool{indices: map[*event]int{}}
	for _, e := range r.alphabet(active, r.event("", "*", nil)) {
		p.add(e)
	}
	return p.offers
}

// scripted pools the next events of the active states' sections. A timeout may take their place.
func (r *run) scripted(active []*state) []offer {
	p := pool{indices: map[*event]int{}}
	var current []*section
	for _, leaf := range active {
		if s := r.sectionOf[leaf.id]; r.position(s) < len(s.steps) && !slices.Contains(current, s) {
			current = append(current, s)
		}
	}
	for _, s := range current {
		for _, e := range s.steps[r.position(s)] {
			events := []*event{e}
			if e.isPattern() {
				events = r.alphabet(active, e)
			}
			for _, e := range events {
				p.add(e, s)
			}
		}
	}
	expiry := r.event("", timeout, nil)
	if _, written := p.indices[expiry]; written {
		return p.offers
	}
	for _, leaf := range active {
		for s := leaf; s != nil; s = s.parent {
			if s.answer(expiry) != nil {
				p.add(expiry, current...)
			}
		}
	}
	return p.offers
}
