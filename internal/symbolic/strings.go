package symbolic

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// textMethod gets its receiver and arguments as terms: sequences for text, and else numbers. It gives nil to decline.
type textMethod func(x *Executor, args []*smt.Term) *smt.Term

// textMethods are String's. In their signatures S stands for String and Q for CharSequence.
var textMethods = map[string]textMethod{
	"length()":  func(_ *Executor, a []*smt.Term) *smt.Term { return a[0].Length() },
	"isEmpty()": func(x *Executor, a []*smt.Term) *smt.Term { return a[0].Length().Same(x.Terms.Int(0)) },
	"charAt(I)": func(x *Executor, a []*smt.Term) *smt.Term {
		x.checkRange(a[1].Below(a[0].Length()), "index %s, length %s", a[1], a[0].Length())
		return a[0].At(a[1])
	},
	"hashCode()":       func(_ *Executor, a []*smt.Term) *smt.Term { return a[0].Hash() },
	"contentEquals(Q)": sameText,
	"startsWith(S)":    func(x *Executor, a []*smt.Term) *smt.Term { return a[0].HasAt(x.Terms.Int(0), a[1]) },
	"startsWith(SI)":   func(_ *Executor, a []*smt.Term) *smt.Term { return hasAt(a[0], a[2], a[1]) },
	"endsWith(S)": func(_ *Executor, a []*smt.Term) *smt.Term {
		return hasAt(a[0], a[0].Length().Minus(a[1].Length()), a[1])
	},
	"indexOf(S)": indexOf, "indexOf(SI)": indexOf, "indexOf(I)": ofCharacter(indexOf), "indexOf(II)": ofCharacter(indexOf),
	"lastIndexOf(S)": lastIndexOf, "lastIndexOf(I)": ofCharacter(lastIndexOf),
	"compareTo(S)": compareTo,
	"substring(I)": substring, "substring(II)": substring,
	"concat(S)":           func(x *Executor, a []*smt.Term) *smt.Term { return x.concat(a[0], a[1]) },
	"trim()":              trim,
	"equalsIgnoreCase(S)": equalsIgnoreCase,
}

var textModels = func() map[string]model {
	spell := strings.NewReplacer("(S", "(Ljava/lang/String;", "(Q", "(Ljava/lang/CharSequence;", "(T", "(Ljava/lang/StringBuilder;", "(O", "(Ljava/lang/Object;").Replace
	all := map[string]model{}
	add := func(class, signatures string, m model) {
		for signature := range strings.FieldsSeq(signatures) {
			all[class+"."+spell(signature)] = m
		}
	}
	const stringClass = "java/lang/String"
	for signature, method := range textMethods {
		add(stringClass, signature, method.model)
	}
	for _, signature := range [...]string{"length()", "charAt(I)", "substring(II)"} {
		add(builderClass, signature, textMethods[signature].model)
	}
	add(stringClass, "equals(O)", func(x *Executor, c *vm.Call) bool {
		return c.Ref(1) != 0 && c.ClassOf(c.Ref(1)) == c.Known.String && textMethod(sameText).model(x, c)
	})
	add(stringClass, "toCharArray()", (*Executor).toCharArray)
	add(stringClass, "<init>(S) <init>(T) <init>([C)", (*Executor).constructText)
	add(stringClass, "toLowerCase(Ljava/util/Locale;) toUpperCase(Ljava/util/Locale;)", (*Executor).changeCase)
	add(stringClass, "join(Ljava/lang/CharSequence;[Ljava/lang/CharSequence;)", (*Executor).join)
	for _, builder := range builders {
		add(builder, "<init>(S) <init>(Q)", (*Executor).constructText)
		add(builder, "append(S) append(Q) append(Z) append(C) append(I) append(J) append(F) append(D)", (*Executor).append)
		add(builder, "toString()", func(x *Executor, c *vm.Call) bool { return x.returnText(c, x.textOf(c.Ref(0), false)) })
	}
	add("java/lang/StringBuffer", "length()", textMethods["length()"].model)
	add("java/lang/StringBuffer", "charAt(I)", textMethods["charAt(I)"].model)
	for class, signature := range map[string]string{"Integer": "toString(I)", "Long": "toString(J)", "Float": "toString(F)", "Double": "toString(D)", "String": "valueOf(C)"} {
		add("java/lang/"+class, signature, func(x *Executor, c *vm.Call) bool { return x.hasSymbols(c) && x.returnText(c, x.spell(c, 0)) })
	}
	add("java/io/PrintStream", "write(S) println(S)", (*Executor).print)
	return all
}()

