package classfile

import "strconv"

// Annotation holds an annotation's strings, enum constants and whole numbers, booleans among them, by element.
// An array gives several. Elements that are left at their defaults are absent.
type Annotation map[string][]string

// Annotation finds an annotation of a type, such as "Lorg/junit/Test;", whatever its retention; nil if there is none.
func (c *Class) Annotation(in Attributes, descriptor string) Annotation {
	for _, name := range [...]string{"RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations"} {
		r := c.attributeReader(in, name)
		if found := c.readAnnotations(&r, descriptor); found != nil {
			return found
		}
	}
	return nil
}

// ParameterAnnotations is Annotation for each parameter of a method, as far as the last that has one.
func (c *Class) ParameterAnnotations(m *Member, descriptor string) (all []Annotation) {
	for _, name := range [...]string{"RuntimeVisibleParameterAnnotations", "RuntimeInvisibleParameterAnnotations"} {
		r := c.attributeReader(m.Attributes, name)
		listed := int(r.u8())
		params, _ := SplitDescriptor(m.Descriptor)
		for i := max(len(params)-listed, 0); i < len(params); i++ { // the compiler's own come first, and are not listed
			if found := c.readAnnotations(&r, descriptor); found != nil && i >= len(all) {
				all = append(append(all, make([]Annotation, i-len(all))...), found)
			}
		}
	}
	return all
}

// readAnnotations reads a whole list, and returns the one of a type.
func (c *Class) readAnnotations(r *reader, descriptor string) (found Annotation) {
	for range r.count(4) {
		if c.Pool.UTF8(r.u16()) != descriptor {
			r.skipElementValues(true, 0)
			continue
		}
		elements := Annotation{}
		for range r.count(5) {
			element := c.Pool.UTF8(r.u16())
			elements[element] = c.appendElementValue(nil, r, 0)
		}
		if !r.short && found == nil {
			found = elements
		}
	}
	return found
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
		r.skip(2)
		return append(values, c.Pool.UTF8(r.u16()))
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
