package vm

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/reduce"
)

// stance says why a thread is not running.
type stance uint8

const (
	// fresh threads have taken no step.
	fresh stance = iota
	// poised threads stand before a step, which their wait describes.
	poised
	// yielded threads were stopped in a long loop.
	yielded
	// diverged threads loop for ever, and no other thread can tell.
	diverged
	ended
)

// Thread is the state of a Java thread outside the heap.
type Thread struct {
	epoch  *reduce.Epoch
	object Ref
	// stack and locks are in the arena.
	stack, locks uint32
	slot         uint32
	wait         Wait
	deadline     int64
	// elapsed is the thread's own clock: the time that its present timed call has waited.
	elapsed int64
	// waited is how much of a long timeout has gone by in the expiries of shorter ones.
	waited int64
	waiting
	polls polls

	stance stance
	daemon bool
	// suspended threads take no step, whatever they stand before.
	suspended bool
	// hidden is set when no other thread can observe the step that this one stands before.
	hidden bool
	// exclusive is set at a data choice that no other thread need run before.
	exclusive bool
	// patience counts the times in a row that the thread has yielded.
	patience uint8
	atomic   uint16

	// The rest follows from the fields above.
	spans [2]span
	// focus stands for the location that the thread touched last.
	focus          uint64
	holdsAnonymous bool
	hash           hash.Sum
}

// Object is the thread's java.lang.Thread.
func (t *Thread) Object() Ref { return t.object }

// Wait is what a stopped thread stands before.
func (t *Thread) Wait() *Wait { return &t.wait }

// Name identifies the thread by its lineage, whatever the schedule.
func (t *Thread) Name() uint64 { return t.epoch.Thread() }

type edit struct {
	thread *Thread
	before Thread
}

type scheduler struct {
	// threads holds every thread of the execution by slot, and order the live ones, by lineage.
	threads, order []*Thread
	spare          []*Thread
	// self is the running thread, and held its locks.
	self  *Thread
	held  []heldLock
	edits []edit
	// editFloor is where the edits made since the last Mark or Rewind begin.
	editFloor int
	// epochs interns what follows each start and join, and epochByKey finds an epoch again.
	epochs     map[[2]uint64][2]*reduce.Epoch
	epochByKey map[uint64]*reduce.Epoch

	// resumed is set while the thread's first instruction is the step that it was chosen for.
	resumed bool
	// mayInitialize is resumed, for a thread that stood before a class's initialiser.
	mayInitialize bool
	// choice is the way in which the step is to be taken.
	choice int
	// visible is set when the present instruction has touched something that another thread could observe.
	visible bool
	spans   [2]span
	// footprint is that of the transition so far, and taken that of the steps already taken.
	footprint, taken Footprint
	// renamed is set when objects have been named since the loaded stack was last hashed.
	renamed bool
	attempt attempt
	loop    loopWatch

	identityCount, identityOrdinal uint64
	identities                     map[int]bool
	exitStatus                     int
	clockedAt                      uint64
	launcher                       *Method
	clockCell, outputCell, census  Ref
}

func (m *Machine) initScheduler() {
	m.self = &Thread{epoch: reduce.First()}
	m.threads, m.order = []*Thread{m.self}, []*Thread{m.self}
	m.epochs, m.epochByKey = map[[2]uint64][2]*reduce.Epoch{}, map[uint64]*reduce.Epoch{m.self.epoch.Key: m.self.epoch}
	m.clockCell, m.outputCell, m.census = m.Cell(hash.Name("clock")), m.Cell(hash.Name("output")), m.Cell(hash.Name("census"))
	m.late, m.told = map[*Class]*lateInit{}, map[uint64]bool{}
	m.budget = turnBudget
}

// Self is the running thread.
func (m *Machine) Self() *Thread { return m.self }

// edit prepares to change a thread. The change ends with seal.
func (m *Machine) edit(t *Thread) {
	last := len(m.edits) - 1
	if !m.Heap.Frozen() || last >= m.editFloor && m.edits[last].thread == t {
		return
	}
	m.edits = slices.Grow(m.edits, 1)[:last+2]
	m.edits[last+1].thread = t
	m.edits[last+1].before = *t
}