func (method textMethod) model(x *Executor, c *vm.Call) bool {
	params, symbolic := c.Target.Parameters(), false
	for i, param := range params {
		symbolic = symbolic || x.Symbol(c.Arg(i)) != nil || param[0] == 'L' && x.textOf(c.Ref(i), false) != nil
	}
	args := make([]*smt.Term, len(params))
	for i := 0; i < len(args) && symbolic; i++ {
		if params[i][0] != 'L' {
			args[i] = x.intArg(c, i)
		} else if args[i] = x.textOf(c.Ref(i), true); args[i] == nil {
			return false
		}
	}
	if !symbolic {
		return false
	}
	switch result := method(x, args); {
	case result == nil:
		return false
	case result == args[0] && c.ClassOf(c.Ref(0)) == c.Known.String:
		c.Return(c.Arg(0))
		return true
	case result.Sort == smt.Sequence:
		return x.returnText(c, result)
	default:
		return x.result(c, result)
	}
}

func (x *Executor) returnText(c *vm.Call, text *smt.Term) bool {
	if text != nil {
		c.ReturnRef(x.newString(text))
	}
	return text != nil
}

func (x *Executor) checkRange(holds *smt.Term, format string, numbers ...*smt.Term) {
	if !x.Decide(holds) {
		var samples []any
		for _, number := range numbers {
			samples = append(samples, x.sample(number))
		}
		x.m.Throw("java/lang/StringIndexOutOfBoundsException", fmt.Sprintf(format, samples...))
	}
}

func hasAt(text, index, part *smt.Term) *smt.Term {
	return index.Like(0).AtMost(index).And(text.HasAt(index, part))
}

func sameText(x *Executor, a []*smt.Term) *smt.Term {
	text, part := a[0], a[1]
	if _, known := text.Length().Constant(); known {
		text, part = part, text
	}
	if text == part && text.Unknown() == "" {
		return x.Terms.Truth(true)
	}
	return text.Length().Same(part.Length()).And(text.HasAt(x.Terms.Int(0), part))
}

// ofCharacter declines a code point that takes two.
func ofCharacter(method textMethod) textMethod {
	return func(x *Executor, a []*smt.Term) *smt.Term {
		if !x.Decide(a[1].Below(x.Terms.Int(0x10000))) {
			return nil
		}
		a[1] = x.Terms.List(smt.Int, a[1:2])
		return method(x, a)
	}
}

func least(a, b *smt.Term) *smt.Term { return a.Less(b).Then(a, b) }

func indexOf(x *Executor, a []*smt.Term) *smt.Term {
	text, part, from := a[0], a[1], x.Terms.Int(0)
	if len(a) > 2 {
		from = a[2].Less(from).Then(from, least(a[2], text.Length()))
	}
	end := text.Length().Minus(part.Length()).Plus(from.Like(1))
	return x.Terms.Find(from, end, func(i *smt.Term) *smt.Term { return text.HasAt(i, part) }, "indexOf", text, part)
}

func lastIndexOf(x *Executor, a []*smt.Term) *smt.Term {
	text, part := a[0], a[1]
	last, none := text.Length().Minus(part.Length()), x.Terms.Int(-1)
	back := x.Terms.Find(last.Like(0), last.Minus(none), func(i *smt.Term) *smt.Term { return text.HasAt(last.Minus(i), part) }, "fromEnd", text, part)
	return back.Same(none).Then(none, last.Minus(back))
}

func compareTo(x *Executor, a []*smt.Term) *smt.Term {
	left, right := a[0], a[1]
	differs := func(i *smt.Term) *smt.Term { return left.At(i).Same(right.At(i)).Not() }
	at := x.Terms.Find(x.Terms.Int(0), least(left.Length(), right.Length()), differs, "difference", left, right)
	return at.Same(at.Like(-1)).Then(left.Length().Minus(right.Length()), left.At(at).Minus(right.At(at)))
}

func substring(x *Executor, a []*smt.Term) *smt.Term {
	text, from, to := a[0], a[1], a[0].Length()
	if len(a) > 2 {
		to = a[2]
	}
	x.checkRange(from.Like(0).AtMost(from).And(from.AtMost(to)).And(to.AtMost(text.Length())), "begin %s, end %s, length %s", from, to, text.Length())
	return text.Slice(from, to.Minus(from))
}

