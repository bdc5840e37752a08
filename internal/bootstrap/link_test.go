package bootstrap

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

func (c *crafter) runnable(descriptor, impl string) uint16 {
	void := c.methodType("()V")
	return c.dynamic(metafactory, "run", descriptor, void, c.handle(cf.RefInvokeStatic, method("Crafted", "body", impl)), void)
}

func TestLambdaShape(t *testing.T) {
	for _, test := range []struct {
		descriptor, impl  string
		constant, refuses bool
	}{
		{"()Ljava/lang/Runnable;", "()V", true, false},
		{"(J)Ljava/lang/Runnable;", "(J)V", false, false},
		{"()LOutOfSight;", "()V", true, true},
	} {
		c := &crafter{poolCount: 1}
		index := c.runnable(test.descriptor, test.impl)
		site := must(Link(parse(t, c.bytes()), index, 21))
		entry := declared(site.Class, method("", site.Method, test.descriptor))
		if entry == nil || entry.Access&cf.AccStatic == 0 {
			t.Errorf("%s: there is no static entry method", test.descriptor)
		}
		if want := "Crafted$$Lambda$" + strconv.Itoa(int(index)); site.Class.Name != want {
			t.Errorf("the class is named %s, want %s", site.Class.Name, want)
		}
		refuses := slices.ContainsFunc(site.Class.Methods, func(m cf.Member) bool { return m.Name == "writeObject" })
		if site.Constant != test.constant || refuses != test.refuses {
			t.Errorf("%s: constant %v, refuses serialization %v", test.descriptor, site.Constant, refuses)
		}
	}
}

func TestLeavesOtherSitesToTheJDK(t *testing.T) {
	c := &crafter{poolCount: 1}
	custom := c.dynamic(method("Custom", "make", constantPrefix+")"+objectType), "_", stringType)
	indexes := []uint16{
		custom,
		c.dynamic(method("Custom", "link", sitePrefix+siteResult), "_", "()V"),
		c.dynamic(makeConcatWithConstants, "_", "()"+stringType, custom),
		c.dynamic(typeSwitch, "_", "("+objectType+"I)I", custom),
		c.dynamic(invokeHandle, "_", stringType, c.handle(cf.RefInvokeStatic, method("Custom", "text", "()"+stringType))),
	}
	class := parse(t, c.bytes())
	for _, index := range indexes {
		if site, err := Link(class, index, 25); site != nil || err != nil {
			t.Errorf("constant %d: got %v, %v", index, site, err)
		}
	}
	for _, index := range []uint16{0, 1, 65535} {
		if _, err := Link(class, index, 25); err == nil {
			t.Errorf("constant %d is not dynamic, yet there is no error", index)
		}
	}
}

func TestLiteralsLongerThanOneConstant(t *testing.T) {
	c := &crafter{poolCount: 1}
	long := c.text(strings.Repeat("x", 40000))
	index := c.dynamic(makeConcatWithConstants, "_", "()"+stringType, c.text("\x02\x02"), long, long)
	if site, err := Link(parse(t, c.bytes()), index, 17); site == nil {
		t.Errorf("not linked: %v", err)
	}
}

// FuzzLink checks that whatever the parser accepts is either refused or yields a sound class file.
func FuzzLink(f *testing.F) {
	f.Add(craftedClass(11))
	f.Add(craftedClass(25))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := cf.Parse(data)
		if err != nil {
			return
		}
		for _, index := range dynamicEntries(c) {
			l := &linker{caller: c, index: index, release: 25}
			if l.generate() == nil {
				parse(t, l.builder.Bytes())
			}
		}
	})
}
