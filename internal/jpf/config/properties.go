package config

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// decode reads UTF-16 by its byte-order mark, then UTF-8, and else ISO 8859-1, as Java would.
func decode(data []byte) string {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		order = binary.BigEndian
	case utf8.Valid(data):
		return string(data)
	}
	var units []uint16
	for i := range data {
		if order == nil {
			units = append(units, uint16(data[i]))
		} else if i%2 == 1 {
			units = append(units, order.Uint16(data[i-1:]))
		}
	}
	return string(utf16.Decode(units))
}

// lineEnds also drops byte-order marks, which concatenated files have in the middle, and DOS's end of file.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")

// parse lists the assignments of a .properties file, in order.
func parse(file string, data []byte) ([]assignment, error) {
	var all []assignment
	lines := strings.Split(lineEnds.Replace(decode(data)), "\n")
	for i := 0; i < len(lines); i++ {
		place := Place{file, i + 1}
		if first := strings.TrimSpace(lines[i]); first == "" || first[0] == '#' || first[0] == '!' {
			continue
		}
		var logical strings.Builder
		for ; continues(lines[i:]); i++ {
			logical.WriteString(strings.TrimSuffix(strings.TrimSpace(lines[i]), `\`))
		}
		logical.WriteString(strings.TrimSpace(lines[i]))
		if strings.ContainsRune(logical.String(), 0) {
			return nil, place.errorf("this is not text.\nSave the file as UTF-8.")
		}
		if logical.Len() > 0 {
			key, value := cutKey(logical.String())
			value = unescapeUnicode(value)
			all = append(all, newAssignment(unescape(unescapeUnicode(key)), unescape(value), value, place))
		}
	}
	return all, nil
}

var (
	windowsFolder = regexp.MustCompile(`\\[^\\\s,;:]+\\$`)
	newKey        = regexp.MustCompile(`^([#!@]|[\w.+-]+\s*\+?[=:])`)
)

// continues reports whether the first line goes on in the second. A path such as build\classes\ before
// another key does not.
func continues(lines []string) bool {
	line := strings.TrimSpace(lines[0])
	backslashes := len(line) - len(strings.TrimRight(line, `\`))
	return len(lines) > 1 && backslashes%2 == 1 && (!windowsFolder.MatchString(line) || !newKey.MatchString(lines[1]))
}

// cutKey splits a line at =, : or a blank. The + of an append stays with the key, wherever the blanks are.
func cutKey(line string) (key, value string) {
	key, escaped := line, false
	for i, r := range line {
		if !escaped && (r == '=' || r == ':' || unicode.IsSpace(r)) {
			key, value = line[:i], strings.TrimSpace(line[i:])
			break
		}
		escaped = !escaped && r == '\\'
	}
	if rest, plus := strings.CutPrefix(value, "+"); plus && strings.HasPrefix(strings.TrimSpace(rest), "=") {
		key, value = key+"+", strings.TrimSpace(rest)
	}
	if value != "" && (value[0] == '=' || value[0] == ':') {
		value = strings.TrimSpace(value[1:])
	}
	return key, value
}

var (
	unicodeEscapes = regexp.MustCompile(`\\\\|(?:\\u[[:xdigit:]]{4})+`)
	otherEscape    = regexp.MustCompile(`\\.?`)
)

// unescapeUnicode leaves a malformed \u alone: it is likely to be a folder such as \users.
func unescapeUnicode(raw string) string {
	return unicodeEscapes.ReplaceAllStringFunc(raw, func(escapes string) string {
		if escapes == `\\` {
			return escapes
		}
		var units []uint16
		for _, digits := range strings.Split(escapes, `\u`)[1:] {
			unit, _ := strconv.ParseUint(digits, 16, 16) // the pattern has checked them
			units = append(units, uint16(unit))
		}
		return strings.ReplaceAll(string(utf16.Decode(units)), `\`, `\\`)
	})
}

func unescape(raw string) string {
	return otherEscape.ReplaceAllStringFunc(raw, func(escape string) string {
		if i := strings.Index("tnrf", escape[1:]); i >= 0 && len(escape) == 2 {
			return "\t\n\r\f"[i : i+1]
		}
		return escape[1:]
	})
}

// Properties reads the plain .properties file that a key names.
func (c *Config) Properties(key, fallback string) map[string]string {
	_, assignments, err := load(c.Path(key, fallback), Place{})
	if err != nil {
		c.Reject(key, "%v", err)
	}
	values := map[string]string{}
	for _, a := range assignments {
		values[a.key] = a.value
	}
	return values
}
