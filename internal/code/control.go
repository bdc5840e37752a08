package code

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// The six comparisons, in bytecode order: against a constant, of two ints, and of two longs.
// The last two of a pair of registers are the middle two with the operands exchanged.
var (
	constantTests = [...]Op{IfEqK, IfNeK, IfLtK, IfGeK, IfGtK, IfLeK}
	intTests      = [...]Op{IfEq, IfNe, IfLt, IfGe, IfLt, IfGe}
	longTests     = [...]Op{IfEq, IfNe, IfLongLt, IfLongGe, IfLongLt, IfLongGe}
)

const firstExchangedTest = 4

func (t *Translator) control(at int) bool {
	switch op := t.code.Bytecode[at]; {
	case op == cf.Goto, op == cf.GotoW:
		t.flush()
		t.jump(t.blockAt(t.target(at)))
	case op == cf.Jsr, op == cf.JsrW:
		t.enterSubroutine(at)
	case op == cf.Tableswitch, op == cf.Lookupswitch:
		t.switchOn(at)
	case op >= cf.Ireturn && op <= cf.Return:
		t.leave(op)
	default:
		test := t.test(op)
		t.flush()
		t.branch(test, t.blockAt(t.target(at)))
		return true
	}
	return false
}

func (t *Translator) target(at int) int {
	if t.code.Bytecode[at] >= cf.GotoW {
		return at + int(t.i32(at+1))
	}
	return at + int(int16(t.u16(at+1)))
}

func compare(tests *[6]Op, which byte, left, right uint16) Instr {
	if which >= firstExchangedTest {
		left, right = right, left
	}
	return Instr{Op: tests[which], B: left, C: right}
}

func (t *Translator) test(op byte) Instr {
	switch {
	case op >= cf.Ifnull:
		return Instr{Op: IfNull + Op(op-cf.Ifnull), B: t.popRegister()}
	case op >= cf.IfAcmpeq:
		return Instr{Op: IfSame + Op(op-cf.IfAcmpeq), C: t.popRegister(), B: t.popRegister()}
	case op >= cf.IfIcmpeq && t.peek().constant:
		return Instr{Op: constantTests[op-cf.IfIcmpeq], K: t.pop().bits << 32, B: t.popRegister()}
	case op >= cf.IfIcmpeq:
		right, left := t.popRegister(), t.popRegister()
		return compare(&intTests, op-cf.IfIcmpeq, left, right)
	}
	value := operand{reg: t.popRegister()}
	if last := t.producer(value); last != nil && last.Op == LCmp {
		t.instrs, t.origins = t.instrs[:len(t.instrs)-1], t.origins[:len(t.origins)-1]
		return compare(&longTests, op-cf.Ifeq, last.B, last.C)
	}
	return Instr{Op: constantTests[op-cf.Ifeq], B: value.reg}
}

func (t *Translator) leave(op byte) {
	leave := Instr{Op: ReturnVoid}
	if op != cf.Return {
		leave = Instr{Op: pick(Return, t.peek().kind)}
		leave.B = t.popRegister()
	}
	if t.synchronized {
		t.origin.Guard, t.covering = 0, nil
		t.emit(Instr{Op: MonitorExit, B: t.monitor})
	}
	t.emit(leave)
}

func (t *Translator) switchOn(at int) {
	value := t.popRegister()
	t.flush()
	table := (at + 4) &^ 3
	targetAt := func(entry int) *block { return t.blockAt(at + int(t.i32(entry))) }
	if t.code.Bytecode[at] == cf.Lookupswitch {
		t.search(value, table+8, int(t.i32(table+4)), targetAt, targetAt(table))
		return
	}
	low := t.i32(table + 4)
	count := int(t.i32(table+8)) - int(low) + 1
	t.emit(Instr{Op: Switch, B: value, K: uint64(count)<<32 | uint64(uint32(low))})
	for i := range count {
		t.branch(Instr{Op: Goto}, targetAt(table+12+4*i))
	}
	t.branch(Instr{Op: Goto}, targetAt(table))
	for i := range count + 1 {
		t.fixups[len(t.fixups)-1-i].inTable = true
	}
}

// search emits a binary search of the sorted pairs of a lookupswitch.
func (t *Translator) search(value uint16, pairs, count int, targetAt func(int) *block, otherwise *block) {
	key := func(i int) uint64 { return uint64(t.i32(pairs+8*i)) << 32 }
	if count > 4 {
		upper := &block{}
		t.branch(Instr{Op: IfGeK, B: value, K: key(count / 2)}, upper)
		t.search(value, pairs, count/2, targetAt, otherwise)
		upper.start, t.joined = len(t.instrs), len(t.instrs)
		t.search(value, pairs+8*(count/2), count-count/2, targetAt, otherwise)
		return
	}
	for i := range count {
		t.branch(Instr{Op: IfEqK, B: value, K: key(i)}, targetAt(pairs+8*i+4))
	}
	t.branch(Instr{Op: Goto}, otherwise)
}

func (t *Translator) enterSubroutine(at int) {
	call := subroutine{t.in, t.target(at), at + cf.InstructionLength(t.code.Bytecode, at)}
	for outer := t.in; outer != nil; outer = outer.caller {
		if outer.entry == call.entry { // it was left by a jump or a throw
			call.caller = outer.caller
		}
	}
	if t.calls == nil {
		t.calls = map[subroutine]*subroutine{}
	}
	if t.calls[call] == nil {
		t.calls[call] = &call
	}
	t.in = t.calls[call]
	t.pushConstant('L', 0)
	t.flush()
	t.jump(t.blockAt(call.entry))
}

// leaveSubroutine returns from the innermost subroutine that keeps its address in the given local.
func (t *Translator) leaveSubroutine(local int) {
	t.flush()
	leaving := t.in
	for s := t.in; s != nil; s = s.caller {
		if op, slot, _ := cf.LocalOperand(t.code.Bytecode, s.entry); op == cf.Astore && slot == local {
			leaving = s
			break
		}
	}
	if leaving == nil { // a copy of a handler that no execution reaches
		t.pushConstant('L', 0)
		t.emit(Instr{Op: Throw, B: t.popRegister()})
		return
	}
	t.in = leaving.caller
	t.jump(t.blockAt(leaving.back))
}
