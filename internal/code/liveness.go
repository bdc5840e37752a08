package code

import (
	"math/bits"

	"github.com/sojourner-mc/sojourner/internal/classfile"
)

// Liveness says which registers may still be read at each instruction, and as what. Only those
// belong to a state, and only the references among them keep objects alive.
type Liveness struct {
	stride int
	// sets has two bits for each register before each instruction: live as a primitive, or as a reference.
	sets []uint64
}

// At lists the registers under limit that are live before an instruction.
func (l *Liveness) At(instr, limit int) (references, primitives []uint16) {
	for i, word := range l.before(instr) {
		for ; word != 0; word &= word - 1 {
			bit := i*64 + bits.TrailingZeros64(word)
			switch {
			case bit/2 >= limit:
			case kind(bit%2) == reference:
				references = append(references, uint16(bit/2))
			default:
				primitives = append(primitives, uint16(bit/2))
			}
		}
	}
	return references, primitives
}

func (l *Liveness) before(instr int) registerSet { return l.sets[instr*l.stride:][:l.stride] }

type registerSet []uint64

func (s registerSet) use(reg uint16, k kind) { s[reg/32] |= 1 << (reg%32*2 + uint16(k)) }
func (s registerSet) kill(reg uint16)        { s[reg/32] &^= 3 << (reg % 32 * 2) }

func (s registerSet) add(other registerSet) (grew bool) {
	for i, word := range other {
		grew = grew || word&^s[i] != 0
		s[i] |= word
	}
	return grew
}

// Liveness analyses a body. The method supplies the arguments of a Native instruction.
func (b *Body) Liveness(pool *classfile.Pool, method *classfile.Member) *Liveness {
	l := &Liveness{stride: (b.Registers + 31) / 32}
	l.sets = make([]uint64, l.stride*len(b.Instrs))
	live, caught := make(registerSet, l.stride), make(registerSet, l.stride)
	for grew := true; grew; {
		grew = false
		for i := len(b.Instrs) - 1; i >= 0; i-- {
			instr := b.Instrs[i]
			clear(live)
			if instr.Op.branches() {
				live.add(l.before(i + int(int32(instr.K))/InstrSize))
			}
			for next := range instr.fallsTo() {
				live.add(l.before(i + 1 + next))
			}
			live.apply(instr, pool, method)
			if instr.Op.canThrow() {
				for _, catch := range b.Guards[b.Origins[i].Guard] {
					copy(caught, l.before(catch.Target))
					caught.kill(b.Caught)
					live.add(caught)
				}
			}
			grew = l.before(i).add(live) || grew
		}
	}
	return l
}

// fallsTo counts the instructions directly after this one that can run next.
func (i Instr) fallsTo() int {
	switch {
	case i.Op == Switch:
		return int(i.K>>32) + 1
	case i.Op == Goto, i.Op >= Return && i.Op <= Throw:
		return 0
	}
	return 1
}

// apply turns the registers live after an instruction into those live before it.
func (s registerSet) apply(instr Instr, pool *classfile.Pool, method *classfile.Member) {
	if instr.Op.IsCall() {
		descriptor, receiver := method.Descriptor, method.Access&classfile.AccStatic == 0
		if instr.Op != Native {
			descriptor, receiver = signature(pool, instr)
		}
		reg := instr.A
		s.kill(reg)
		if receiver {
			s.use(reg, reference)
			reg++
		}
		params, _ := classfile.SplitDescriptor(descriptor)
		for _, param := range params {
			s.use(reg, kindOf(param[0]))
			reg += uint16(classfile.Slots(param))
		}
		return
	}
	roles := instr.Op.roles()
	for i, reg := range [...]uint16{instr.A, instr.B, instr.C} {
		switch roles[i] {
		case 'd', 'D':
			s.kill(reg)
		case 'u':
			s.use(reg, primitive)
		case 'U':
			s.use(reg, reference)
		}
	}
	if instr.Op == NewMultiArray {
		for i := range instr.C {
			s.use(instr.A+i, primitive)
		}
	}
}

// NativeBody is the body of a method that the machine implements.
func NativeBody(method *classfile.Member) *Body {
	slots, _ := classfile.MethodSlots(method.Descriptor)
	leave := Instr{Op: ReturnVoid}
	if result := resultType(method.Descriptor); result != 'V' {
		leave.Op = pick(Return, kindOf(result))
	}
	return &Body{Instrs: []Instr{{Op: Native}, leave}, Origins: make([]Origin, 2), Guards: make([][]Catch, 1), Registers: slots + 1}
}
