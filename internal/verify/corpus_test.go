package verify

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
)

// library is a Hierarchy of real classes.
type library struct {
	jdk    *classpath.JDK
	path   *classpath.Path // may be nil
	parsed map[string]*classfile.Class
}

var findJDK = sync.OnceValues(func() (*classpath.JDK, error) { return classpath.FindJDK("") })

func newLibrary(t testing.TB) *library {
	t.Helper()
	jdk, err := findJDK()
	if err != nil {
		t.Fatal(err)
	}
	return &library{jdk: jdk, parsed: map[string]*classfile.Class{}}
}

func (l *library) bytes(name string) (data []byte) {
	if l.path != nil {
		data, _, _ = l.path.Class(name)
	}
	if data == nil {
		data, _, _ = l.jdk.Class(name)
	}
	return data
}

func (l *library) Lookup(name string) (super string, isInterface, found bool) {
	c, ok := l.parsed[name]
	if !ok {
		c, _ = classfile.ParseTrusted(l.bytes(name))
		l.parsed[name] = c
	}
	if c == nil {
		return "", false, false
	}
	return c.Super, c.Access&classfile.AccInterface != 0, true
}

// accept verifies a class as its version asks, and by inference too.
func (l *library) accept(t *testing.T, name string) {
	t.Helper()
	c, err := classfile.Parse(l.bytes(name))
	if err == nil {
		err = Class(c, l)
	}
	if err == nil && c.Major >= stackMapVersion {
		err = eachMethod(c, newTypes(c, l), (*method).infer)
	}
	if err != nil {
		t.Errorf("%s: %v", name, err)
	}
}

// SOJOURNER_VERIFY_JARS, a pattern of jar files, widens these tests to the whole JDK and those jars.
var corpusJars = os.Getenv("SOJOURNER_VERIFY_JARS")

func TestAcceptsTheJDK(t *testing.T) {
	l, count := newLibrary(t), 0
	for _, name := range l.jdk.ClassNames() {
		if corpusJars != "" || strings.HasPrefix(name, "java/util/") {
			l.accept(t, name)
			count++
		}
	}
	if t.Log(count, "classes"); count < 1000 {
		t.Error("too few classes were verified")
	}
}

func TestAcceptsJars(t *testing.T) {
	jars, _ := filepath.Glob(corpusJars)
	if len(jars) == 0 {
		t.Skip("SOJOURNER_VERIFY_JARS names no jars")
	}
	for _, jar := range jars {
		l := newLibrary(t)
		var err error
		if l.path, err = classpath.Open(jar, l.jdk.Release); err != nil {
			t.Fatal(err)
		}
		for _, name := range l.path.ClassNames() {
			l.accept(t, name)
		}
		if err := l.path.Close(); err != nil {
			t.Error(err)
		}
	}
}

func BenchmarkClass(b *testing.B) {
	l := newLibrary(b)
	data := l.bytes("java/util/concurrent/ConcurrentHashMap")
	c, err := classfile.Parse(data)
	b.SetBytes(int64(len(data)))
	for b.Loop() && err == nil {
		err = Class(c, l)
	}
	if err != nil {
		b.Fatal(err)
	}
}
