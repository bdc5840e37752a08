package classfile

import "unicode/utf16"

const replacementCharacter = 0xFFFD

// DecodeString turns modified UTF-8 into UTF-16. A malformed byte becomes U+FFFD.
func DecodeString(modifiedUTF8 string) []uint16 {
	units := make([]uint16, 0, len(modifiedUTF8))
	for s := modifiedUTF8; s != ""; {
		unit, size := decodeUnit(s)
		units, s = append(units, unit), s[max(size, 1):]
	}
	return units
}

// decodeUnit decodes the start of s; size is 0 if that is malformed.
func decodeUnit(s string) (unit uint16, size int) {
	switch b := uint16(s[0]); {
	case b != 0 && b < 0x80:
		return b, 1
	case b&0xE0 == 0xC0 && len(s) >= 2 && s[1]&0xC0 == 0x80:
		return b&0x1F<<6 | uint16(s[1]&0x3F), 2
	case b&0xF0 == 0xE0 && len(s) >= 3 && s[1]&0xC0 == 0x80 && s[2]&0xC0 == 0x80:
		return b<<12 | uint16(s[1]&0x3F)<<6 | uint16(s[2]&0x3F), 3
	}
	return replacementCharacter, 0
}

// EncodeString turns UTF-16 into modified UTF-8.
func EncodeString(units []uint16) string {
	text := make([]byte, 0, len(units))
	for _, u := range units {
		switch {
		case u != 0 && u < 0x80:
			text = append(text, byte(u))
		case u < 0x800:
			text = append(text, 0xC0|byte(u>>6), 0x80|byte(u&0x3F))
		default:
			text = append(text, 0xE0|byte(u>>12), 0x80|byte(u>>6&0x3F), 0x80|byte(u&0x3F))
		}
	}
	return string(text)
}

func validUTF8(s string) bool {
	for i := 0; i < len(s); {
		if s[i] != 0 && s[i] < 0x80 {
			i++
			continue
		}
		_, size := decodeUnit(s[i:])
		if size == 0 {
			return false
		}
		i += size
	}
	return true
}

// Text turns modified UTF-8 into Go's.
func Text(modifiedUTF8 string) string { return string(utf16.Decode(DecodeString(modifiedUTF8))) }
