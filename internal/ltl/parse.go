package ltl

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

const (
	maxLength = 4096
	maxAtoms  = 64
)

// Mistake is what is wrong with a formula, and where; Column is 0 if it is the whole.
type Mistake struct {
	Column int
	Text   string
}

func (m *Mistake) Error() string { return m.Text }

type (
	implication struct {
		Left     *disjunction `parser:"@@"`
		Operator string       `parser:"( @('->' | '<->')"`
		Right    *implication `parser:"  @@ )?"`
	}
	disjunction struct {
		Left  *conjunction `parser:"@@"`
		Right *disjunction `parser:"( Or @@ )?"`
	}
	conjunction struct {
		Left  *untilChain  `parser:"@@"`
		Right *conjunction `parser:"( And @@ )?"`
	}
	untilChain struct {
		Left     *releaseChain `parser:"@@"`
		Operator string        `parser:"( @Until"`
		Right    *untilChain   `parser:"  @@ )?"`
	}
	releaseChain struct {
		Left     *operand      `parser:"@@"`
		Operator string        `parser:"( @Release"`
		Right    *releaseChain `parser:"  @@ )?"`
	}
	operand struct {
		Prefixes []string `parser:"@Prefix*"`
		Primary  *primary `parser:"@@"`
	}
	primary struct {
		Pos    lexer.Position
		Inner  *implication `parser:"  '(' @@ ')'"`
		Name   string       `parser:"| @Name"`
		Quoted string       `parser:"| @Quoted"`
	}
)

var parser = sync.OnceValue(func() *participle.Parser[implication] {
	return participle.MustBuild[implication](participle.Elide("Space"), participle.UseLookahead(0), participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Space", Pattern: `[\s\x{a0}\x{feff}]+`},
		{Name: "Quoted", Pattern: `"[^"]*"|'[^']*'|“[^”]*”`},
		{Name: "Prefix", Pattern: `!|\[ *\]|< *>|[GFX]+\b`},
		{Name: "Until", Pattern: `[UW]\b`},
		{Name: "Release", Pattern: `[VRM]\b`},
		{Name: "Name", Pattern: `[\pL_$][\pL\d_$.]*(\(\))?`},
		{Name: "And", Pattern: `&&?|/\\`},
		{Name: "Or", Pattern: `\|\|?|\\/`},
		{Name: "Mark", Pattern: `<->|->|[()]`},
		{Name: "Other", Pattern: `.`},
	})))
})

// Tidy puts a formula on one line, in which a Mistake's column counts.
func Tidy(text string) string {
	return strings.TrimSpace(strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ", "\t", " ", "\ufeff", "").Replace(text))
}

// Parse reads a formula. Its error is a *Mistake.
func Parse(text string) (*Formula, error) {
	if len(text) > maxLength {
		return nil, &Mistake{Text: fmt.Sprintf("it is longer than %d bytes", maxLength)}
	}
	f := &Formula{Text: Tidy(text)}
	parsed, err := parser().ParseString("", f.Text)
	if wrong, is := errors.AsType[*participle.UnexpectedTokenError](err); is {
		return nil, unexpected(wrong.Unexpected)
	} else if err != nil {
		return nil, &Mistake{Text: err.Error()}
	}
	if f.root = f.implication(parsed); len(f.Atoms) > maxAtoms {
		return nil, &Mistake{Text: fmt.Sprintf("it has more than %d atoms", maxAtoms)}
	}
	return f, nil
}

func unexpected(token lexer.Token) *Mistake {
	text := "it should not go on with " + token.Value
	switch {
	case token.EOF():
		text = "it ends too soon"
	case strings.ContainsAny(token.Value, `"'“`) && len([]rune(token.Value)) == 1:
		text = "this quote is never closed"
	case strings.ContainsAny(token.Value, "=<>+") && len(token.Value) == 1:
		text += `; put a test in quotes, as in "Light.color == 2"`
	}
	return &Mistake{token.Pos.Column, text}
}

func (f *Formula) implication(i *implication) *term {
	left := f.disjunction(i.Left)
	if i.Right == nil {
		return left
	}
	right := f.implication(i.Right)
	forwards := apply(or, apply(not, left, nil), right)
	if i.Operator == "->" {
		return forwards
	}
	return apply(and, forwards, apply(or, apply(not, right, nil), left))
}

func (f *Formula) disjunction(d *disjunction) *term {
	if d.Right == nil {
		return f.conjunction(d.Left)
	}
	return apply(or, f.conjunction(d.Left), f.disjunction(d.Right))
}

func (f *Formula) conjunction(c *conjunction) *term {
	if c.Right == nil {
		return f.until(c.Left)
	}
	return apply(and, f.until(c.Left), f.conjunction(c.Right))
}

func (f *Formula) until(u *untilChain) *term {
	left := f.release(u.Left)
	if u.Right == nil {
		return left
	}
	right := f.until(u.Right)
	if u.Operator == "W" {
		return apply(release, right, apply(or, left, right))
	}
	return apply(until, left, right)
}

func (f *Formula) release(r *releaseChain) *term {
	left := f.operand(r.Left)
	if r.Right == nil {
		return left
	}
	right := f.release(r.Right)
	if r.Operator == "M" {
		return apply(until, right, apply(and, left, right))
	}
	return apply(release, left, right)
}

func (f *Formula) operand(o *operand) *term {
	t := f.primary(o.Primary)
	for _, prefix := range slices.Backward([]byte(strings.Join(o.Prefixes, ""))) {
		switch prefix {
		case '!':
			t = apply(not, t, nil)
		case 'X':
			t = apply(next, t, nil)
		case 'G', '[':
			t = apply(release, falsum, t)
		case 'F', '<':
			t = apply(until, verum, t)
		}
	}
	return t
}

func (f *Formula) primary(p *primary) *term {
	atom := Atom{p.Name, p.Pos.Column}
	switch {
	case p.Inner != nil:
		return f.implication(p.Inner)
	case p.Name == "true":
		return verum
	case p.Name == "false":
		return falsum
	case p.Quoted != "":
		inside := []rune(p.Quoted)
		atom = Atom{string(inside[1 : len(inside)-1]), p.Pos.Column + 1}
	}
	index := slices.IndexFunc(f.Atoms, func(known Atom) bool { return known.Text == atom.Text })
	if index < 0 {
		index, f.Atoms = len(f.Atoms), append(f.Atoms, atom)
	}
	return &term{operator: proposition, atom: index}
}
