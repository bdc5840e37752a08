package chartapi

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A trace tells of a step as a choice, EVENT in state NAMES, and of each transition as an atom with an Arrow.
const (
	InState = " in state "
	Arrow   = " -> "
)

// The salts keep the shadows apart in a fingerprint.
const (
	numberSalt = 0x9e3779b97f4a7c15 * (0x7363 + iota) % (1 << 64)
	eventSalt
	queueSalt
	awaitedSalt
)

// maxMenus bounds the lists of offers that a machine keeps.
const maxMenus = 1 << 16

// run is a chart under way on one machine. All that changes along an execution is in its shadows.
type run struct {
	*Session
	*chart
	m *vm.Machine

	sections  []*section
	sectionOf []*section
	rules     []constraint
	mandatory []*state
	completed []offer

	numbers *vm.Shadow[number, int]
	// held has the event of the present step, and the latest that was no completion.
	held    *vm.Shadow[int, *event]
	queues  *vm.Shadow[int, *queue]
	awaited *vm.Shadow[awaited, bool]

	events map[string]*event
	bound  map[*event]bool
	lists  map[*vm.Method][][]any
	// menus holds the offers for some active states and their positions in the script.
	menus map[string][]offer
	hand  *hand

	key    []byte
	active []*state
	args   []uint64
}

// The keys of held.
const (
	present = iota
	latest
)

// number is the key of a number that a run keeps.
type number struct {
	kind  numberKind
	index int
}

type numberKind uint8

const (
	positionIn   numberKind = iota // the section of a state
	reachedIn                      // a constraint
	visited                        // a state that is remembered
	steps                          // counted only under a limit
	justIdle                       // the last step was a completion that fired nothing
	limitReached                   // events were on offer when the steps ran out
)

func newRun(m *vm.Machine, session *Session, chart *chart) *run {
	r := &run{
		Session: session, chart: chart, m: m,
		numbers: vm.NewShadow(m, func(n number, value int) hash.Sum {
			return hash.Pair(hash.Derive(numberSalt, uint64(n.kind)<<32|uint64(n.index)), uint64(value))
		}),
		held:    vm.NewShadow(m, func(key int, e *event) hash.Sum { return hash.Pair(hash.Derive(eventSalt, uint64(key)), e.sum) }),
		queues:  vm.NewShadow(m, sumOfQueue),
		awaited: vm.NewShadow(m, sumOfAwaited),
		events:  map[string]*event{}, bound: map[*event]bool{}, lists: map[*vm.Method][][]any{}, menus: map[string][]offer{},
	}
	r.completed = []offer{{event: r.event("", completion, nil)}}
	r.bindProperties()
	if session.script != nil {
		r.bindScript(session.script)
	}
	if session.constraints != nil {
		r.bindConstraints(session.constraints)
	}
	if !m.Checking() {
		r.hand = newHand(r)
	}
	if r.ShowsTree {
		r.logTree()
	}
	session.mutex.Lock()
	defer session.mutex.Unlock()
	session.charts = append(session.charts, chart)
	return r
}

func (r *run) bindProperties() {
	for _, named := range r.Never {
		r.find(named.State, named.By).forbidden = true
	}
	for _, named := range r.Always {
		s := r.find(named.State, named.By)
		s.remembered, r.mandatory = true, append(r.mandatory, s)
	}
	for _, named := range slices.Concat(r.Required, r.Forbidden) {
		r.find(named.State, named.By)
	}
	for _, s := range r.states {
		s.remembered = s.remembered || r.asksVisits || !r.m.Checking()
		for _, t := range s.triggers {
			if t.inAlphabet() && r.Script == nil {
				r.argumentLists(t) // a slip in @Params should not wait for its state to be reached
			}
		}
	}
}

// leaves reads the active states from a native's first two arguments.
func (r *run) leaves(c *vm.Call) []*state {
	r.active = r.active[:0]
	for i := range c.Int(1) {
		r.active = append(r.active, r.states[c.Element(c.Ref(0), i)])
	}
	return r.active
}

