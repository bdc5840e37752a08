package vm

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
)

// Only the running thread has frames in Machine.stack, and only its top few. All other frames lie
// in the arena, in immutable chunks that states share: a chunk is loaded when the frame above it
// returns, and saving a stack costs what the transition touched. A chunk holds live registers only.
//
// A call record is the pc to go on at, with the size of the caller's frame in the upper half.

const (
	// again marks a record whose instruction has not run yet, as against one that is calling.
	again         = 1
	chunkFrames   = 8
	maxChunkWords = chunkHeader + chunkFrames<<16
)

// The words of a chunk's header. Each frame follows as its site and then its registers.
const (
	chunkLink  = iota // the chunk below, and this one's size in the upper half
	chunkDepth        // the frames up to its top, and their flags in the upper half
	chunkPlace        // stands for where in the code the frames up to its top are
	chunkHashLo
	chunkHashHi
	chunkAnonymous // a bit for each word that refers to an anonymous object; the last stands for all later ones
	chunkHeader
)

// site is a place at which a frame can be saved.
type site struct {
	record, key uint64
	refs, prims []uint16
	flags       frameFlags
	// last frames end their chunk.
	last bool
}

type frames struct {
	arena []uint64
	// arenaFloor is where the chunks made since the last checkpoint begin.
	arenaFloor int
	sites      []site
	siteAt     []uint32
	// below is the chunk under the loaded frames.
	below             uint32
	words, chunkWords []uint64
	// A loop whose variables are all fields stops with the same stack each time.
	chunkSums, threadSums hash.Memo
}

func (m *Machine) initFrames() {
	m.arena, m.sites = m.arena[:chunkHeader], make([]site, 1, 512) // chunk 0 is the empty stack
	m.calls[0] = underflowPC
	m.loadChunk(m.arena, 0)
}

// place is the method and instruction of a call record; nil for one of the machine's own.
func (m *Machine) place(record uint64) (method *Method, instr int) {
	pc := uint32(record) &^ again
	if record&again == 0 && pc > leavePC {
		pc -= code.InstrSize
	}
	if method = m.methods[m.owners[pc/code.InstrSize]]; method == nil {
		return nil, 0
	}
	return method, int(max(pc, method.start)-method.start) / code.InstrSize
}

func (m *Machine) current() *Method { return m.methods[m.owners[m.pc/code.InstrSize]] }

func (m *Machine) siteOf(record uint64) uint32 {
	if index := m.siteAt[uint32(record)>>3|uint32(record)&again]; index != 0 {
		return index
	}
	return m.addSite(record)
}

func (m *Machine) livenessOf(method *Method) *code.Liveness {
	if method.liveness == nil {
		method.liveness = method.body.Liveness(&method.File.Pool, method.Member)
	}
	return method.liveness
}

func (m *Machine) addSite(record uint64) uint32 {
	method, instr := m.place(record)
	if record&again != 0 {
		record = halves(uint64(uint32(record)), uint64(method.body.Registers))
	}
	s := site{record: record, key: hash.Derive(method.key, uint64(instr)<<1|record&again), flags: method.flags, last: m.underlies(method)}
	s.refs, s.prims = m.livenessOf(method).At(instr, int(record>>32))
	if m.Checking() {
		m.keepVisible(&s, method, instr)
	}
	m.sites = append(m.sites, s)
	index := uint32(len(m.sites) - 1)
	m.siteAt[uint32(record)>>3|uint32(record)&again] = index
	return index
}

// underlies reports whether a method lies at the bottom of a stack for all of a thread's life. Such a
// frame gets a chunk to itself, so that no transition loads or saves it.
func (m *Machine) underlies(method *Method) bool {
	return method == m.launcher || method.Class == m.Known.glue && method.Name == "thread" || method.Class == m.Known.Thread && strings.HasPrefix(method.Name, "run")
}

// above gives the flags of a stack when a frame is pushed on it.
func (below frameFlags) above(frame frameFlags) frameFlags {
	if frame&inProgram != 0 {
		below &^= silent | indivisible
	}
	return below | frame&^inProgram
}

func (m *Machine) flagsOf(chunk uint32) frameFlags {
	return frameFlags(m.arena[chunk+chunkDepth] >> 32)
}

// saveStack moves the loaded frames to the arena.
func (m *Machine) saveStack() uint32 {
	m.calls[m.depth] = m.pc | again
	return m.saveFrames(m.below, m.calls[1:m.depth+1], m.stack)
}

func (m *Machine) saveFrames(below uint32, records, registers []uint64) uint32 {
	mem := m.Heap.Mem
	for len(records) > 0 {
		start, count := len(m.arena), min(len(records), chunkFrames)
		// The chunk is written at the arena's end, and beside it the words to hash, which have
		// names where the chunk has addresses.
		chunk, words, parent := m.arena[start:cap(m.arena)], m.chunkWords, m.arena[below:][:chunkHeader]
		flags, anonymous, at := frameFlags(parent[chunkDepth]>>32), uint64(0), chunkHeader
		place := parent[chunkPlace]
		if len(chunk) < maxChunkWords {
			panic(heap.ErrExhausted)
		}
		words[at-2], words[at-1] = parent[chunkHashLo], parent[chunkHashHi]
		for i, record := range records[:count] {
			index := m.siteAt[uint32(record)>>3|uint32(record)&again]
			if index == 0 {
				index = m.addSite(record)
			}
			s := &m.sites[index]
			flags, chunk[at], words[at] = flags.above(s.flags), uint64(index), s.key
			place += s.key
			at++
			for _, r := range s.refs {
				ref := registers[r]
				name := mem[ref+heap.NameWord]
				if mem[ref]&heap.Named == 0 && ref != 0 {
					name, anonymous, flags = 1, anonymous|1<<min(at, 63), flags|holdsAnonymous
				}
				chunk[at], words[at] = ref, name
				at++
			}
			for _, r := range s.prims {
				chunk[at], words[at] = registers[r], registers[r]
				at++
			}
			if registers = registers[s.record>>32:]; s.last {
				count = i + 1
				break
			}
		}
		sum := m.chunkSums.Words(m.Heap.Pool, words[chunkHeader-2:at])
		chunk[chunkLink] = halves(uint64(below), uint64(at))
		chunk[chunkDepth] = halves(uint64(uint32(parent[chunkDepth]))+uint64(count), uint64(flags))
		chunk[chunkHashLo], chunk[chunkHashHi], chunk[chunkAnonymous], chunk[chunkPlace] = sum.Lo, sum.Hi, anonymous, place
		m.arena, below, records = m.arena[:start+at], uint32(start), records[count:]
	}
	return below
}

