package temporal

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// expression reads static fields. Just one of its functions is set, but that a character is a text too.
type expression struct {
	truth  func() bool
	whole  func() int64
	real   func() float64
	object func() vm.Ref
	text   *string
	column int
}

func constant[T any](value T) func() T { return func() T { return value } }

func (b *binder) truthOf(e expression) func() bool {
	if e.truth == nil {
		b.refuse(e.column, "this is not true or false; compare it with something")
	}
	return e.truth
}

func (b *binder) realOf(e expression) func() float64 {
	if e.whole != nil {
		return func() float64 { return float64(e.whole()) }
	} else if e.real == nil {
		b.refuse(e.column, "this is no number")
	}
	return e.real
}

func (b *binder) anyOf(syntax *anyOf) expression {
	e := b.allOf(syntax.Operands[0])
	for _, operand := range syntax.Operands[1:] {
		left, right := b.truthOf(e), b.truthOf(b.allOf(operand))
		e.truth = func() bool { return left() || right() }
	}
	return e
}

func (b *binder) allOf(syntax *allOf) expression {
	e := b.comparison(syntax.Operands[0])
	for _, operand := range syntax.Operands[1:] {
		left, right := b.truthOf(e), b.truthOf(b.comparison(operand))
		e.truth = func() bool { return left() && right() }
	}
	return e
}

func (b *binder) comparison(syntax *comparison) expression {
	left := b.sum(syntax.Left)
	if syntax.Right == nil {
		return left
	}
	right, operator, e := b.sum(syntax.Right), syntax.Operator, expression{column: left.column}
	switch equal := b.equality(left, right); {
	case left.whole != nil && right.whole != nil:
		e.truth = compare(operator, left.whole, right.whole)
	case equal != nil && (operator == "==" || operator == "!="):
		e.truth = func() bool { return equal() == (operator == "==") }
	default:
		e.truth = compare(operator, b.realOf(left), b.realOf(right))
	}
	return e
}

// equality compares what is no number, or gives nil.
func (b *binder) equality(left, right expression) func() bool {
	switch m := b.m; {
	case left.truth != nil && right.truth != nil:
		return func() bool { return left.truth() == right.truth() }
	case left.object != nil && right.object != nil:
		return func() bool { return left.object() == right.object() }
	case left.text != nil && right.object != nil:
		return b.equality(right, left)
	case left.object != nil && right.text != nil:
		return func() bool {
			object := left.object()
			return object != 0 && m.ClassOf(object) == m.Known.String && m.String(object) == *right.text
		}
	}
	return nil
}

func compare[T cmp.Ordered](operator string, left, right func() T) func() bool {
	return map[string]func() bool{
		"==": func() bool { return left() == right() }, "!=": func() bool { return left() != right() },
		"<": func() bool { return left() < right() }, "<=": func() bool { return left() <= right() },
		">": func() bool { return left() > right() }, ">=": func() bool { return left() >= right() },
	}[operator]
}

func (b *binder) sum(syntax *sum) expression {
	e := b.product(syntax.First)
	for _, next := range syntax.Rest {
		e = b.arithmetic(next.Operator, e, b.product(next.Operand))
	}
	return e
}

func (b *binder) product(syntax *product) expression {
	e := b.factor(syntax.First)
	for _, next := range syntax.Rest {
		right := b.factor(next.Operand)
		if next.Operator != "*" && (next.Operand.Number == "" || b.realOf(right)() == 0) {
			b.refuse(right.column, "a divisor must be a number other than 0")
		}
		e = b.arithmetic(next.Operator, e, right)
	}
	return e
}

func (b *binder) arithmetic(operator string, left, right expression) expression {
	if left.whole != nil && right.whole != nil {
		return expression{whole: calculate(operator, left.whole, right.whole, func(x, y int64) int64 { return x % y }), column: left.column}
	}
	return expression{real: calculate(operator, b.realOf(left), b.realOf(right), math.Mod), column: left.column}
}

func calculate[T int64 | float64](operator string, left, right func() T, remainder func(T, T) T) func() T {
	return map[string]func() T{
		"+": func() T { return left() + right() }, "-": func() T { return left() - right() },
		"*": func() T { return left() * right() }, "/": func() T { return left() / right() },
		"%": func() T { return remainder(left(), right()) },
	}[operator]
}

func (b *binder) factor(syntax *factor) (e expression) {
	e.column = b.atom.Column + syntax.Pos.Column - 1
	switch {
	case syntax.Prefix == "!":
		operand := b.truthOf(b.factor(syntax.Operand))
		e.truth = func() bool { return !operand() }
	case syntax.Prefix == "-":
		e.whole = constant(int64(0))
		return b.arithmetic("-", e, b.factor(syntax.Operand))
	case syntax.Inner != nil:
		return b.anyOf(syntax.Inner)
	case syntax.Number != "":
		b.number(&e, syntax.Number)
	case syntax.Text != "":
		text := syntax.Text[1 : len(syntax.Text)-1]
		if e.text = &text; len([]rune(text)) == 1 {
			e.whole = constant(int64([]rune(text)[0]))
		}
	case syntax.Name == "true" || syntax.Name == "false":
		e.truth = constant(syntax.Name == "true")
	case syntax.Name == "null":
		e.object = constant(vm.Ref(0))
	default:
		b.read(&e, b.field(syntax.Name, e.column))
	}
	return e
}

func (b *binder) number(e *expression, digits string) {
	digits, bits := strings.ReplaceAll(digits, "_", ""), 64
	if whole, err := strconv.ParseInt(strings.TrimRight(digits, "lL"), 0, 64); err == nil {
		e.whole = constant(whole)
		return
	} else if strings.ContainsAny(digits, "fF") {
		bits = 32
	}
	real, err := strconv.ParseFloat(strings.TrimRight(digits, "fFdD"), bits)
	if e.real = constant(real); err != nil {
		b.refuse(e.column, "this number is malformed or too large")
	}
}

func (b *binder) read(e *expression, field *vm.Field) {
	m := b.m
	word := func() uint64 { return m.Heap.Word(field.Class.Statics(), field.Word) }
	switch field.Descriptor {
	case "Z":
		e.truth = func() bool { return word() != 0 }
	case "B", "S", "C", "I":
		e.whole = func() int64 { return int64(int32(word())) }
	case "J":
		e.whole = func() int64 { return int64(word()) }
	case "F":
		e.real = func() float64 { return float64(math.Float32frombits(uint32(word()))) }
	case "D":
		e.real = func() float64 { return math.Float64frombits(word()) }
	default:
		e.object = func() vm.Ref { return vm.Ref(word()) }
	}
	if !field.Class.Program && field.Access&cf.AccFinal == 0 {
		b.refuse(e.column, "of the JDK's fields, a formula can name only the constants")
	}
}
