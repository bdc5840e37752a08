package insource

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// limit is the most tests that a specification may stand for, and the most values that a goal may.
const limit = 10_000

// counter counts what a specification expands to, without expanding it. Its counts stop just past the limit.
type counter struct{ wrong *mistake }

func (c *counter) refuse(offset int, fault, advice string) {
	if c.wrong == nil {
		c.wrong = &mistake{offset, fault, advice}
	}
}

func sum[T any](terms []T, count func(T) int) (total int) {
	for _, term := range terms {
		total = min(total+count(term), limit+1)
	}
	return total
}

func product[T any](factors []T, count func(T) int) int {
	total := 1
	for _, factor := range factors {
		total = min(total*count(factor), limit+1)
	}
	return total
}

func (c *counter) specification(s *specification) int {
	const fault, advice = "expands to more than 10,000 cases", "Use fewer alternatives, or a loop over Verify.getInt."
	tests := max(sum(s.Receivers, c.arguments), 1) * sum(s.Calls, c.arguments)
	if tests > limit {
		c.refuse(0, fault, advice)
	}
	for _, g := range s.Goals {
		if c.goal(g) > limit {
			c.refuse(g.Pos.Offset, fault, advice)
		}
	}
	return tests
}

func (c *counter) goal(g goal) int {
	switch {
	case g.Compared != nil:
		return c.set(*g.Compared)
	case g.Arguments != nil:
		return c.arguments(*g.Arguments)
	}
	return product(g.Bounds, func(b bound) int { return c.value(value{Pattern: b.Number}) })
}

func (c *counter) arguments(a arguments) int { return product(a.Sets, c.set) }
func (c *counter) set(s set) int             { return sum(s.Values, c.value) }

func (c *counter) value(v value) int {
	switch {
	case v.Pattern != nil:
		return c.pattern(v.Pattern)
	case v.New != nil:
		return c.arguments(*v.New)
	case v.List != nil:
		return product(v.List.Sets, c.set)
	}
	return 1
}

// pattern counts the texts of a literal: [024] and [0-3] are one character each, and <a|bc> any text.
func (c *counter) pattern(token *lexer.Token) int {
	total, rest := 1, []rune(token.Value)
	for ; len(rest) > 0; rest = rest[1:] {
		count, end := 1, 0
		switch rest[0] {
		case '\\':
			end = min(1, len(rest)-1)
		case '[':
			end = slices.Index(rest, ']')
			count = characters(rest[1:max(end, 1)])
		case '<':
			if count, end = 0, slices.Index(rest, '>'); end > 1 {
				count = 1 + strings.Count(string(rest[:end]), "|")
			}
		}
		if count == 0 {
			c.refuse(token.Pos.Offset, "has alternatives that are empty or not closed", `Write [024], [0-3] or <a|b>, and \[ or \< for the character itself.`)
			break
		}
		total, rest = min(total*count, limit+1), rest[end:]
	}
	return total
}

// characters counts none if a range runs backwards.
func characters(ranges []rune) (total int) {
	for at := 0; at < len(ranges); at++ {
		low := ranges[at]
		if at+2 < len(ranges) && ranges[at+1] == '-' {
			at += 2
		}
		if ranges[at] < low {
			return 0
		}
		total = min(total+int(ranges[at]-low)+1, limit+1)
	}
	return total
}
