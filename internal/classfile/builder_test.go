package classfile_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

func TestFrameSizes(t *testing.T) {
	b := cf.NewBuilder("Made", object, 0)
	b.Method(0, "f", "(JI)D").LoadParams().Invoke(cf.Invokeinterface, "I", "g", "(JI)D").Store("D", 300).Double(1).Return("D")
	c := b.Build()
	code := c.Code(&c.Methods[0])
	expect(t, "4 302", code.MaxStack, code.MaxLocals)
}

func TestBuiltClassRunsOnJava(t *testing.T) {
	b := cf.NewBuilder("Made", object, cf.AccPublic|cf.AccSuper, "java/io/Serializable")
	b.Field(cf.AccStatic, "total", "J")
	b.Method(cf.AccStatic, "show", "(Ljava/lang/Object;)V").
		Field(cf.Getstatic, "java/lang/System", "out", "Ljava/io/PrintStream;").LoadParams().
		Invoke(cf.Invokevirtual, "java/io/PrintStream", "println", "(Ljava/lang/Object;)V").Return("V")
	a := b.Method(cf.AccPublic|cf.AccStatic, "main", "([Ljava/lang/String;)V")
	show := func(*cf.Asm) { a.Invoke(cf.Invokestatic, "Made", "show", "(Ljava/lang/Object;)V") }
	for _, v := range []int32{-1, -128, 300, 1 << 20} {
		show(a.Int(v).Box("I"))
	}
	show(a.Int('x').Box("C").Unbox("C").Widen("C", "D").Box("D"))
	show(a.Float(1.5).Box("F"))
	show(a.Long(1<<40).Field(cf.Putstatic, "Made", "total", "J").Field(cf.Getstatic, "Made", "total", "J").Box("J"))
	loop, start, end := a.Label(), a.Label(), a.Label()
	show(a.Int(2).Store("I", 5).Bind(loop).String("again"))
	a.Op(cf.Iinc, 5, 0xFF).Load("I", 5).Jump(cf.Ifne, loop)
	a.Bind(start).String("").Type(cf.Checkcast, "Made").Return("V").Bind(end).Catch(start, end, end, "java/lang/ClassCastException")
	show(a.Op(cf.Pop).Class("[I"))
	a.Return("V")

	data, dir := b.Bytes(), t.TempDir()
	parse(t, data)
	data[7] = 49 // so that Java verifies it without stack maps
	jdk, err := findJDK()
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "Made.class"), data, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), jdk.Tool("java"), "-XX:-UsePerfData", "-cp", dir, "Made").Output()
	expect(t, "[-1 -128 300 1048576 120.0 1.5 1099511627776 again again class [I] <nil>", strings.Fields(string(output)), err)
}
