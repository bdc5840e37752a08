package vm

import (
	"encoding/binary"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
)

// The linked operations. "low" and "high" are the halves of K.
const (
	opGetField     = code.FirstLinked + iota // C: word; K: field
	opGetTrusted                             // the same, never recorded
	opPutField                               //
	opPutFieldRef                            //
	opPutTrusted                             //
	opPutDead                                //
	opGetStatic                              // C: word; low: statics; high: field
	opGetConstant                            // the same, never recorded
	opPutStatic                              //
	opPutStaticRef                           //
	opNew                                    // C: size; low: statics; high: layout
	opNewArray                               // C: element shift; K: layout
	opCheckCast                              // low: the layout that last passed; high: the class
	opInstanceOf                             //
	opCall                                   // high: entry
	opCallSpecial                            // the same, once the receiver is known not to be null
	opCallStatic                             // the same, once the statics in low are initialised
	opCallVirtual                            // B and C: method; low: the last receiver's layout; high: its entry
	opLoadCell                               // a constant that is computed on first use, inside the state
	opMoveMove                               // these run the next instruction too; see fuse
	opMoveCall
	opMoveCallSpecial
	opMoveCallVirtual
	opStepIfLt
	opConstIfNe
	opWatched // a trap; see stepWatched
	opCheckStack
	opResetClock
	opUnderflow // the bottom loaded frame has returned
	opLeave     // a call from Go has returned
)

// The instructions that belong to no method.
const (
	idlePC = iota * code.InstrSize
	underflowPC
	leavePC
)

var sentinels = [...]code.Instr{{Op: opLeave}, {Op: opUnderflow}, {Op: opLeave}}

// arrayLetters maps newarray's operand to a descriptor.
const arrayLetters = "????ZCFDBSIJ"

func halves(low, high uint64) uint64 { return high<<32 | low }

// link replaces the instruction at pc, which names a pool entry, by one that needs no look-up.
func (m *Machine) link(owner *Method, at *code.Instr) {
	unlinked, pc := *at, m.pc
	linked, index := unlinked, uint16(unlinked.K)
	method := owner.resolverOf(index)
	var used *Class
	switch op := unlinked.Op; op {
	case code.Ldc, code.LdcRef:
		used = m.linkConstant(method, &linked)
	case code.OwnClass:
		linked.Op, linked.K = code.Const, uint64(m.Mirror(method.Class))
	case code.GetField, code.GetFieldRef, code.PutField, code.PutFieldRef, code.GetStatic, code.GetStaticRef, code.PutStatic, code.PutStaticRef:
		field := m.resolveField(method, index, op >= code.GetStatic)
		m.linkField(method, field, &linked)
		used = field.Class
	case code.New:
		if used = m.poolClass(method, index); used.Access&(cf.AccAbstract|cf.AccInterface) != 0 {
			m.Throw("java/lang/InstantiationError", used.JavaName())
		}
		linked.Op, linked.C, linked.K = opNew, uint16(used.words), halves(uint64(used.statics), uint64(used.layout))
	case code.NewArray, code.NewRefArray:
		if op == code.NewArray {
			used = m.Primitive(arrayLetters[index])
		} else {
			used = m.poolClass(method, index)
		}
		linked.Op, linked.C, linked.K = opNewArray, uint16(ElementShift(used.Primitive)), uint64(m.ArrayOf(used).layout)
	case code.CheckCast, code.InstanceOf:
		used = m.poolClass(method, index)
		linked.Op, linked.K = opCheckCast+(op-code.CheckCast), halves(uint64(used.layout), uint64(used.layout))
	case code.InvokeDynamic:
		m.linkCallSite(method, &linked)
	default:
		used = m.linkCall(method, &linked)
	}
	*at = linked
	if method.Class.dynamic || used != nil && used.dynamic {
		m.Change(hash.Sum{}, func() { m.unlink(pc, unlinked) })
		return
	}
	here := m.pc / code.InstrSize
	fuse(m.instrs[here-1 : min(here+2, uint64(len(m.instrs)))])
}

func (m *Machine) unlink(pc uint64, unlinked code.Instr) {
	if m.instrs[pc/code.InstrSize].Op == opWatched {
		m.trapped[pc/code.InstrSize] = unlinked
	} else {
		m.instrs[pc/code.InstrSize] = unlinked
	}
}

func (m *Machine) poolClass(from *Method, index uint16) *Class {
	return m.ResolveClass(from, from.File.Pool.ClassName(index))
}

func (m *Machine) linkConstant(method *Method, instr *code.Instr) (used *Class) {
	switch pool, index := &method.File.Pool, uint16(instr.K); pool.Tag(index) {
	case cf.TagString:
		literal := m.Literal(pool.String(index))
		if instr.Op, instr.K = code.Const, uint64(literal); literal >= heap.Start {
			instr.Op, instr.K = opLoadCell, uint64(index) // an interned string that the collector may move
		}
	case cf.TagClass:
		used = m.poolClass(method, index)
		instr.Op, instr.K = code.Const, uint64(m.Mirror(used))
	default:
		instr.Op = opLoadCell
	}
	return used
}