func names(states []*state, separator string) string {
	all := make([]string, len(states))
	for i, s := range states {
		all[i] = s.name
	}
	return strings.Join(all, separator)
}

func (r *run) offers(active []*state) []offer {
	if slices.ContainsFunc(active, func(s *state) bool { return s.completes }) && r.numbers.Get(number{kind: justIdle}) == 0 {
		return r.completed
	}
	if offers := r.pending(active); offers != nil {
		return offers
	}
	r.key = r.key[:0]
	for _, s := range active {
		if r.key = binary.AppendUvarint(r.key, uint64(s.id)); r.sections != nil {
			r.key = binary.AppendUvarint(r.key, uint64(r.position(r.sectionOf[s.id])))
		}
	}
	offers, known := r.menus[string(r.key)]
	if !known {
		if r.sections == nil {
			offers = r.everyEvent(active)
		} else {
			offers = r.scripted(active)
		}
		if len(r.menus) == maxMenus {
			clear(r.menus)
		}
		r.menus[string(r.key)] = offers
	}
	return offers
}

func (r *run) chooseEvent(c *vm.Call) {
	active := r.leaves(c)
	offers := r.offers(active)
	switch {
	case r.hand != nil:
		if o, goesOn := r.hand.pick(active, offers); goesOn {
			r.take(c, active, o)
		}
	case len(offers) == 0:
	case r.MaxSteps != nil && r.numbers.Get(number{kind: steps}) >= *r.MaxSteps:
		r.numbers.Set(number{kind: limitReached}, 1)
	default:
		if i, chosen := c.Choose(int64(len(offers))); chosen {
			if r.take(c, active, offers[i]); len(offers) == 1 {
				c.Yield() // a lone event is no choice, but a state here lets loops close and runs meet
			}
		}
	}
}

func (r *run) take(c *vm.Call, active []*state, o offer) {
	if o.name != completion {
		if !r.admit(o.event) {
			c.Assume("The executions that " + r.Constraints.File + " rules out cannot happen.")
			c.Abandon()
		}
		if r.asksEvent || r.hand != nil {
			r.held.Set(latest, o.event)
		}
	}
	r.held.Set(present, o.event)
	for _, s := range o.sections {
		r.advance(s)
	}
	if o.queue != nil {
		r.setQueue(o.queue, slices.Delete(slices.Clone(r.queued(o.queue)), o.index, o.index+1))
	}
	if r.MaxSteps != nil {
		r.numbers.Set(number{kind: steps}, r.numbers.Get(number{kind: steps})+1)
	}
	if c.ReturnBool(true); c.Watched() {
		step := o.text + InState + names(active, ", ")
		if c.Note(vm.Deed{Kind: trace.Choose, Value: step}); r.Logs {
			r.log("event " + step)
		}
	}
}

// findTrigger looks from a leaf outwards. It finds none if the state that has one awaits another event.
func (r *run) findTrigger(leaf *state, e *event) (*state, *trigger) {
	for s := leaf; s != nil && (s == leaf || e.name != completion); s = s.parent {
		if free, t := r.arrive(s, e), s.answer(e); t != nil && free {
			return s, t
		} else if t != nil {
			break
		}
	}
	return nil, nil
}

func (r *run) callTrigger(c *vm.Call) {
	leaf, e := r.states[c.Int(1)], r.held.Get(present)
	if !e.reaches(leaf) {
		return
	}
	if owner, t := r.findTrigger(leaf, e); t != nil {
		r.args = append(r.args[:0], c.Element(c.Ref(0), owner.id))
		for i, arg := range e.args {
			r.args = append(r.args, register(c.Machine, arg, t.parameters[i]))
		}
		c.TailCall(t.Method, r.args...)
	}
}

func (r *run) callAction(c *vm.Call) {
	action := r.states[c.Int(1)].exit
	if c.Bool(2) {
		action = r.states[c.Int(1)].entry
	}
	c.TailCall(action, c.Arg(0))
}

func (r *run) fail(format string, args ...any) {
	r.m.Throw("java/lang/AssertionError", fmt.Sprintf(format, args...))
}

