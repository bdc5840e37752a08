package effects

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// bare drops the parentheses around a whole expression.
func bare(text string) string {
	depth, quote := 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '(':
			depth++
		case c == ')':
			depth--
		}
		if depth == 0 {
			if i > 0 && i == len(text)-1 {
				return text[1:i]
			}
			break
		}
	}
	return text
}

// value writes an expression of the value's own type, in parentheses unless it binds tightest.
func (w *writer) value(v *value) string {
	if w.terms++; w.terms > maxTerms {
		return "0"
	}
	switch {
	case v.isConstant() && v.constant.Text[0] == '-':
		return "(" + v.constant.Text + ")"
	case v.isConstant():
		return v.constant.Text
	case v.parameter > 0:
		return w.parameter(v)
	case v.step != nil && w.inPlace:
		return w.unfolded(v)
	case v.step != nil && w.merged[v.step]:
		return w.expression(v.step)
	case v.step != nil:
		w.readers[v.step] = append(w.readers[v.step], w.at)
		return w.named[v.step]
	case v.when != nil:
		return w.conditional(v, v.of)
	}
	switch v.operator {
	case this:
		return this
	case "class":
		return w.File.Type(v.class) + ".class"
	case "instanceof":
		return "(" + w.comparable(v.args[0], v.class) + " instanceof " + w.File.Type(v.class) + ")"
	case "cast":
		return w.cast(v.args[0], v.of)
	case "as":
		return w.as(v.args[0], v.of)
	case "length":
		return w.value(v.args[0]) + ".length"
	case "[]":
		return w.value(v.args[0]) + "[" + bare(w.as(v.args[1], "I")) + "]"
	case "new[]":
		sizes := ""
		for _, size := range v.args {
			sizes += "[" + bare(w.as(size, "I")) + "]"
		}
		element := strings.TrimLeft(v.of, "[")
		return "(new " + w.File.Type(element) + sizes + strings.Repeat("[]", max(len(v.of)-len(element)-len(v.args), 0)) + ")"
	case "join":
		var parts []string
		for _, part := range v.args {
			parts = append(parts, w.value(part))
		}
		return "(" + strings.Join(parts, " + ") + ")"
	case "", blank, "cmp", "cmpl", "cmpg": // javac leaves none of these to be used
		w.terms = maxTerms + 1
		return "0"
	}
	if len(v.args) == 1 {
		return "(" + v.operator + w.as(v.args[0], v.of) + ")"
	}
	return w.binary(v.args[0], v.operator, v.args[1])
}

// unfolded writes a step's result where there is no room for statements: among the arguments of this or super.
func (w *writer) unfolded(v *value) string {
	t := v.step
	if t.member.Class != nil && !t.member.Signature().Types[0].IsPlain() {
		return "((" + w.File.Type(v.of) + ") " + w.expression(t) + ")"
	}
	var elements []string
	for _, other := range w.steps { // as javac fills an array in, for a call with variable arguments
		if other.kind == store && other.args[0] == v && other.args[1].constant == javasrc.Whole(int64(len(elements)), "I") && t.kind == compute {
			elements = append(elements, bare(w.as(other.args[2], v.of[1:])))
		}
	}
	if elements != nil && t.args[0].operator == "new[]" {
		return "(new " + w.File.Type(v.of) + " {" + strings.Join(elements, ", ") + "})"
	}
	return w.expression(t)
}

// parameter erases a generic parameter, as the rest of the stub is.
func (w *writer) parameter(v *value) string {
	params, _ := w.member.Types()
	generic := w.member.Signature().Params
	if i := v.parameter - 1 - (len(params) - len(generic)); i >= 0 && !generic[i].IsPlain() && v.of != javasrc.ObjectType && w.canName(v.of) &&
		strings.ContainsRune(v.of, 'L') {
		return "((" + w.File.Type(v.of) + ") " + w.Parameters[v.parameter-1] + ")"
	}
	return w.Parameters[v.parameter-1]
}

