package slice

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// cut replaces the steps that are not needed. The machine translates constants and pops to nothing, and keeps in
// its states only the variables that will be read.
func (a *analysis) cut(m *method, woven *weave.Method) {
	if m.isMain {
		woven.OnEntry(a.initialiseIdle)
	}
	steps := m.steps
	for _, in := range woven.Instructions() {
		if len(steps) == 0 || steps[0].at != in.Offset {
			continue
		}
		if s := steps[0]; !a.needed(s.run) && !in.Returns() {
			in.Instead(func(asm *cf.Asm, proceed func()) { m.replace(asm, in, a.needed(s.check), proceed) })
		}
		steps = steps[1:]
	}
}

// initialiseIdle runs the initialisers whose time makes no difference. Otherwise each thread would stop at its first
// use of such a class, and double the states.
func (a *analysis) initialiseIdle(asm *cf.Asm) {
	for _, c := range a.loaded {
		if c.initialiser == nil || !c.initialiser.idle || !c.initialised || c.members[classInitialiser] == nil {
			continue
		}
		if i := slices.IndexFunc(c.Fields, func(f cf.Member) bool { return is(&f, cf.AccStatic) }); i >= 0 {
			pop(asm.Field(cf.Getstatic, c.Name, c.Fields[i].Name, c.Fields[i].Descriptor), cf.Slots(c.Fields[i].Descriptor))
		}
	}
}

func (m *method) replace(asm *cf.Asm, in *weave.Instruction, checks bool, proceed func()) {
	op := in.Opcode
	pops, pushes := cf.StackEffect(&m.class.Pool, m.code.Bytecode, in.Offset)
	switch {
	case isTest(op):
		pop(asm, pops)
		for range pops {
			asm.Op(zeroOf(testedType(op)))
		}
		proceed()
		return
	case !checks:
		pop(asm, pops)
	case op >= cf.Iastore && op <= cf.Sastore:
		pop(asm, pops-2)
		pop(asm.Op(op-cf.Iastore+cf.Iaload), pops-2)
	case op == cf.Putstatic:
		ref := in.Ref()
		pop(asm, pops)
		pop(asm.Field(cf.Getstatic, ref.Class, ref.Name, ref.Descriptor), pops)
	case op >= cf.Getfield && op <= cf.Invokeinterface:
		present := asm.Label()
		pop(asm, pops-1)
		asm.Jump(cf.Ifnonnull, present).Op(cf.AconstNull, cf.Athrow).Bind(present)
	default:
		proceed()
		pop(asm, pushes)
	}
	if pushes > 0 {
		asm.Op(zeroOf(m.resultType(in)))
	}
}

func pop(asm *cf.Asm, slots int) {
	for range slots {
		asm.Op(cf.Pop)
	}
}

func zeroOf(letter byte) byte {
	switch letter {
	case 'J':
		return cf.Lconst0
	case 'F':
		return cf.Fconst0
	case 'D':
		return cf.Dconst0
	case 'L', '[':
		return cf.AconstNull
	}
	return cf.Iconst0
}

func testedType(op byte) byte {
	if op == cf.IfAcmpeq || op == cf.IfAcmpne || op >= cf.Ifnull {
		return 'L'
	}
	return 'I'
}

// resultType is the first letter of the descriptor of what an instruction pushes.
func (m *method) resultType(in *weave.Instruction) byte {
	op, pool := in.Opcode, &m.class.Pool
	if plain, _, ok := cf.LocalOperand(m.code.Bytecode, in.Offset); ok {
		return "IJFDL"[plain-cf.Iload]
	}
	switch {
	case op <= cf.Sipush:
		return "LIIIIIIIJJFFFDDII"[op-cf.AconstNull]
	case op <= cf.Ldc2W:
		if tag := pool.Tag(constantAt(m.code.Bytecode, in.Offset)); tag <= cf.TagDouble {
			return "IFJD"[tag-cf.TagInteger]
		}
	case op <= cf.Saload:
		return "IJFDLIII"[op-cf.Iaload]
	case op <= cf.Dneg:
		return "IJFD"[(op-cf.Iadd)%4]
	case op <= cf.Lxor:
		return "IJ"[(op-cf.Ishl)%2]
	case op <= cf.Dcmpg:
		return "JFDIFDIJDIJFIIIIIIII"[op-cf.I2l]
	case op <= cf.Putfield:
		return in.Ref().Descriptor[0]
	case op <= cf.Invokeinterface:
		_, result := cf.SplitDescriptor(in.Ref().Descriptor)
		return result[0]
	case op == cf.Arraylength, op == cf.Instanceof:
		return 'I'
	}
	return 'L'
}
