package classfile

import "strconv"

// Annotation holds an annotation's strings and whole numbers, booleans among them, by element. An
// array gives several. Elements that are left at their defaults are absent.
type Annotation map[string][]string

// Annotation finds an annotation of a type, such as "Lorg/junit/Test;", whatever its retention; nil if there is none.
func (c *Class) Annotation(in Attributes, descriptor string) Annotation {
	for _, name := range [...]string{"RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations"} {
		r := c.attributeReader(in, name)
		for range r.count(4) {
			if c.Pool.UTF8(r.u16()) != descriptor {
				r.skipElementValues(true, 0)
				continue
			}
			elements := Annotation{}
			for range r.count(5) {
				element := c.Pool.UTF8(r.u16())
				elements[element] = c.appendElementValue(nil, &r, 0)
			}
			if !r.short {
				return elements
			}
		}
	}
	return nil
}

func (c *Class) appendElementValue(values []string, r *reader, depth int) []string {
	switch tag := r.u8(); {
	case tag == 's':
		return append(values, c.Pool.UTF8(r.u16()))
	case tag == 'Z' || tag == 'I':
		return append(values, strconv.Itoa(int(int32(c.Pool.Bits(r.u16())))))
	case tag == '[' && depth == 0:
		for range r.count(3) {
			values = c.appendElementValue(values, r, 1)
		}
	case tag == '[':
		r.skip(-1) // Java has no such element
	case tag == '@':
		r.skip(2)
		r.skipElementValues(true, 1)
	case tag == 'e':
		r.skip(4)
	default:
		r.skip(2)
	}
	return values
}

// First is an element's first value, or "".
func (a Annotation) First(element string) string {
	if values := a[element]; len(values) > 0 {
		return values[0]
	}
	return ""
}
