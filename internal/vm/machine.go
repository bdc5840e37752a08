// Package vm is a backtrackable Java virtual machine: linking, the interpreter, threads, monitors
// and choice points. It knows nothing of the JDK's natives, which a Library supplies.
//
// Every Java frame is data of ours, so a thread can stop before any instruction. An instruction
// that stops has had no effect, and simply runs again when its thread is next chosen.
package vm

import (
	"cmp"
	"sync/atomic"
	"unsafe"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/model"
	"github.com/sojourner-mc/sojourner/internal/region"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// Ref is a reference to a Java object.
type Ref = heap.Ref

const (
	// maxDepth is the number of frames at which a thread overflows its stack.
	maxDepth = 12000
	// overflowReserve is the room in which a StackOverflowError is constructed.
	overflowReserve = 256
	// plainFrame is the most registers that a method may have and be called with no check of room.
	plainFrame = 512
	stackWords = 2 * (maxDepth + overflowReserve) * plainFrame
	maxInstrs  = 1 << 24
	arenaWords = 1 << 31

	dispatchSlots = 1 << 13
)

// Config is what a machine runs, and under which rules.
type Config struct {
	JDK     *classpath.JDK
	Path    *classpath.Path
	Library *Library
	Models  *model.Set
	// HeapBytes bounds the Java heap.
	HeapBytes uint64
	// Cancel ends the present transition once it is set.
	Cancel *atomic.Bool
	// Rules is nil for a single real execution.
	Rules *Rules
}

// Rules decide which executions a search sees.
type Rules struct {
	Outcomes, Spurious, AnyTimeout, NoReduction bool
	// All makes a failure visible, so that it hides none that other threads could reach first.
	All bool
	// EveryStep is set for a listener that could tell like threads apart, or see an attempt that leaves no trace.
	EveryStep bool
	// Cycles is set for a search that judges loops. It must see each moment at which a thread is blocked, each attempt
	// that fails, and each of several like threads.
	Cycles bool
	// Unchecked lists the built-in properties that are not checked.
	Unchecked []verdict.Kind
	// Exact stores whole states instead of their fingerprints.
	Exact bool
	// Dead names the fields whose writes are dropped.
	Dead []string
	// Preemptions, if set, bounds the times that an execution takes the turn from a thread that could go on.
	Preemptions *int
	// IsViolation says whether a data race on a field ends the search.
	IsViolation func(field string) bool
	// CountsAccess, if set, must hold for both sides of such a race, each given as "pkg.Class.method".
	CountsAccess func(method string) bool
	// Weavers add code to the program's methods.
	Weavers []weave.Weaver
}

// Machine is one JVM. It is used by one goroutine at a time.
type Machine struct {
	// The interpreter's inner loop reads the fields of this first group.
	Heap heap.Heap
	// pc is an offset in bytes into instrs, and fp an index into stack.
	pc, fp uint64
	// depth counts the records in calls, which may grow to callLimit.
	depth, callLimit uint64
	// budget counts down the branches until the running thread is next looked at.
	budget   int64
	executed uint64
	// sharedFlag is heap.Escaped once accesses to escaped objects must be recorded.
	sharedFlag uint64
	// context stands for the running thread's epoch and locks in the keys of quiet.
	context uint64
	instrs  []code.Instr
	stack   []uint64
	calls   []uint64
	// quiet caches the accesses that are recorded and invisible; the visible ones are complemented.
	quiet     unsafe.Pointer
	quietMask uint64
	dispatch  [dispatchSlots]dispatchEntry

	Config
	linker
	frames
	scheduler
	explorer
	watching

	running bool
	// nest counts the calls from Go into Java that are under way.
	nest    int
	natives []*Call
	pending Ref // a throwable about to be thrown
	// Known holds the classes and fields that the machine itself uses.
	Known Known
	// Extensions is where the library keeps its own state, by keys of its own types.
	Extensions map[any]any
}

// New returns a machine that has loaded the first classes and run nothing.
func New(config Config) (*Machine, error) {
	m := &Machine{Config: config, Extensions: map[any]any{}}
	var errs [8]error
	errs[0] = m.Heap.Init(config.HeapBytes)
	m.instrs, errs[1] = region.Reserve[code.Instr](maxInstrs)
	m.owners, errs[2] = region.Reserve[uint32](maxInstrs)
	m.siteAt, errs[3] = region.Reserve[uint32](2 * maxInstrs)
	m.stack, errs[4] = region.ReserveWords(stackWords, 128)
	m.calls, errs[5] = region.ReserveWords(maxDepth+overflowReserve+chunkFrames+2, 256)
	m.arena, errs[6] = region.Reserve[uint64](int(min(config.HeapBytes/8, arenaWords)))
	m.chunkWords, errs[7] = region.ReserveWords(maxChunkWords, 384)
	if err := cmp.Or(errs[:]...); err != nil {
		m.Close()
		return nil, err
	}
	if config.Rules != nil && config.Rules.Exact {
		m.Heap.StoreExactly(hash.NewPool())
	}
	m.resetQuiet(fewestQuiet)
	m.initLinker()
	m.initFrames()
	m.initScheduler()
	return m, nil
}

// Close releases the machine's memory.
func (m *Machine) Close() {
	m.Heap.Close()
	region.Release(m.instrs)
	region.Release(m.trapped)
	region.Release(m.owners)
	region.Release(m.siteAt)
	region.Release(m.stack)
	region.Release(m.calls)
	region.Release(m.arena)
	region.Release(m.chunkWords)
}

// Checking reports whether the machine is searching rather than running once.
func (m *Machine) Checking() bool { return m.Rules != nil }

// Executed counts the instructions run so far.
func (m *Machine) Executed() uint64 { return m.executed }

// Change records a change to state that is kept in Go: undo runs if the search backtracks over
// it, and what describes it in the fingerprint until then. Changes add up, in any order.
func (m *Machine) Change(what hash.Sum, undo func()) {
	if m.Heap.Frozen() {
		m.state.extra = m.state.extra.Plus(what)
		m.undo = append(m.undo, undo)
	}
}