// resume makes a thread the running one.
func (m *Machine) resume(t *Thread) {
	m.edit(t)
	m.self, m.identities = t, nil
	m.loadChunk(m.arena, t.stack)
	m.popRecord()
	m.held = m.held[:0]
	for _, packed := range m.savedLocks(t) {
		m.held = append(m.held, heldLock(packed))
	}
	m.updateContext()
}

// suspend saves the running thread.
func (m *Machine) suspend() {
	t := m.self
	t.stack, t.locks = 0, 0
	if t.stance != ended {
		t.stack = m.saveStack()
	}
	if len(m.held) > 0 {
		t.locks = uint32(len(m.arena))
		m.arena = append(m.arena, uint64(len(m.held)))
		for _, lock := range m.held {
			m.arena = append(m.arena, uint64(lock))
		}
	}
	if m.self = nil; m.renamed {
		t.stack, m.renamed = m.resave(m.arena, t.stack), false
	}
	m.seal(t)
}

func (m *Machine) savedLocks(t *Thread) []uint64 {
	return m.arena[t.locks+1:][:m.arena[t.locks]]
}

// seal brings a stopped thread's hash up to date.
func (m *Machine) seal(t *Thread) {
	if !m.Heap.Frozen() {
		return
	}
	flags := m.flagsOf(t.stack)
	if flags&timed == 0 {
		t.elapsed = 0
	}
	object, anonymous := m.Heap.Code(t.object)
	t.holdsAnonymous = anonymous || flags&holdsAnonymous != 0
	// What the thread waits for follows from its stack.
	small := uint64(t.stance) | Bool(t.daemon)<<3 | Bool(t.hidden)<<4 | Bool(t.exclusive)<<5 | Bool(t.wait.Guard == firstUse)<<6 | Bool(t.wait.Guard == classReady)<<7 |
		uint64(t.patience)<<8 | uint64(t.phase)<<12 | uint64(t.woken)<<14 | Bool(t.arrived)<<17 | uint64(t.atomic)<<18 | uint64(t.ticket)<<34 | Bool(t.suspended)<<50
	words := m.words[:0]
	words = append(words, t.epoch.Key, m.arena[t.stack+chunkHashLo], m.arena[t.stack+chunkHashHi], object, small)
	if t.deadline|t.elapsed|t.waited != 0 || t.polls != (polls{}) || t.recursion != 0 {
		words = append(words, uint64(t.deadline), uint64(t.elapsed), uint64(t.waited), uint64(t.recursion))
		words = append(words, t.polls.stacks[0], t.polls.stacks[1], uint64(t.polls.repeats[0])<<32|uint64(t.polls.repeats[1])<<16|uint64(t.polls.reads))
	}
	if t.wait.Guard == forking { // one instruction may fork more than once, and then take a step
		words = append(words, uint64(t.wait.Arg))
	}
	for _, packed := range m.savedLocks(t) {
		lock, anonymous := m.Heap.Code(Ref(packed))
		t.holdsAnonymous = t.holdsAnonymous || anonymous
		words = append(words, lock, packed>>32)
	}
	sum := m.threadSums.Words(m.Heap.Pool, words)
	if t.stance == ended && t.locks == 0 {
		sum, t.holdsAnonymous = hash.Sum{}, false
	}
	m.words, m.state.threads, t.hash = words, m.state.threads.Minus(t.hash).Plus(sum), sum
}

func (m *Machine) addThread(t Thread) *Thread {
	if t.slot = uint32(len(m.threads)); len(m.spare) == 0 {
		m.spare = append(m.spare, new(Thread))
	}
	added := m.spare[len(m.spare)-1]
	m.spare, m.threads, *added = m.spare[:len(m.spare)-1], append(m.threads, added), t
	at, _ := slices.BinarySearchFunc(m.order, added, func(a, b *Thread) int { return a.epoch.Compare(b.epoch) })
	m.order = slices.Insert(slices.Clip(m.order), at, added) // checkpoints keep the old list
	return added
}
