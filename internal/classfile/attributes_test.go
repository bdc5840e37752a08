package classfile_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// expect compares values by how they print.
func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := fmt.Sprintln(got...); text != want+"\n" {
		t.Errorf("got %q, want %q", text, want)
	}
}

func all(values ...any) []any { return values }

func TestAttributesFromJavac(t *testing.T) {
	jdk, err := findJDK()
	if err != nil {
		t.Fatal(err)
	}
	if jdk.Release < 17 {
		t.Skip("this JDK has no records")
	}
	dir := t.TempDir()
	javac := exec.CommandContext(t.Context(), jdk.Tool("javac"), "-g", "-parameters", "-d", dir, filepath.Join("testdata", "Sample.java"))
	if output, err := javac.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	load := func(name string) *cf.Class {
		data, err := os.ReadFile(filepath.Join(dir, name+".class"))
		if err != nil {
			t.Fatal(err)
		}
		return parse(t, data)
	}

	sample := load("Sample")
	expect(t, "Sample.java [Sample$Point]", sample.SourceFile(), sample.PermittedSubclasses())
	expect(t, "[Sample$Note Sample$Point Sample$Point$1]", slices.Sorted(slices.Values(sample.NestMembers())))
	expect(t, "<T:Ljava/lang/Object;>Ljava/lang/Object;", sample.Signature(sample.Attributes))
	expect(t, "-2", int64(sample.Pool.Bits(sample.ConstantValue(&sample.Fields[0]))))
	expect(t, "[] false", all(sample.RecordComponents())...)
	expect(t, "Sample$Point task (I)Ljava/lang/Runnable;", all(load("Sample$Point$1").EnclosingMethod())...)

	point := load("Sample$Point")
	components, isRecord := point.RecordComponents()
	expect(t, "Sample true 2 label", point.NestHost(), isRecord, len(components), components[1].Name)
	expect(t, "true", slices.Contains(point.InnerClasses(), cf.InnerClass{Inner: "Sample$Point", Outer: "Sample", Name: "Point", Access: 0x19}))

	task := &point.Methods[slices.IndexFunc(point.Methods, func(m cf.Member) bool { return m.Name == "task" })]
	expect(t, "[java/lang/Exception]", point.Exceptions(task))
	expect(t, "[{count 16}] true", all(point.MethodParameters(task))...)
	expect(t, "true false", point.HasAnnotation(task.Attributes, "Ljava/lang/Deprecated;"), point.HasAnnotation(task.Attributes, "LOther;"))
	code := point.Code(task)
	last := len(code.Bytecode) - 1
	expect(t, "13 14 local true", point.Line(code, 1), point.Line(code, last), point.LocalName(code, 1, last), point.LocalName(code, 1, 0) == "")

	bootstrap, name, _ := point.Pool.Dynamic(uint16(code.Bytecode[last-4])<<8 | uint16(code.Bytecode[last-3]))
	handle, args := point.Bootstrap(bootstrap)
	kind, ref := point.Pool.MethodHandle(handle)
	expect(t, "run true metafactory ()V", name, kind == cf.RefInvokeStatic, ref.Name, point.Pool.MethodType(args[0]))
}

func TestDescriptors(t *testing.T) {
	expect(t, "[I [[J La)b;] [LL;", all(cf.SplitDescriptor("(I[[JLa)b;)[LL;"))...)
	expect(t, "4 2", all(cf.MethodSlots("(D[JLa;)J"))...)
	expect(t, "int[][] java.lang.String L[] void", cf.JavaName("[[I"), cf.JavaName("Ljava/lang/String;"), cf.JavaName("[LL;"), cf.JavaName("V"))
}

func TestModifiedUTF8(t *testing.T) {
	units, text := []uint16{'a', 0, 0xE9, 0x20AC, 0xD83D}, "a\xC0\x80é€\xED\xA0\xBD"
	if cf.EncodeString(units) != text || !slices.Equal(cf.DecodeString(text), units) {
		t.Errorf("got %q and %x", cf.EncodeString(units), cf.DecodeString(text))
	}
	expect(t, "[65533 97]", cf.DecodeString("\xE2a"))
}
