package symbolic

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Watches implements vm.Watcher.
func (x *Executor) Watches(*vm.Method) bool { return true }

// Before implements vm.Watcher.
func (x *Executor) Before(in *vm.Instruction) (proceed bool) {
	x.attempt(func() {
		if x.layer != nil {
			x.layer.Before(in)
		}
		if x.calls != nil {
			x.followCall(in)
		}
		proceed = !x.takes(in)
	})
	return proceed
}

// takes runs an instruction that the machine cannot, and reports whether it was one.
func (x *Executor) takes(in *vm.Instruction) bool {
	switch op := in.Op; {
	case Computes(op):
		return x.compute(in)
	case op == code.IfSame || op == code.IfNotSame:
		return x.compareBoxes(in)
	case in.Tests():
		return x.branch(in)
	case op >= code.Length && op <= code.StoreRef:
		return in.Operands[1] != 0 && x.accessArray(in)
	case op >= code.NewArray && op <= code.NewMultiArray:
		return x.allocate(in)
	case in.Field != nil:
		x.prepareField(in)
	}
	return false
}

// operands gives B and C, unless those that the instruction uses are concrete.
func (x *Executor) operands(in *vm.Instruction) (b, c *smt.Term, symbolic bool) {
	var used [3]uint16
	if x.Symbol(in.Operands[1]) == nil && x.Symbol(in.Operands[2]) == nil ||
		!slices.ContainsFunc(in.Uses(used[:0]), func(r uint16) bool { return x.Symbol(in.Registers[r]) != nil }) {
		return nil, nil, false
	}
	return x.untyped(in.Operands[1]), x.untyped(in.Operands[2]), true
}

func (x *Executor) untyped(word uint64) *smt.Term {
	if t := x.Symbol(word); t != nil && t.Sort != smt.Sequence {
		return t
	}
	return Untyped(x.Terms, word)
}

// define completes an instruction with its result.
func (x *Executor) define(in *vm.Instruction, word uint64) bool {
	in.Registers[in.A] = word
	x.m.Decide(in, 0)
	return true
}

func (x *Executor) compute(in *vm.Instruction) bool {
	b, c, symbolic := x.operands(in)
	if !symbolic {
		return false
	}
	if o := operations[in.Op]; (o.op == smt.Div || o.op == smt.Rem) && x.Decide(c.As(o.sort).Same(x.Terms.Const(o.sort, 0))) {
		x.m.Throw("java/lang/ArithmeticException", "/ by zero")
	}
	return x.define(in, x.loaded(Compute(in.Instr, b, c)))
}

func (x *Executor) branch(in *vm.Instruction) bool {
	b, c, symbolic := x.operands(in)
	if !symbolic {
		return false
	}
	way := 0
	if in.Op != code.Switch {
		way = int(vm.Bool(x.Decide(Jumps(in.Instr, b, c))))
	} else {
		way = x.selectEntry(in, b.As(smt.Int).Minus(x.Terms.Const(smt.Int, in.K)))
	}
	x.turn(in, way)
	return true
}

func (x *Executor) turn(in *vm.Instruction, way int) {
	x.noteTurn(in, way)
	x.m.Decide(in, way)
}

// selectEntry takes the entries of a switch that lead to one place as one way.
func (x *Executor) selectEntry(in *vm.Instruction, index *smt.Term) int {
	entries := in.Method.Body().Instrs[in.Position+1:][:in.K>>32+1]
	leadsTo := func(i int) int {
		target, _ := entries[i].Target(i)
		return target
	}
	last := len(entries) - 1
	conditions, order := map[int]*smt.Term{}, []int(nil)
	for i := range last {
		if same := index.Same(x.Terms.Int(i)); conditions[leadsTo(i)] != nil {
			conditions[leadsTo(i)] = conditions[leadsTo(i)].Or(same)
		} else if leadsTo(i) != leadsTo(last) {
			conditions[leadsTo(i)], order = same, append(order, i)
		}
	}
	for _, i := range order {
		if x.Decide(conditions[leadsTo(i)]) {
			return i
		}
	}
	return last
}

// trustedByNatives begin the names of the classes whose fields the machine reads for itself.
var trustedByNatives = []string{"java/lang/Thread", "java/lang/invoke/", "java/util/concurrent/locks/", "java/util/concurrent/Semaphore", "java/util/concurrent/CountDownLatch"}

// Holder is the object whose field an instruction accesses; it may be null.
func Holder(in *vm.Instruction) vm.Ref {
	if in.Field.IsStatic() {
		return in.Field.Class.Statics()
	}
	return vm.Ref(in.Operands[1])
}

// prepareField leaves the access itself to the machine.
func (x *Executor) prepareField(in *vm.Instruction) {
	field, holder := in.Field, Holder(in)
	switch {
	case holder == 0:
	case x.holdsText(field.Class):
		x.spellOut(holder, x.Fix, x.Decide)
	case field.IsRef() && in.Defines():
		x.chooseField(holder, field)
	case !in.Defines() && !field.Class.Program && x.Symbol(in.Operands[0]) != nil &&
		slices.ContainsFunc(trustedByNatives, func(prefix string) bool { return strings.HasPrefix(field.Class.Name, prefix) }):
		in.Registers[in.A] = x.Fix(x.Symbol(in.Operands[0]), forArgument, "the field "+field.String())
	}
}

// After implements vm.Watcher.
func (x *Executor) After(in *vm.Instruction) {
	if x.layer != nil {
		x.layer.After(in)
	}
	if x.calls != nil {
		x.noteDone(in)
	}
}

// Paused implements vm.Watcher.
func (x *Executor) Paused(*vm.Instruction) {}
