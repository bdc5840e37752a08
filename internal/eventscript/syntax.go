package eventscript

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/sojourner-mc/sojourner/internal/text"
)

type scriptSyntax struct {
	Parts []*partSyntax `parser:"@@*"`
}

type partSyntax struct {
	Section *word         `parser:"  'SECTION' @@"`
	Body    []*itemSyntax `parser:"  '{' @@* '}'"`
	Item    *itemSyntax   `parser:"| @@"`
}

type itemSyntax struct {
	Pos     lexer.Position
	Repeats bool           `parser:"  @'REPEAT'"`
	Count   *word          `parser:"  @@?"`
	Body    []*itemSyntax  `parser:"  '{' @@* '}'"`
	Events  []*eventSyntax `parser:"| 'ANY' '{' @@* '}' | @@"`
}

type eventSyntax struct {
	Name *word   `parser:"@@"`
	Args []*word `parser:"( '(' @@* ')' )?"`
}

// word is a name, a value or a pattern of them.
type word struct {
	Pos  lexer.Position
	Text string `parser:"@Word"`
}

var keywords = []string{"SECTION", "ANY", "REPEAT"}

var parser = sync.OnceValue(func() *participle.Parser[scriptSyntax] {
	const (
		quoted = `"(?:\\.|[^"\\\n])*"`
		plain  = `\\.|[^\s\p{Z},;(){}"/\\]`
		piece  = quoted + `|<(?:` + quoted + `|[^<>"(){}\n])*>|[ \t]*\|[ \t]*|` + plain + `|/(?:\\.|[^\s\p{Z},;(){}"/\\*])`
	)
	tokens := lexer.MustSimple([]lexer.SimpleRule{
		{Name: "blank", Pattern: `[\s\p{Z},;]+|//[^\n]*|(?s:/\*.*?\*/)`},
		{Name: "Word", Pattern: `(?:` + piece + `)+`},
		{Name: "Sign", Pattern: `(?s)/\*.*|"[^\n]*|.`}, // an open comment or string is scanned only once
		{Name: "Keyword", Pattern: strings.Join(keywords, "|")},
	})
	keyword := tokens.Symbols()["Keyword"]
	return participle.MustBuild[scriptSyntax](participle.Lexer(tokens), participle.UseLookahead(0),
		participle.Map(func(token lexer.Token) (lexer.Token, error) {
			switch token.Value {
			case "SECTION", "ANY", "REPEAT":
				token.Type = keyword
			}
			return token, nil
		}, "Word"))
})

// Parse reads the source of a script. The file's name serves only in places and errors.
func Parse(file, source string) (*Script, error) {
	start := Place{file, 1, 1}
	if len(source) > MaxBytes {
		return nil, start.Errorf("the script is longer than the limit of %d bytes; shorten it with REPEAT", MaxBytes)
	}
	if strings.Contains(source, "\x00") {
		return nil, start.Errorf("the script is binary or in UTF-16; save it as UTF-8")
	}
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(source, "\ufeff"))
	tokens, err := parser().Lex(file, strings.NewReader(source))
	if err != nil {
		return nil, err
	}
	if err := checkTokens(tokens); err != nil {
		return nil, err
	}
	tree, err := parser().ParseString(file, source)
	if err != nil {
		return nil, explain(err, tokens)
	}
	return new(builder).script(tree)
}

func placeOf(p lexer.Position) Place { return Place{p.Filename, p.Line, p.Column} }

