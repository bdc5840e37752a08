package classfile

// The opcodes of the Java Virtual Machine.
const (
	Nop             = 0x00
	AconstNull      = 0x01
	IconstM1        = 0x02
	Iconst0         = 0x03
	Iconst1         = 0x04
	Iconst2         = 0x05
	Iconst3         = 0x06
	Iconst4         = 0x07
	Iconst5         = 0x08
	Lconst0         = 0x09
	Lconst1         = 0x0a
	Fconst0         = 0x0b
	Fconst1         = 0x0c
	Fconst2         = 0x0d
	Dconst0         = 0x0e
	Dconst1         = 0x0f
	Bipush          = 0x10
	Sipush          = 0x11
	Ldc             = 0x12
	LdcW            = 0x13
	Ldc2W           = 0x14
	Iload           = 0x15
	Lload           = 0x16
	Fload           = 0x17
	Dload           = 0x18
	Aload           = 0x19
	Iload0          = 0x1a
	Iload1          = 0x1b
	Iload2          = 0x1c
	Iload3          = 0x1d
	Lload0          = 0x1e
	Lload1          = 0x1f
	Lload2          = 0x20
	Lload3          = 0x21
	Fload0          = 0x22
	Fload1          = 0x23
	Fload2          = 0x24
	Fload3          = 0x25
	Dload0          = 0x26
	Dload1          = 0x27
	Dload2          = 0x28
	Dload3          = 0x29
	Aload0          = 0x2a
	Aload1          = 0x2b
	Aload2          = 0x2c
	Aload3          = 0x2d
	Iaload          = 0x2e
	Laload          = 0x2f
	Faload          = 0x30
	Daload          = 0x31
	Aaload          = 0x32
	Baload          = 0x33
	Caload          = 0x34
	Saload          = 0x35
	Istore          = 0x36
	Lstore          = 0x37
	Fstore          = 0x38
	Dstore          = 0x39
	Astore          = 0x3a
	Istore0         = 0x3b
	Istore1         = 0x3c
	Istore2         = 0x3d
	Istore3         = 0x3e
	Lstore0         = 0x3f
	Lstore1         = 0x40
	Lstore2         = 0x41
	Lstore3         = 0x42
	Fstore0         = 0x43
	Fstore1         = 0x44
	Fstore2         = 0x45
	Fstore3         = 0x46
	Dstore0         = 0x47
	Dstore1         = 0x48
	Dstore2         = 0x49
	Dstore3         = 0x4a
	Astore0         = 0x4b
	Astore1         = 0x4c
	Astore2         = 0x4d
	Astore3         = 0x4e
	Iastore         = 0x4f
	Lastore         = 0x50
	Fastore         = 0x51
	Dastore         = 0x52
	Aastore         = 0x53
	Bastore         = 0x54
	Castore         = 0x55
	Sastore         = 0x56
	Pop             = 0x57
	Pop2            = 0x58
	Dup             = 0x59
	DupX1           = 0x5a
	DupX2           = 0x5b
	Dup2            = 0x5c
	Dup2X1          = 0x5d
	Dup2X2          = 0x5e
	Swap            = 0x5f
	Iadd            = 0x60
	Ladd            = 0x61
	Fadd            = 0x62
	Dadd            = 0x63
	Isub            = 0x64
	Lsub            = 0x65
	Fsub            = 0x66
	Dsub            = 0x67
	Imul            = 0x68
	Lmul            = 0x69
	Fmul            = 0x6a
	Dmul            = 0x6b
	Idiv            = 0x6c
	Ldiv            = 0x6d
	Fdiv            = 0x6e
	Ddiv            = 0x6f
	Irem            = 0x70
	Lrem            = 0x71
	Frem            = 0x72
	Drem            = 0x73
	Ineg            = 0x74
	Lneg            = 0x75
	Fneg            = 0x76
	Dneg            = 0x77
	Ishl            = 0x78
	Lshl            = 0x79
	Ishr            = 0x7a
	Lshr            = 0x7b
	Iushr           = 0x7c
	Lushr           = 0x7d
	Iand            = 0x7e
	Land            = 0x7f
	Ior             = 0x80
	Lor             = 0x81
	Ixor            = 0x82
	Lxor            = 0x83
	Iinc            = 0x84
	I2l             = 0x85
	I2f             = 0x86
	I2d             = 0x87
	L2i             = 0x88
	L2f             = 0x89
	L2d             = 0x8a
	F2i             = 0x8b
	F2l             = 0x8c
	F2d             = 0x8d
	D2i             = 0x8e
	D2l             = 0x8f
	D2f             = 0x90
	I2b             = 0x91
	I2c             = 0x92
	I2s             = 0x93
	Lcmp            = 0x94
	Fcmpl           = 0x95
	Fcmpg           = 0x96
	Dcmpl           = 0x97
	Dcmpg           = 0x98
	Ifeq            = 0x99
	Ifne            = 0x9a
	Iflt            = 0x9b
	Ifge            = 0x9c
	Ifgt            = 0x9d
	Ifle            = 0x9e
	IfIcmpeq        = 0x9f
	IfIcmpne        = 0xa0
	IfIcmplt        = 0xa1
	IfIcmpge        = 0xa2
	IfIcmpgt        = 0xa3
	IfIcmple        = 0xa4
	IfAcmpeq        = 0xa5
	IfAcmpne        = 0xa6
	Goto            = 0xa7
	Jsr             = 0xa8
	Ret             = 0xa9
	Tableswitch     = 0xaa
	Lookupswitch    = 0xab
	Ireturn         = 0xac
	Lreturn         = 0xad
	Freturn         = 0xae
	Dreturn         = 0xaf
	Areturn         = 0xb0
	Return          = 0xb1
	Getstatic       = 0xb2
	Putstatic       = 0xb3
	Getfield        = 0xb4
	Putfield        = 0xb5
	Invokevirtual   = 0xb6
	Invokespecial   = 0xb7
	Invokestatic    = 0xb8
	Invokeinterface = 0xb9
	Invokedynamic   = 0xba
	New             = 0xbb
	Newarray        = 0xbc
	Anewarray       = 0xbd
	Arraylength     = 0xbe
	Athrow          = 0xbf
	Checkcast       = 0xc0
	Instanceof      = 0xc1
	Monitorenter    = 0xc2
	Monitorexit     = 0xc3
	Wide            = 0xc4
	Multianewarray  = 0xc5
	Ifnull          = 0xc6
	Ifnonnull       = 0xc7
	GotoW           = 0xc8
	JsrW            = 0xc9
)

