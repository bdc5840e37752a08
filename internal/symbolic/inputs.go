package symbolic

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// madeInput is what has become of an input on a path.
type madeInput struct {
	input
	// term is a primitive, or the sequence of a string or a primitive array.
	term *smt.Term
	// class is that of a new object or of an enum, and same the key of an earlier input.
	class *vm.Class
	same  *madeInput
	// number is an enum constant's, or the length of an array of references.
	number int
}

func isReference(descriptor string) bool { return descriptor[0] == 'L' || descriptor[0] == '[' }

// rawSort is that of the variables of a primitive type, which widened turns into what registers hold.
func rawSort(letter byte) smt.Sort {
	switch letter {
	case 'Z':
		return smt.Bool
	case 'B':
		return smt.Byte
	case 'C', 'S':
		return smt.Short
	}
	return SortOf(letter).Bits()
}

func widened(raw *smt.Term, letter byte) *smt.Term {
	if letter == 'B' || letter == 'S' {
		return raw.Cast(smt.Int)
	}
	return raw.As(SortOf(letter))
}

func (x *Executor) value(in input) uint64 {
	if isReference(in.descriptor) {
		return uint64(x.reference(in))
	}
	letter := in.descriptor[0]
	t := widened(x.Terms.Var(rawSort(letter), in.key, in.name), letter)
	x.noteInput(&madeInput{input: in, term: t})
	kind := cf.JavaName(in.descriptor)
	for _, end := range [...]string{"min", "max"} {
		for _, key := range [...]string{end + "_" + kind + "_" + in.name, end + "_" + kind} {
			if written, bounded := x.session.settings.Bounds[key]; bounded {
				x.m.Assume(fmt.Sprintf("Symbolic inputs were bounded by symbolic.%s = %s.", key, written))
				x.assume(compare(t, map[string]string{"min": ">=", "max": "<="}[end], x.number(written, t.Sort)))
				break
			}
		}
	}
	return x.Word(t)
}

// noteInput may be told twice of one that a thread made before it stopped.
func (x *Executor) noteInput(made *madeInput) { x.Note(Event{input: made}) }

// number is nil for text that is none. A whole one is a Long, so that it cannot wrap around.
func (x *Executor) number(written string, like smt.Sort) *smt.Term {
	if whole, err := strconv.ParseInt(written, 10, 64); err == nil && !like.IsFloating() {
		return x.Terms.Const(smt.Long, uint64(whole))
	} else if fraction, err := strconv.ParseFloat(written, 64); err == nil {
		return x.Terms.Const(smt.Double, math.Float64bits(fraction))
	}
	return nil
}

// compare promotes its operands as Java does.
func compare(a *smt.Term, operator string, b *smt.Term) *smt.Term {
	sort := max(a.Sort, b.Sort)
	if bits, constant := b.Constant(); constant && a.Sort == smt.Int && b.Sort == smt.Long && int64(bits) == int64(int32(bits)) {
		sort = smt.Int
	} else if a.Sort.IsFloating() != b.Sort.IsFloating() {
		sort = smt.Double
	}
	if a, b = a.Cast(sort), b.Cast(sort); operator[0] == '>' {
		a, b = b, a
	}
	switch {
	case operator == "==":
		return a.Equals(b)
	case operator == "!=":
		return a.Equals(b).Not()
	case len(operator) == 1:
		return a.Less(b)
	case sort.IsFloating():
		return a.Less(b).Or(a.Equals(b))
	}
	return a.AtMost(b)
}

var comparison = regexp.MustCompile(`^\s*([^\s<>=!]+)\s*(<=|>=|==|!=|<|>)\s*([^\s<>=!]+)\s*$`)

func (x *Executor) entered(c *vm.Call, args []input) {
	method := c.Target
	if written := cf.Text(method.File.Annotation(method.Attributes, "Lgov/nasa/jpf/symbc/Preconditions;").First("value")); strings.TrimSpace(written) != "" {
		holds := x.Terms.Truth(false)
		for alternative := range strings.SplitSeq(written, "||") {
			all := x.Terms.Truth(true)
			for test := range strings.SplitSeq(alternative, "&&") {
				all = all.And(x.precondition(c, args, test))
			}
			holds = holds.Or(all)
		}
		x.m.Assume(fmt.Sprintf("%s was called only as its @Preconditions allow.", method))
		x.assume(holds)
	}
	if x.session.settings.Calls {
		x.beginCall(c, args)
	}
}

func (x *Executor) precondition(c *vm.Call, args []input, test string) *smt.Term {
	operand := func(written string) *smt.Term {
		i := slices.IndexFunc(args, func(in input) bool { return strings.Split(in.name, "#")[0] == written && !isReference(in.descriptor) })
		if i < 0 {
			return x.number(written, smt.Long)
		}
		return x.Term(c.Arg(i+int(vm.Bool(!c.Target.IsStatic()))), SortOf(args[i].descriptor[0]))
	}
	parts := comparison.FindStringSubmatch(test)
	if parts == nil || operand(parts[1]) == nil || operand(parts[3]) == nil {
		panic(mistake("cannot read %q in the @Preconditions of %s.\nCompare parameters and numbers, as in \"x >= 0 && x < y\", and compile with -g.", test, c.Target))
	}
	return compare(operand(parts[1]), parts[2], operand(parts[3]))
}

// inspector gives the natives with which a program looks at its own symbols.
func (x *Executor) inspector(method *vm.Method) vm.Native {
	if method.Class.Name != symbolsClass {
		return nil
	}
	switch method.Name {
	case "isSymbolic":
		return func(c *vm.Call) { c.ReturnBool(x.hasSymbols(c)) }
	case "describe":
		return func(c *vm.Call) {
			t := x.Symbol(c.Arg(0))
			if method.Descriptor[1] == 'L' {
				t = x.textOf(c.Ref(0), false)
			}
			if t == nil {
				c.Proceed()
			} else {
				c.ReturnString(t.String())
			}
		}
	case "condition":
		return func(c *vm.Call) { c.ReturnString(x.describeFacts(c.Bool(0))) }
	}
	return nil
}

func (x *Executor) describeFacts(solved bool) string {
	facts := x.Facts()
	var lines []string
	for _, condition := range slices.Backward(facts.Conditions()) {
		lines = append(lines, condition.Spell(func(v *smt.Term) string {
			if !solved || v.Sort == smt.Sequence {
				return v.Name
			}
			return v.Name + "[" + x.sample(v) + "]"
		}))
	}
	return strings.TrimSuffix(fmt.Sprintf("constraint # = %d\n%s", len(lines), strings.Join(lines, " &&\n")), "\n")
}