// loadChunk replaces the loaded frames by those of a chunk, all of them as call records.
func (m *Machine) loadChunk(arena []uint64, chunk uint32) {
	link := arena[chunk+chunkLink]
	m.below = uint32(link)
	m.callLimit = maxDepth - uint64(uint32(arena[m.below+chunkDepth]))
	depth, fp := uint64(1), uint64(0)
	for at, end := uint64(chunk)+chunkHeader, uint64(chunk)+link>>32; at < end; depth++ {
		s, registers := &m.sites[arena[at]], m.stack[fp:]
		at++
		for _, r := range s.refs {
			registers[r] = arena[at]
			at++
		}
		for _, r := range s.prims {
			registers[r] = arena[at]
			at++
		}
		m.calls[depth] = s.record
		fp += s.record >> 32
	}
	m.depth, m.fp, m.pc = depth, fp, idlePC
}

// popRecord goes on with the frame of the top call record.
func (m *Machine) popRecord() uint64 {
	m.depth--
	record := m.calls[m.depth]
	m.pc, m.fp = uint64(uint32(record)&^again), m.fp-record>>32
	return record
}

// underflow continues a return into the chunk below the loaded frames.
func (m *Machine) underflow() {
	result := m.stack[0]
	m.loadChunk(m.arena, m.below)
	m.stack[m.fp] = result
	m.popRecord()
}

// resave saves a stack afresh, reading it from source. No thread may be loaded.
func (m *Machine) resave(source []uint64, chunk uint32) uint32 {
	if chunk == 0 {
		return 0
	}
	below := m.resave(source, uint32(source[chunk+chunkLink]))
	m.loadChunk(source, chunk)
	return m.saveFrames(below, m.calls[1:m.depth], m.stack)
}

// eachSavedFrame visits a chunk's frames, oldest first, with the references that each holds.
func (m *Machine) eachSavedFrame(chunk uint32, visit func(s *site, refs []uint64)) {
	for at, end := int(chunk)+chunkHeader, int(chunk)+int(m.arena[chunk+chunkLink]>>32); at < end; {
		s := &m.sites[m.arena[at]]
		visit(s, m.arena[at+1:][:len(s.refs)])
		at += 1 + len(s.refs) + len(s.prims)
	}
}

func (m *Machine) chunkBelow(chunk uint32) uint32 { return uint32(m.arena[chunk+chunkLink]) }

// eachLoadedRef visits the registers of the loaded frames that hold live references.
func (m *Machine) eachLoadedRef(visit func(*uint64)) {
	m.calls[m.depth] = m.pc | again
	fp := uint64(0)
	for _, record := range m.calls[1 : m.depth+1] {
		if method, _ := m.place(record); method != nil {
			s := &m.sites[m.siteOf(record)]
			for _, r := range s.refs {
				visit(&m.stack[fp+uint64(r)])
			}
		}
		fp += record >> 32
	}
}

// stackFlags gives the flags of the running thread's stack, under its top skip frames.
func (m *Machine) stackFlags(skip uint64) frameFlags {
	m.calls[m.depth] = m.pc | again
	flags := m.flagsOf(m.below)
	for _, record := range m.calls[1 : m.depth+1-skip] {
		if method := m.methods[m.owners[uint32(record)/code.InstrSize]]; method != nil {
			flags = flags.above(method.flags)
		}
	}
	return flags
}

// pushFrame calls a method from the instruction at pc, which runs again when the method returns.
func (m *Machine) pushFrame(method *Method, args ...uint64) {
	entry, size := m.entryOf(method), uint64(0)
	if caller := m.current(); caller != nil {
		size = uint64(caller.body.Registers)
	}
	m.enterFrame(halves(m.pc|again, size), entry)
	m.passArgs(method, args)
}

func (m *Machine) enterFrame(record, entry uint64) {
	if m.depth >= m.callLimit {
		m.overflow()
	}
	m.calls[m.depth] = record
	m.depth++
	m.pc, m.fp = entry, m.fp+record>>32
}

func (m *Machine) passArgs(method *Method, args []uint64) {
	if method.argSlots == nil {
		method.argSlots = argSlots(method)
	}
	for i, slot := range method.argSlots {
		m.stack[m.fp+uint64(slot)] = args[i]
	}
}

// overflow throws StackOverflowError, which is constructed in room kept for it.
func (m *Machine) overflow() {
	limit := m.callLimit
	if limit > maxDepth-uint64(uint32(m.arena[m.below+chunkDepth])) {
		m.Unsupported("a stack overflow while a StackOverflowError is being made")
	}
	m.callLimit += overflowReserve
	throwable := m.NewThrowable("java/lang/StackOverflowError", "")
	m.callLimit = limit
	m.Raise(throwable)
}