func (w *writer) binary(left *value, operator string, right *value) string {
	if javasrc.IsReference(left.of) {
		return "(" + w.comparable(left, right.of) + " " + operator + " " + w.value(right) + ")"
	}
	return "(" + w.as(left, sort(left.of)) + " " + operator + " " + w.as(right, sort(right.of)) + ")"
}

// comparable widens a reference that javac would not let be compared with, or cast to, a type.
func (w *writer) comparable(v *value, with string) string {
	if w.world.Assignable(v.of, with) || w.world.Assignable(with, v.of) {
		return w.value(v)
	}
	return "((" + w.File.Type(javasrc.ObjectType) + ") " + w.value(v) + ")"
}

func (w *writer) cast(v *value, to string) string {
	if !javasrc.IsReference(to) {
		return "((" + w.File.Type(to) + ") " + w.as(v, sort(v.of)) + ")"
	}
	return "((" + w.File.Type(to) + ") " + w.comparable(v, to) + ")"
}

// as writes a value so that it can be assigned to a type.
func (w *writer) as(v *value, to string) string {
	switch {
	case v.isWhole() && v.of != to:
		return javasrc.Integer(v.constant.Whole, to)
	case w.world.Assignable(v.of, to) || to == "I" && v.of != "Z":
		return w.value(v)
	case v.when != nil && !javasrc.IsReference(to):
		return w.conditional(v, to)
	case to == "Z" && among(v.operator, "& | ^"):
		w.terms++
		return "(" + w.as(v.args[0], to) + " " + v.operator + " " + w.as(v.args[1], to) + ")"
	case to == "Z":
		return "(" + w.value(v) + " != 0)"
	case v.of == "Z" && to == "I":
		return "(" + w.value(v) + " ? 1 : 0)"
	}
	return w.cast(v, to)
}

func (w *writer) conditional(v *value, of string) string {
	if w.terms++; w.terms > maxTerms {
		return "0"
	}
	arms := []string{w.as(v.args[0], of), w.as(v.args[1], of)}
	switch {
	case slices.Equal(arms, []string{"true", "false"}):
		return w.condition(v.when)
	case slices.Equal(arms, []string{"false", "true"}):
		return w.condition(w.not(v.when))
	case javasrc.IsReference(of): // two boxes of different types would be unboxed
		for i, arg := range v.args {
			if arg.of != of && javasrc.Unboxed(arg.of) != "" {
				arms[i] = w.cast(arg, of)
			}
		}
	}
	return "(" + w.condition(v.when) + " ? " + arms[0] + " : " + arms[1] + ")"
}

func (w *writer) condition(c *condition) string {
	if w.terms++; c.test == nil || w.terms > maxTerms {
		return javasrc.Integer(map[bool]int64{true: 1}[c == always], "Z")
	}
	switch {
	case c.yes == always && c.no == never:
		return w.value(c.test)
	case c.yes == never && c.no == always:
		return w.negated(c.test)
	case c.no == never:
		return "(" + w.value(c.test) + " && " + w.condition(c.yes) + ")"
	case c.yes == never:
		return "(" + w.negated(c.test) + " && " + w.condition(c.no) + ")"
	case c.yes == always:
		return "(" + w.value(c.test) + " || " + w.condition(c.no) + ")"
	case c.no == always:
		return "(" + w.negated(c.test) + " || " + w.condition(c.yes) + ")"
	}
	return "(" + w.value(c.test) + " ? " + w.condition(c.yes) + " : " + w.condition(c.no) + ")"
}

func (w *writer) negated(test *value) string {
	if among(test.operator, "== !=") || among(test.operator, "< <= > >=") && !among(test.args[0].of, "F D") {
		return w.binary(test.args[0], opposite(test.operator), test.args[1])
	}
	return "!" + w.value(test)
}
