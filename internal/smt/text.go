package smt

import (
	"math"
	"strconv"
	"strings"
)

type operator struct {
	text, negated string
	precedence    int
}

// operators are Java's.
var operators = map[Op]operator{
	opOr: {"||", "", 2}, opAnd: {"&&", "", 3}, BitOr: {"|", "", 4}, BitXor: {"^", "", 5}, BitAnd: {"&", "", 6},
	opEq: {"==", "!=", 7}, opFEq: {"==", "!=", 7}, opLess: {"<", ">=", 8}, opFLess: {"<", "", 8},
	Shl: {"<<", "", 9}, Shr: {">>", "", 9}, Ushr: {">>>", "", 9}, Add: {"+", "", 10}, Sub: {"-", "", 10}, FAdd: {"+", "", 10}, FSub: {"-", "", 10},
	Mul: {"*", "", 11}, Div: {"/", "", 11}, Rem: {"%", "", 11}, FMul: {"*", "", 11}, FDiv: {"/", "", 11}, FRem: {"%", "", 11},
}

const unary = 12

var callNames = map[Op]string{
	opBelow: "isIndex", FAbs: "abs", FSqrt: "sqrt", FFloor: "floor", FCeil: "ceil", FRint: "rint", opToBits: "bits", opHash: "hashCode",
	opList: "list", opFilled: "filled", opStored: "with", opSlice: "slice", opMapped: "mapped", opConcat: "concat", opDecimal: "toString",
}

var sortNames = map[Sort]string{Byte: "byte", Short: "short", Int: "int", Long: "long", Float: "float", Double: "double"}

// longestText is the length in bytes after which the rest of a term is left out.
const longestText = 300

// String is the term much as Java would write it.
func (t *Term) String() string { return t.Spell(func(v *Term) string { return v.Name }) }

// Spell is String, with other names for the variables.
func (t *Term) Spell(name func(variable *Term) string) string {
	p := printer{name: name}
	p.term(t, 0)
	return p.String()
}

type printer struct {
	strings.Builder
	name func(*Term) string
}

func (p *printer) term(t *Term, outer int) {
	if p.Len() > longestText {
		p.WriteString("...")
		return
	}
	o, infix := operators[t.op]
	switch {
	case t.op == opConst:
		p.WriteString(Number(t.Sort, t.value))
	case t.op == opVar || t.op == opInput || t.op == opUnknown:
		p.WriteString(p.name(t))
	case t.op == opFromBits || t.op == opSignExtend || t.op == opZeroExtend:
		p.term(t.args[0], outer)
	case t.op == Add && t.args[1].op == opConst && t.Sort.signed(t.args[1].value) < 0:
		p.infix(t.args[0], "-", t.Like(0).Minus(t.args[1]), o.precedence, outer)
	case infix:
		p.comparison(t, o.text, outer)
	case t.op == opNot && operators[t.args[0].op].negated != "":
		p.comparison(t.args[0], operators[t.args[0].op].negated, outer)
	case t.op == opNot:
		p.prefix("!", t.args[0])
	case t.op == FNeg:
		p.prefix("-", t.args[0])
	case t.op == opNarrow || t.op == opToFloat || t.op == opTruncate:
		p.prefix("("+sortNames[t.Sort]+") ", t.args[0])
	case t.op == opRead:
		p.list(p.name(t.args[0])+"[", t.args[1:], "]")
	case t.op == opIte:
		p.list("(", t.args[:1], " ? ")
		p.list("", t.args[1:2], " : ")
		p.list("", t.args[2:], ")")
	case t.op == opFind:
		p.list(t.Name+"(", t.args[2:], ")")
	case t.op == opList:
		p.list("{", t.args[1:], "}")
	default:
		p.list(callNames[t.op]+"(", t.args, ")")
	}
}

// comparison writes any infix operation, and puts the constant of a comparison last.
func (p *printer) comparison(t *Term, text string, outer int) {
	left, right := t.args[0], t.args[1]
	if mirrored := map[string]string{"<": ">", ">=": "<="}[text]; mirrored != "" && left.op == opConst {
		left, right, text = right, left, mirrored
	}
	p.infix(left, text, right, operators[t.op].precedence, outer)
}

func (p *printer) infix(left *Term, text string, right *Term, precedence, outer int) {
	if precedence < outer {
		p.WriteByte('(')
		defer p.WriteByte(')')
	}
	p.term(left, precedence)
	p.WriteString(" " + text + " ")
	p.term(right, precedence+1)
}

func (p *printer) prefix(text string, operand *Term) {
	p.WriteString(text)
	p.term(operand, unary)
}

func (p *printer) list(open string, terms []*Term, end string) {
	p.WriteString(open)
	for i, t := range terms {
		if i > 0 {
			p.WriteString(", ")
		}
		if p.term(t, 0); p.Len() > longestText {
			break
		}
	}
	p.WriteString(end)
}

// Number writes a constant.
func Number(sort Sort, bits uint64) string {
	switch x := toFloat(sort, bits); {
	case sort == Bool:
		return strconv.FormatBool(bits != 0)
	case !sort.IsFloating():
		return strconv.FormatInt(sort.signed(bits), 10)
	case math.IsInf(x, 0):
		return strings.TrimPrefix(strconv.FormatFloat(x, 'g', -1, 64), "+") + "inity"
	case x == math.Trunc(x) && math.Abs(x) < 1e7:
		return strconv.FormatFloat(x, 'f', 1, 64)
	default:
		return strconv.FormatFloat(x, 'g', -1, int(sort.Bits()))
	}
}
