package verify

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

const object, str = "java/lang/Object", "java/lang/String"

// assemble makes a class with one method, which is static unless it is a constructor.
func assemble(major uint16, signature string, body func(*cf.Asm)) []byte {
	name, params, _ := strings.Cut(signature, "(")
	access := uint16(cf.AccStatic)
	if name == "<init>" {
		access = 0
	}
	b := cf.NewBuilder("Made", object, cf.AccPublic)
	b.Field(0, "own", "I")
	b.Field(0, "StackMapTable", "I") // puts the name in the pool
	body(b.Method(access, name, "("+params))
	data := b.Bytes()
	binary.BigEndian.PutUint16(data[6:], major)
	return data
}

func ops(code ...byte) func(*cf.Asm) { return func(a *cf.Asm) { a.Op(code...) } }

func parse(t *testing.T, data []byte) *cf.Class {
	t.Helper()
	c, err := cf.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func expect(t *testing.T, err error, reason string) {
	t.Helper()
	var failure *Error
	if reason == "" && err != nil || reason != "" && (!errors.As(err, &failure) || !strings.Contains(failure.Reason, reason)) {
		t.Errorf("got %v, want %q", err, reason)
	}
}

type example struct {
	name, signature string
	body            func(*cf.Asm)
	reason          string // "" if the method is sound
}

// straightLine needs no stack map, so both analyses must agree on it.
var straightLine = []example{
	{"swap", "f(I)I", ops(cf.Nop, cf.Iload0, cf.Iconst3, cf.Swap, cf.Isub, cf.Ireturn), ""},
	{"pop2 of ints", "f(I)I", ops(cf.Iload0, cf.Iconst1, cf.Iconst2, cf.Pop2, cf.Ireturn), ""},
	{"int under long", "f(I)I", ops(cf.Lconst1, cf.Iload0, cf.DupX2, cf.I2l, cf.Lsub, cf.L2i, cf.Imul, cf.Ireturn), ""},
	{"three ints", "f(I)I", ops(cf.Iload0, cf.Iconst2, cf.Iconst3, cf.Dup2X1, cf.Isub, cf.Imul, cf.Isub, cf.Imul, cf.Ireturn), ""},
	{"four ints", "f(I)I", ops(cf.Iload0, cf.Iconst1, cf.Iconst2, cf.Iconst3, cf.Dup2X2, cf.Imul, cf.Isub, cf.Imul, cf.Isub, cf.Imul, cf.Ireturn), ""},
	{"ints under long", "f(I)I", ops(cf.Lconst1, cf.Iload0, cf.Iconst3, cf.Dup2X2, cf.Imul, cf.I2l, cf.Lsub, cf.L2i, cf.Isub, cf.Imul, cf.Ireturn), ""},
	{"long under long", "f(I)I", ops(cf.Lconst1, cf.Iload0, cf.I2l, cf.Dup2X2, cf.Lsub, cf.Lsub, cf.L2i, cf.Ireturn), ""},
	{"booleans by baload", "f([Z)I", ops(cf.Aload0, cf.Iconst0, cf.Baload, cf.Ireturn), ""},
	{"array as Cloneable", "f([I)Ljava/lang/Cloneable;", ops(cf.Aload0, cf.Areturn), ""},
	{"object as interface", "f(Ljava/lang/Object;)Ljava/lang/Runnable;", ops(cf.Aload0, cf.Areturn), ""},
	{"missing class", "f(LAbsent;)Ljava/lang/Number;", ops(cf.Aload0, cf.Areturn), ""},
	{"own field before super", "<init>()V", func(a *cf.Asm) {
		a.Op(cf.Aload0, cf.Dup, cf.Iconst0).Field(cf.Putfield, "Made", "own", "I").Invoke(cf.Invokespecial, object, "<init>", "()V").Op(cf.Return)
	}, ""},

	{"unknown opcode", "f()V", ops(0xCB), "unknown"},
	{"cut short", "f()V", ops(cf.Sipush, 1), "cut short"},
	{"falls off", "f()V", ops(cf.Nop), "falls off"},
	{"underflow", "f()V", ops(cf.Pop, cf.Return), "underflows"},
	{"jump into an operand", "f()V", ops(cf.Goto, 0, 1), "no instruction starts"},
	{"unreachable wide local", "f()V", ops(cf.Return, cf.Wide, cf.Iload, 9, 9), "outside the frame"},
	{"wrong pool tag", "f()V", ops(cf.Getstatic, 0, 1, cf.Return), "invalid operand"},
	{"ldc of text", "f()V", ops(cf.Ldc, 1, cf.Return), "invalid operand"},
	{"bad array type", "f()V", ops(cf.Iconst0, cf.Newarray, 12, cf.Return), "invalid operand"},
	{"unsorted switch", "f()V", ops(cf.Nop, cf.Nop, cf.Iconst0, cf.Lookupswitch, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0, 7, 0, 0, 0, 0), "invalid operand"},
	{"int as reference", "f(I)V", ops(cf.Aload0, cf.Return), "expected a reference"},
	{"reference as int", "f([I)I", ops(cf.Aload0, cf.Ireturn), "expected int, but found int[]"},
	{"unset local", "f()V", ops(cf.Iload0, cf.Return), "unusable"},
	{"half overwritten", "f(J)J", ops(cf.Iconst0, cf.Istore1, cf.Lload0, cf.Lreturn), "unusable"},
	{"split long", "f()V", ops(cf.Lconst0, cf.Pop, cf.Return), "splits"},
	{"under half a long", "f()V", ops(cf.Lconst0, cf.Iconst0, cf.DupX1, cf.Return), "splits"},
	{"wrong return", "f()J", ops(cf.Iconst0, cf.Ireturn), "does not match"},
	{"wrong array", "f([I)J", ops(cf.Aload0, cf.Iconst0, cf.Laload, cf.Lreturn), "expected long[]"},
	{"ints as objects", "f([I)V", ops(cf.Aload0, cf.Iconst0, cf.Aaload, cf.Return), "expected java.lang.Object[]"},
	{"length of object", "f(LMade;)I", ops(cf.Aload0, cf.Arraylength, cf.Ireturn), "expected an array"},
	{"array as Runnable", "f([I)Ljava/lang/Runnable;", ops(cf.Aload0, cf.Areturn), "expected java.lang.Runnable"},
	{"downcast", "f(Ljava/lang/Number;)Ljava/lang/Long;", ops(cf.Aload0, cf.Areturn), "expected java.lang.Long"},
	{"throws a string", "f()V", func(a *cf.Asm) { a.String("").Op(cf.Athrow) }, "expected java.lang.Throwable"},
	{"field of another class", "f()I", func(a *cf.Asm) { a.String("").Field(cf.Getfield, "Made", "own", "I").Op(cf.Ireturn) }, "expected Made"},
	{"uninitialised escapes", "f()LMade;", func(a *cf.Asm) { a.Type(cf.New, "Made").Op(cf.Areturn) }, "uninitialised"},
	{"wrong constructor", "f()V", func(a *cf.Asm) { a.Type(cf.New, "Made").Invoke(cf.Invokespecial, str, "<init>", "()V").Op(cf.Return) }, "constructor of"},
	{"constructed twice", "f()V", func(a *cf.Asm) { a.String("").Invoke(cf.Invokespecial, str, "<init>", "()V").Op(cf.Return) }, "constructor of"},
	{"virtual constructor", "f()V", func(a *cf.Asm) { a.Type(cf.New, str).Invoke(cf.Invokevirtual, str, "<init>", "()V").Op(cf.Return) }, "invalid operand"},
	{"no super call", "<init>()V", ops(cf.Return), "without calling super"},
	{"foreign special", "f(LMade;)V", func(a *cf.Asm) { a.Op(cf.Aload0).Invoke(cf.Invokespecial, str, "length", "()I").Op(cf.Return) }, "not a supertype"},
	{"catches a string", "f()V", func(a *cf.Asm) {
		start, end := a.Label(), a.Label()
		a.Bind(start).Op(cf.Return).Bind(end).Op(cf.Athrow).Catch(start, end, end, str)
	}, "not a Throwable"},
}

// either leaves one of the two parameters after the first on the stack.
func either(then ...byte) func(*cf.Asm) {
	return ops(append([]byte{cf.Iload0, cf.Ifeq, 0, 7, cf.Aload1, cf.Goto, 0, 4, cf.Aload2}, then...)...)
}

var branching = []example{
	{"goto_w", "f(I)I", ops(cf.GotoW, 0, 0, 0, 7, cf.Iload0, cf.Ireturn, cf.Iinc, 0, 5, cf.GotoW, 255, 255, 255, 251), ""},
	{"jsr twice", "f(I)I", ops(cf.Jsr, 0, 10, cf.JsrW, 0, 0, 0, 7, cf.Iload0, cf.Ireturn, cf.Astore1, cf.Iinc, 0, 100, cf.Ret, 1), ""},
	{"wide ret", "f(I)I", ops(cf.Jsr, 0, 5, cf.Iload0, cf.Ireturn, cf.Wide, cf.Astore, 1, 4, cf.Iinc, 0, 255, cf.Wide, cf.Ret, 1, 4), ""},
	{"callers keep their types", "f(I)F", ops(cf.Jsr, 0, 11, cf.Iload0, cf.I2f, cf.Fstore0, cf.Jsr, 0, 5, cf.Fload0, cf.Freturn, cf.Astore1, cf.Ret, 1), ""},
	{"subroutine left by a jump", "f(I)V", ops(cf.Jsr, 0, 4, cf.Return, cf.Astore1, cf.Iload0, cf.Ifeq, 255, 250, cf.Ret, 1), ""},
	{"common superclass", "f(ILjava/lang/Long;Ljava/lang/Byte;)Ljava/lang/Number;", either(cf.Areturn), ""},
	{"common element", "f(I[Ljava/lang/Long;[Ljava/lang/Byte;)Ljava/lang/Number;", either(cf.Iconst0, cf.Aaload, cf.Areturn), ""},

	{"one branch is too wide", "f(ILjava/lang/Long;Ljava/lang/Byte;)Ljava/lang/Long;", either(cf.Areturn), "found java.lang.Number"},
	{"unlike arrays", "f(I[I[F)I", either(cf.Arraylength, cf.Ireturn), "expected an array"},
	{"growing stack", "f()V", ops(cf.Iconst0, cf.Goto, 255, 255), "stack slots"},
	{"unlike stacks", "f(I)V", ops(cf.Iload0, cf.Ifeq, 0, 7, cf.Iconst0, cf.Goto, 0, 4, cf.Fconst0, cf.Return), "different types"},
	{"loop spoils a local", "f(I)V", ops(cf.Iload0, cf.I2f, cf.Fstore0, cf.Goto, 255, 253), "unusable"},
	{"subroutine spoils a local", "f(I)I", ops(cf.Jsr, 0, 5, cf.Iload0, cf.Ireturn, cf.Astore0, cf.Ret, 0), "found a return address"},
	{"inner subroutine spoils a local", "f(I)I", ops(cf.Jsr, 0, 5, cf.Iload0, cf.Ireturn, cf.Astore1, cf.Jsr, 0, 5, cf.Ret, 1, cf.Astore0, cf.Ret, 0), "found a return address"},
	{"ret of an int", "f(I)V", ops(cf.Ret, 0), "return address"},
	{"ret twice", "f()V", ops(cf.Jsr, 0, 5, cf.Ret, 0, cf.Astore0, cf.Ret, 0), "running subroutine"},
	{"recursion", "f()V", ops(cf.Jsr, 0, 4, cf.Return, cf.Astore0, cf.Jsr, 255, 255, cf.Return), "calls itself"},
	{"super on one branch", "<init>(I)V", func(a *cf.Asm) {
		end := a.Label()
		a.Op(cf.Iload1).Jump(cf.Ifeq, end).Op(cf.Aload0).Invoke(cf.Invokespecial, object, "<init>", "()V").Bind(end).Op(cf.Return)
	}, "without calling super"},
	{"handler sees every state", "f(I)I", func(a *cf.Asm) {
		start, end := a.Label(), a.Label()
		a.Bind(start).Op(cf.Fconst0, cf.Fstore0, cf.Iconst0, cf.Ireturn).Bind(end).Op(cf.Iload0, cf.Ireturn).Catch(start, end, end, "")
	}, "unusable"},
}

func TestExamples(t *testing.T) {
	l := newLibrary(t)
	for major, examples := range map[uint16][]example{49: slices.Concat(straightLine, branching), 50: branching, 55: straightLine} {
		for _, e := range examples {
			t.Run(e.name, func(t *testing.T) { expect(t, Class(parse(t, assemble(major, e.signature, e.body)), l), e.reason) })
		}
	}
}

// withStackMap gives the only method of an assembled class a StackMapTable.
func withStackMap(c *cf.Class, table []byte) *cf.Class {
	name := uint16(1)
	for c.Pool.UTF8(name) != "StackMapTable" {
		name++
	}
	old := c.Methods[0].Attributes
	attributes := slices.Concat(old[:len(old)-2], []byte{0, 1, 0, byte(name), 0, 0, 0, byte(len(table))}, table)
	binary.BigEndian.PutUint32(attributes[4:], uint32(len(attributes)-8))
	c.Methods[0].Attributes = attributes
	return c
}

func TestStackMaps(t *testing.T) {
	l := newLibrary(t)
	skip := ops(cf.Iload0, cf.Ifeq, 0, 3, cf.Return)
	for _, e := range []struct {
		signature string
		body      func(*cf.Asm)
		table     []byte
		reason    string
	}{
		{"f(I)V", skip, []byte{0, 1, 4}, ""},
		{"f(I)V", skip, []byte{0, 1, 250, 0, 4}, ""},
		{"f(I)V", skip, []byte{0, 0}, "no frame for offset 4"},
		{"f(I)V", skip, []byte{0, 1, 2}, "no instruction starts"},
		{"f(I)V", skip, []byte{0, 2, 4}, "truncated"},
		{"f(I)V", skip, []byte{0, 1, 4, 0}, "extra bytes"},
		{"f(I)V", skip, []byte{0, 1, 200, 0, 4}, "unknown form"},
		{"f(I)V", skip, []byte{0, 1, 249, 0, 4}, "removes more"},
		{"f(I)V", skip, []byte{0, 1, 252, 0, 4, 1}, "larger"},
		{"f(I)V", skip, []byte{0, 1, 68, 1}, "stack has 0 slots"},
		{"f(I)V", skip, []byte{0, 1, 68, 8, 0, 0}, "invalid type"},
		{"f(I)V", skip, []byte{0, 1, 255, 0, 4, 0, 1, 2, 0, 0}, "holds int"},
		{"f()V", ops(cf.Return, cf.Return), []byte{0, 0}, "after a jump"},
		{"f()V", ops(cf.Jsr, 0, 3, cf.Return), []byte{0, 1, 67, 0}, "jsr and ret"},
		{"<init>()V", ops(cf.Nop, cf.Return), []byte{0, 1, 250, 0, 1}, "forgets"},
	} {
		expect(t, Class(withStackMap(parse(t, assemble(55, e.signature, e.body)), e.table), l), e.reason)
	}
}

func TestFrameLimits(t *testing.T) {
	const maxStack, maxLocals = 8, 10 // offsets in a method's attribute table
	for _, e := range []struct {
		body          func(*cf.Asm)
		offset, value int
		reason        string
	}{
		{ops(cf.Iconst0, cf.Dup, cf.Return), maxStack, 1, "overflows"},
		{ops(cf.Lconst0, cf.Return), maxStack, 1, "overflows"},
		{ops(cf.Lconst0, cf.Lstore0, cf.Return), maxLocals, 1, "outside the frame"},
		{ops(append(slices.Repeat([]byte{cf.Goto, 0, 3}, 20_000), cf.Return)...), maxLocals, 65535, "too complex"},
	} {
		c := parse(t, assemble(49, "f()V", e.body))
		binary.BigEndian.PutUint16(c.Methods[0].Attributes[e.offset:], uint16(e.value))
		expect(t, Class(c, newLibrary(t)), e.reason)
	}
}

type circular struct{}

func (circular) Lookup(name string) (string, bool, bool) { return name, false, true }

func TestCircularHierarchyEnds(t *testing.T) {
	expect(t, Class(parse(t, assemble(49, "f(ILA;LB;)LC;", either(cf.Areturn))), circular{}), "")
}

// FuzzClass checks that nothing panics, and that a method which verifies stays within its frame.
func FuzzClass(f *testing.F) {
	l := newLibrary(f)
	for _, e := range slices.Concat(straightLine, branching) {
		f.Add(assemble(49, e.signature, e.body))
	}
	f.Add(l.bytes("java/util/AbstractList$Itr"))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := cf.Parse(data)
		if err != nil || Class(c, l) != nil {
			return
		}
		for i := range c.Methods {
			if code := c.Code(&c.Methods[i]); code != nil {
				walk(t, c, code, map[int]int{}, 0, 0)
			}
		}
	})
}

func walk(t *testing.T, c *cf.Class, code *cf.Code, depths map[int]int, at, depth int) {
	if known, ok := depths[at]; ok {
		if known != depth {
			t.Fatalf("offset %d has depths %d and %d", at, known, depth)
		}
		return
	}
	depths[at] = depth
	pops, pushes := cf.StackEffect(&c.Pool, code.Bytecode, at)
	if pops > depth || depth-pops+pushes > code.MaxStack {
		t.Fatalf("offset %d leaves the stack", at)
	}
	next := cf.AppendTargets(nil, code.Bytecode, at)
	if cf.FallsThrough(code.Bytecode, at) {
		next = append(next, at+cf.InstructionLength(code.Bytecode, at))
	}
	for _, target := range next {
		walk(t, c, code, depths, target, depth-pops+pushes)
	}
}
