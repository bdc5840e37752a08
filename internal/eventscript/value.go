package eventscript

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/sojourner-mc/sojourner/internal/text"
)

func parseValue(written string) (any, error) {
	switch {
	case written == "true" || written == "false":
		return written == "true", nil
	case isString(written):
		return unquote(written[1 : len(written)-1])
	case strings.Trim(written, "+-0123456789.eE") == "":
		whole, err := strconv.ParseInt(written, 10, 32)
		if err == nil {
			return int32(whole), nil
		}
		if errors.Is(err, strconv.ErrRange) && !strings.ContainsAny(written, ".eE") {
			return nil, fmt.Errorf("%s is too large for an int", shown(written))
		}
		if number, err := strconv.ParseFloat(written, 64); err == nil {
			return number, nil
		}
	}
	if near := text.Nearest(written, []string{"true", "false"}); near != "" {
		return nil, fmt.Errorf("%s is no argument; did you mean %s?", shown(written), near)
	}
	return nil, fmt.Errorf("%s is no argument; write a number, true, false or a string in double quotes", shown(written))
}

// isString reports whether a word is one string, from its first character to its last.
func isString(written string) bool {
	for i := 1; i < len(written); i++ {
		switch written[i] {
		case '\\':
			i++
		case '"':
			return written[0] == '"' && i == len(written)-1
		}
	}
	return false
}

// unquote reads Java's escapes. Before any other character, a backslash keeps it from being part of a pattern.
func unquote(inside string) (string, error) {
	var units []uint16
	for rest := []rune(inside); len(rest) > 0; rest = rest[1:] {
		c := rest[0]
		if c == '\\' && len(rest) > 1 {
			rest = rest[1:]
			c = rest[0]
			if i := strings.IndexRune("btnfr", c); i >= 0 {
				c = rune("\b\t\n\f\r"[i])
			} else if c == 'u' {
				unit, err := strconv.ParseUint(string(rest[1:min(5, len(rest))]), 16, 16)
				if err != nil || len(rest) < 5 {
					return "", errors.New(`\u takes four hexadecimal digits; write \\ for a backslash`)
				}
				units, rest = append(units, uint16(unit)), rest[4:]
				continue
			}
		}
		units = utf16.AppendRune(units, c)
	}
	return string(utf16.Decode(units)), nil
}

func quote(value string) string {
	var out strings.Builder
	for _, c := range value {
		switch {
		case strings.ContainsRune(`"\[<`, c):
			out.WriteString(`\` + string(c))
		case unicode.IsControl(c):
			fmt.Fprintf(&out, `\u%04x`, c)
		default:
			out.WriteRune(c)
		}
	}
	return `"` + out.String() + `"`
}

// unescapeName drops the backslashes that let a name hold any character, as in $Help_\(F1\).
func unescapeName(name string) string {
	var out strings.Builder
	for i := 0; i < len(name); i++ {
		if name[i] == '\\' && i+1 < len(name) {
			i++
		}
		out.WriteByte(name[i])
	}
	return out.String()
}
