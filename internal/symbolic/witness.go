package symbolic

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// modestLengths are tried in turn for each array and string. A longer one is not built.
var modestLengths = [...]int{4, 16, 256, 1 << 16, 1 << 26}

// inputs lists those of the path, each once, in the order of their making.
func (x *Executor) inputs() (all []*madeInput) {
	for e := x.trail; e != nil; e = e.Before {
		if e.input != nil {
			all = append(all, e.input)
		}
	}
	slices.Reverse(all)
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(made *madeInput) bool {
		again := seen[made.key]
		seen[made.key] = true
		return again
	})
}

// mostPreferences bounds the queries that are made only for a reader's sake.
const mostPreferences = 160

// modestModel prefers short sequences, small numbers and legible strings, and reports whether all are short enough to build.
func (x *Executor) modestModel(facts *smt.Facts) (_ *smt.Model, small bool) {
	prefer := func(condition *smt.Term) bool {
		better, _ := x.Solver().Assume(facts, condition) // if it cannot tell, the values at hand will do
		if better != nil {
			facts = better
		}
		return better != nil
	}
	for e := x.trail; e != nil; e = e.Before {
		if e.length != nil && !slices.ContainsFunc(modestLengths[:], func(most int) bool { return prefer(e.length.AtMost(x.Terms.Int(most))) }) {
			return nil, false
		}
	}
	left := mostPreferences
	within := func(t *smt.Term, least, most int64) {
		if left--; left >= 0 {
			prefer(t.Like(least).AtMost(t).And(t.AtMost(t.Like(most))))
		}
	}
	for _, made := range x.inputs() {
		spans := [][2]int64{{-99, 99}}
		if made.class == x.m.Known.String {
			spans = [][2]int64{{'a', 'z'}, {' ', '~'}}
		}
		for _, span := range spans {
			switch {
			case made.term == nil:
			case made.term.Sort == smt.Sequence && (made.class == x.m.Known.String || made.descriptor == "[I" || made.descriptor == "[J"):
				for i := range min(facts.Model.Value(made.term.Length()), shownElements) {
					within(made.term.At(x.Terms.Int(int(i))), span[0], span[1])
				}
			case made.descriptor == "I" || made.descriptor == "J":
				within(made.term, span[0], span[1])
			}
		}
	}
	return facts.Model, true
}

const shownElements = 40

func (x *Executor) inputsIn(model *smt.Model) (inputs []verdict.Input) {
	for _, made := range x.inputs() {
		in := verdict.Input{Key: made.key, Name: made.name, Text: "null"}
		switch class := made.class; {
		case made.same != nil:
			in.Same, in.Text = made.same.key, made.same.name
		case class != nil:
			in.Class, in.Text = class.Name, "new "+class.ShortName()
			x.describeObject(&in, made, model)
		case made.term != nil:
			in.Bits = model.Value(made.term)
			in.Text = primitiveText(made.descriptor[0], in.Bits)
		}
		inputs = append(inputs, in)
	}
	return inputs
}

func (x *Executor) describeObject(in *verdict.Input, made *madeInput, model *smt.Model) {
	class := made.class
	switch {
	case isEnum(class):
		in.Bits, in.Text = uint64(made.number), constantsOf(class)[made.number].Name
	case class.IsArray() && made.term == nil:
		in.Length, in.Text = made.number, "new "+strings.Replace(class.ShortName(), "[", "["+strconv.Itoa(made.number), 1)
	case made.term != nil:
		in.Length, in.Elements = int(model.Value(made.term.Length())), map[int]uint64{}
		in.Bits = (&smt.Model{}).Value(made.term.At(x.Terms.Int(0)))
		for _, i := range model.Listed(made.term) {
			if element := model.Value(made.term.At(x.Terms.Int(i))); i >= 0 && i < in.Length && element != in.Bits {
				in.Elements[i] = element
			}
		}
		var shown []string
		for i := 0; i < min(in.Length, shownElements) && class.IsArray(); i++ {
			shown = append(shown, primitiveText(class.Element.Primitive, elementOf(in, i)))
		}
		if in.Text = "{" + strings.Join(shown, ", ") + "}"; !class.IsArray() {
			in.Text = quoted(unitsIn(model, made.term, shownElements), '"')
		}
		if in.Length > shownElements {
			in.Text = fmt.Sprintf("%d elements, from %s", in.Length, in.Text)
		}
	}
}

func elementOf(in *verdict.Input, index int) uint64 {
	if element, listed := in.Elements[index]; listed {
		return element
	}
	return in.Bits
}

func primitiveText(letter byte, bits uint64) string {
	switch letter {
	case 'Z':
		return smt.Number(smt.Bool, bits)
	case 'C':
		return quoted([]uint16{uint16(bits)}, '\'')
	}
	return smt.Number(SortOf(letter), bits)
}

// quoted writes a Java literal.
func quoted(units []uint16, quote rune) string {
	text := []rune{quote}
	for _, unit := range units {
		switch r := rune(unit); {
		case r == quote || r == '\\':
			text = append(text, '\\', r)
		case r == '\n' || r == '\r':
			text = append(text, []rune(strings.Trim(strconv.QuoteRune(r), "'"))...)
		case r < ' ' || r > '~' || utf16.IsSurrogate(r):
			text = append(text, []rune(fmt.Sprintf(`\u%04x`, unit))...)
		default:
			text = append(text, r)
		}
	}
	return string(append(text, quote))
}
