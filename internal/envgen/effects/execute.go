package effects

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

func (a *activation) push(v *value) {
	if v != nil {
		a.stack = append(append(a.stack, v), make([]*value, cf.Slots(v.of)-1)...)
	}
}

// pop takes a value of a type. Bytecode that does not verify ends the analysis.
func (a *activation) pop(of string) *value {
	n := len(a.stack) - cf.Slots(of)
	if n < 0 || a.stack[n] == nil || sort(a.stack[n].of) != sort(of) {
		a.work = -1
		return &value{of: of}
	}
	v := a.stack[n]
	a.stack = a.stack[:n]
	return v
}

// The types of the families of instructions, in the order of their opcodes.
var families = [...]string{"I", "J", "F", "D", javasrc.ObjectType, "B", "C", "S"}

// execute runs the instruction at hand, and passes the frame to its successors.
func (a *activation) execute() {
	bytecode, pool := a.code.Bytecode, a.of.Class.Pool
	op := bytecode[a.at]
	plain, slot, isLocal := cf.LocalOperand(bytecode, a.at)
	switch pushed := javasrc.Pushed(pool, bytecode, a.at); {
	case pushed.Type != "":
		a.push(constant(pushed))
	case isLocal:
		a.local(plain, slot)
	case op == cf.AconstNull:
		a.push(null())
	case op >= cf.Ldc && op <= cf.Ldc2W:
		a.classLiteral()
	case op >= cf.Iaload && op <= cf.Saload:
		a.loadElement(families[op-cf.Iaload])
	case op >= cf.Iastore && op <= cf.Sastore:
		a.storeElement(families[op-cf.Iastore])
	case op >= cf.Pop && op <= cf.Swap:
		a.shuffle(op)
	case op >= cf.Iadd && op <= cf.Dcmpg:
		a.push(a.arithmetic(op))
	case op >= cf.Ifeq && op <= cf.IfAcmpne, op == cf.Ifnull, op == cf.Ifnonnull:
		a.branch(cf.AppendTargets(nil, bytecode, a.at)[0], a.test(op))
	case op == cf.Goto, op == cf.GotoW:
		a.branch(cf.AppendTargets(nil, bytecode, a.at)[0], always)
	case op == cf.Tableswitch, op == cf.Lookupswitch:
		subject, targets := a.pop("I"), cf.AppendTargets(nil, bytecode, a.at)
		for i, key := range javasrc.SwitchKeys(bytecode, a.at) {
			a.branch(targets[i+1], a.compare(subject, "==", integer(key)))
		}
		a.branch(targets[0], always)
	case op >= cf.Ireturn && op <= cf.Return:
		end := frame{when: a.when}
		if op != cf.Return {
			end.stack = []*value{a.pop(families[op-cf.Ireturn])}
		}
		a.end, a.when = a.merge(a.end, end), never
	case op >= cf.Getstatic && op <= cf.Putfield:
		a.field(op, pool.Ref(javasrc.Operand(bytecode, a.at)))
	case op >= cf.Invokevirtual && op <= cf.Invokeinterface:
		a.invoke(op, pool.Ref(javasrc.Operand(bytecode, a.at)))
	case op == cf.Invokedynamic:
		a.invokeDynamic()
	case op == cf.Athrow:
		a.raise(a.pop(javasrc.ObjectType), always)
	case op >= cf.New && op <= cf.Multianewarray:
		a.object(op)
	case op != cf.Nop:
		a.work = -1 // a subroutine
	}
	a.jump(a.at+cf.InstructionLength(bytecode, a.at), a.frame, a.when)
}

func (a *activation) branch(to int, when *condition) {
	a.jump(to, a.frame, a.and(a.when, when))
	a.when = a.and(a.when, a.not(when))
}

func (a *activation) local(op byte, slot int) {
	bytecode := a.code.Bytecode
	switch {
	case slot >= len(a.locals) || op == cf.Ret || a.locals[slot] == nil && (op <= cf.Aload || op == cf.Iinc):
		a.work = -1
	case op <= cf.Aload:
		a.push(a.locals[slot])
	case op <= cf.Astore:
		a.locals[slot] = a.pop(families[op-cf.Istore])
	case bytecode[a.at] == cf.Wide:
		a.locals[slot] = operation("I", "+", a.locals[slot], integer(int64(int16(javasrc.Operand(bytecode, a.at+3)))))
	default:
		a.locals[slot] = operation("I", "+", a.locals[slot], integer(int64(int8(bytecode[a.at+2]))))
	}
}

