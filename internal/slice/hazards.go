package slice

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// A hazard is code that may use the program's fields or methods in ways that its bytecode does not show.
// It is kept, and the slice is given up only if its method comes to run.

// trusted begins the names of the library's classes that, but for the exceptions below, know the program's
// objects only through the methods that those override.
var trusted = []string{
	"[", "java/lang/", "java/util/", "java/io/", "java/nio/", "java/math/", "java/time/", "java/text/", "java/net/", "java/security/",
	"gov/nasa/jpf/abstraction/", "gov/nasa/jpf/symbc/Debug", svComp, "sojourner/Assumptions",
	"org/junit/Assert", "org/junit/jupiter/api/Assertions", "junit/framework/Assert",
}

var distrusted = []string{
	"java/lang/reflect/", "java/lang/invoke/", "java/lang/constant/", "java/lang/management/", "java/lang/instrument/", "java/lang/foreign/",
	"java/lang/ModuleLayer", "java/io/ObjectInput", "java/io/ObjectOutput", "java/io/ObjectStream", "java/security/SignedObject",
	"java/util/ServiceLoader", "java/util/ResourceBundle", "java/util/spi/",
}

// harmless has the exceptions to distrusted, and harmful those to trusted.
var (
	harmless = setOf(`java/lang/reflect/Field java/lang/reflect/Array java/lang/reflect/Modifier java/lang/invoke/VarHandle
		java/lang/invoke/MethodHandles java/lang/invoke/MethodHandle java/lang/invoke/MethodType`)
	harmful = map[string]map[string]bool{
		"java/lang/Class": setOf(`forName newInstance getFields getDeclaredFields getMethod getMethods getDeclaredMethod getDeclaredMethods
			getConstructor getConstructors getDeclaredConstructor getDeclaredConstructors getRecordComponents`),
		// What is collected depends on every reference.
		systemClass:                setOf("gc"),
		"java/lang/Runtime":        setOf("gc"),
		"java/lang/Thread":         setOf("stop getStackTrace getAllStackTraces"),
		"gov/nasa/jpf/symbc/Debug": setOf("makeSymbolicRef makeFieldsSymbolic matchAbstractState"),
		svComp:                     setOf("nondetObject"),
	}
	plainVerify = setOf(`getIntFromList getLongFromList getFloatFromList getDoubleFromList getIntFromSet getDoubleFromSet getBitFlip
		ignoreIf assertTrue beginAtomic endAtomic breakTransition isRunningInJPF currentTimeMillis busyWait getProperty print println threadPrint threadPrintln log`)
)

// finders are the methods that find a field by its name.
var finders = map[string]map[string]bool{
	"java/lang/Class":                                         setOf("getField getDeclaredField"),
	"java/lang/invoke/MethodHandles$Lookup":                   setOf("findVarHandle findStaticVarHandle findGetter findSetter findStaticGetter findStaticSetter"),
	"java/util/concurrent/atomic/AtomicIntegerFieldUpdater":   setOf("newUpdater"),
	"java/util/concurrent/atomic/AtomicLongFieldUpdater":      setOf("newUpdater"),
	"java/util/concurrent/atomic/AtomicReferenceFieldUpdater": setOf("newUpdater"),
}

func beginsWithAny(name string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func isHazard(ref cf.Ref) bool {
	switch {
	case isVerify(ref.Class):
		return !plainVerify[ref.Name] && !choices[ref.Name+ref.Descriptor]
	case harmful[ref.Class][ref.Name], strings.HasSuffix(ref.Class, "ClassLoader") && !strings.HasPrefix(ref.Name, "get"):
		return true
	}
	return !beginsWithAny(ref.Class, trusted) || beginsWithAny(ref.Class, distrusted) && !harmless[ref.Class]
}

// noteUse looks at a call of the library. A method reference has no operands.
func (b *body) noteUse(s *step, ref cf.Ref, operands []operand) {
	name := javaName(ref.Class) + "." + cf.Text(ref.Name)
	if ref.Name == "<init>" {
		name = "new " + javaName(ref.Class)
	}
	switch c := b.analysis.class(ref.Class); {
	case c == nil || c.program: // the call fails, or is an array's
	case ref.Class == systemClass && (ref.Name == "setOut" || ref.Name == "setErr"):
		b.streams.replaced = true
	case finders[ref.Class][ref.Name]:
		if i := slices.IndexFunc(operands, func(o operand) bool { return o.text != "" }); i >= 0 {
			b.reflected[operands[i].text] = true
		} else {
			b.endanger(s, "gives "+name+" a name that is not a constant")
		}
	case isHazard(ref):
		b.endanger(s, "calls "+name+", which may use the program's data unseen")
	}
}

func (b *body) endanger(s *step, deed string) {
	if b.keep(s.run); b.hazard == "" {
		b.hazard = b.place(s.at).String() + " " + deed
	}
}

var jsr305 = []string{"Ljavax/annotation/Nonnull;", "Ljavax/annotation/concurrent/GuardedBy;", "Ljavax/annotation/concurrent/Immutable;"}

// inspect looks for annotations that are checked. They state properties of data that the code itself may never use.
func (a *analysis) inspect(c *class) {
	if weave.Mentions(c.Class, "Lgov/nasa/jpf/symbc/Symbolic;") {
		a.obstruct(javaName(c.Name) + " has fields that are marked @Symbolic")
	}
	if !a.heedsAnnotations {
		return
	}
	annotated := weave.Mentions(c.Class, jsr305...)
	for i := 1; i < c.Pool.Len() && !annotated; i++ {
		descriptor := c.Pool.UTF8(uint16(i))
		annotated = strings.HasPrefix(descriptor, "Lgov/nasa/jpf/") && isSupplied(descriptor[1:len(descriptor)-1])
	}
	if annotated {
		a.obstruct(javaName(c.Name) + " has annotations that are checked; --annotations none sets them aside")
	}
}
