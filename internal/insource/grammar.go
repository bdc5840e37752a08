// Package insource reads the specifications of in-source tests from class files, and refuses those that
// do not parse or that expand too far, before a machine boots. Fitting them to their methods and running
// them must work on any JVM, so that is left to java/src/sojourner/insource, which has the same grammar.
package insource

import (
	"errors"
	"fmt"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/sojourner-mc/sojourner/internal/text"
)

type (
	specification struct {
		Receivers []arguments `parser:"('this' @@ ('|' 'this' @@)* '.')?"`
		Calls     []arguments `parser:"@@ ('|' @@)*"`
		Goals     []goal      `parser:"(@@ (',' @@)*)?"`
	}
	arguments struct {
		Sets []set `parser:"'(' (@@ (',' @@)*)? ')'"`
	}
	list struct {
		Sets []set `parser:"'{' (@@ (',' @@)*)? '}'"`
	}
	set struct {
		Values []value `parser:"@@ ('|' @@)*"`
	}
	value struct {
		Pattern *lexer.Token `parser:"  @Number | '#' @String"`
		New     *arguments   `parser:"| 'new' Name @@"`
		List    *list        `parser:"| @@ | String | Name"`
	}
	bound struct {
		Number *lexer.Token `parser:"@Number | Name"`
	}
	goal struct {
		Pos       lexer.Position
		Compared  *set       `parser:"  ('==' | '!=' | '<' | '<=' | '>' | '>=') @@"`
		Bounds    []bound    `parser:"| 'within' @@ (',' | '+-') @@"`
		Arguments *arguments `parser:"| 'satisfies' Name @@? | 'matches' String | 'throws' Name | 'noThrows'"`
	}
)

const (
	digits   = `(?:[0-9]|\[(?:[0-9](?:-[0-9])?)+\])`
	maxDepth = 16
	form     = `Write [this(ARGUMENTS).](ARGUMENTS) [GOAL, ...], as in "this(2).(1|2, 'a') == 3".`
)

var parser = sync.OnceValue(func() *participle.Parser[specification] {
	tokens := lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Number", Pattern: `[-+]?(?:0[xX][0-9a-fA-F]+[lL]?|(?:` + digits + `+(?:\.` + digits + `*)?|\.` + digits + `+)(?:[eE][-+]?` + digits + `+)?[lLfFdD]?)`},
		{Name: "String", Pattern: `(?s:'(?:[^'\\]|\\.)*')`},
		{Name: "Name", Pattern: `[\pL_$*][\pL0-9_$*.]*`},
		{Name: "Punctuation", Pattern: `\+-|[=!<>]=|[<>(){}|,.#]`},
		{Name: "space", Pattern: `[ \t\r\n]+`},
	})
	return participle.MustBuild[specification](participle.Lexer(tokens), participle.UseLookahead(0))
})

// mistake is why a specification is refused. Its fault follows "the @Test of METHOD".
type mistake struct {
	offset        int
	fault, advice string
}

// expand returns the number of tests that a specification stands for.
func expand(source string) (tests int, wrong *mistake) {
	if wrong := checkTokens(source); wrong != nil {
		return 0, wrong
	}
	parsed, err := parser().ParseString("", source)
	if err != nil {
		return 0, misplaced(err)
	}
	var c counter
	return c.specification(parsed), c.wrong
}

// checkTokens also bounds the depth to which the parser recurs.
func checkTokens(source string) *mistake {
	tokens, _ := parser().Lexer().(lexer.StringDefinition).LexString("", source) // it reads nothing yet
	for depth := 0; ; {
		token, err := tokens.Next()
		if failed, ok := errors.AsType[participle.Error](err); ok {
			offset := failed.Position().Offset
			if stray, _ := utf8.DecodeRuneInString(source[offset:]); stray != '\'' {
				return &mistake{offset, fmt.Sprintf("does not parse: it has a stray %#U", stray), form}
			}
			return &mistake{offset, "does not parse: it has a string that never ends", form}
		}
		switch token.Value {
		case "":
			return nil
		case ")", "}":
			depth--
		case "(", "{":
			if depth++; depth > maxDepth {
				return &mistake{token.Pos.Offset, fmt.Sprintf("nests more than %d deep", maxDepth), "Keep the value in a field, and name that."}
			}
		}
	}
}

func misplaced(err error) *mistake {
	unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err)
	if !ok {
		return &mistake{0, "does not parse: " + err.Error(), form}
	}
	token := unexpected.Unexpected
	if token.EOF() {
		return &mistake{token.Pos.Offset, "does not parse: it ends too soon", form}
	}
	wrong := &mistake{token.Pos.Offset, "does not parse: " + text.Clip(token.Value, context) + " is out of place", form}
	if near := text.Nearest(token.Value, []string{"matches", "within", "throws", "noThrows", "satisfies", "this"}); near != "" && near != token.Value {
		wrong.advice = "Did you mean " + near + "?"
	}
	return wrong
}
