package javasrc

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

const keywords = " _ abstract assert boolean break byte case catch char class const continue default do double else enum extends false final " +
	"finally float for goto if implements import instanceof int interface long native new null package private protected public return " +
	"short static strictfp super switch synchronized this throw throws transient true try void volatile while "

// IsIdentifier reports whether source can have a name.
func IsIdentifier(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && r != '_' && r != '$' && (i == 0 || !unicode.IsDigit(r) && !unicode.IsMark(r)) {
			return false
		}
	}
	return name != "" && !strings.Contains(keywords, " "+name+" ")
}

// Names hands out the names of one scope.
type Names map[string]bool

// Fresh makes an unused variable's or method's name from a hint.
func (n Names) Fresh(hint string) string {
	runes := []rune(strings.Trim(hint, "[]"))
	for i := 0; i < len(runes) && unicode.IsUpper(runes[i]); i++ {
		runes[i] = unicode.ToLower(runes[i])
	}
	base := string(runes)
	if !IsIdentifier(base + "1") {
		base = "value"
	}
	name := base
	// The last three would hide a package, or be taken for a statement.
	for i := 2; n[name] || !IsIdentifier(name) || name == "java" || name == "org" || name == "yield"; i++ {
		name = base + strconv.Itoa(i)
	}
	n[name] = true
	return name
}

// Quote writes UTF-16 as a literal, in ASCII, between two marks. No Unicode escape in it stands for a
// mark, a backslash or a line's end, which javac would take for the character itself.
func Quote(units []uint16, mark byte) string {
	quoted := []byte{mark}
	for _, unit := range units {
		switch i := strings.IndexRune("\b\t\n\f\r\\"+string(mark), rune(unit)); {
		case i >= 0:
			quoted = append(quoted, '\\', (`btnfr\` + string(mark))[i])
		case unit < ' ' || unit > '~':
			quoted = fmt.Appendf(quoted, `\u%04x`, unit)
		default:
			quoted = append(quoted, byte(unit))
		}
	}
	return string(append(quoted, mark))
}

// QuoteText writes a string's literal.
func QuoteText(text string) string { return Quote(utf16.Encode([]rune(text)), '"') }

// Unquote reads a literal with its marks.
func Unquote(literal string) (units []uint16, ok bool) {
	for rest := literal[1 : len(literal)-1]; rest != ""; {
		plain, escaped, found := strings.Cut(rest, `\`)
		if units = append(units, utf16.Encode([]rune(plain))...); !found {
			break
		} else if escaped == "" {
			return nil, false
		}
		digits, base := escaped[:len(escaped)-len(strings.TrimLeft(escaped, "01234567"))], 8
		if digits = digits[:min(len(digits), 3)]; len(digits) == 3 && digits[0] > '3' {
			digits = digits[:2]
		}
		if rest = escaped[len(digits):]; escaped[0] == 'u' && len(escaped) > 4 {
			digits, base, rest = escaped[1:5], 16, escaped[5:]
		}
		if i := strings.IndexByte(`btnfrs\"'`, escaped[0]); i >= 0 {
			units, rest = append(units, uint16("\b\t\n\f\r \\\"'"[i])), escaped[1:]
		} else if unit, err := strconv.ParseUint(digits, base, 16); err == nil {
			units = append(units, uint16(unit))
		} else {
			return nil, false
		}
	}
	return units, true
}

// Zero is the value that a field of a type starts with.
func Zero(descriptor string) string {
	if IsReference(descriptor) {
		return "null"
	}
	return Integer(0, descriptor)
}

// Integer writes a whole number as a constant of a primitive type.
func Integer(n int64, descriptor string) string {
	switch descriptor {
	case "Z":
		return strconv.FormatBool(n != 0)
	case "C":
		return Quote([]uint16{uint16(n)}, '\'')
	case "B", "S":
		return fmt.Sprintf("(%s) %d", cf.JavaName(descriptor), n)
	}
	return strconv.FormatInt(n, 10) + map[string]string{"J": "L", "F": ".0f", "D": ".0"}[descriptor]
}

// Constant is a number or a string in bytecode. Whole is set for an int or a long.
type Constant struct {
	Type, Text string
	Whole      int64
}

// Whole makes the constant of an int or a long.
func Whole(n int64, descriptor string) Constant {
	return Constant{descriptor, Integer(n, descriptor), n}
}

// Real makes the constant of a float or a double.
func Real(x float64, descriptor string) Constant {
	suffix, bits := "", 64
	if descriptor == "F" {
		suffix, bits = "f", 32
	}
	digits := strconv.FormatFloat(x, 'g', -1, bits)
	if quotient, special := map[string]string{"NaN": "0.0", "+Inf": "1.0", "-Inf": "-1.0"}[digits]; special {
		return Constant{Type: descriptor, Text: "(" + quotient + suffix + " / 0)"}
	} else if !strings.ContainsAny(digits, ".e") {
		digits += ".0"
	}
	return Constant{Type: descriptor, Text: digits + suffix}
}

// PoolConstant has no Type for an entry that is neither a number nor a string.
func PoolConstant(pool cf.Pool, index uint16) Constant {
	switch bits := pool.Bits(index); pool.Tag(index) {
	case cf.TagInteger:
		return Whole(int64(int32(bits)), "I")
	case cf.TagLong:
		return Whole(int64(bits), "J")
	case cf.TagFloat:
		return Real(float64(math.Float32frombits(uint32(bits))), "F")
	case cf.TagDouble:
		return Real(math.Float64frombits(bits), "D")
	case cf.TagString:
		return Constant{Type: StringType, Text: Quote(cf.DecodeString(pool.String(index)), '"')}
	}
	return Constant{}
}

// Operand is the 16 bits after an opcode.
func Operand(code []byte, at int) uint16 { return binary.BigEndian.Uint16(code[at+1:]) }

// Pushed is the constant that an instruction pushes, if it has a Type.
func Pushed(pool cf.Pool, code []byte, at int) Constant {
	switch op := int64(code[at]); {
	case op >= cf.IconstM1 && op <= cf.Iconst5:
		return Whole(op-cf.Iconst0, "I")
	case op == cf.Lconst0 || op == cf.Lconst1:
		return Whole(op-cf.Lconst0, "J")
	case op >= cf.Fconst0 && op <= cf.Fconst2:
		return Real(float64(op-cf.Fconst0), "F")
	case op == cf.Dconst0 || op == cf.Dconst1:
		return Real(float64(op-cf.Dconst0), "D")
	case op == cf.Bipush:
		return Whole(int64(int8(code[at+1])), "I")
	case op == cf.Sipush:
		return Whole(int64(int16(Operand(code, at))), "I")
	case op == cf.Ldc:
		return PoolConstant(pool, uint16(code[at+1]))
	case op == cf.LdcW || op == cf.Ldc2W:
		return PoolConstant(pool, Operand(code, at))
	}
	return Constant{}
}

// SwitchKeys lists a switch's cases, in the order of its targets after the default.
func SwitchKeys(code []byte, at int) (keys []int64) {
	word := func(i int) int64 { return int64(int32(binary.BigEndian.Uint32(code[(at+4)&^3+4*i:]))) }
	for i := range len(cf.AppendTargets(nil, code, at)) - 1 {
		if code[at] == cf.Tableswitch {
			keys = append(keys, word(1)+int64(i))
		} else {
			keys = append(keys, word(2+2*i))
		}
	}
	return keys
}