func (m *Machine) linkField(method *Method, field *Field, instr *code.Instr) {
	if field.id == 0 {
		m.fields = append(m.fields, field)
		field.id = uint32(len(m.fields))
	}
	op, final := instr.Op, field.Access&cf.AccFinal != 0
	reads := op == code.GetField || op == code.GetFieldRef || op == code.GetStatic || op == code.GetStaticRef
	if final && !reads && !method.trusted && field.Class != method.Class {
		m.Throw("java/lang/IllegalAccessError", "Update to final field "+field.String()+" attempted from a different class")
	}
	class := field.Class
	if reads && class.Program && !field.read && !m.onlyCounts() {
		m.noteRead(field)
	}
	instr.C, instr.K = uint16(field.Word), halves(uint64(class.statics), uint64(field.id))
	// A static final field changes only while its class is initialised, but for System's streams.
	constant := final && field.IsStatic() && class.Name != "java/lang/System" && (class.File.Major >= 53 || !class.Program || class.writesFinalsOnlyOnce())
	switch trusted := field.trait&unrecorded != 0; {
	case !reads && m.isDead(field):
		instr.Op, field.dead = opPutDead, true
	case !reads && (trusted || field.trait&filtered != 0 || field.heeded != nil):
		instr.Op = opPutTrusted
	case !field.IsStatic() && reads && (trusted || final && !class.Program): // the JDK sets its final fields before it shares an object
		instr.Op = opGetTrusted
	case !field.IsStatic() && reads:
		instr.Op = opGetField
	case !field.IsStatic():
		instr.Op = opPutField + (op - code.PutField)
	case !reads:
		instr.Op = opPutStatic + (op - code.PutStatic)
	case constant && class.ready && m.booted && (!field.IsRef() || m.Heap.Word(class.statics, field.Word) < uint64(heap.Start)):
		instr.Op, instr.K = code.Const, m.Heap.Word(class.statics, field.Word)
	case constant || trusted:
		instr.Op = opGetConstant
	default:
		instr.Op = opGetStatic
	}
}

// writesFinalsOnlyOnce reports whether only the initialiser writes the class's static final
// fields, which old class files do not promise.
func (c *Class) writesFinalsOnlyOnce() bool {
	for i := range c.File.Methods {
		body := c.File.Code(&c.File.Methods[i])
		if body == nil || c.File.Methods[i].Name == "<clinit>" {
			continue
		}
		for at, bytecode := 0, body.Bytecode; at < len(bytecode); at += max(1, cf.InstructionLength(bytecode, at)) {
			if bytecode[at] == cf.Putstatic && at+2 < len(bytecode) {
				ref := c.File.Pool.Ref(binary.BigEndian.Uint16(bytecode[at+1:]))
				if field := c.FindField(ref.Name, ref.Descriptor); field != nil && field.Access&cf.AccFinal != 0 {
					return false
				}
			}
		}
	}
	return true
}

func (m *Machine) linkCall(caller *Method, instr *code.Instr) (used *Class) {
	ref := caller.File.Pool.Ref(uint16(instr.K))
	class, target := m.resolveMethod(caller, ref, instr.Op == code.InvokeStatic)
	switch {
	case target.IsPolymorphic():
		op := opCallSpecial
		if target.IsStatic() {
			op = opCall
		}
		m.callDirectly(instr, op, m.Library.LinkPolymorphic(m, caller, target, ref.Descriptor))
	case instr.Op == code.InvokeStatic && target.Class.ready:
		m.callDirectly(instr, opCall, target)
	case instr.Op == code.InvokeStatic:
		m.callDirectly(instr, opCallStatic, target)
	case instr.Op == code.InvokeSpecial:
		if own := caller.Class; !caller.trusted && ref.Name != "<init>" && !class.IsInterface() && class != own {
			target = own.Super.FindMethod(ref.Name, ref.Descriptor)
		}
		m.callDirectly(instr, opCallSpecial, target)
	// A final method of the program's is dispatched all the same, since a subclass may add checks to it.
	case !class.IsInterface() && (target.Is(cf.AccPrivate) || target.Is(cf.AccFinal) && !target.Class.Program || target.Class.Access&cf.AccFinal != 0):
		m.callDirectly(instr, opCallSpecial, target)
	default:
		id := m.idOf(target)
		instr.Op, instr.B, instr.C, instr.K = opCallVirtual, uint16(id), uint16(id>>16), 0
	}
	return class
}

func (m *Machine) callDirectly(instr *code.Instr, op code.Op, target *Method) {
	instr.Op, instr.K = op, halves(uint64(target.Class.statics), m.entryOf(target))
}

// fuse saves a dispatch on the commonest pairs of instructions. The second stays as it is, so
// branches may still lead to it. No method ends in a first, so pairs never straddle two.
func fuse(instrs []code.Instr) {
	for i := 1; i < len(instrs); i++ {
		first, second := &instrs[i-1], instrs[i].Op
		switch moves := first.Op == code.Move || first.Op == code.MoveRef; {
		case moves && second >= opCall && second <= opCallVirtual && second != opCallStatic:
			first.Op = [...]code.Op{opMoveCall, opMoveCallSpecial, 0, opMoveCallVirtual}[second-opCall]
		case moves && (second == code.Move || second == code.MoveRef) && (i+1 == len(instrs) || !instrs[i+1].Op.IsCall()):
			first.Op = opMoveMove
			i++
		case first.Op == code.IAddK && second == code.IfLt:
			first.Op = opStepIfLt
		case first.Op == code.Const && second == code.IfNeK:
			first.Op = opConstIfNe
		}
	}
}

// unfused is the first instruction of a pair on its own.
func unfused(instr code.Instr) code.Instr {
	switch instr.Op {
	case opMoveMove, opMoveCall, opMoveCallSpecial, opMoveCallVirtual:
		instr.Op = code.Move
	case opStepIfLt:
		instr.Op = code.IAddK
	case opConstIfNe:
		instr.Op = code.Const
	}
	return instr
}