func (a *activation) shuffle(op byte) {
	pops, _ := cf.StackEffect(&a.of.Class.Pool, a.code.Bytecode, a.at)
	n := len(a.stack)
	switch {
	case pops > n:
		a.work = -1
	case op <= cf.Pop2:
		a.stack = a.stack[:n-pops]
	case op == cf.Swap:
		slices.Reverse(a.stack[n-2:])
	default:
		copied := 1 + int(op-cf.Dup)/3
		a.stack = slices.Concat(a.stack[:n-pops], a.stack[n-copied:], a.stack[n-pops:])
	}
}

func (a *activation) arithmetic(op byte) *value {
	switch {
	case op <= cf.Drem:
		of, operator := families[(op-cf.Iadd)%4], string("+-*/%"[(op-cf.Iadd)/4])
		right := a.pop(of)
		v := operation(of, operator, a.pop(of), right)
		if op < cf.Idiv || of == "F" || of == "D" || right.isWhole() && right.constant.Whole != 0 {
			return v
		} else if right.vague { // a guess of 0 would throw
			return a.guess(of, "")
		}
		return a.compute(v)
	case op <= cf.Dneg:
		return operation(families[op-cf.Ineg], "-", a.pop(families[op-cf.Ineg]))
	case op <= cf.Lxor:
		of, right := families[(op-cf.Ishl)%2], "I"
		if op >= cf.Iand {
			right = of
		}
		operand := a.pop(right)
		return operation(of, strings.Fields("<< >> >>> & | ^")[(op-cf.Ishl)/2], a.pop(of), operand)
	case op <= cf.I2s:
		pair := strings.Fields("IJ IF ID JI JF JD FI FJ FD DI DJ DF IB IC IS")[op-cf.I2l]
		return operation(pair[1:], "cast", a.pop(pair[:1]))
	}
	of := string("JFFDD"[op-cf.Lcmp])
	right := a.pop(of)
	return operation("I", cf.Mnemonic(op)[1:], a.pop(of), right)
}

func (a *activation) test(op byte) *condition {
	relations := [...]string{"==", "!=", "<", ">=", ">", "<="}
	switch {
	case op <= cf.Ifle:
		return a.compare(a.pop("I"), relations[op-cf.Ifeq], integer(0))
	case op >= cf.Ifnull:
		return a.compare(a.pop(javasrc.ObjectType), relations[op-cf.Ifnull], null())
	case op >= cf.IfAcmpeq:
		right := a.pop(javasrc.ObjectType)
		return a.compare(a.pop(javasrc.ObjectType), relations[op-cf.IfAcmpeq], right)
	}
	right := a.pop("I")
	return a.compare(a.pop("I"), relations[op-cf.IfIcmpeq], right)
}

func opposite(relation string) string {
	relations := strings.Fields("== != < >= > <=")
	return relations[slices.Index(relations, relation)^1]
}

// compare gives the condition of a relation, and decides it if it can.
func (a *activation) compare(left *value, relation string, right *value) *condition {
	switch a.work--; {
	case a.work < 0:
		return never
	case relation == "!=":
		return a.not(a.compare(left, "==", right))
	case left.operator == "cmpl" && relation[0] == '<', left.operator == "cmpg" && relation[0] == '>': // true for a NaN
		return a.not(a.compare(left, opposite(relation), right))
	case strings.HasPrefix(left.operator, "cmp"):
		return a.compare(left.args[0], relation, left.args[1])
	case left.when != nil && right.isConstant():
		return a.choose(left.when, a.compare(left.args[0], relation, right), a.compare(left.args[1], relation, right))
	case left.isWhole() && right.isWhole():
		x, y := left.constant.Whole, right.constant.Whole
		return truth(x == y && strings.Contains(relation, "=") || x < y && relation[0] == '<' || x > y && relation[0] == '>')
	case right.of == javasrc.NullType && (left.isConstant() || left.operator == this || left.step != nil && left.step.kind == create):
		return truth(left.of == javasrc.NullType)
	case javasrc.IsReference(left.of) && (left.isGuess() || right.isGuess()):
		return a.coin()
	case left.of == "Z" && relation == "==" && right.isWhole():
		holds := a.holds(left)
		return a.choose(truth(right.constant.Whole != 0), holds, a.not(holds))
	case left.step != nil && right.isWhole():
		left.step.hints = append(left.step.hints, right.constant.Whole)
	}
	return a.holds(operation("Z", relation, left, right))
}

func truth(holds bool) *condition {
	if holds {
		return always
	}
	return never
}

// coin is a condition that may or may not hold.
func (a *activation) coin() *condition { return a.holds(a.guess("Z", "")) }
