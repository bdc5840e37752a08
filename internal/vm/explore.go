package vm

import (
	"cmp"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/reduce"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Status says whether an execution goes on, and if not, why.
type Status uint8

// The statuses.
const (
	Running Status = iota
	Ended
	// Endless executions go on for ever with nothing more to see.
	Endless
	Pruned
	Failed
	// Abandoned executions need something that we lack; see Gap.
	Abandoned
	// Enlightened executions have shown the program to observe something new; see Observe.
	Enlightened
	Cancelled
)

// state is the part of the state that a checkpoint copies whole.
type state struct {
	threads, extra, printed hash.Sum
	clock                   int64
	diverged                bool
	// orphans is set once a thread has ended while it held a lock.
	orphans bool
	// Under a bound, the thread that moved last and the preemptions so far are part of the state.
	last        *Thread
	preemptions int
}

type checkpoint struct {
	heap                                 heap.Checkpoint
	state                                state
	order                                []*Thread
	options                              optionRange
	arena, edits, undo, threads, printed int
	sharedFlag                           uint64
}

type explorer struct {
	// Table decides which steps are visible. Call NewPass after changing it.
	Table *reduce.Table
	// Findings receives what the machine learns.
	Findings Findings
	// CancelAt, if not 0, is the count of instructions at which a long transition is cancelled.
	CancelAt uint64
	// Withheld is set once the bound on preemptions has hidden a choice.
	Withheld bool
	// Laboured is set once a thread has been stopped in a long loop that no other can see.
	Laboured bool

	state       state
	status      Status
	failure     failure
	gap         *verdict.Gap
	checkpoints []checkpoint
	undo        []func()
	output      []byte
	actions     []string
	options     []option
	present     optionRange
	// afterExclusive is set in a transition that began with an exclusive choice.
	afterExclusive bool
	// regionSteps counts the visible steps that the running thread has taken in an indivisible region.
	regionSteps int

	observed         Observation
	late             map[*Class]*lateInit
	hoistable        int
	hoisted          int
	taint, evictions uint64
	assumed          map[string]bool
	told             map[uint64]bool
	races            map[[2]uint32]bool
	counters         [2]map[string]int32 // before the freeze, and after
	woken            []Ref
	waiters          []*Thread
	lockNames        []reduce.Lock
}

// Status is that of the present execution.
func (m *Machine) Status() Status { return m.status }

// Gap says why the execution was abandoned.
func (m *Machine) Gap() verdict.Gap { return *m.gap }

// Begin runs the main thread up to its first choice, wait or new thread.
func (m *Machine) Begin() { m.turn(m.order[0], 0) }

// Freeze makes the present state, or the one of an earlier Freeze, the root of a search. First it
// initialises the JDK classes listed, which must begin with those of the earlier call.
// It returns the number of choices there.
func (m *Machine) Freeze(hoist []string) int {
	if m.Heap.Frozen() {
		m.NewPass()
		m.Drop()
		m.Heap.Thaw()
		m.edits, m.editFloor, m.undo = m.edits[:0], 0, m.undo[:0]
	}
	main := m.order[0]
	m.resume(main)
	before := *main
	for _, name := range hoist[m.hoisted:] {
		m.EnsureInitialized(m.Class(name))
	}
	*main, m.hoisted, m.hoistable = before, len(hoist), 0
	clear(m.late)
	var statics, roots []Ref
	for _, class := range m.classes {
		if class != nil && class.ready {
			statics = append(statics, class.statics)
		}
	}
	slices.SortFunc(statics, func(a, b Ref) int { return cmp.Compare(m.Heap.Word(a, heap.NameWord), m.Heap.Word(b, heap.NameWord)) })
	m.eachRoot(func(r Ref) { roots = append(roots, r) })
	m.Heap.Freeze(statics, roots)
	m.renamed, main.deadline, main.polls = true, 0, polls{}
	m.suspend()
	m.Fingerprint()
	count := m.Choices()
	m.Mark()
	return count
}

// ToRoot returns to the freeze, which is then the only checkpoint.
func (m *Machine) ToRoot() {
	m.checkpoints = m.checkpoints[:1]
	m.Rewind()
}

// NewPass returns to the root, and forgets which accesses were visible.
func (m *Machine) NewPass() {
	m.ToRoot()
	m.forgetAccesses()
	m.counters[1], m.Withheld = nil, false
	clear(m.told)
}

// Mark pushes a checkpoint of the present state, whose Choices must have been counted.
func (m *Machine) Mark() {
	m.checkpoints = append(m.checkpoints, checkpoint{
		state: m.state, order: m.order, options: m.present, sharedFlag: m.sharedFlag,
		arena: len(m.arena), edits: len(m.edits), undo: len(m.undo), threads: len(m.threads), printed: len(m.output),
	})
	m.Heap.Mark(&m.checkpoints[len(m.checkpoints)-1].heap)
	m.arenaFloor, m.editFloor = len(m.arena), len(m.edits)
}

// Drop pops the latest checkpoint, and leaves the state as it is.
func (m *Machine) Drop() { m.checkpoints = m.checkpoints[:len(m.checkpoints)-1] }

// Rewind returns to the latest checkpoint.
func (m *Machine) Rewind() {
	c := &m.checkpoints[len(m.checkpoints)-1]
	for i := len(m.undo) - 1; i >= c.undo; i-- {
		m.undo[i]()
	}
	for i := len(m.edits) - 1; i >= c.edits; i-- {
		*m.edits[i].thread = m.edits[i].before
	}
	if len(m.threads) > c.threads {
		m.spare, m.threads = append(m.spare, m.threads[c.threads:]...), m.threads[:c.threads]
	}
	m.Heap.Rewind(&c.heap)
	kept := c.edits
	if len(c.order) == 1 && len(m.edits) > kept && m.edits[kept].thread == c.order[0] {
		kept++ // the only thread is about to be edited again
	}
	m.editFloor = c.edits
	m.undo, m.edits, m.arena, m.output = m.undo[:c.undo], m.edits[:kept], m.arena[:c.arena], m.output[:c.printed]
	m.state, m.order, m.present, m.sharedFlag, m.arenaFloor = c.state, c.order, c.options, c.sharedFlag, c.arena
	m.status, m.self, m.renamed = Running, nil, false
}

// Advance takes one of the present state's choices, and every step that follows from it unseen.
// It must run under Guarded.
func (m *Machine) Advance(choice int) {
	t, way := m.decode(choice)
	if t == nil {
		m.deadlock()
		return
	}
	if m.afterExclusive, m.footprint = t.exclusive, (Footprint{}); t.wait.Guard == firstUse || t.atomic > 0 {
		m.footprint = everything
	}
	if m.Rules.Preemptions != nil {
		m.countPreemption(t)
	}
	m.turnWithRetries(t, way)
	// Threads that can go on unseen do so now, so that every thread of a state stands before a
	// visible step. Until the table is complete they may pass the turn round for ever.
	for turns := 0; turns < 64+2*len(m.order) && m.status == Running && t.atomic == 0; turns++ {
		i := slices.IndexFunc(m.order, func(t *Thread) bool { return t.hidden && !t.suspended && (t.stance == fresh || m.ways(t) > 0) })
		if i < 0 {
			break
		}
		t = m.order[i]
		m.turn(t, 0)
	}
	if m.status == Failed && m.Doubtful() {
		m.status = Pruned
	}
}

func (m *Machine) turn(t *Thread, way int) {
	m.regionSteps = 0
	m.resume(t)
	if t.wait.Guard == choosingInt && m.watchers == nil && m.Substitute == nil {
		m.returnChosen(way)
	} else if t.stance == poised {
		m.mayInitialize = t.wait.Guard == firstUse
		m.resumed = !m.mayInitialize && t.wait.Guard != classReady
	}
	if !m.resumed {
		t.wait = Wait{}
	}
	t.hidden, t.exclusive, t.spans = false, false, [2]span{}
	m.choice, m.budget, m.loop.looks, m.mustYield = way, turnBudget, 0, false
	if m.execute(); m.status == Running {
		m.suspend()
	}
}

// Fingerprint identifies the present state. It may rename large structures, so every execution
// must call it at every state.
func (m *Machine) Fingerprint() hash.Sum {
	sum := m.fingerprint()
	if !m.Heap.Tenure() {
		return sum
	}
	for _, t := range m.holders() {
		m.edit(t)
		t.stack = m.resave(m.arena, t.stack)
		m.seal(t)
	}
	return m.fingerprint()
}

func (m *Machine) fingerprint() hash.Sum {
	anonymous := false
	for _, t := range m.holders() {
		anonymous = anonymous || t.holdsAnonymous
	}
	sum := m.Heap.Fingerprint((*threadRoots)(m), anonymous)
	if m.Heap.Pool != nil {
		return m.exactFingerprint(sum)
	}
	sum = sum.Plus(m.state.threads).Plus(m.state.extra).Plus(m.state.printed)
	if last := m.state.last; last != nil {
		sum = sum.Plus(hash.Pair(last.Name(), uint64(m.state.preemptions)))
	}
	if m.observed&Clock != 0 {
		sum = sum.Plus(hash.Pair(0x510e527fade682d1, uint64(m.state.clock)))
	}
	return sum
}

// keptOutput bounds what is kept, for a report, of the output before the first choice.
const keptOutput = 1 << 20

// Print takes the step of printing on standard output, or returns false if the thread has stopped.
// Output is part of the state, and the order of printing visible, only when outcomes are wanted.
func (m *Machine) Print(stream Ref, text []byte) bool {
	if m.Rules.Outcomes {
		m.Touch(m.outputCell, 0, true)
	}
	if m.exposeIf(m.InOrder()); !m.AwaitFree(stream) {
		return false
	}
	if m.Rules.Outcomes || m.watchers != nil || !m.Heap.Frozen() && len(m.output) < keptOutput {
		m.output = append(m.output, text...)
	}
	if m.Rules.Outcomes && m.Heap.Pool != nil {
		m.state.printed = m.Heap.Pool.Bytes(m.output)
	} else if m.Rules.Outcomes {
		for _, b := range text {
			m.state.printed = hash.Pair(m.state.printed.Lo+0x9b05688c2b3e6c1f, m.state.printed.Hi+uint64(b))
		}
	}
	if m.watchers != nil {
		m.Note(Deed{Kind: trace.Print, Value: string(text)})
	}
	return true
}

// Output is what the present execution has printed, if that is kept.
func (m *Machine) Output() []byte { return m.output }
