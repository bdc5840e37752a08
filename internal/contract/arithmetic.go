package contract

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// numbers are the types that Java computes in, from the narrowest. Their opcodes come in this order too.
const numbers = "IJFD"

var boxes = map[string]string{
	"Ljava/lang/Boolean;": "Z", "Ljava/lang/Byte;": "B", "Ljava/lang/Character;": "C", "Ljava/lang/Short;": "S",
	"Ljava/lang/Integer;": "I", "Ljava/lang/Long;": "J", "Ljava/lang/Float;": "F", "Ljava/lang/Double;": "D",
}

func isReference(typ string) bool { return len(typ) > 1 }

// isOpen reports whether a type may hide a number or a string, as an erased type variable does.
func isOpen(typ string) bool {
	return slices.Contains([]string{object, "Ljava/lang/Number;", "Ljava/lang/Comparable;", "Ljava/io/Serializable;"}, typ)
}

func rank(typ string) int { return max(strings.Index(numbers, typ), 0) }

func wider(a, b string) string { return string(numbers[max(rank(a), rank(b))]) }

func pure(typ string, push func(*emitter)) operand {
	return operand{typ: typ, eval: func(e *emitter) func() { return func() { push(e) } }}
}

// then applies code that cannot fail to a value.
func (o operand) then(typ string, apply func(*emitter)) operand {
	return operand{typ: typ, eval: func(e *emitter) func() {
		push := o.eval(e)
		return func() {
			push()
			apply(e)
		}
	}}
}

// unless takes away a value on which a jump is taken.
func (o operand) unless(jump byte, prepare func(*emitter)) operand {
	owner := new(int)
	return operand{typ: o.typ, eval: func(e *emitter) func() {
		o.eval(e)()
		push := e.keep(owner, o.typ)
		push()
		prepare(e)
		e.Jump(jump, e.fails)
		return push
	}}
}

func (o operand) notNull() operand { return o.unless(cf.Ifnull, func(*emitter) {}) }

func (o operand) instanceOf(class string) operand {
	return o.unless(cf.Ifeq, func(e *emitter) { e.Type(cf.Instanceof, class) })
}

func (o operand) widened(typ string) operand {
	return o.then(typ, func(e *emitter) { e.Widen(o.typ, typ) })
}

func (o operand) boxed() operand {
	if isReference(o.typ) {
		return o
	}
	return o.then(object, func(e *emitter) { e.Box(o.typ) })
}

func (o operand) unboxed() operand {
	if typ := boxes[o.typ]; typ != "" {
		return o.notNull().then(typ, func(e *emitter) { e.Unbox(typ) })
	}
	return o
}

// combine evaluates operands in order, and applies code that cannot fail to them.
func combine(typ string, apply func(*emitter), operands ...operand) operand {
	return operand{typ: typ, eval: func(e *emitter) func() {
		pushes := make([]func(), len(operands))
		for i, o := range operands {
			pushes[i] = o.eval(e)
		}
		return func() {
			for _, push := range pushes {
				push()
			}
			apply(e)
		}
	}}
}

func (c *compiler) number(o operand, at lexer.Position) operand {
	if o = o.unboxed(); isOpen(o.typ) {
		const class = "java/lang/Number"
		return o.instanceOf(class).then("D", func(e *emitter) { e.Invoke(cf.Invokevirtual, class, "doubleValue", "()D") })
	} else if isReference(o.typ) || o.typ == "Z" {
		c.refuse(at, "", "this needs a number, and has %s", describe(o.typ))
	}
	return o
}

func describe(typ string) string {
	if typ == null {
		return "null"
	}
	return "a value of type " + cf.JavaName(typ)
}

func (c *compiler) sum(s *sum) operand {
	result := c.product(s.First)
	for _, next := range s.Rest {
		if right := c.product(next.Operand); next.Operator == "+" && (result.typ == str || right.typ == str) {
			result = combine(str, func(e *emitter) { e.Invoke(cf.Invokevirtual, "java/lang/String", "concat", "("+str+")"+str) }, c.asText(result), c.asText(right))
		} else {
			result = arithmetic(next.Operator, c.number(result, next.Pos), c.number(right, next.Pos))
		}
	}
	return result
}

