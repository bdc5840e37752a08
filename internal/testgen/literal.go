package testgen

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode/utf16"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/text"
)

const (
	// longestLiteral is how many characters always fit a string constant, at three bytes each.
	longestLiteral = 20_000
	// shortestRun is the fewest equal characters that are written as a repetition.
	shortestRun = 100
)

func (v Value) isPrimitive() bool { return !javasrc.IsReference(v.Descriptor) }
func (v Value) isReal() bool      { return v.Descriptor == "F" || v.Descriptor == "D" }

// isDefault reports whether a new field or element has the value already.
func (v Value) isDefault() bool { return v.Object == nil && (!v.isPrimitive() || v.whole() == 0) }

// whole is a primitive's bits, with their sign extended.
func (v Value) whole() int64 {
	switch v.Descriptor {
	case "J", "D":
		return int64(v.Bits)
	case "B":
		return int64(int8(v.Bits))
	case "S":
		return int64(int16(v.Bits))
	case "C":
		return int64(uint16(v.Bits))
	}
	return int64(int32(v.Bits))
}

func (v Value) real() float64 {
	if v.Descriptor == "F" {
		return float64(math.Float32frombits(uint32(v.Bits)))
	}
	return math.Float64frombits(v.Bits)
}

// isOddNaN reports whether a value is a NaN with other bits than Java's constant.
func (v Value) isOddNaN() bool {
	return v.isReal() && math.IsNaN(v.real()) && v.whole() != 0x7fc00000 && v.whole() != 0x7ff8<<48
}

var wrappers = map[string]string{"I": "Integer", "J": "Long", "F": "Float", "D": "Double"}

// constant is the field of its wrapper class by which a number is known, or "".
func (v Value) constant() string {
	switch n := v.whole(); {
	case v.Descriptor == "I" && n == math.MinInt32, v.Descriptor == "J" && n == math.MinInt64:
		return "MIN_VALUE"
	case v.Descriptor == "I" && n == math.MaxInt32, v.Descriptor == "J" && n == math.MaxInt64:
		return "MAX_VALUE"
	case !v.isReal():
		return ""
	case math.IsNaN(v.real()):
		return "NaN"
	case math.IsInf(v.real(), 1):
		return "POSITIVE_INFINITY"
	case math.IsInf(v.real(), -1):
		return "NEGATIVE_INFINITY"
	}
	return ""
}

// bare writes a finite primitive where its type is known, so that a byte or a short needs no cast.
func (v Value) bare() string {
	switch v.Descriptor {
	case "F", "D":
		return javasrc.Real(v.real(), v.Descriptor).Text
	case "B", "S":
		return javasrc.Integer(v.whole(), "I")
	}
	return javasrc.Integer(v.whole(), v.Descriptor)
}

// primitive writes a value as an expression of exactly its type.
func (s *scope) primitive(v Value) string {
	switch {
	case v.isOddNaN() && v.Descriptor == "F":
		return fmt.Sprintf("%s.intBitsToFloat(%#x)", s.name("java/lang/Float"), uint32(v.Bits))
	case v.isOddNaN():
		return fmt.Sprintf("%s.longBitsToDouble(%#xL)", s.name("java/lang/Double"), v.Bits)
	case v.constant() != "":
		return s.name("java/lang/"+wrappers[v.Descriptor]) + "." + v.constant()
	case v.isReal():
		return v.bare()
	}
	return javasrc.Integer(v.whole(), v.Descriptor)
}

// stringOf joins a long string at run time, since javac would fold a sum into one constant.
func (s *scope) stringOf(units []uint16) string {
	var parts []string
	start := 0
	flush := func(end int) {
		for ; start < end; start = min(start+longestLiteral, end) {
			parts = append(parts, quote(units[start:min(start+longestLiteral, end)]))
		}
	}
	for at, end := 0, 0; at < len(units); at = end {
		for end < len(units) && units[end] == units[at] {
			end++
		}
		if end-at >= shortestRun {
			flush(at)
			parts, start = append(parts, fmt.Sprintf("%s.repeat(%d)", quote(units[at:at+1]), end-at)), end
		}
	}
	switch flush(len(units)); len(parts) {
	case 0:
		return `""`
	case 1:
		return parts[0]
	}
	return s.name("java/lang/String") + `.join("", ` + strings.Join(parts, ", ") + ")"
}

// escapeAfterSurrogate also matches each other pair of backslashes, so that none is taken for the start of an escape.
var escapeAfterSurrogate = regexp.MustCompile(`(\\ud[89ab][0-9a-f]{2})?\\\\`)

// quote writes a backslash in octal after a high surrogate, where javac 17 loses count of them.
func quote(units []uint16) string {
	return escapeAfterSurrogate.ReplaceAllStringFunc(javasrc.Quote(units, '"'), func(escapes string) string {
		if surrogate := strings.TrimSuffix(escapes, `\\`); surrogate != "" {
			return surrogate + `\134`
		}
		return escapes
	})
}

// quoteName writes a name from a class file as a string.
func quoteName(name string) string { return quote(cf.DecodeString(name)) }

func quoteClass(class string) string { return quoteName(strings.ReplaceAll(class, "/", ".")) }

// ascii writes other characters as Unicode escapes, so that javac's encoding does not matter.
func ascii(source string) string {
	escaped := make([]byte, 0, len(source))
	for _, r := range source {
		if r <= '~' {
			escaped = append(escaped, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return string(escaped)
}

// comment makes one line of any text. javac reads Unicode escapes even there, unless the backslash is doubled.
func comment(remark string) string {
	pieces := strings.Split(ascii(text.Escape(remark)), `\u`)
	for i, piece := range pieces[:len(pieces)-1] {
		if (len(piece)-len(strings.TrimRight(piece, `\`)))%2 == 0 {
			pieces[i] += `\`
		}
	}
	return "// " + strings.Join(pieces, `\u`)
}
