package testgen

import (
	"fmt"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// How much of a value a line shows.
const (
	deepestShown    = 3
	partsShown      = 16
	charactersShown = 80
)

// Summaries writes the text of Symbolic PathFinder's topic "Method Summaries".
func Summaries(calls []Call) string {
	var summaries strings.Builder
	for i, group := range grouped(pointers(calls), func(call *Call) string { return call.methodKey() + call.variables() }) {
		if i > 0 {
			summaries.WriteString("\n")
		}
		fmt.Fprintf(&summaries, "Inputs: %s\n\n", text.Escape(group[0].variables()))
		for _, call := range group {
			ending := "Return Value: --"
			if call.Throws != "" {
				ending = `"` + javasrc.Dotted(call.Throws) + `"`
			} else if call.Result != nil {
				ending = "Return Value: " + call.Result.shown(0)
			}
			summaries.WriteString(text.Escape(javasrc.Dotted(call.Class)+"."+call.shown("(don't care)")+"  --> "+ending) + "\n")
		}
	}
	return summaries.String()
}

// Sequences writes the text of Symbolic PathFinder's topic "Method Sequences".
func Sequences(calls []Call) string {
	var sequences strings.Builder
	for i := range calls {
		fmt.Fprintf(&sequences, "[%s]\n", text.Escape(calls[i].shown("")))
	}
	return sequences.String()
}

func (c *Call) variables() string {
	var names []string
	for _, arg := range c.Args {
		if arg.Variable != "" {
			names = append(names, arg.Variable)
		}
	}
	return strings.Join(names, ",")
}

func (c *Call) shown(afterFree string) string {
	args := make([]string, len(c.Args))
	for i, arg := range c.Args {
		if args[i] = arg.shown(0); arg.Free {
			args[i] += afterFree
		}
	}
	return cf.Text(c.Method) + "(" + strings.Join(args, ",") + ")"
}

func (v Value) shown(depth int) string {
	switch o := v.Object; {
	case v.isReal() && v.constant() != "":
		return map[string]string{"NaN": "NaN", "POSITIVE_INFINITY": "Infinity", "NEGATIVE_INFINITY": "-Infinity"}[v.constant()]
	case v.Descriptor == "J":
		return strconv.FormatInt(v.whole(), 10)
	case v.isPrimitive() && v.Descriptor != "F":
		return v.bare()
	case v.isPrimitive():
		return strings.TrimSuffix(v.bare(), "f")
	case o == nil:
		return "null"
	case o.Kind == Box:
		return o.Elements[0].shown(depth)
	case o.Kind == Enum:
		return cf.Text(o.Constant)
	case o.Kind == String && len(o.Text) > charactersShown:
		return javasrc.Quote(o.Text[:charactersShown], '"') + "..."
	case o.Kind == String:
		return javasrc.Quote(o.Text, '"')
	case o.Kind == Array:
		return "{" + listed(len(o.Elements), depth, func(i int) string { return o.Elements[i].shown(depth + 1) }) + "}"
	}
	name, fields := cf.Text(javasrc.Simple(javasrc.TypeOf(v.Object.Class))), v.Object.Fields
	if v.Object.Kind == Opaque {
		return name
	}
	return name + "{" + listed(len(fields), depth, func(i int) string { return cf.Text(fields[i].Name) + "=" + fields[i].shown(depth+1) }) + "}"
}

// listed shows fewer parts the deeper it is, which also ends a cycle.
func listed(count, depth int, part func(int) string) string {
	var parts []string
	for i := range count {
		if depth >= deepestShown || i >= partsShown>>depth {
			return strings.Join(append(parts, "..."), ",")
		}
		parts = append(parts, part(i))
	}
	return strings.Join(parts, ",")
}
