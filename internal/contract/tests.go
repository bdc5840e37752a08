package contract

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/alecthomas/participle/v2/lexer"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

const predicateInterface = "gov/nasa/jpf/aprop/Predicate"

func (c *compiler) test(t *test) *condition {
	if a := t.Subject.atom(); t.isBare() && a != nil && a.Group != nil {
		inner := c.disjunction(a.Group)
		if inner.loose {
			inner.text, inner.loose = "("+inner.text+")", false
		}
		return inner
	}
	subject, at := c.sum(t.Subject), t.Subject.Pos
	var rest string
	var emit func(*emitter)
	switch {
	case t.Other != nil:
		rest, emit = t.Relation+" "+c.textOf(t.Other), c.comparison(t.Relation, subject, c.sum(t.Other), at, t.Other.Pos)
	case t.Within != nil:
		rest, emit = "within "+c.textOf(t.Within.First)+t.Within.Separator+c.textOf(t.Within.Second), c.within(c.number(subject, at), t.Within)
	case t.Emptiness != "":
		rest, emit = t.Emptiness, c.emptiness(subject, at).is(t.Emptiness == "isEmpty")
	case t.Class != nil:
		if t.Class.Called {
			c.refuse(t.Class.Pos, "", "a class takes no arguments")
		}
		instance := subject.boxed().instanceOf(c.class(t.Class).Name)
		rest, emit = "instanceof "+t.Class.Name, func(e *emitter) { instance.eval(e) }
	case t.Pattern != nil:
		rest, emit = "matches "+t.Pattern.Source, c.matches(subject, t.Pattern).is(true)
	case t.Predicate != nil:
		rest, emit = "satisfies "+c.between(t.Predicate.Pos, t.Predicate.EndPos), c.satisfies(subject, t.Predicate)
	case subject.unboxed().typ == "Z":
		c.refuse(at, "Write "+c.textOf(t.Subject)+" == true.", "a boolean alone is no test")
	default:
		c.refuse(at, "Compare it with something.", "a value alone is no test")
	}
	return &condition{text: "(" + c.textOf(t.Subject) + " " + rest + ")", emit: emit}
}

// failsOn tests a value with a jump.
func (o operand) failsOn(jump byte) func(*emitter) {
	return func(e *emitter) {
		o.eval(e)()
		e.Jump(jump, e.fails)
	}
}

func (o operand) is(wanted bool) func(*emitter) {
	if wanted {
		return o.failsOn(cf.Ifeq)
	}
	return o.failsOn(cf.Ifne)
}

func (c *compiler) comparison(relation string, left, right operand, leftAt, rightAt lexer.Position) func(*emitter) {
	left, right = asCharacter(left, right), asCharacter(right, left)
	equality := relation == "==" || relation == "!="
	switch truths := left.typ == "Z" || right.typ == "Z"; {
	case equality && (left.typ == null || right.typ == null) && isReference(left.typ) && isReference(right.typ):
		return combine("I", func(*emitter) {}, left, right).failsOn(map[string]byte{"==": cf.IfAcmpne, "!=": cf.IfAcmpeq}[relation])
	case equality && truths && left.unboxed().typ == right.unboxed().typ:
		return compare(relation, left.unboxed(), right.unboxed())
	case equality && (isReference(left.typ) && isReference(right.typ) || isOpen(left.typ) || isOpen(right.typ)):
		if left.literal != nil && !c.mayHoldText(right.typ) || right.literal != nil && !c.mayHoldText(left.typ) {
			c.refuse(leftAt, "Name a constant with its class, or use matches.", "%s is never equal to %s", describe(left.typ), describe(right.typ))
		}
		return combine("Z", func(e *emitter) { e.call("same", "("+object+object+")Z") }, left.boxed(), right.boxed()).is(relation == "==")
	case equality && truths:
		c.refuse(leftAt, "Compare a boolean with true or false.", "%s cannot be compared with %s", describe(left.typ), describe(right.typ))
	}
	return compare(relation, c.number(left, leftAt), c.number(right, rightAt))
}

func (c *compiler) mayHoldText(typ string) bool { return c.assignable(str, typ) }

// asCharacter reads 'x' as Java would, if it is compared with a char.
func asCharacter(o, other operand) operand {
	if o.literal != nil && other.unboxed().typ == "C" {
		if units := utf16.Encode([]rune(*o.literal)); len(units) == 1 {
			return pure("C", func(e *emitter) { e.Int(int32(units[0])) })
		}
	}
	return o
}

var opposites = map[string]byte{"==": cf.Ifne, "!=": cf.Ifeq, "<": cf.Ifge, "<=": cf.Ifgt, ">": cf.Ifle, ">=": cf.Iflt}

func compare(relation string, left, right operand) func(*emitter) {
	typ := wider(left.typ, right.typ)
	opcodes, jump := []byte{}, opposites[relation]
	switch typ {
	case "I":
		jump += cf.IfIcmpeq - cf.Ifeq
	case "J":
		opcodes = []byte{cf.Lcmp}
	default:
		opcodes = []byte{cf.Fcmpl + 2*byte(rank(typ)-rank("F"))}
		if relation[0] == '<' { // NaN must come out on the failing side
			opcodes[0]++
		}
	}
	return combine("I", func(e *emitter) { e.Op(opcodes...) }, left.widened(typ), right.widened(typ)).failsOn(jump)
}

