package eventscript

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// pattern is a choice of ways to write a word.
type pattern []way

// way is a row of pieces.
type way []piece

// piece is plain text, one character of some ranges, or a nested choice.
type piece struct {
	text   string
	ranges [][2]rune
	choice pattern
}

// product multiplies counts, and stops just past the limit so that it cannot overflow.
func product(a, b int) int { return int(min(int64(a)*int64(b), MaxEvents+1)) }

func (p pattern) count() int {
	sum := 0
	for _, way := range p {
		count := 1
		for _, piece := range way {
			choices := piece.choice.count()
			for _, r := range piece.ranges {
				choices += int(r[1]-r[0]) + 1
			}
			count = product(count, max(choices, 1))
		}
		sum += count
	}
	return sum
}

func (p pattern) expand() []string {
	var words []string
	for _, way := range p {
		pieces, count := make([][]string, len(way)), 1
		for i, piece := range way {
			pieces[i] = piece.expand()
			count *= len(pieces[i])
		}
		chosen := make([]string, len(way))
		for n := range count {
			for i := len(way) - 1; i >= 0; i-- {
				chosen[i], n = pieces[i][n%len(pieces[i])], n/len(pieces[i])
			}
			words = append(words, strings.Join(chosen, ""))
		}
	}
	return words
}

func (p piece) expand() []string {
	if p.text != "" {
		return []string{p.text}
	}
	texts := p.choice.expand()
	for _, r := range p.ranges {
		for c := r[0]; c <= r[1]; c++ {
			if c == '"' || c == '\\' {
				texts = append(texts, `\`+string(c))
			} else {
				texts = append(texts, string(c))
			}
		}
	}
	return texts
}

func parsePattern(word string) (pattern, error) { return parseChoice(word, false) }

// parseChoice reads the ways that bars separate. Inside a string it keeps their blanks.
func parseChoice(written string, inString bool) (pattern, error) {
	var choice pattern
	for {
		end := find(written, '|', inString)
		one := written[:end]
		if !inString {
			one = strings.Trim(one, " \t")
		}
		way, err := parseWay(one, inString)
		if err != nil {
			return nil, err
		}
		if choice = append(choice, way); end == len(written) {
			return choice, nil
		}
		written = written[end+1:]
	}
}

// find is the index of the first sign that is not escaped, quoted or between < and >, or else the length.
func find(written string, sign byte, inString bool) int {
	quoted, nested := false, false
	for i := 0; i < len(written); i++ {
		switch c := written[i]; {
		case c == '\\':
			i++
		case c == sign && !quoted && !nested:
			return i
		case c == '"' && !inString:
			quoted = !quoted
		case (c == '<' || c == '>') && !quoted:
			nested = c == '<'
		}
	}
	return len(written)
}

// parseWay reads pieces. Brackets that hold no choice, as in a[0], "<html>" or $<<, are plain text.
func parseWay(written string, inString bool) (way, error) {
	var row way
	plain := 0
	for i := 0; i < len(written); i++ {
		var found piece
		var inside string
		var err error
		switch written[i] {
		case '\\':
			i++
		case '"':
			inString = !inString
		case '[':
			if inside = enclosed(written[i+1:], `[]"\`, ']'); utf8.RuneCountInString(inside) > 1 {
				found.ranges, err = parseRanges(inside)
			}
		case '<':
			stops := "<>"
			if inString {
				stops += `"`
			}
			if inside = enclosed(written[i+1:], stops, '>'); find(inside, '|', inString) < len(inside) {
				found.choice, err = parseChoice(inside, inString)
			}
		}
		if err != nil {
			return nil, err
		}
		if found.ranges != nil || found.choice != nil {
			row = append(row, piece{text: written[plain:i]}, found)
			i += len(inside) + 1
			plain = i + 1
		}
	}
	row = append(row, piece{text: written[plain:]})
	return slices.DeleteFunc(row, func(p piece) bool { return p.text == "" && p.ranges == nil && p.choice == nil }), nil
}

// enclosed is the text up to the first of some stops, if that is the closing bracket.
func enclosed(written, stops string, closing byte) string {
	if end := strings.IndexAny(written, stops); end >= 0 && written[end] == closing {
		return written[:end]
	}
	return ""
}

func parseRanges(inside string) ([][2]rune, error) {
	var ranges [][2]rune
	for rest := []rune(inside); len(rest) > 0; rest = rest[1:] {
		first := rest[0]
		if len(rest) > 2 && rest[1] == '-' {
			rest = rest[2:]
		}
		if rest[0] < first {
			return nil, fmt.Errorf("the range %s runs backwards; a range is of single characters, and <9|10|11> lists longer values", shown(string(first)+"-"+string(rest[0])))
		}
		ranges = append(ranges, [2]rune{first, rest[0]})
	}
	return ranges, nil
}
