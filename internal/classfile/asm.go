package classfile

import (
	"encoding/binary"
	"math"
)

// Asm assembles the code of one method. Most of its methods return it, for chaining.
type Asm struct {
	builder          *Builder
	access           uint16
	name, descriptor string
	code             []byte
	labels           []int // the offset of each label; -1 until it is bound
	jumps            []jump
	catches          []catch
	far              bool // every jump is wide
}

// Label is a place in a method's code.
type Label int

type jump struct {
	at, operand int
	target      Label
	wide        bool
}

type catch struct {
	start, end, target Label
	class              uint16
}

// Op appends bytes as they are: opcodes, and operands that do not refer to the pool.
func (a *Asm) Op(opcodes ...byte) *Asm {
	a.code = append(a.code, opcodes...)
	return a
}

func (a *Asm) indexed(opcode byte, index uint16) *Asm {
	return a.Op(opcode, byte(index>>8), byte(index))
}

// typeOffset returns the distance from an opcode for ints to its counterpart for a type.
func typeOffset(descriptor string) byte {
	switch descriptor[0] {
	case 'J':
		return 1
	case 'F':
		return 2
	case 'D':
		return 3
	case 'L', '[':
		return 4
	}
	return 0
}

func (a *Asm) local(plain, short byte, descriptor string, slot int) *Asm {
	offset := typeOffset(descriptor)
	switch {
	case slot < 4:
		return a.Op(short + 4*offset + byte(slot))
	case slot <= math.MaxUint8:
		return a.Op(plain+offset, byte(slot))
	}
	return a.Op(Wide).indexed(plain+offset, narrow(slot))
}

// Load pushes a local variable of a type.
func (a *Asm) Load(descriptor string, slot int) *Asm { return a.local(Iload, Iload0, descriptor, slot) }

// Store pops into a local variable of a type.
func (a *Asm) Store(descriptor string, slot int) *Asm {
	return a.local(Istore, Istore0, descriptor, slot)
}

// LoadParams pushes this, if there is one, and then each parameter.
func (a *Asm) LoadParams() *Asm {
	slot := 0
	if a.access&AccStatic == 0 {
		a.Op(Aload0)
		slot++
	}
	params, _ := SplitDescriptor(a.descriptor)
	for _, param := range params {
		a.Load(param, slot)
		slot += Slots(param)
	}
	return a
}

// Return returns a value of a type, or nothing for "V".
func (a *Asm) Return(descriptor string) *Asm {
	if descriptor == "V" {
		return a.Op(Return)
	}
	return a.Op(Ireturn + typeOffset(descriptor))
}

func (a *Asm) ldc(index uint16) *Asm {
	if index <= math.MaxUint8 {
		return a.Op(Ldc, byte(index))
	}
	return a.indexed(LdcW, index)
}

// Int pushes an int.
func (a *Asm) Int(v int32) *Asm {
	switch {
	case v >= -1 && v <= 5:
		return a.Op(byte(Iconst0 + v))
	case v == int32(int8(v)):
		return a.Op(Bipush, byte(v))
	case v == int32(int16(v)):
		return a.indexed(Sipush, uint16(v))
	}
	return a.ldc(a.builder.number(TagInteger, uint64(v)))
}

// Bool pushes a boolean.
func (a *Asm) Bool(v bool) *Asm {
	if v {
		return a.Int(1)
	}
	return a.Int(0)
}

// Long pushes a long.
func (a *Asm) Long(v int64) *Asm { return a.indexed(Ldc2W, a.builder.number(TagLong, uint64(v))) }

// Float pushes a float.
func (a *Asm) Float(v float32) *Asm {
	return a.ldc(a.builder.number(TagFloat, uint64(math.Float32bits(v))))
}

// Double pushes a double.
func (a *Asm) Double(v float64) *Asm {
	return a.indexed(Ldc2W, a.builder.number(TagDouble, math.Float64bits(v)))
}

// String pushes a string.
func (a *Asm) String(modifiedUTF8 string) *Asm {
	return a.ldc(a.builder.composite(TagString, a.builder.utf8(modifiedUTF8)))
}

// Class pushes a class object.
func (a *Asm) Class(internalName string) *Asm { return a.ldc(a.builder.class(internalName)) }

// Field appends a getfield, putfield, getstatic or putstatic.
func (a *Asm) Field(opcode byte, class, name, descriptor string) *Asm {
	return a.indexed(opcode, a.builder.member(TagField, class, name, descriptor))
}

// Invoke calls a method, whose class is taken for an interface only by Invokeinterface.
func (a *Asm) Invoke(opcode byte, class, name, descriptor string) *Asm {
	return a.InvokeRef(opcode, Ref{Class: class, Name: name, Descriptor: descriptor})
}

// InvokeRef calls a method of a class or of an interface.
func (a *Asm) InvokeRef(opcode byte, ref Ref) *Asm {
	tag := TagMethod
	if ref.Interface || opcode == Invokeinterface {
		tag = TagInterfaceMethod
	}
	a.indexed(opcode, a.builder.member(tag, ref.Class, ref.Name, ref.Descriptor))
	if opcode == Invokeinterface {
		slots, _ := MethodSlots(ref.Descriptor)
		a.Op(byte(slots+1), 0)
	}
	return a
}