func (c *compiler) within(subject operand, bounds *interval) func(*emitter) {
	low, high := c.number(c.sum(bounds.First), bounds.First.Pos), c.number(c.sum(bounds.Second), bounds.Second.Pos)
	if bounds.Separator == "+-" {
		if wider(low.typ, high.typ) == "I" { // so that the ends do not wrap around
			low = low.widened("J")
		}
		low, high = arithmetic("-", low, high), arithmetic("+", low, high)
	}
	above, below := compare(">=", subject, low), compare("<=", subject, high)
	return func(e *emitter) {
		above(e)
		below(e)
	}
}

func (c *compiler) emptiness(subject operand, at lexer.Position) operand {
	if subject.typ[0] == 'L' && subject.typ != null {
		if _, method := c.Method(cf.Ref{Class: className(subject.typ), Name: "isEmpty", Descriptor: "()Z"}); method != nil && method.Access&cf.AccStatic == 0 {
			return c.invocation(className(subject.typ), method, []operand{subject.notNull()}, "isEmpty")
		}
	}
	if subject.typ[0] != '[' && subject.typ != object && !c.assignable(subject.typ, "Ljava/lang/CharSequence;") {
		c.refuse(at, "Test a string, an array, or an object that has isEmpty().", "%s cannot be empty", describe(subject.typ))
	}
	c.calls = c.calls || subject.typ[0] != '['
	size := subject.then("I", func(e *emitter) { e.call("size", "("+object+")I") }).unless(cf.Iflt, func(*emitter) {})
	return size.then("Z", func(e *emitter) { e.Op(cf.Iconst1, cf.Isub).Int(31).Op(cf.Iushr) }) // the sign of size - 1
}

func (c *compiler) matches(subject operand, pattern *quoted) operand {
	const cure = "Write a regular expression of java.util.regex."
	// Only Java can judge every pattern, when it is first used. These slips are slips in any dialect.
	certain := []syntax.ErrorCode{syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingBracket}
	_, err := syntax.Parse(pattern.value(), syntax.Perl)
	if slip, ok := errors.AsType[*syntax.Error](err); ok && slices.Contains(certain, slip.Code) &&
		!strings.Contains(pattern.Source, "(?") && strings.Count(pattern.Source, "[") < 2 {
		c.refuse(pattern.Pos, cure, "the pattern is malformed: %s", slip.Code)
	}
	complaint := c.explain(&mistake{pattern.Pos.Offset, "the pattern is malformed", cure}).Error()
	if isReference(subject.typ) {
		subject = subject.notNull()
	}
	return c.asText(subject).then("Z", func(e *emitter) {
		e.text(pattern.value())
		e.text(complaint)
		e.call("matches", "("+str+str+str+")Z")
	})
}

func (c *compiler) satisfies(subject operand, r *reference) func(*emitter) {
	class := c.class(r)
	if !c.assignable("L"+class.Name+";", "L"+predicateInterface+";") {
		c.refuse(r.Pos, "Make it implement gov.nasa.jpf.aprop.Predicate.", "%s is no predicate", r.Name)
	}
	if owner, _ := c.Method(cf.Ref{Class: class.Name, Name: "<init>", Descriptor: "()V"}); owner != class || class.Access&cf.AccAbstract != 0 {
		c.refuse(r.Pos, "It needs a constructor without parameters, and to be static if it is nested.", "%s cannot be constructed", r.Name)
	}
	args := pure("["+object, func(e *emitter) { e.Int(int32(len(r.Args))).Type(cf.Anewarray, "java/lang/Object") })
	for i, arg := range r.Args {
		place := args.then("I", func(e *emitter) { e.Op(cf.Dup).Int(int32(i)) })
		args = combine(args.typ, func(e *emitter) { e.Op(cf.Aastore) }, place, c.sum(arg).boxed())
	}
	c.calls = true
	use := fmt.Sprintf("%s %v %s %d", c.declared.class.Name, c.declared.method != nil, c.source, r.Pos.Offset)
	if c.declared.method != nil {
		use += c.kind.noun + c.declared.method.Name + c.declared.method.Descriptor
	}
	objection := c.shown(use, r.Name, combine(str, func(e *emitter) {
		e.Invoke(cf.Invokeinterface, predicateInterface, "evaluate", "("+object+"["+object+")"+str)
	}, c.predicate(class, use), subject.boxed(), args))
	objection.term.remark = true
	return objection.failsOn(cf.Ifnonnull)
}

// predicate makes an instance for each evaluation, which adds nothing to the state. One with fields may remember
// what it has seen, so each place that names it keeps one.
func (c *compiler) predicate(class *cf.Class, use string) operand {
	remembers := slices.ContainsFunc(c.Supertypes(class.Name), func(super *cf.Class) bool {
		return slices.ContainsFunc(super.Fields, func(field cf.Member) bool { return field.Access&cf.AccStatic == 0 })
	})
	return pure(object, func(e *emitter) {
		e.Type(cf.New, class.Name).Op(cf.Dup).Invoke(cf.Invokespecial, class.Name, "<init>", "()V")
		if remembers {
			e.text(use).Invoke(cf.Invokestatic, weave.Support+"Predicates", "first", "("+object+str+")"+object)
		}
	})
}
