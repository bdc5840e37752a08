package record

import (
	"math"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// maxShownText is the most characters of a String that an event shows.
const maxShownText = 40

// value is one as the source would write it, or else an object, whose name comes later.
type value struct {
	text   string
	object *object
}

func listValues(values []value) string {
	texts := make([]string, len(values))
	for i, v := range values {
		if texts[i] = v.text; v.object != nil {
			texts[i] = v.object.Name
		}
	}
	return strings.Join(texts, ", ")
}

func (r *Recorder) valueAt(ref vm.Ref, field *vm.Field, index int) value {
	if field == nil {
		return r.valueOf(letterOf(r.m.ClassOf(ref).Element.Descriptor()), r.m.Element(ref, index))
	} else if field.IsDead() {
		return value{}
	}
	return r.valueOf(letterOf(field.Descriptor), r.m.Heap.Word(ref, field.Word))
}

func (r *Recorder) valueOf(letter byte, bits uint64) value {
	if letter != 'L' {
		return value{text: Primitive(letter, bits)}
	}
	if o := r.objects[vm.Ref(bits)]; o != nil && o.ref == vm.Ref(bits) && !o.literal {
		return value{object: o}
	}
	if text, literal := Literal(r.m, vm.Ref(bits)); literal {
		return value{text: text}
	}
	return value{object: r.object(vm.Ref(bits))}
}

// Primitive writes a value of the type with a descriptor's letter, as a register holds it.
func Primitive(letter byte, bits uint64) string {
	switch letter {
	case 'Z':
		return strconv.FormatBool(bits != 0)
	case 'C':
		return strconv.QuoteRune(rune(bits))
	case 'B', 'S', 'I':
		return strconv.Itoa(int(int32(bits)))
	case 'J':
		return strconv.FormatInt(int64(bits), 10)
	case 'F':
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(bits))), 'g', -1, 32)
	case 'D':
		return strconv.FormatFloat(math.Float64frombits(bits), 'g', -1, 64)
	}
	return ""
}

// Literal writes null, a String, a boxed primitive or an enum's constant. It reports false for any other object.
func Literal(m *vm.Machine, ref vm.Ref) (string, bool) {
	if ref == 0 {
		return "null", true
	}
	switch class := m.ClassOf(ref); {
	case class == m.Known.String:
		if m.RefField(ref, "value") == 0 { // it is being constructed
			return "", true
		}
		text := []rune(m.StringPrefix(ref, maxShownText+1))
		if len(text) > maxShownText {
			text = append(text[:maxShownText], '…')
		}
		return strconv.Quote(string(text)), true
	case !class.Program && class.Package() == "java/lang" && class.Field("TYPE") != nil && class.Field("value") != nil:
		return Primitive(class.Field("value").Descriptor[0], m.Get(ref, "value")), true
	case m.IsA(ref, "java/lang/Enum"):
		name := vm.Ref(m.Heap.Word(ref, m.Class("java/lang/Enum").Field("name").Word))
		return m.String(name), name != 0
	}
	return "", false
}