// checkTokens finds the mistakes that the parser would report far from their cause.
func checkTokens(tokens []lexer.Token) error {
	var open []lexer.Token
	for _, token := range tokens {
		place := placeOf(token.Pos)
		switch value := token.Value; {
		case strings.HasPrefix(value, "/*"):
			return place.Errorf("this comment is never closed; end it with */")
		case strings.HasPrefix(value, `"`) && token.Type == parser().Lexer().Symbols()["Sign"]:
			return place.Errorf("this string is never closed; end it with \" on the same line")
		case !utf8.ValidString(value):
			return place.Errorf("this is not UTF-8; save the script as UTF-8")
		case value == "{" || value == "(":
			if open = append(open, token); len(open) > maxDepth {
				return place.Errorf("the script nests deeper than the limit of %d", maxDepth)
			}
		case value == "}" || value == ")":
			if len(open) == 0 {
				return place.Errorf("this %s closes nothing", value)
			}
			if last := open[len(open)-1]; (last.Value == "{") != (value == "}") {
				return neverClosed(last)
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return neverClosed(open[len(open)-1])
	}
	return nil
}

func neverClosed(bracket lexer.Token) error {
	return placeOf(bracket.Pos).Errorf("this %s is never closed", bracket.Value)
}

func explain(err error, tokens []lexer.Token) error {
	const forms = "a script holds events, ANY { EVENTS }, REPEAT [COUNT] { ITEMS } and, outermost, SECTION STATE { ITEMS }"
	syntax, ok := errors.AsType[participle.Error](err)
	if !ok {
		return err
	}
	for i, token := range tokens {
		if token.EOF() || token.Pos.Offset != syntax.Position().Offset {
			continue
		}
		if token.Value == "{" {
			for _, before := range tokens[max(i-2, 0):i] {
				if near := text.Nearest(strings.ToUpper(before.Value), keywords); near != "" && near != before.Value {
					return placeOf(before.Pos).Errorf("%s is no keyword; did you mean %s?", shown(before.Value), near)
				}
			}
		}
		return placeOf(token.Pos).Errorf("%s is not expected here; %s", shown(token.Value), forms)
	}
	return placeOf(syntax.Position()).Errorf("the script ends too soon; %s", forms)
}

func shown(written string) string { return strconv.Quote(text.Clip(written, 60)) }

// builder turns the syntax into a Script. It counts what an event will expand to before it expands it.
type builder struct{ events, bytes int }

func (b *builder) script(tree *scriptSyntax) (*Script, error) {
	script := &Script{}
	for _, part := range tree.Parts {
		if part.Section == nil {
			items, err := b.items([]*itemSyntax{part.Item}, 1)
			if err != nil {
				return nil, err
			}
			script.Items = append(script.Items, items...)
			continue
		}
		items, err := b.items(part.Body, 1)
		if err != nil {
			return nil, err
		}
		script.Sections = append(script.Sections, Section{placeOf(part.Section.Pos), part.Section.Text, items})
	}
	return script, nil
}

// items builds items that the repeats around them run some number of times.
func (b *builder) items(written []*itemSyntax, times int) ([]Item, error) {
	var items []Item
	for _, syntax := range written {
		item := Item{Place: placeOf(syntax.Pos)}
		var err error
		if syntax.Repeats {
			if item.Count, err = repeatCount(syntax.Count); err == nil {
				item.Body, err = b.items(syntax.Body, product(times, max(item.Count, 1)))
			}
		} else if len(syntax.Events) == 0 {
			err = item.Place.Errorf("this ANY offers no event; list some, or write ANY {*}")
		}
		if err != nil {
			return nil, err
		}
		for _, event := range syntax.Events {
			events, err := b.expand(event, times)
			if err != nil {
				return nil, err
			}
			item.Events = append(item.Events, events...)
		}
		items = append(items, item)
	}
	return items, nil
}

func repeatCount(written *word) (int, error) {
	if written == nil {
		return Forever, nil
	}
	count, err := strconv.Atoi(written.Text)
	if err != nil || count < 0 || count > MaxEvents {
		return 0, placeOf(written.Pos).Errorf("the count of a REPEAT is a whole number up to the limit of %d, not %s; leave it out to repeat for ever", MaxEvents, shown(written.Text))
	}
	return count, nil
}

func (b *builder) expand(event *eventSyntax, times int) ([]Event, error) {
	place := placeOf(event.Name.Pos)
	words := append([]*word{event.Name}, event.Args...)
	patterns := make([]pattern, len(words))
	count, length := 1, 0
	for i, written := range words {
		var err error
		if patterns[i], err = parsePattern(written.Text); err != nil {
			return nil, placeOf(written.Pos).Errorf("%v", err)
		}
		count, length = product(count, patterns[i].count()), length+len(written.Text)+argumentBytes
	}
	if b.events += product(count, times); b.events > MaxEvents {
		return nil, place.Errorf("with its patterns and repeats the script expands past the limit of %d events; narrow them, or use REPEAT without a count", MaxEvents)
	}
	if b.bytes += count * length; b.bytes > maxExpandedBytes {
		return nil, place.Errorf("the script expands past the limit of %d bytes; narrow its patterns", maxExpandedBytes)
	}
	lists, err := argumentLists(patterns[1:], func(i int, err error) error { return placeOf(event.Args[i].Pos).Errorf("%v", err) })
	if err != nil {
		return nil, err
	}
	var events []Event
	for _, name := range patterns[0].expand() {
		if name == "" || strings.HasPrefix(name, `"`) {
			return nil, place.Errorf("%s is not the name of an event", shown(event.Name.Text))
		}
		for _, args := range lists {
			events = append(events, Event{place, unescapeName(name), event.Name.Text, args})
		}
	}
	return events, nil
}

// argumentBytes is the memory that an argument takes beside its text.
const argumentBytes = 16

// argumentLists is the product of some patterns' values, in which the last varies fastest.
func argumentLists(patterns []pattern, locate func(int, error) error) ([][]any, error) {
	values, count := make([][]any, len(patterns)), 1
	for i, p := range patterns {
		for _, written := range p.expand() {
			value, err := parseValue(written)
			if err != nil {
				return nil, locate(i, err)
			}
			values[i] = append(values[i], value)
		}
		count *= len(values[i])
	}
	lists := make([][]any, count)
	for n := range lists {
		lists[n] = make([]any, len(values))
		for i, rest := len(values)-1, n; i >= 0; i-- {
			lists[n][i], rest = values[i][rest%len(values[i])], rest/len(values[i])
		}
	}
	return lists, nil
}

// Arguments expands a list of arguments that stands alone, such as "<5000|120000>, <true|false>".
func Arguments(list string) ([][]any, error) {
	script, err := Parse("", "e("+list+")")
	if err != nil {
		_, cause, _ := strings.Cut(err.Error(), ": ")
		return nil, errors.New(cause)
	}
	if len(script.Items) != 1 || len(script.Sections) > 0 {
		return nil, fmt.Errorf("%s is not a list of arguments", shown(list))
	}
	var lists [][]any
	for _, event := range script.Items[0].Events {
		lists = append(lists, event.Args)
	}
	return lists, nil
}
