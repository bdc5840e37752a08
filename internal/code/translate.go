package code

import (
	"errors"
	"math"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/classfile"
)

// ErrTooLarge reports a method that needs more registers or instructions than we can address.
var ErrTooLarge = errors.New("the method is too large to translate")

const maxInstrs = 1 << 20

// subroutine is the chain of jsr calls under which code is translated. Each call gets a copy of
// its subroutine, so that every register has one type at every instruction.
type subroutine struct {
	caller      *subroutine
	entry, back int
}

type blockKey struct {
	bci int
	in  *subroutine
}

type block struct {
	blockKey
	kinds []kind
	start int // -1 until emitted
}

type fixup struct {
	instr int
	to    *block
	// inTable marks an entry of a Switch, which must stay a Goto.
	inTable bool
}

// Translator turns methods into bodies. It keeps its buffers from one method to the next.
// The bytecode must have been verified.
type Translator struct {
	// KeepsBlocks ends each basic block in an instruction of its own, so that what has begun shows just what has run.
	KeepsBlocks bool

	pool     *classfile.Pool
	code     *classfile.Code
	body     *Body
	instrs   []Instr
	origins  []Origin
	stack    []operand
	isTarget []bool
	blocks   map[blockKey]*block
	pending  []*block
	fixups   []fixup
	calls    map[subroutine]*subroutine
	catches  [][]*block
	covering []int
	in       *subroutine
	origin   Origin
	// joined is the first instruction that no branch can come after, so that it may be rewritten.
	joined       int
	monitor      uint16
	synchronized bool
	unlocking    *block
}

// Translate translates a method that has code.
func (t *Translator) Translate(class *classfile.Class, method *classfile.Member) (*Body, error) {
	t.pool, t.code = &class.Pool, class.Code(method)
	registers := t.code.MaxLocals + 1 + t.code.MaxStack + 2
	if registers > math.MaxUint16 {
		return nil, ErrTooLarge
	}
	t.monitor = uint16(t.code.MaxLocals)
	t.body = &Body{Caught: t.monitor + 1, Registers: registers}
	t.instrs, t.origins, t.fixups, t.stack, t.catches, t.pending = t.instrs[:0], t.origins[:0], t.fixups[:0], t.stack[:0], t.catches[:0], t.pending[:0]
	t.blocks, t.calls, t.in, t.origin, t.covering, t.joined = map[blockKey]*block{}, nil, nil, Origin{}, nil, 0
	t.catches = append(t.catches, nil)
	t.body.Guards = make([][]Catch, 1)
	t.findTargets()
	if t.synchronized = method.Access&classfile.AccSynchronized != 0; t.synchronized {
		t.lockOnEntry(method)
	}
	for t.blockAt(0); len(t.pending) > 0 && len(t.instrs) < maxInstrs; {
		t.emitFrom(t.takeEarliest())
	}
	if len(t.instrs) >= maxInstrs || len(t.catches) > math.MaxUint16 {
		return nil, ErrTooLarge
	}
	if t.synchronized {
		t.unlockOnThrow()
	}
	return t.finish(), nil
}

func (t *Translator) findTargets() {
	bytecode := t.code.Bytecode
	t.isTarget = append(t.isTarget[:0], make([]bool, len(bytecode)+1)...)
	var targets []int
	for at := 0; at < len(bytecode); at += classfile.InstructionLength(bytecode, at) {
		if op := bytecode[at]; op >= classfile.Ifeq && op <= classfile.Lookupswitch || op >= classfile.Ifnull {
			targets = classfile.AppendTargets(targets[:0], bytecode, at)
			for _, target := range targets {
				t.isTarget[target] = true
			}
		}
	}
	for _, handler := range t.code.Handlers {
		t.isTarget[handler.Target] = true
	}
}

func (t *Translator) lockOnEntry(method *classfile.Member) {
	if method.Access&classfile.AccStatic != 0 {
		t.emit(Instr{Op: OwnClass, A: t.monitor})
	} else {
		t.emit(Instr{Op: MoveRef, A: t.monitor})
	}
	t.emit(Instr{Op: MonitorEnter, B: t.monitor})
	t.unlocking = &block{}
}

func (t *Translator) unlockOnThrow() {
	t.unlocking.start, t.origin = len(t.instrs), Origin{}
	t.emit(Instr{Op: MonitorExit, B: t.monitor})
	t.emit(Instr{Op: Throw, B: t.body.Caught})
}

// blockAt finds or queues the block that the present operand stack flows into.
func (t *Translator) blockAt(bci int) *block {
	b := t.blocks[blockKey{bci, t.in}]
	if b == nil {
		b = &block{blockKey: blockKey{bci, t.in}, start: -1}
		for _, operand := range t.stack {
			b.kinds = append(b.kinds, operand.kind)
		}
		t.blocks[b.blockKey] = b
		t.pending = append(t.pending, b)
	}
	return b
}