// Type appends a new, anewarray, checkcast or instanceof.
func (a *Asm) Type(opcode byte, internalName string) *Asm {
	return a.indexed(opcode, a.builder.class(internalName))
}

// Box wraps the primitive value on the stack. It leaves a reference alone.
func (a *Asm) Box(primitiveDescriptor string) *Asm {
	p, ok := primitives[primitiveDescriptor]
	if !ok {
		return a
	}
	return a.Invoke(Invokestatic, p.wrapper, "valueOf", "("+primitiveDescriptor+")L"+p.wrapper+";")
}

// Unbox casts the reference on the stack to a wrapper and takes its value.
// It does nothing for a reference type.
func (a *Asm) Unbox(primitiveDescriptor string) *Asm {
	p, ok := primitives[primitiveDescriptor]
	if !ok {
		return a
	}
	return a.Type(Checkcast, p.wrapper).Invoke(Invokevirtual, p.wrapper, p.keyword+"Value", "()"+primitiveDescriptor)
}

// widenings is indexed by the typeOffset of the two types.
var widenings = [5][5]byte{{1: I2l, 2: I2f, 3: I2d}, {2: L2f, 3: L2d}, {3: F2d}}

// Widen converts the value on the stack to a wider primitive type, where that takes an instruction.
func (a *Asm) Widen(from, to string) *Asm {
	if opcode := widenings[typeOffset(from)][typeOffset(to)]; opcode != Nop {
		a.Op(opcode)
	}
	return a
}

// Label returns a new label, which Bind must place.
func (a *Asm) Label() Label {
	a.labels = append(a.labels, -1)
	return Label(len(a.labels) - 1)
}

// Bind places a label before the next instruction.
func (a *Asm) Bind(l Label) *Asm {
	a.labels[l] = len(a.code)
	return a
}

// Jump appends a branch with a 16-bit offset.
func (a *Asm) Jump(opcode byte, target Label) *Asm {
	if a.far {
		return a.jumpFar(opcode, target)
	}
	a.jumps = append(a.jumps, jump{len(a.code), len(a.code) + 1, target, false})
	return a.indexed(opcode, 0)
}

// Catch sends throwables of a class, or all for "", from the code in [start, end) to target.
func (a *Asm) Catch(start, end, target Label, class string) *Asm {
	a.catches = append(a.catches, catch{start, end, target, a.builder.class(class)})
	return a
}

func (a *Asm) offset(l Label) int {
	if a.labels[l] < 0 {
		panic("classfile: a label in " + a.name + " is never bound")
	}
	return a.labels[l]
}

func (a *Asm) codeAttribute() []byte {
	for _, j := range a.jumps {
		switch distance := a.offset(j.target) - j.at; {
		case j.wide:
			binary.BigEndian.PutUint32(a.code[j.operand:], uint32(distance))
		case distance == int(int16(distance)):
			binary.BigEndian.PutUint16(a.code[j.operand:], uint16(distance))
		default:
			panic(errFarJump)
		}
	}
	maxStack, maxLocals := a.measure()
	body := appendSized(appendU16(nil, narrow(maxStack), narrow(maxLocals)), a.code)
	body = appendU16(body, narrow(len(a.catches)))
	for _, c := range a.catches {
		body = appendU16(body, narrow(a.offset(c.start)), narrow(a.offset(c.end)), narrow(a.offset(c.target)), c.class)
	}
	return appendU16(body, 0)
}

// measure follows the control flow to find the size of the method's frame.
func (a *Asm) measure() (maxStack, maxLocals int) {
	maxLocals, _ = MethodSlots(a.descriptor)
	if a.access&AccStatic == 0 {
		maxLocals++
	}
	type point struct{ at, depth int }
	work := []point{{0, 0}}
	for _, c := range a.catches {
		work = append(work, point{a.offset(c.target), 1})
	}
	seen := make([]bool, len(a.code))
	for len(work) > 0 {
		p := work[len(work)-1]
		work = work[:len(work)-1]
		maxStack = max(maxStack, p.depth)
		length := InstructionLength(a.code, p.at)
		if length == 0 || seen[p.at] {
			continue
		}
		seen[p.at] = true
		pops, pushes := StackEffect(&a.builder.pool, a.code, p.at)
		if _, slot, ok := LocalOperand(a.code, p.at); ok {
			maxLocals = max(maxLocals, slot+max(pops, pushes, 1))
		}
		depth := p.depth - pops + pushes
		for _, target := range AppendTargets(nil, a.code, p.at) {
			work = append(work, point{target, depth})
		}
		if FallsThrough(a.code, p.at) {
			work = append(work, point{p.at + length, depth})
		} else if op := a.code[p.at]; op == Jsr || op == JsrW {
			work = append(work, point{p.at + length, p.depth})
		}
	}
	return maxStack, maxLocals
}
