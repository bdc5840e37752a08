package classfile_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
)

const object = "java/lang/Object"

var findJDK = sync.OnceValues(func() (*classpath.JDK, error) { return classpath.FindJDK("") })

func jdkBytes(t testing.TB, name string) []byte {
	t.Helper()
	jdk, err := findJDK()
	if err != nil {
		t.Fatal(err)
	}
	data, _, ok := jdk.Class(name)
	if !ok {
		t.Fatal("the JDK lacks", name)
	}
	return data
}

func parse(t testing.TB, data []byte) *cf.Class {
	t.Helper()
	c, err := cf.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantMalformed(t *testing.T, data []byte, phrase string) {
	t.Helper()
	var format *cf.FormatError
	if _, err := cf.Parse(data); !errors.As(err, &format) || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got %v, want %q", err, phrase)
	}
}

func TestEveryPrefixIsTruncated(t *testing.T) {
	data := jdkBytes(t, "java/util/AbstractList$Itr")
	for n := range data {
		wantMalformed(t, data[:n], "the file is truncated")
	}
	wantMalformed(t, slices.Concat(data, []byte{0}), "extra bytes")
	wantMalformed(t, make([]byte, 100), "not a class file")
}

func TestMalformedDeclarations(t *testing.T) {
	for phrase, declare := range map[string]func(*cf.Builder){
		"declared twice":         func(b *cf.Builder) { b.Field(0, "x", "I"); b.Field(0, "x", "I") },
		`"V" has an invalid`:     func(b *cf.Builder) { b.Field(0, "x", "V") },
		`"La.b;" has an invalid`: func(b *cf.Builder) { b.Field(0, "x", "La.b;") },
		`"(I" has an invalid`:    func(b *cf.Builder) { b.Method(cf.AccNative, "f", "(I") },
		"modified UTF-8":         func(b *cf.Builder) { b.Field(0, "\xf0\x9f\x98\x80", "I") },
		"final and volatile":     func(b *cf.Builder) { b.Field(cf.AccFinal|cf.AccVolatile, "x", "I") },
		"more than one of":       func(b *cf.Builder) { b.Field(cf.AccPublic|cf.AccPrivate, "x", "I") },
		"has no code":            func(b *cf.Builder) { b.Method(0, "f", "()V") },
		"but has code":           func(b *cf.Builder) { b.Method(cf.AccNative, "f", "()V").Op(cf.Return) },
		"modifiers":              func(b *cf.Builder) { b.Method(cf.AccStatic, "<init>", "()V").Op(cf.Return) },
		"too many parameters":    func(b *cf.Builder) { b.Method(cf.AccNative, "f", "("+strings.Repeat("I", 255)+")V") },
		"not a valid class name": func(b *cf.Builder) { b.Method(0, "f", "()V").Class("a//b") },
		"method with an invalid": func(b *cf.Builder) { b.Method(0, "f", "()V").Invoke(cf.Invokestatic, "A", "g", "I") },
		"that is not a class":    func(b *cf.Builder) { b.Method(0, "f", "()V").Field(cf.Getstatic, "", "x", "I") },
		"handler outside its code": func(b *cf.Builder) {
			a := b.Method(0, "f", "()V")
			l := a.Label()
			a.Bind(l).Op(cf.Return).Catch(l, l, l, "")
		},
	} {
		b := cf.NewBuilder("Made", object, 0)
		declare(b)
		wantMalformed(t, b.Bytes(), phrase)
	}
	wantMalformed(t, cf.NewBuilder("Made", "", 0).Bytes(), "no superclass")
	wantMalformed(t, cf.NewBuilder("[I", object, 0).Bytes(), "no valid name")
	wantMalformed(t, cf.NewBuilder("Made", object, 0, "I", "I").Bytes(), "repeated")
}

func TestMissingBootstrapMethods(t *testing.T) {
	data := jdkBytes(t, "java/util/function/Function")
	wantMalformed(t, bytes.Replace(data, []byte("BootstrapMethods"), []byte("BootstrapMethodz"), 1), "bootstrap method")
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"java/util/function/Function", "java/util/AbstractMap$1", "java/lang/Deprecated", "java/lang/Void"} {
		f.Add(jdkBytes(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := cf.ParseTrusted(data)
		if _, strictErr := cf.Parse(data); err != nil && strictErr == nil {
			t.Fatal("only the full check accepts the class")
		}
		if err == nil {
			readPool(c)
			readAttributes(c)
		}
	})
}

func readPool(c *cf.Class) {
	for n := range c.Pool.Len() + 1 {
		p, i := c.Pool, uint16(n)
		_, _, _, _, _ = p.ClassName(i), p.String(i), p.Bits(i), p.Ref(i), p.MethodType(i)
		p.MethodHandle(i)
		bootstrap, _, _ := p.Dynamic(i)
		c.Bootstrap(bootstrap)
		cf.DecodeString(p.UTF8(i))
		cf.SplitDescriptor(p.UTF8(i))
		cf.JavaName(p.UTF8(i))
	}
}

func readAttributes(c *cf.Class) {
	_, _, _, _, _ = c.SourceFile(), c.NestHost(), c.NestMembers(), c.PermittedSubclasses(), c.InnerClasses()
	c.EnclosingMethod()
	components, _ := c.RecordComponents()
	for _, m := range slices.Concat(c.Fields, c.Methods, components, []cf.Member{{Attributes: c.Attributes}}) {
		_, _, _, _ = c.ConstantValue(&m), c.Exceptions(&m), c.Signature(m.Attributes), c.HasAnnotation(m.Attributes, "LAbsent;")
		c.MethodParameters(&m)
		code := c.Code(&m)
		if code == nil {
			continue
		}
		_, _ = c.Line(code, 3), c.LocalName(code, 0, 3)
		for at := range code.Bytecode {
			if cf.InstructionLength(code.Bytecode, at) > 0 {
				cf.StackEffect(&c.Pool, code.Bytecode, at)
				cf.AppendTargets(nil, code.Bytecode, at)
				cf.LocalOperand(code.Bytecode, at)
				cf.FallsThrough(code.Bytecode, at)
			}
		}
	}
}

func BenchmarkParse(b *testing.B) {
	data := jdkBytes(b, "java/util/HashMap")
	for name, parse := range map[string]func([]byte) (*cf.Class, error){"checked": cf.Parse, "trusted": cf.ParseTrusted} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := parse(data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
