package verify

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/classfile"
)

// The first type byte of each form of stack map frame; below oneItem, the frame is unchanged.
const (
	formOneItem         = 64
	formReserved        = 128
	formOneItemExtended = 247
	formSameExtended    = 251 // just below it locals are removed, and just above it they are added
	formFull            = 255
)

// stackMapReader decodes a StackMapTable attribute.
type stackMapReader struct {
	*method
	data []byte
}

// readStackMap returns the frames that the method declares, by offset.
func (m *method) readStackMap() map[int]*frame {
	r := stackMapReader{m, m.class.Attribute(m.code.Attributes, "StackMapTable")}
	if len(r.data) == 0 {
		return nil
	}
	count := r.u16()
	frames := make(map[int]*frame, min(count, len(r.data)))
	previous, offset := &frame{locals: m.parameters(), mustInitialise: m.mustInitialise}, -1
	for ; count > 0 && m.err == nil; count-- {
		f, delta := r.readFrame(previous)
		offset += delta + 1
		if !m.isInstruction(offset) {
			m.fail("the stack map has a frame for offset %d, where no instruction starts", offset)
		} else if len(f.locals) > m.code.MaxLocals || len(f.stack) > m.code.MaxStack {
			m.fail("the stack map's frame for offset %d is larger than the method's", offset)
		}
		frames[offset], previous = f, f
	}
	if len(r.data) > 0 {
		m.fail("the stack map has extra bytes at its end")
	}
	return frames
}

func (r *stackMapReader) u8() int {
	if len(r.data) == 0 {
		r.fail("the stack map is truncated")
		return 0
	}
	b := r.data[0]
	r.data = r.data[1:]
	return int(b)
}

func (r *stackMapReader) u16() int { return r.u8()<<8 | r.u8() }

func (r *stackMapReader) readFrame(previous *frame) (f *frame, delta int) {
	f = &frame{locals: previous.locals, mustInitialise: previous.mustInitialise}
	form := r.u8()
	if delta = form % formOneItem; form >= formReserved {
		delta = r.u16()
	}
	switch {
	case form < formOneItem, form == formSameExtended:
		return f, delta
	case form < formReserved, form == formOneItemExtended:
		f.stack = r.appendTypes(nil, 1)
	case form < formOneItemExtended:
		r.fail("the stack map has a frame of the unknown form %d", form)
	case form < formSameExtended:
		f.locals = r.chop(f.locals, formSameExtended-form)
	case form < formFull:
		r.spend(keepCost * len(f.locals))
		f.locals = r.appendTypes(slices.Clip(f.locals), form-formSameExtended)
	default:
		f.locals = r.appendTypes(nil, r.u16())
		f.stack = r.appendTypes(nil, r.u16())
	}
	r.spend(len(f.locals))
	f.mustInitialise = slices.Contains(f.locals, uninitialisedThis) || slices.Contains(f.stack, uninitialisedThis)
	return f, delta
}

func (r *stackMapReader) chop(locals []vtype, count int) []vtype {
	for range count {
		n := len(locals)
		if n == 0 {
			r.fail("the stack map removes more local variables than there are")
			break
		}
		if locals[n-1] == secondHalf {
			n--
		}
		locals = locals[:n-1]
	}
	return locals
}

func (r *stackMapReader) appendTypes(slots []vtype, count int) []vtype {
	for ; count > 0 && r.err == nil; count-- {
		slots = appendValue(slots, r.readType())
	}
	return slots
}

func (r *stackMapReader) readType() vtype {
	switch t := vtype(r.u8()); {
	case t < reference:
		return t
	case t == reference:
		if name := r.class.Pool.ClassName(uint16(r.u16())); name != "" {
			return r.named(name)
		}
	case t == uninitialised:
		if at := r.u16(); r.isInstruction(at) && r.code.Bytecode[at] == classfile.New {
			return t.with(at)
		}
	}
	r.fail("the stack map has an invalid type")
	return top
}
