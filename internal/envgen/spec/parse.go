package spec

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// The limits of a specification.
const (
	maxBytes = 64 << 10
	maxDepth = 32
)

var parser = sync.OnceValue(func() *participle.Parser[Environment] {
	return participle.MustBuild[Environment](participle.UseLookahead(0), participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "blank", Pattern: `[\s\pZ\x{200b}]+|//[^\n]*|/\*(?s:.*?)\*/`},
		{Name: "Section", Pattern: `(driver|stub)-\pL+`},
		{Name: "Name", Pattern: `[\pL_$][\pL\p{Nd}\pM_$]*`},
		{Name: "Number", Pattern: `0[xX][0-9a-fA-F_]+[lL]?|\d[\d_]*(\.\d+)?([eE][-+]?\d+)?[lLfFdD]?`},
		{Name: "String", Pattern: `"(\\.|[^"\\\n])*"`},
		{Name: "Character", Pattern: `'(\\.|[^'\\\n])+'`},
		{Name: "Temporal", Pattern: `<>|--?>|<==>|<->|&&`},
		{Name: "Sign", Pattern: `/\*|(?s:.)`},
	})))
})

// Errorf reports a mistake at a place.
func Errorf(at Position, format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf("%s:%d:%d: %s", text.Escape(at.Filename), at.Line, at.Column, fmt.Sprintf(format, args...))}
}

// Read reads a specification's file. Its error is a *verdict.InputError.
func Read(file string) (*Environment, error) {
	var data []byte
	opened, err := os.Open(file)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(opened, maxBytes+1))
		_ = opened.Close() // it was only read
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &verdict.InputError{Text: fmt.Sprintf("cannot read %s: %v.\nCheck the specification's path.", text.Escape(file), failure.Err)}
	} else if len(data) > maxBytes {
		return nil, &verdict.InputError{Text: fmt.Sprintf("%s is longer than the limit of %d KB.\nMove the Java that it holds into classes.", text.Escape(file), maxBytes>>10)}
	}
	return Parse(file, config.Text(data))
}

// Parse reads a specification's text.
func Parse(file, source string) (*Environment, error) {
	tokens, _ := parser().Lex(file, strings.NewReader(source)) // any character is a token
	if err := checkTokens(tokens); err != nil {
		return nil, err
	}
	e, err := parser().ParseString(file, source)
	if syntax, ok := errors.AsType[participle.Error](err); ok {
		i := slices.IndexFunc(tokens, func(t lexer.Token) bool { return t.EOF() || t.Pos.Offset >= syntax.Position().Offset })
		return nil, unexpected(tokens, i)
	} else if err != nil {
		return nil, err
	}
	for _, class := range e.Stubs {
		for _, member := range class.Members {
			last := member.Tokens[len(member.Tokens)-1]
			member.Text = source[member.Pos.Offset : last.Pos.Offset+len(last.Value)]
		}
	}
	return e, checkCounts(e)
}

func checkTokens(tokens []lexer.Token) error {
	depth, typeDepth := 0, 0
	for _, token := range tokens {
		switch token.Value {
		case `"`, "'", "/*":
			return Errorf(token.Pos, "this %s is never closed.", token.Value)
		case "(", "{":
			depth++
		case ")", "}":
			depth = max(depth-1, 0)
		case "<":
			typeDepth++
		case ">", ";", "#":
			typeDepth = 0
		}
		if depth > maxDepth || typeDepth > maxDepth {
			return Errorf(token.Pos, "brackets nest deeper than the limit of %d.\nFlatten the expression.", maxDepth)
		}
	}
	return nil
}

// unexpected explains a syntax error by the section in which it lies.
func unexpected(tokens []lexer.Token, i int) error {
	var sections []string
	for j, token := range tokens[:i] {
		if token.Value == "{" && j > 0 {
			sections = append(sections, tokens[j-1].Value)
		} else if token.Value == "}" && len(sections) > 0 {
			sections = sections[:len(sections)-1]
		}
	}
	inside, found := strings.Join(sections, " "), tokens[i]
	var keywords []string
	cure := "A stub's member is Java: a method with its body, or a field."
	switch {
	case inside == "":
		keywords, cure = []string{"environment"}, "A specification is one block: environment { ... }."
	case inside == "environment":
		keywords = []string{"setup", "properties", "driver-assumptions", "stub-assumptions"}
		cure = "The sections are " + strings.Join(keywords, ", ") + ", each with its braces."
	case inside == "environment driver-assumptions":
		keywords, cure = []string{"re", "ltl"}, "Threads go in re { ... } or ltl { ... }."
	case strings.HasSuffix(inside, "^"), found.Value == "{" && strings.HasSuffix(inside, " re"), i > 0 && tokens[i-1].Value == "^":
		cure = "Write a repeat as ^{3} or ^{1,3}."
	case strings.HasSuffix(inside, " re"):
		cure = `Join actions with ";" or "|", match each "(", and end each thread with "#".`
	case strings.HasSuffix(inside, " ltl"):
		cure = `A formula has actions and [] <> X U V ! & | --> <==>, and ends with "#".`
	case strings.HasSuffix(inside, " setup"):
		cure = "An action is like Door door = new Door(); or door.open(3); and ends with a semicolon."
	case strings.HasSuffix(inside, " properties"):
		cure = "Name an action like this: open = door.open(3);"
	}
	if found.EOF() {
		return Errorf(found.Pos, "the specification ends too soon.\n%s", cure)
	}
	word := found.Value
	if word == "#" && (i == 0 || tokens[i-1].Pos.Line < found.Pos.Line) && tokens[i+1].Pos.Line == found.Pos.Line {
		cure = "A comment starts with //."
	}
	if i+2 < len(tokens) && tokens[i+1].Value == "-" {
		word += "-" + tokens[i+2].Value
	}
	if near := text.Nearest(word, keywords); near != "" && near != word && len(word) > 1 {
		cure = "Did you mean " + near + "?"
	}
	return Errorf(found.Pos, "%s is not expected here.\n%s", strconv.Quote(text.Clip(word, 40)), cure)
}
