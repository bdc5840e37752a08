package symbolic

import (
	"slices"
	"unicode/utf16"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A symbolic String or StringBuilder has the sequence of its characters in its coder field. The common methods
// work on that. Any other finds the object spelled out first: as the JDK lays it out, for each length in turn.

const (
	builderClass = "java/lang/AbstractStringBuilder"
	// longestInput bounds a symbolic string, so that joining them does not overflow.
	longestInput = 1<<24 - 1
)

var builders = []string{"java/lang/StringBuilder", "java/lang/StringBuffer"}

func (x *Executor) holdsText(class *vm.Class) bool {
	return class == x.m.Known.String || class.Name == builderClass
}

func (x *Executor) textField(object vm.Ref, name string) (field *vm.Field, word uint64) {
	if field = x.m.ClassOf(object).Field(name); field != nil {
		word = x.m.Heap.Word(object, field.Word)
	}
	return field, word
}

// isText reports whether an object is a String, or a builder that only this thread can reach.
func (x *Executor) isText(object vm.Ref) bool {
	return object != 0 && (x.m.ClassOf(object) == x.m.Known.String || slices.Contains(builders, x.m.ClassOf(object).Name) && !x.m.IsShared(object))
}

// textOf gives the characters of what isText accepts, unless they are concrete and that is not enough.
// It is nil for most that the JDK's own code has given a symbolic length.
func (x *Executor) textOf(object vm.Ref, evenIfConcrete bool) *smt.Term {
	if !x.isText(object) {
		return nil
	}
	_, coder := x.textField(object, "coder")
	_, value := x.textField(object, "value")
	if t := x.Symbol(coder); t != nil || value == 0 || !evenIfConcrete && x.veil(vm.Ref(value)) == nil {
		return t
	}
	contents, low := x.contents(vm.Ref(value)), x.Terms.Int(0xff)
	bytes, known := contents.Elements()
	if field, count := x.textField(object, "count"); !known && field == nil && coder == 0 {
		return contents.Mapped(func(b *smt.Term) *smt.Term { return b.Apply(smt.BitAnd, low) }, "latin1")
	} else if !known || x.Symbol(count) != nil {
		return nil
	} else if field != nil {
		bytes = bytes[:count<<coder]
	}
	units := make([]*smt.Term, len(bytes)>>coder)
	for i := range units {
		if units[i] = bytes[i<<coder].Apply(smt.BitAnd, low); coder != 0 {
			units[i] = units[i].Apply(smt.BitOr, bytes[2*i+1].Apply(smt.BitAnd, low).Apply(smt.Shl, x.Terms.Int(8)))
		}
	}
	return x.Terms.List(smt.Int, units)
}

func (x *Executor) literal(text string) *smt.Term {
	var units []*smt.Term
	for _, unit := range utf16.Encode([]rune(text)) {
		units = append(units, x.Terms.Int(int(unit)))
	}
	return x.Terms.List(smt.Int, units)
}

func (x *Executor) setText(object vm.Ref, text *smt.Term) {
	if _, value := x.textField(object, "value"); value == 0 {
		x.m.SetRefField(object, "value", x.m.NewBytes(nil))
	}
	if cache, _ := x.textField(object, "toStringCache"); cache != nil {
		x.m.SetField(object, cache, 0)
	}
	x.m.Set(object, "coder", x.stored(text))
}

func (x *Executor) newString(text *smt.Term) vm.Ref {
	s := x.m.New(x.m.Known.String)
	if x.setText(s, text); len(text.Variables()) == 0 && text.Unknown() == "" {
		x.spellOut(s, x.Fix, x.Decide)
	}
	return s
}

func (x *Executor) spellOut(object vm.Ref, fix func(*smt.Term, Effort, string) uint64, decide func(*smt.Term) bool) {
	_, coder := x.textField(object, "coder")
	text := x.Symbol(coder)
	if text == nil {
		return
	}
	length := int(fix(text.Length(), forLength, "the length of a string that reaches "+x.running()))
	units, _ := text.Slice(x.Terms.Int(0), x.Terms.Int(length)).Elements()
	latin := x.Terms.Truth(true)
	for _, unit := range units {
		latin = latin.And(unit.Below(x.Terms.Int(0x100)))
	}
	wide := !decide(latin)
	var bytes []*smt.Term
	for _, unit := range units {
		if bytes = append(bytes, narrowed(unit, 'B')); wide {
			bytes = append(bytes, narrowed(unit.Apply(smt.Ushr, x.Terms.Int(8)), 'B'))
		}
	}
	x.m.SetRefField(object, "value", x.newArray('B', x.Terms.List(smt.Int, bytes)))
	x.m.Set(object, "coder", vm.Bool(wide))
	if count, _ := x.textField(object, "count"); count != nil {
		x.m.SetField(object, count, uint64(length))
	}
}

// unitsIn gives at most so many of the characters that a sequence has in a model.
func unitsIn(model *smt.Model, text *smt.Term, most int) []uint16 {
	units := make([]uint16, min(model.Value(text.Length()), uint64(most)))
	for i := range units {
		units[i] = uint16(model.Value(text.At(text.Table().Int(i))))
	}
	return units
}

// longestSample bounds what is printed for a symbolic string.
const longestSample = 1 << 10

// print lets a string go to a standard stream as any one of its values, since nothing can tell.
func (x *Executor) print(c *vm.Call) bool {
	if text := x.textOf(c.Ref(1), false); text != nil && !c.Rules.Outcomes && c.Get(c.Ref(0), "vm$fd") != 0 {
		sample := "?"
		if text.Unknown() == "" {
			sample = cf.EncodeString(unitsIn(x.Facts().Model, text, longestSample))
		}
		c.SetArg(1, uint64(c.NewString(sample)))
	}
	return false
}