func (r *run) entered(c *vm.Call) {
	s := r.states[c.Int(0)]
	if s.visits++; s.remembered {
		r.numbers.Set(number{visited, s.id}, 1)
	}
	if s.forbidden {
		r.fail("visited forbidden state: %s", s.name)
	}
}

// cause is the event of the present step. Before the first, only an entry action can fire.
func (r *run) cause() *event {
	if e := r.held.Get(present); e != nil {
		return e
	}
	return r.event("", entryAction, nil)
}

func (r *run) fired(c *vm.Call) {
	e := edge{c.Int(0), c.Int(1), r.cause().name, c.Bool(2)}
	if r.addEdge(e, true); c.Watched() || r.logs() {
		told := r.transition(e).String()
		if c.Note(vm.Deed{Kind: trace.Atom, Value: told}); r.logs() {
			r.log("  " + told)
		}
	}
}

func (r *run) ambiguous(c *vm.Call) {
	earlier := "(end)"
	if c.Int(2) >= 0 {
		earlier = r.states[c.Int(2)].name
	}
	r.fail("ambiguous transitions in: %s\nprocessing event: %s\ntarget-state 1:   %s\ntarget-state 2:   %s",
		r.states[c.Int(0)].name, r.cause().text, r.states[c.Int(1)].name, earlier)
}

func (r *run) finishStep(c *vm.Call) {
	e, idle := r.held.Get(present), !c.Bool(2)
	if idle && e.name != completion && r.NoUnhandled {
		r.fail("unhandled event: %s", e.text)
	}
	r.held.Set(present, nil)
	r.numbers.Set(number{kind: justIdle}, int(vm.Bool(idle && e.name == completion)))
	r.rewindLeft(r.leaves(c))
}

func (r *run) finishRun(c *vm.Call) {
	if r.hand != nil && r.hand.left {
		return // the run has not come to its end
	}
	if active := r.leaves(c); r.NoActive && len(active) > 0 {
		r.fail("active states upon termination: %s", names(active, ","))
	}
	for _, s := range r.mandatory {
		if r.numbers.Get(number{visited, s.id}) == 0 {
			r.fail("unvisited mandatory state: %s", s.name)
		}
	}
	if r.numbers.Get(number{kind: limitReached}) != 0 {
		c.GiveUp(verdict.Bounded, fmt.Sprintf("sc.max_steps ended some runs after %d events", *r.MaxSteps))
	}
}

func (r *run) wasVisited(c *vm.Call) {
	s := r.states[c.Int(0)]
	if !s.remembered {
		c.Unsupported("State.wasVisited in a class that no state's class names")
	}
	c.ReturnBool(r.numbers.Get(number{visited, s.id}) != 0)
}

func (r *run) latestEvent() *event {
	if !r.asksEvent && r.hand == nil {
		r.m.Unsupported("asking for the event in a class that no state's class names")
	}
	return r.held.Get(latest)
}

func (r *run) eventName(c *vm.Call) {
	if e := r.latestEvent(); e != nil {
		c.Return(register(c.Machine, e.name, stringType))
	}
}

func (r *run) eventArguments(c *vm.Call) {
	if e := r.latestEvent(); e != nil {
		boxes := make([]vm.Ref, len(e.args))
		for i, arg := range e.args {
			boxes[i] = box(c.Machine, arg)
		}
		c.ReturnRef(c.NewRefs("java/lang/Object", boxes...))
	}
}

func (r *run) logs() bool { return r.Logs || r.hand != nil }

// log speaks to whoever watches, and adds nothing to the output of the path.
func (r *run) log(line string) {
	const asReport = 2
	if r.hand != nil {
		r.hand.say(line)
	} else {
		r.m.Note(vm.Deed{Kind: trace.Print, Element: asReport, Value: "[INFO] " + line + "\n"})
	}
}

func (r *run) logTree() {
	for _, s := range r.states {
		line := lastPart(s.name)
		if s.initial {
			line += " (initial)"
		}
		for above := s.parent; above != nil; above = above.parent {
			line = ". " + line
		}
		r.log(line)
	}
}
