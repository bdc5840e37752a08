package slice

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/javac"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	objectClass = "java/lang/Object"
	systemClass = "java/lang/System"
	stringType  = "Ljava/lang/String;"
	svComp      = "org/sosy_lab/sv_benchmarks/Verifier"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// pure lists the methods that, given only primitives, can neither throw nor have an effect.
var pure = map[string]map[string]bool{
	"java/lang/Math":    setOf("abs min max signum sqrt cbrt pow exp log log10 sin cos tan atan atan2 hypot floor ceil round rint toRadians toDegrees"),
	"java/lang/String":  setOf("valueOf"),
	"java/lang/Boolean": setOf("valueOf toString"),
	"java/lang/Integer": setOf("valueOf toString compare min max sum bitCount rotateLeft rotateRight toHexString"),
	"java/lang/Long":    setOf("valueOf toString compare min max sum bitCount rotateLeft rotateRight toHexString"),
	"java/lang/Double":  setOf("valueOf toString compare min max sum isNaN"),
}

// An atomic number is like an array of one element, as long as only these methods, which are final, are called.
var (
	atomicNumbers = setOf("java/util/concurrent/atomic/AtomicInteger java/util/concurrent/atomic/AtomicLong java/util/concurrent/atomic/AtomicBoolean")
	atomicWrites  = setOf("<init> set lazySet getAndSet compareAndSet getAndIncrement incrementAndGet getAndDecrement decrementAndGet getAndAdd addAndGet")
)

var choices = setOf("getBoolean()Z getBoolean(Z)Z randomBool()Z getInt(II)I random(I)I")

// isSupplied reports whether a class on the class path is part of the library all the same.
func isSupplied(name string) bool {
	return name == svComp || javac.IsAPIClass(name) || vm.IsTestFramework(strings.ReplaceAll(name, "/", "."))
}

func isVerify(class string) bool {
	return class == "gov/nasa/jpf/vm/Verify" || class == "gov/nasa/jpf/jvm/Verify"
}

// mayRunCode reports whether making text of a value of a type may call the program, or throw.
func mayRunCode(descriptor string) bool { return isReference(descriptor) && descriptor != stringType }

func (b *body) callLibrary(s *step, op byte, ref cf.Ref, operands []operand) operand {
	params, _ := cf.SplitDescriptor(ref.Descriptor)
	static := op == cf.Invokestatic
	switch {
	case static && pure[ref.Class][ref.Name] && !slices.ContainsFunc(params, isReference),
		ref.Name == "<init>" && (ref.Class == objectClass || ref.Class == "java/lang/Record"):
		s.run = b.use(b.node(), operands...)
	case static && isVerify(ref.Class) && choices[ref.Name+ref.Descriptor]:
		s.run, s.noun = b.use(b.node(), operands...), "choice"
	case !static && atomicNumbers[ref.Class] && (ref.Name == "get" || atomicWrites[ref.Name]):
		s.run, s.check = b.use(b.node(), operands...), b.nullCheck(operands[0])
		if b.readContents(s.run, operands[0]); atomicWrites[ref.Name] {
			b.writeContents(s.run, operands[0])
		}
	case op == cf.Invokevirtual && ref.Class == "java/io/PrintStream" && (ref.Name == "print" || ref.Name == "println") && !slices.ContainsFunc(params, mayRunCode):
		b.print(s, operands)
	default:
		if !static {
			params = slices.Insert(params, 0, "L"+ref.Class+";")
		}
		b.callUnknown(s, params, operands)
		if b.noteUse(s, ref, operands); b.purpose == explaining && !static {
			through := b.callback(signature{ref.Name, ref.Descriptor})
			b.link(s.run, through.result)
			b.link(through.params[0], s.run)
		}
	}
	return operand{node: s.run}
}

// callUnknown is for a call that may do anything with its operands, whose types are given if they are known.
func (b *body) callUnknown(s *step, types []string, operands []operand) operand {
	s.run = b.use(b.node(), operands...)
	b.keep(s.run)
	b.arrive(s.run)
	for _, o := range operands {
		b.escape(o.node)
	}
	if b.purpose == explaining {
		slot := 0
		for _, descriptor := range types {
			if mayRunCode(descriptor) {
				b.readContents(s.run, operands[slot])
				b.writeContents(s.run, operands[slot])
			}
			slot += cf.Slots(descriptor)
		}
	}
	return operand{node: s.run}
}

// streams is what the program does with the standard ones, besides printing.
type streams struct {
	// out is in the class of each reference to System.out.
	out      node
	monitors []node
	// replaced is set if a stream may be the program's own, and lockable if a print on System.out may block.
	replaced, lockable bool
}

func (s *streams) settle(v *values) {
	s.lockable = slices.ContainsFunc(append(s.monitors, v.outside), func(n node) bool { return v.classOf(n) == v.classOf(s.out) })
}

// print keeps neither its text nor, on System.out, itself. The library may hold System.err's lock while it calls the program.
func (b *body) print(s *step, operands []operand) {
	stream, text := operands[0], b.use(b.node(), operands...)
	s.run, s.noun = b.use(b.node(), stream), "print"
	b.keepUnless(s.run, func() bool { return b.least[stream.node] >= standardOut && !b.streams.lockable })
	b.keepUnless(text, func() bool { return b.least[stream.node] >= standardErr && !b.streams.replaced && !b.heedsOutput })
	b.link(text, s.run)
}

func (b *body) accessLibraryField(s *step, op byte, ref cf.Ref, operands []operand) {
	switch standard := op == cf.Getstatic && ref.Class == systemClass && ref.Descriptor == "Ljava/io/PrintStream;"; {
	case standard && ref.Name == "out":
		b.least[s.run] = standardOut
		b.unite(s.run, b.streams.out)
	case standard && ref.Name == "err":
		b.least[s.run] = standardErr
	default:
		var holder []string
		if op >= cf.Getfield {
			holder = []string{"L" + ref.Class + ";"}
		}
		b.callUnknown(s, holder, operands)
	}
}
