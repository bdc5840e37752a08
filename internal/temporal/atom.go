package temporal

import (
	"errors"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/sojourner-mc/sojourner/internal/ltl"
)

// The grammar of an atom. Operators of one level are a list, so that they group from the left.
type (
	atomSyntax struct {
		Call *callSyntax `parser:"  (?= Name '(') @@"`
		Test *anyOf      `parser:"| @@"`
	}
	callSyntax struct {
		Name       string      `parser:"@Name '('"`
		Any        bool        `parser:"( @'..'"`
		Parameters []parameter `parser:"| @@ ( ',' @@ )* )? ')'"`
	}
	parameter struct {
		Type string `parser:"@Name @( '[' ']' | '...' )*"`
	}
	anyOf struct {
		Operands []*allOf `parser:"@@ ( '||' @@ )*"`
	}
	allOf struct {
		Operands []*comparison `parser:"@@ ( '&&' @@ )*"`
	}
	comparison struct {
		Left     *sum   `parser:"@@"`
		Operator string `parser:"( @( '==' | '!=' | '<=' | '>=' | '<' | '>' )"`
		Right    *sum   `parser:"  @@ )?"`
	}
	sum struct {
		First *product `parser:"@@"`
		Rest  []struct {
			Operator string   `parser:"@( '+' | '-' )"`
			Operand  *product `parser:"@@"`
		} `parser:"@@*"`
	}
	product struct {
		First *factor `parser:"@@"`
		Rest  []struct {
			Operator string  `parser:"@( '*' | '/' | '%' )"`
			Operand  *factor `parser:"@@"`
		} `parser:"@@*"`
	}
	factor struct {
		Pos     lexer.Position
		Prefix  string  `parser:"  @( '!' | '-' )"`
		Operand *factor `parser:"  @@"`
		Inner   *anyOf  `parser:"| '(' @@ ')'"`
		Number  string  `parser:"| @Number"`
		Text    string  `parser:"| @Text"`
		Name    string  `parser:"| @Name"`
	}
)

var atomParser = sync.OnceValue(func() *participle.Parser[atomSyntax] {
	return participle.MustBuild[atomSyntax](participle.Elide("Space"), participle.UseLookahead(0), participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Space", Pattern: `[\s\x{a0}]+`},
		{Name: "Number", Pattern: `0[xX][\da-fA-F_]+[lL]?|\d[\d_]*(\.\d+)?([eE][-+]?\d+)?[lLfFdD]?`},
		{Name: "Name", Pattern: `[\pL_$][\pL\d_$]*(\.[\pL_$][\pL\d_$]*)*`},
		{Name: "Text", Pattern: `"[^"]*"|'[^']*'`},
		{Name: "Mark", Pattern: `[=!<>]=|&&|\|\||\.\.\.?|.`},
	})))
})

// parseAtom's error is a *ltl.Mistake, whose column counts in the whole formula.
func parseAtom(atom ltl.Atom) (*atomSyntax, error) {
	parsed, err := atomParser().ParseString("", atom.Text)
	wrong, placed := errors.AsType[*participle.UnexpectedTokenError](err)
	if err == nil {
		return parsed, nil
	} else if !placed {
		return nil, &ltl.Mistake{Column: atom.Column, Text: "this atom is neither a call nor a test"}
	}
	text := "this atom should not go on with " + wrong.Unexpected.Value
	switch value := wrong.Unexpected.Value; {
	case wrong.Unexpected.EOF():
		text = "this atom ends too soon"
	case value == "=":
		text += "; compare with =="
	case strings.ContainsAny(value, "[(") || parsed != nil && parsed.Call != nil:
		text += `; an atom is one call, such as "done(int)", or a test of static fields`
	}
	return nil, &ltl.Mistake{Column: atom.Column + wrong.Unexpected.Pos.Column - 1, Text: text}
}
