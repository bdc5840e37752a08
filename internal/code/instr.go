// Package code translates JVM bytecode to register instructions, and says which registers are
// live at each.
//
// Registers are 64-bit words: a method's locals, one for its monitor, then its operand stack.
// Ints and floats are zero-extended. A callee's frame begins at its first argument, so a call
// copies nothing, and the result is left in that same register.
package code

// Instr is one instruction. A is the result or the value stored; B and C are operands. K is a
// constant, a pool index, or a branch's distance in bytes with a 32-bit operand in the upper half.
type Instr struct {
	Op      Op
	A, B, C uint16
	K       uint64
}

// InstrSize is the size of an Instr in bytes.
const InstrSize = 16

// Op is an operation. Those ending in K take their last operand from the instruction.
type Op uint16

// The operations that the translator emits.
const (
	Move Op = iota
	MoveRef
	Const
	Null

	IAdd
	ISub
	IMul
	IDiv
	IRem
	IShl
	IShr
	IUshr
	And
	Or
	Xor
	LAdd
	LSub
	LMul
	LDiv
	LRem
	LShl
	LShr
	LUshr
	FAdd
	FSub
	FMul
	FDiv
	FRem
	DAdd
	DSub
	DMul
	DDiv
	DRem
	LCmp
	FCmp // K is the result when either operand is NaN
	DCmp

	IAddK
	IMulK
	IDivK
	IRemK
	IShlK
	IShrK
	IUshrK
	AndK
	OrK
	XorK
	LAddK
	LMulK
	LShlK
	LShrK
	LUshrK
	I2L
	I2F
	I2D
	L2F
	L2D
	F2I
	F2L
	F2D
	D2I
	D2L
	D2F
	I2B
	I2S

	Goto
	IfEq
	IfNe
	IfSame
	IfNotSame
	IfLt
	IfGe
	IfLongLt
	IfLongGe
	IfEqK
	IfNeK
	IfNull
	IfNotNull
	IfLtK
	IfGeK
	IfGtK
	IfLeK
	// Switch is followed by a Goto for each of its K>>32 values, from int32(K), and one for the rest.
	Switch

	Return
	ReturnRef
	ReturnVoid
	Throw

	Length
	LoadByte
	LoadChar
	LoadShort
	Load32
	Load64
	LoadRef
	Store8
	Store16
	Store32
	Store64
	StoreRef
	MonitorEnter
	MonitorExit
	OwnClass

	// These name a pool entry in K. The machine replaces each with a linked one on first use.
	Ldc
	LdcRef
	GetField
	GetFieldRef
	PutField
	PutFieldRef
	GetStatic
	GetStaticRef
	PutStatic
	PutStaticRef
	New
	NewArray // of the primitive type K
	NewRefArray
	NewMultiArray // with C lengths from A up
	CheckCast
	InstanceOf
	InvokeStatic
	InvokeSpecial
	InvokeVirtual
	InvokeInterface
	InvokeDynamic

	// Native runs the machine's own code on the arguments from A up.
	Native

	// FirstLinked is where the machine's own operations begin.
	FirstLinked
)

// roles spells what an operation does with A, B and C: d defines a primitive, u uses one,
// D and U do the same for a reference. Calls use and define what their descriptor says.
func (op Op) roles() string {
	switch {
	case op >= IAdd && op <= DCmp:
		return "duu"
	case op >= IAddK && op <= I2S:
		return "du-"
	case op >= LoadByte && op <= Load64:
		return "dUu"
	case op >= Store8 && op <= Store64:
		return "uUu"
	}
	switch op {
	case Move:
		return "du-"
	case MoveRef, GetFieldRef:
		return "DU-"
	case Const, Ldc, GetStatic:
		return "d--"
	case Null, LdcRef, GetStaticRef, New, OwnClass, NewMultiArray:
		return "D--"
	case IfEq, IfNe, IfLt, IfGe, IfLongLt, IfLongGe:
		return "-uu"
	case IfSame, IfNotSame:
		return "-UU"
	case IfEqK, IfNeK, IfLtK, IfGeK, IfGtK, IfLeK, Switch, Return:
		return "-u-"
	case IfNull, IfNotNull, ReturnRef, Throw, MonitorEnter, MonitorExit, CheckCast:
		return "-U-"
	case Length, GetField, InstanceOf:
		return "dU-"
	case LoadRef:
		return "DUu"
	case StoreRef:
		return "UUu"
	case PutField:
		return "uU-"
	case PutFieldRef:
		return "UU-"
	case PutStatic:
		return "u--"
	case PutStaticRef:
		return "U--"
	case NewArray, NewRefArray:
		return "Du-"
	}
	return "---"
}

func (op Op) branches() bool { return op >= Goto && op <= IfLeK }

func (op Op) canThrow() bool {
	return op >= Throw || op == IDiv || op == IRem || op == LDiv || op == LRem
}

// IsCall reports whether an operation takes its arguments from the registers from A up.
func (op Op) IsCall() bool { return op >= InvokeStatic && op <= Native }

// negated is the conditional branch that is taken exactly when op is not.
func (op Op) negated() Op { return IfEq + ((op - IfEq) ^ 1) }

// Catch sends a throwable of the class at a pool index, or any for 0, to an instruction.
type Catch struct {
	Class  uint16
	Target int
}

// Origin relates an instruction to its bytecode.
type Origin struct {
	BCI uint16
	// Guard selects the instruction's handlers from Body.Guards.
	Guard uint16
	// Negated is set for a test that jumps exactly when its bytecode does not.
	Negated bool
}

// Body is a translated method.
type Body struct {
	Instrs  []Instr
	Origins []Origin
	Guards  [][]Catch
	// Caught is the register in which a handler finds its throwable.
	Caught    uint16
	Registers int
}

// Uses lists, after those given, the registers that an instruction reads. A call's are left out.
func (i Instr) Uses(registers []uint16) []uint16 {
	for at, role := range i.Op.roles() {
		if role == 'u' || role == 'U' {
			registers = append(registers, [...]uint16{i.A, i.B, i.C}[at])
		}
	}
	if i.Op == NewMultiArray {
		for length := range i.C {
			registers = append(registers, i.A+length)
		}
	}
	return registers
}

// Defines reports whether an instruction other than a call sets register A.
func (i Instr) Defines() bool { return i.Op.roles()[0] == 'd' || i.Op.roles()[0] == 'D' }

// Tests reports whether an instruction is a conditional branch or a switch.
func (i Instr) Tests() bool { return i.Op > Goto && i.Op <= Switch }

// Target is where the instruction at an index branches to, if it does.
func (i Instr) Target(at int) (target int, branches bool) {
	return at + int(int32(i.K))/InstrSize, i.Op.branches()
}

// Jumps reports whether a conditional branch is taken, given its frame's registers.
func (i *Instr) Jumps(registers []uint64) bool {
	b, c, k := registers[i.B], registers[i.C], int32(i.K>>32)
	var holds bool
	switch min(i.Op, i.Op.negated()) {
	case IfEq, IfSame:
		holds = b == c
	case IfLt:
		holds = int32(b) < int32(c)
	case IfLongLt:
		holds = int64(b) < int64(c)
	case IfEqK, IfNull:
		holds = int32(b) == k
	case IfLtK:
		holds = int32(b) < k
	case IfGtK:
		holds = int32(b) > k
	}
	return holds == (i.Op < i.Op.negated())
}