func trim(x *Executor, a []*smt.Term) *smt.Term {
	text, zero, blank := a[0], x.Terms.Int(0), x.Terms.Int(' ')
	last := text.Length().Minus(zero.Like(1))
	before := x.Terms.Find(zero, text.Length(), func(i *smt.Term) *smt.Term { return blank.Less(text.At(i)) }, "blanksBefore", text)
	after := x.Terms.Find(zero, text.Length(), func(i *smt.Term) *smt.Term { return blank.Less(text.At(last.Minus(i))) }, "blanksAfter", text)
	if x.Decide(before.Same(zero.Like(-1))) {
		return x.literal("")
	}
	return text.Slice(before, text.Length().Minus(before).Minus(after))
}

// concat keeps the lengths from overflowing, which only a long loop can make them do.
func (x *Executor) concat(a, b *smt.Term) *smt.Term {
	const safeSize = 1 << 30 / longestInput
	joined := a.Concat(b)
	if length := joined.Length(); joined.Parts() >= safeSize && length.Unknown() == "" {
		x.m.Assume("No string has 2^30 characters or more.")
		x.assume(length.Below(length.Like(1 << 30)))
	}
	return joined
}

// spell gives an argument's text; nil if it is an object whose own methods must be asked.
func (x *Executor) spell(c *vm.Call, i int) *smt.Term {
	word, letter := c.Arg(i), c.Target.Parameters()[i][0]
	switch {
	case letter == 'L' && word == 0:
		return x.literal("null")
	case letter == 'L':
		return x.textOf(vm.Ref(word), true)
	case letter == 'Z':
		return x.literal(fmt.Sprint(!x.Decide(x.intArg(c, i).Same(x.Terms.Int(0)))))
	case letter == 'C':
		return x.Terms.List(smt.Int, []*smt.Term{x.intArg(c, i)})
	case letter == 'I' || letter == 'J':
		return x.Term(word, SortOf(letter)).Decimal()
	case x.Symbol(word) != nil:
		return x.Terms.Unknown(smt.Sequence, "the text of a floating-point number")
	}
	return x.textOf(vm.Ref(c.CallStatic("java/lang/String", "valueOf", "("+string(letter)+")Ljava/lang/String;", word)), true)
}

func (x *Executor) append(c *vm.Call) bool {
	isObject := c.Target.Descriptor[1] == 'L'
	if _, coder := x.textField(c.Ref(0), "coder"); x.Symbol(coder) == nil && x.Symbol(c.Arg(1)) == nil && (!isObject || x.textOf(c.Ref(1), false) == nil) {
		return false
	}
	text, more := x.textOf(c.Ref(0), true), x.spell(c, 1)
	if text == nil || more == nil {
		return false
	}
	x.setText(c.Ref(0), x.concat(text, more))
	c.Return(c.Arg(0))
	return true
}

func (x *Executor) constructText(c *vm.Call) bool {
	text := x.textOf(c.Ref(1), false)
	if c.Target.Descriptor[1] == '[' && c.Ref(1) != 0 && !c.IsShared(c.Ref(1)) {
		text = x.veil(c.Ref(1))
	}
	if text != nil {
		x.setText(c.Ref(0), text)
	}
	return text != nil
}

func (x *Executor) toCharArray(c *vm.Call) bool {
	text := x.textOf(c.Ref(0), false)
	if text == nil || text.Length().Unknown() != "" {
		return false
	}
	c.ReturnRef(x.newArray('C', text))
	return true
}

// join leaves a lone element to the JDK, which still asks the delimiter for its text.
func (x *Executor) join(c *vm.Call) bool {
	if c.Ref(1) == 0 || c.IsShared(c.Ref(1)) || c.Heap.Len(c.Ref(1)) < 2 {
		return false
	}
	var parts []vm.Ref
	for i := range c.Heap.Len(c.Ref(1)) {
		if parts = append(parts, vm.Ref(c.Element(c.Ref(1), i))); i+1 < c.Heap.Len(c.Ref(1)) {
			parts = append(parts, c.Ref(0))
		}
	}
	if !slices.ContainsFunc(parts, func(part vm.Ref) bool { return x.textOf(part, false) != nil }) {
		return false
	}
	joined := x.literal("")
	for _, part := range parts {
		text := x.textOf(part, true)
		if text == nil {
			return false
		}
		joined = x.concat(joined, text)
	}
	c.ReturnRef(x.newString(joined))
	return true
}
