package spec

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Parameter is one of a stub's method. Type is the simple name, without type arguments.
type Parameter struct{ Type, Name string }

// Has reports whether a word, such as private, comes before the member's body.
func (m *StubMember) Has(word string) bool { return m.index(word) >= 0 }

func (m *StubMember) index(words ...string) int {
	return slices.IndexFunc(m.Words, func(w *Word) bool { return slices.Contains(words, w.Text) })
}

// IsMethod is false for a field.
func (m *StubMember) IsMethod() bool {
	i := m.index("(", "=")
	return i > 0 && m.Words[i].Text == "(" && m.Body != nil
}

// Name is the word that names the member.
func (m *StubMember) Name() *Word {
	if i := m.index("(", "="); i > 0 {
		return m.Words[i-1]
	}
	return m.Words[len(m.Words)-1]
}

// Parameters lists a method's.
func (m *StubMember) Parameters() (all []Parameter) {
	var p Parameter
	depth, brackets := 0, 0.0
	for _, word := range m.Words[m.index("(")+1:] {
		switch first, _ := utf8.DecodeRuneInString(word.Text); {
		case word.Text == "<":
			depth++
		case word.Text == ">":
			depth--
		case depth > 0:
		case word.Text == "," || word.Text == ")":
			if p.Type != "" {
				all = append(all, Parameter{p.Type + strings.Repeat("[]", int(brackets)), p.Name})
			}
			if p, brackets = (Parameter{}), 0; word.Text == ")" {
				return all
			}
		case word.Text == "[":
			brackets++
		case word.Text == "." && m.Text[word.Pos.Offset-m.Pos.Offset-1] == '.':
			brackets += 0.5 // an ellipsis has two dots that follow a dot
		case unicode.IsLetter(first) || first == '_' || first == '$':
			p.Type, p.Name = p.Name, word.Text
		}
	}
	return all
}

// Block is a method's body, with its braces.
func (m *StubMember) Block() string {
	return strings.TrimRight(m.Text[m.Body.Pos.Offset-m.Pos.Offset:], "; \t\n")
}
