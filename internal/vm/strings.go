package vm

import (
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
)

// compact gives the bytes and coder of a String, for UTF-8 or the class file's variant of it.
func compact(text string) (value []byte, coder uint64) {
	if isASCII(text) {
		return []byte(text), 0
	}
	var units []uint16
	if utf8.ValidString(text) {
		units = utf16.Encode([]rune(text))
	} else {
		units = classfile.DecodeString(text)
	}
	if slices.Max(units) > 0xff {
		coder = 1
	}
	for _, unit := range units {
		if value = append(value, byte(unit)); coder == 1 {
			value = append(value, byte(unit>>8))
		}
	}
	return value, coder
}

func isASCII[Text string | []byte](text Text) bool {
	for i := range len(text) {
		if text[i]-1 >= utf8.RuneSelf-1 {
			return false
		}
	}
	return true
}

// NewString makes a String from UTF-8 or the class file's variant of it.
func (m *Machine) NewString(text string) Ref {
	value, coder := compact(text)
	s := m.New(m.Known.String)
	m.Heap.Store(s, m.Known.stringValue, uint64(m.NewBytes(value)), heap.Reference)
	m.Heap.Set(s, m.Known.stringCoder, coder)
	return s
}

// Units gives the chars of a String.
func (m *Machine) Units(s Ref) []uint16 { return m.firstUnits(s, math.MaxInt) }

// StringPrefix gives the first chars of a String as UTF-8.
func (m *Machine) StringPrefix(s Ref, chars int) string {
	return string(utf16.Decode(m.firstUnits(s, chars)))
}

func (m *Machine) firstUnits(s Ref, most int) []uint16 {
	value, coder := m.StringBytes(s)
	units := make([]uint16, min(len(value)>>coder, most))
	for i := range units {
		if units[i] = uint16(value[i]); coder == 1 {
			units[i] = binary.LittleEndian.Uint16(value[2*i:])
		}
	}
	return units
}

// StringBytes views a String's Latin-1 bytes, or its UTF-16 ones when the coder is 1.
func (m *Machine) StringBytes(s Ref) (value []byte, coder uint64) {
	if m.Symbols != nil {
		m.concretize(s, m.Known.String.Field("coder"))
	}
	return m.Heap.Bytes(Ref(m.Heap.Word(s, m.Known.stringValue))), m.Heap.Word(s, m.Known.stringCoder)
}

// String gives a String as UTF-8, with '?' for a lone surrogate as Java has it; "" for null.
func (m *Machine) String(s Ref) string {
	if s == 0 {
		return ""
	}
	if value, coder := m.StringBytes(s); coder == 0 && isASCII(value) {
		return string(value)
	}
	units := m.Units(s)
	for i := 0; i < len(units); i++ {
		if i+1 < len(units) && utf16.DecodeRune(rune(units[i]), rune(units[i+1])) != utf8.RuneError {
			i++
		} else if utf16.IsSurrogate(rune(units[i])) {
			units[i] = '?'
		}
	}
	return string(utf16.Decode(units))
}

// Symbol gives a String as a class file would spell it.
func (m *Machine) Symbol(s Ref) string {
	if value, coder := m.StringBytes(m.NotNull(s)); coder == 0 && isASCII(value) {
		return string(value)
	}
	return classfile.EncodeString(m.Units(s))
}

// Literal is the interned String for a symbol of a class file.
func (m *Machine) Literal(symbol string) Ref {
	s := m.interned[symbol]
	switch {
	case s == 0:
		value, coder := compact(symbol)
		name := hash.Derive(hash.Name(symbol), 6)
		bytes := m.Heap.NewPermanent(m.Known.ByteArray.layout, len(value), hash.Derive(name, 0), 0)
		copy(m.Heap.Bytes(bytes), value)
		s = m.Heap.NewPermanent(m.Known.String.layout, 0, name, heap.Escaped)
		m.Heap.Prefill(s, m.Known.stringValue, uint64(bytes))
		m.Heap.Prefill(s, m.Known.stringCoder, coder)
		m.interned[symbol] = s
	case m.Heap.LayoutOf(s) == m.cellLayout:
		return m.CellRef(s)
	}
	return s
}

// Intern is String.intern. The pool stands outside the state, so once the search has begun it
// takes a copy of a new string, and not the string itself.
func (m *Machine) Intern(s Ref) Ref {
	symbol := m.Symbol(s)
	if m.interned[symbol] == 0 && !m.Heap.Frozen() && m.booted {
		m.interned[symbol] = m.Cell(hash.Derive(hash.Name(symbol), 7))
		m.SetCellRef(m.interned[symbol], s)
	}
	return m.Literal(symbol)
}