// shapes holds each instruction's length in bytes and the stack slots that it pops and pushes.
// Whatever depends on the operands is zero here.
var shapes = [256]struct{ length, pops, pushes uint8 }{
	Nop: {1, 0, 0}, AconstNull: {1, 0, 1}, IconstM1: {1, 0, 1}, Iconst0: {1, 0, 1},
	Iconst1: {1, 0, 1}, Iconst2: {1, 0, 1}, Iconst3: {1, 0, 1}, Iconst4: {1, 0, 1},
	Iconst5: {1, 0, 1}, Lconst0: {1, 0, 2}, Lconst1: {1, 0, 2}, Fconst0: {1, 0, 1},
	Fconst1: {1, 0, 1}, Fconst2: {1, 0, 1}, Dconst0: {1, 0, 2}, Dconst1: {1, 0, 2},
	Bipush: {2, 0, 1}, Sipush: {3, 0, 1}, Ldc: {2, 0, 1}, LdcW: {3, 0, 1},
	Ldc2W: {3, 0, 2}, Iload: {2, 0, 1}, Lload: {2, 0, 2}, Fload: {2, 0, 1},
	Dload: {2, 0, 2}, Aload: {2, 0, 1}, Iload0: {1, 0, 1}, Iload1: {1, 0, 1},
	Iload2: {1, 0, 1}, Iload3: {1, 0, 1}, Lload0: {1, 0, 2}, Lload1: {1, 0, 2},
	Lload2: {1, 0, 2}, Lload3: {1, 0, 2}, Fload0: {1, 0, 1}, Fload1: {1, 0, 1},
	Fload2: {1, 0, 1}, Fload3: {1, 0, 1}, Dload0: {1, 0, 2}, Dload1: {1, 0, 2},
	Dload2: {1, 0, 2}, Dload3: {1, 0, 2}, Aload0: {1, 0, 1}, Aload1: {1, 0, 1},
	Aload2: {1, 0, 1}, Aload3: {1, 0, 1}, Iaload: {1, 2, 1}, Laload: {1, 2, 2},
	Faload: {1, 2, 1}, Daload: {1, 2, 2}, Aaload: {1, 2, 1}, Baload: {1, 2, 1},
	Caload: {1, 2, 1}, Saload: {1, 2, 1}, Istore: {2, 1, 0}, Lstore: {2, 2, 0},
	Fstore: {2, 1, 0}, Dstore: {2, 2, 0}, Astore: {2, 1, 0}, Istore0: {1, 1, 0},
	Istore1: {1, 1, 0}, Istore2: {1, 1, 0}, Istore3: {1, 1, 0}, Lstore0: {1, 2, 0},
	Lstore1: {1, 2, 0}, Lstore2: {1, 2, 0}, Lstore3: {1, 2, 0}, Fstore0: {1, 1, 0},
	Fstore1: {1, 1, 0}, Fstore2: {1, 1, 0}, Fstore3: {1, 1, 0}, Dstore0: {1, 2, 0},
	Dstore1: {1, 2, 0}, Dstore2: {1, 2, 0}, Dstore3: {1, 2, 0}, Astore0: {1, 1, 0},
	Astore1: {1, 1, 0}, Astore2: {1, 1, 0}, Astore3: {1, 1, 0}, Iastore: {1, 3, 0},
	Lastore: {1, 4, 0}, Fastore: {1, 3, 0}, Dastore: {1, 4, 0}, Aastore: {1, 3, 0},
	Bastore: {1, 3, 0}, Castore: {1, 3, 0}, Sastore: {1, 3, 0}, Pop: {1, 1, 0},
	Pop2: {1, 2, 0}, Dup: {1, 1, 2}, DupX1: {1, 2, 3}, DupX2: {1, 3, 4},
	Dup2: {1, 2, 4}, Dup2X1: {1, 3, 5}, Dup2X2: {1, 4, 6}, Swap: {1, 2, 2},
	Iadd: {1, 2, 1}, Ladd: {1, 4, 2}, Fadd: {1, 2, 1}, Dadd: {1, 4, 2},
	Isub: {1, 2, 1}, Lsub: {1, 4, 2}, Fsub: {1, 2, 1}, Dsub: {1, 4, 2},
	Imul: {1, 2, 1}, Lmul: {1, 4, 2}, Fmul: {1, 2, 1}, Dmul: {1, 4, 2},
	Idiv: {1, 2, 1}, Ldiv: {1, 4, 2}, Fdiv: {1, 2, 1}, Ddiv: {1, 4, 2},
	Irem: {1, 2, 1}, Lrem: {1, 4, 2}, Frem: {1, 2, 1}, Drem: {1, 4, 2},
	Ineg: {1, 1, 1}, Lneg: {1, 2, 2}, Fneg: {1, 1, 1}, Dneg: {1, 2, 2},
	Ishl: {1, 2, 1}, Lshl: {1, 3, 2}, Ishr: {1, 2, 1}, Lshr: {1, 3, 2},
	Iushr: {1, 2, 1}, Lushr: {1, 3, 2}, Iand: {1, 2, 1}, Land: {1, 4, 2},
	Ior: {1, 2, 1}, Lor: {1, 4, 2}, Ixor: {1, 2, 1}, Lxor: {1, 4, 2},
	Iinc: {3, 0, 0}, I2l: {1, 1, 2}, I2f: {1, 1, 1}, I2d: {1, 1, 2},
	L2i: {1, 2, 1}, L2f: {1, 2, 1}, L2d: {1, 2, 2}, F2i: {1, 1, 1},
	F2l: {1, 1, 2}, F2d: {1, 1, 2}, D2i: {1, 2, 1}, D2l: {1, 2, 2},
	D2f: {1, 2, 1}, I2b: {1, 1, 1}, I2c: {1, 1, 1}, I2s: {1, 1, 1},
	Lcmp: {1, 4, 1}, Fcmpl: {1, 2, 1}, Fcmpg: {1, 2, 1}, Dcmpl: {1, 4, 1},
	Dcmpg: {1, 4, 1}, Ifeq: {3, 1, 0}, Ifne: {3, 1, 0}, Iflt: {3, 1, 0},
	Ifge: {3, 1, 0}, Ifgt: {3, 1, 0}, Ifle: {3, 1, 0}, IfIcmpeq: {3, 2, 0},
	IfIcmpne: {3, 2, 0}, IfIcmplt: {3, 2, 0}, IfIcmpge: {3, 2, 0}, IfIcmpgt: {3, 2, 0},
	IfIcmple: {3, 2, 0}, IfAcmpeq: {3, 2, 0}, IfAcmpne: {3, 2, 0}, Goto: {3, 0, 0},
	Jsr: {3, 0, 1}, Ret: {2, 0, 0}, Tableswitch: {0, 1, 0}, Lookupswitch: {0, 1, 0},
	Ireturn: {1, 1, 0}, Lreturn: {1, 2, 0}, Freturn: {1, 1, 0}, Dreturn: {1, 2, 0},
	Areturn: {1, 1, 0}, Return: {1, 0, 0}, Getstatic: {3, 0, 0}, Putstatic: {3, 0, 0},
	Getfield: {3, 0, 0}, Putfield: {3, 0, 0}, Invokevirtual: {3, 0, 0}, Invokespecial: {3, 0, 0},
	Invokestatic: {3, 0, 0}, Invokeinterface: {5, 0, 0}, Invokedynamic: {5, 0, 0}, New: {3, 0, 1},
	Newarray: {2, 1, 1}, Anewarray: {3, 1, 1}, Arraylength: {1, 1, 1}, Athrow: {1, 1, 0},
	Checkcast: {3, 1, 1}, Instanceof: {3, 1, 1}, Monitorenter: {1, 1, 0}, Monitorexit: {1, 1, 0},
	Wide: {0, 0, 0}, Multianewarray: {4, 0, 1}, Ifnull: {3, 1, 0}, Ifnonnull: {3, 1, 0},
	GotoW: {5, 0, 0}, JsrW: {5, 0, 1},
}