func (c *compiler) asText(o operand) operand {
	c.calls = c.calls || isReference(o.typ) && o.typ != str
	return o.boxed().then(str, func(e *emitter) { e.Invoke(cf.Invokestatic, "java/lang/String", "valueOf", "("+object+")"+str) })
}

func (c *compiler) product(p *product) operand {
	result := c.power(p.First)
	for _, next := range p.Rest {
		result = arithmetic(next.Operator, c.number(result, next.Pos), c.number(c.power(next.Operand), next.Pos))
	}
	return result
}

var operators = map[string]byte{"+": cf.Iadd, "-": cf.Isub, "*": cf.Imul, "/": cf.Idiv}

func arithmetic(operator string, left, right operand) operand {
	typ := wider(left.typ, right.typ)
	if operator == "/" && rank(typ) < rank("F") {
		divisor := right.typ
		right = right.unless(cf.Ifeq, func(e *emitter) { e.Widen(divisor, "J").Op(cf.Lconst0, cf.Lcmp) })
	}
	return combine(typ, func(e *emitter) { e.Op(operators[operator] + byte(rank(typ))) }, left.widened(typ), right.widened(typ))
}

func (c *compiler) power(p *power) operand {
	base := c.atom(p.Base)
	if p.Exponent == nil {
		return base
	}
	return combine("D", func(e *emitter) { e.Invoke(cf.Invokestatic, "java/lang/Math", "pow", "(DD)D") },
		c.number(base, p.Base.Pos).widened("D"), c.number(c.atom(p.Exponent), p.Exponent.Pos).widened("D"))
}

func (c *compiler) atom(a *atom) (value operand) {
	switch {
	case a.Number != "":
		return c.numeral(a)
	case a.Text != nil:
		literal := a.Text.value()
		value = pure(str, func(e *emitter) { e.text(literal) })
		value.literal = &literal
	case a.Reference != nil:
		value = c.reference(a.Reference)
	case len(a.Group.Ways) > 1 || len(a.Group.Ways[0].Tests) > 1 || !a.Group.Ways[0].Tests[0].isBare():
		c.refuse(a.Pos, "Join tests with && and ||.", "a test is no value")
	default:
		value = c.sum(a.Group.Ways[0].Tests[0].Subject)
	}
	if !a.Negative {
		return value
	}
	value = c.number(value, a.Pos)
	return value.then(wider(value.typ, "I"), func(e *emitter) { e.Op(cf.Ineg + byte(rank(value.typ))) })
}

func (c *compiler) numeral(a *atom) operand {
	digits, sign := strings.ToLower(strings.ReplaceAll(a.Number, "_", "")), ""
	if a.Negative {
		sign = "-"
	}
	digits, long := strings.CutSuffix(digits, "l")
	digits, hex := strings.CutPrefix(digits, "0x")
	switch {
	case hex:
		if bits, err := strconv.ParseUint(digits, 16, 64); err == nil {
			n := int64(bits)
			if long = long || bits > math.MaxUint32; !long {
				n = int64(int32(bits))
			}
			if a.Negative {
				n = -n
			}
			return whole(n, long)
		}
	case !strings.ContainsAny(digits, ".efd"):
		if n, err := strconv.ParseInt(sign+digits, 10, 64); err == nil {
			return whole(n, long)
		}
	case strings.HasSuffix(digits, "f"):
		if x, err := strconv.ParseFloat(sign+digits[:len(digits)-1], 32); err == nil {
			return pure("F", func(e *emitter) { e.Float(float32(x)) })
		}
	default:
		if x, err := strconv.ParseFloat(sign+strings.TrimSuffix(digits, "d"), 64); err == nil {
			return pure("D", func(e *emitter) { e.Double(x) })
		}
	}
	panic(&mistake{offset: a.Pos.Offset, cause: a.Number + " is out of range"})
}

func whole(n int64, long bool) operand {
	if long || n != int64(int32(n)) {
		return pure("J", func(e *emitter) { e.Long(n) })
	}
	return pure("I", func(e *emitter) { e.Int(int32(n)) })
}
