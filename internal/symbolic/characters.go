package symbolic

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The JDK looks a character up in three tables, each of which indexes the next, and a solver takes minutes over that.
// So a function of a character is run once on them all, and the solver is told its ranges.

var characterFunctions = strings.Fields(`digit(II) getNumericValue(I) getType(I) isAlphabetic(I) isDefined(I) isDigit(I) isJavaIdentifierPart(I)
	isJavaIdentifierStart(I) isLetter(I) isLetterOrDigit(I) isLowerCase(I) isSpaceChar(I) isUpperCase(I) isWhitespace(I) toLowerCase(I) toUpperCase(I)`)

const characters = 1 << 16

// stretch gives, from its first character on, a value that stays or that rises with the character.
type stretch struct {
	first, value int32
	rises        bool
}

type characterFunction struct {
	signature string
	radix     uint64
}

func (x *Executor) lookUpCharacter(c *vm.Call) bool {
	args := append([]uint64(nil), c.Args()...)
	character, key := x.Symbol(args[0]), characterFunction{signature: c.Target.Name + c.Target.Descriptor}
	if len(args) > 1 {
		key.radix = args[1]
	}
	if character == nil || x.Symbol(key.radix) != nil || !x.Decide(character.Below(character.Like(characters))) {
		return false
	}
	method := c.Target
	function := func(character int32) int32 {
		args[0] = uint64(character)
		return int32(x.m.Call(method, args...))
	}
	// Every path must initialise the tables' classes, and not just the one that reads them all.
	function(0)
	function(characters - 1)
	if x.session.characters[key] == nil {
		x.session.characters[key] = stretchesOf(function)
	}
	return x.result(c, within(x.session.characters[key], character))
}

func stretchesOf(function func(int32) int32) []stretch {
	all := []stretch{{value: function(0)}}
	for character := int32(1); character < characters; character++ {
		last, value := &all[len(all)-1], function(character)
		switch steps := character - last.first; {
		case value == last.value+steps && (last.rises || steps == 1):
			last.rises = true
		case value != last.value || last.rises:
			all = append(all, stretch{first: character, value: value})
		}
	}
	return all
}

func within(stretches []stretch, character *smt.Term) *smt.Term {
	middle := len(stretches) / 2
	switch s := stretches[middle]; {
	case middle > 0:
		return character.Below(character.Like(int64(s.first))).Then(within(stretches[:middle], character), within(stretches[middle:], character))
	case s.rises:
		return character.Plus(character.Like(int64(s.value - s.first)))
	default:
		return character.Like(int64(s.value))
	}
}

// Beyond ASCII a change of case can change the length, and depends on the neighbours, so that is left to the JDK.

func (x *Executor) isASCII(text *smt.Term) bool {
	beyond := func(i *smt.Term) *smt.Term { return text.At(i).Below(x.Terms.Int(0x80)).Not() }
	return x.Decide(x.Terms.Find(x.Terms.Int(0), text.Length(), beyond, "beyondASCII", text).Same(x.Terms.Int(-1)))
}

// shifted moves the 26 letters from one A to the other.
func (x *Executor) shifted(text *smt.Term, from, to int) *smt.Term {
	return text.Mapped(func(c *smt.Term) *smt.Term {
		return c.Minus(x.Terms.Int(from)).Below(x.Terms.Int(26)).Then(c.Plus(x.Terms.Int(to-from)), c)
	}, "shifted", x.Terms.Int(from), x.Terms.Int(to))
}

func equalsIgnoreCase(x *Executor, a []*smt.Term) *smt.Term {
	if !x.Decide(a[0].Length().Same(a[1].Length())) {
		return x.Terms.Truth(false)
	} else if !x.isASCII(a[0]) || !x.isASCII(a[1]) {
		return nil
	}
	return sameText(x, []*smt.Term{x.shifted(a[0], 'A', 'a'), x.shifted(a[1], 'A', 'a')})
}

func (x *Executor) changeCase(c *vm.Call) bool {
	text, from, to := x.textOf(c.Ref(0), false), int('A'), int('a')
	if c.Target.Name == "toUpperCase" {
		from, to = to, from
	}
	if text == nil || c.Ref(1) == 0 || x.isUnchosen(c.Ref(1)) {
		return false
	}
	if language := c.String(vm.Ref(c.CallVirtual(c.Ref(1), "getLanguage", "()Ljava/lang/String;"))); language == "tr" || language == "az" || !x.isASCII(text) {
		return false
	}
	changed := x.shifted(text, from, to)
	if x.Decide(sameText(x, []*smt.Term{text, changed})) { // the JDK then gives back the same object
		c.Return(c.Arg(0))
		return true
	}
	return x.returnText(c, changed)
}