func (t *Translator) takeEarliest() *block {
	b := slices.MinFunc(t.pending, func(a, b *block) int { return a.bci - b.bci })
	t.pending = slices.DeleteFunc(t.pending, func(other *block) bool { return other == b })
	return b
}

// emitFrom translates a block, and those that it falls into.
func (t *Translator) emitFrom(b *block) {
	if b.start >= 0 {
		return
	}
	if last := len(t.fixups) - 1; last >= 0 && !t.KeepsBlocks && t.fixups[last] == (fixup{instr: len(t.instrs) - 1, to: b}) && t.joined < len(t.instrs) && t.instrs[len(t.instrs)-1].Op == Goto {
		t.fixups, t.instrs, t.origins = t.fixups[:last], t.instrs[:len(t.instrs)-1], t.origins[:len(t.origins)-1]
	}
	t.in, t.stack = b.in, t.stack[:0]
	for _, kind := range b.kinds {
		t.stack = append(t.stack, operand{kind: kind, reg: t.slot(len(t.stack))})
	}
	b.start, t.joined, t.covering = len(t.instrs), len(t.instrs), nil
	for at := b.bci; ; {
		t.origin.BCI = uint16(at)
		t.guard(at)
		if !t.instruction(at) {
			return
		}
		at += classfile.InstructionLength(t.code.Bytecode, at)
		if t.isTarget[at] {
			t.flush()
			next := t.blockAt(at)
			if next.start >= 0 {
				t.jump(next)
				return
			} else if t.KeepsBlocks {
				t.jump(next)
			}
			next.start, t.joined = len(t.instrs), len(t.instrs)
		}
	}
}

// guard selects the handlers that cover a bytecode.
func (t *Translator) guard(at int) {
	if len(t.code.Handlers) == 0 && !t.synchronized {
		return
	}
	covering := make([]int, 0, 8)
	for i, handler := range t.code.Handlers {
		if at >= handler.Start && at < handler.End {
			covering = append(covering, i)
		}
	}
	if t.covering != nil && slices.Equal(covering, t.covering) {
		return
	}
	t.covering = append([]int{}, covering...)
	var catches []Catch
	var targets []*block
	stack := t.stack
	t.stack = []operand{{kind: reference}}
	for _, i := range covering {
		catches = append(catches, Catch{Class: t.code.Handlers[i].CatchType})
		targets = append(targets, t.blockAt(t.code.Handlers[i].Target))
	}
	t.stack = stack
	if t.synchronized {
		catches, targets = append(catches, Catch{}), append(targets, t.unlocking)
	}
	t.origin.Guard = uint16(len(t.catches))
	t.catches, t.body.Guards = append(t.catches, targets), append(t.body.Guards, catches)
}

func (t *Translator) emit(instr Instr) {
	t.instrs, t.origins = append(t.instrs, instr), append(t.origins, t.origin)
}

func (t *Translator) branch(instr Instr, to *block) {
	t.fixups = append(t.fixups, fixup{instr: len(t.instrs), to: to})
	t.emit(instr)
}

// jump emits a Goto. A loop whose head is a test gets a copy of the test instead, which saves an
// instruction on each round.
func (t *Translator) jump(to *block) {
	if to.start >= 0 && to.start < len(t.instrs) && !t.KeepsBlocks {
		head := t.instrs[to.start]
		if head.Op.branches() && head.Op != Goto {
			exit := t.fixups[slices.IndexFunc(t.fixups, func(f fixup) bool { return f.instr == to.start })].to
			head.Op = head.Op.negated()
			t.branch(head, &block{start: to.start + 1})
			copied, original := &t.origins[len(t.origins)-1], t.origins[to.start]
			copied.BCI, copied.Negated = original.BCI, !original.Negated
			to = exit
		}
	}
	t.branch(Instr{Op: Goto}, to)
}

func (t *Translator) finish() *Body {
	for _, f := range t.fixups {
		instr, target := &t.instrs[f.instr], t.instrs[f.to.start]
		if instr.Op == Goto && !f.inTable && !t.KeepsBlocks && target.Op >= Return && target.Op <= ReturnVoid {
			*instr = target
		} else {
			instr.K |= uint64(uint32((f.to.start - f.instr) * InstrSize))
		}
	}
	for i, targets := range t.catches {
		for j, target := range targets {
			t.body.Guards[i][j].Target = target.start
		}
	}
	t.body.Instrs, t.body.Origins = slices.Clone(t.instrs), slices.Clone(t.origins)
	return t.body
}
