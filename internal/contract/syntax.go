package contract

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The limits of one clause.
const (
	maxLength = 2000
	maxDepth  = 32
)

// A parenthesis may hold a condition or a value. The grammar lets it hold either, so that parsing never
// backtracks, and the compiler tells them apart.

type disjunction struct {
	Ways []*conjunction `parser:"@@ ( '||' @@ )*"`
}

type conjunction struct {
	Tests []*test `parser:"@@ ( '&&' @@ )*"`
}

type test struct {
	Subject   *sum       `parser:"@@"`
	Relation  string     `parser:"( @( '==' | '!=' | '<=' | '>=' | '<' | '>' )"`
	Other     *sum       `parser:"  @@"`
	Within    *interval  `parser:"| 'within' @@"`
	Emptiness string     `parser:"| @( 'isEmpty' | 'notEmpty' )"`
	Class     *reference `parser:"| 'instanceof' @@"`
	Pattern   *quoted    `parser:"| 'matches' @@"`
	Predicate *reference `parser:"| 'satisfies' @@ )?"`
}

type interval struct {
	First     *sum   `parser:"@@"`
	Separator string `parser:"@( ',' | '+-' )"`
	Second    *sum   `parser:"@@"`
}

type sum struct {
	Pos, EndPos lexer.Position
	First       *product  `parser:"@@"`
	Rest        []*addend `parser:"@@*"`
}

type addend struct {
	Pos      lexer.Position
	Operator string   `parser:"@( '+' | '-' )"`
	Operand  *product `parser:"@@"`
}

type product struct {
	First *power    `parser:"@@"`
	Rest  []*factor `parser:"@@*"`
}

type factor struct {
	Pos      lexer.Position
	Operator string `parser:"@( '*' | '/' )"`
	Operand  *power `parser:"@@"`
}

type power struct {
	Base     *atom `parser:"@@"`
	Exponent *atom `parser:"( '^' @@ )?"`
}

type atom struct {
	Pos       lexer.Position
	Negative  bool         `parser:"@'-'?"`
	Number    string       `parser:"( @Number"`
	Text      *quoted      `parser:"| @@"`
	Reference *reference   `parser:"| @@"`
	Group     *disjunction `parser:"| '(' @@ ')' )"`
}

type quoted struct {
	Pos    lexer.Position
	Source string `parser:"@String"`
}

type reference struct {
	Pos, EndPos lexer.Position
	Name        string `parser:"@Name"`
	Called      bool   `parser:"( @'('"`
	Args        []*sum `parser:"  ( @@ ( ',' @@ )* )? ')' )?"`
}

var parser = sync.OnceValue(func() *participle.Parser[disjunction] {
	const word = `[\pL_$][\pL\pN\pM_$]*`
	return participle.MustBuild[disjunction](participle.UseLookahead(0), participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "blank", Pattern: `\s+`},
		{Name: "Number", Pattern: `0[xX][0-9a-fA-F]+[lL]?|(\d[\d_]*\.?\d*|\.\d+)([eE][-+]?\d+)?[lLfFdD]?`},
		{Name: "Name", Pattern: word + `(\.` + word + `)*`},
		{Name: "String", Pattern: `(?s)'(\\.|[^'\\])*'`},
		{Name: "Sign", Pattern: `(?s)\|\||&&|[=!<>]=|\+-|.`},
	})))
})

// mistake is what is wrong with a clause, at an offset in its bytes.
type mistake struct {
	offset      int
	cause, cure string
}

func (m *mistake) Error() string { return m.cause }

var cures = map[string]string{
	"!":  "A contract has no \"!\"; compare with false, or use the opposite test.",
	"=":  "Compare with ==.",
	"&":  "Join tests with &&.",
	"|":  "Join tests with ||.",
	"'":  "Close the string with another single quote.",
	"\"": "Write a string in single quotes.",
	"[":  "A contract cannot index an array; call a method that does.",
}

func parse(clause string) (*disjunction, *mistake) {
	if utf8.RuneCountInString(clause) > maxLength {
		return nil, &mistake{0, fmt.Sprintf("it is longer than the limit of %d characters", maxLength), "Split it into several strings."}
	}
	tokens, _ := parser().Lex("", strings.NewReader(clause)) // any character is a token
	depth := 0
	for _, token := range tokens {
		switch token.Value {
		case ")":
			depth--
		case "(":
			if depth++; depth > maxDepth {
				return nil, &mistake{token.Pos.Offset, fmt.Sprintf("its parentheses nest deeper than the limit of %d", maxDepth), "Move part of it into a method."}
			}
		}
	}
	tree, err := parser().ParseString("", clause)
	if err == nil {
		return tree, nil
	}
	found := &mistake{len(clause), "it ends too soon", "A test is like x >= 0, x within 1,9 or s matches 'a+'; see docs/contracts.md."}
	if syntax, ok := errors.AsType[participle.Error](err); ok {
		for _, token := range tokens {
			if !token.EOF() && token.Pos.Offset == syntax.Position().Offset {
				found.offset, found.cause = token.Pos.Offset, fmt.Sprintf("%q is not expected here", token.Value)
				if cure := cures[token.Value]; cure != "" {
					found.cure = cure
				} else if near := suggestion(token.Value, []string{"within", "isEmpty", "notEmpty", "instanceof", "matches", "satisfies"}); near != "" && len(token.Value) > 3 {
					found.cure = near
				}
			}
		}
	}
	return nil, found
}

// isBare reports whether a test is only its subject.
func (t *test) isBare() bool { return *t == test{Subject: t.Subject} }

// atom is the sum's only atom, or nil if it has an operator.
func (s *sum) atom() *atom {
	if only := s.First.First; len(s.Rest)+len(s.First.Rest) == 0 && only.Exponent == nil && !only.Base.Negative {
		return only.Base
	}
	return nil
}

// value is the string, in which only a quote needs a backslash, so that a pattern reads as it does in Java.
func (q *quoted) value() string {
	return strings.NewReplacer(`\\`, `\\`, `\'`, `'`).Replace(q.Source[1 : len(q.Source)-1])
}
