package classfile

import "iter"

// InnerClass is a row of the InnerClasses attribute. Outer is "" for a class that
// is not a member, and Name, the simple name, is "" for an anonymous one.
type InnerClass struct {
	Inner, Outer, Name string
	Access             uint16
}

// Parameter is a row of the MethodParameters attribute. Name is "" if it has none.
type Parameter struct {
	Name   string
	Access uint16
}

// named yields the body of each attribute with a name.
func (c *Class) named(in Attributes, name string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		r := reader{data: in}
		for range r.count(6) {
			index, body := r.u16(), r.sized()
			if r.short || c.Pool.UTF8(index) == name && !yield(body) {
				return
			}
		}
	}
}

// Attribute returns the body of the first attribute with a name, or nil if there is none.
func (c *Class) Attribute(in Attributes, name string) []byte {
	for body := range c.named(in, name) {
		return body
	}
	return nil
}

// attributeReader reads an attribute; an absent one reads as zeros.
func (c *Class) attributeReader(in Attributes, name string) reader {
	return reader{data: c.Attribute(in, name)}
}

// index returns the pool index with which an attribute starts, or 0.
func (c *Class) index(in Attributes, name string) uint16 {
	r := c.attributeReader(in, name)
	return r.u16()
}

func (c *Class) classList(in Attributes, name string) []string {
	r := c.attributeReader(in, name)
	return r.classNames(&c.Pool)
}

// Code decodes a method's code, or returns nil if it has none.
func (c *Class) Code(m *Member) *Code {
	r := c.attributeReader(m.Attributes, "Code")
	if r.data == nil {
		return nil
	}
	if code := r.code(); !r.short {
		return code
	}
	return nil
}

// Line returns the source line of an instruction, or 0 if it is unknown.
func (c *Class) Line(code *Code, bci int) int {
	if code == nil {
		return 0
	}
	best, bestStart := 0, 0
	for body := range c.named(code.Attributes, "LineNumberTable") {
		r := reader{data: body}
		for range r.count(4) {
			start, line := int(r.u16()), int(r.u16())
			if start == bci {
				return line
			}
			if start < bci && start >= bestStart {
				best, bestStart = line, start
			}
		}
	}
	return best
}

// LocalName returns the name of the variable that is in a slot at an instruction, or "" if it is unknown.
func (c *Class) LocalName(code *Code, slot, bci int) string {
	name, _ := c.Local(code, slot, bci, bci)
	return name
}

// Local finds a variable that is in a slot at some instruction from first to last. Its name is "" if there is none.
func (c *Class) Local(code *Code, slot, first, last int) (name, descriptor string) {
	if code == nil {
		return "", ""
	}
	for body := range c.named(code.Attributes, "LocalVariableTable") {
		r := reader{data: body}
		for range r.count(10) {
			start, length, name, descriptor := int(r.u16()), int(r.u16()), r.u16(), r.u16()
			if int(r.u16()) == slot && start <= last && first < start+length {
				return c.Pool.UTF8(name), c.Pool.UTF8(descriptor)
			}
		}
	}
	return "", ""
}

// SourceFile returns the name of the class's source file, or "".
func (c *Class) SourceFile() string { return c.Pool.UTF8(c.index(c.Attributes, "SourceFile")) }

// Bootstrap returns the pool indexes of a bootstrap method's handle and of its arguments.
func (c *Class) Bootstrap(index int) (handle uint16, args []uint16) {
	r := c.attributeReader(c.Attributes, "BootstrapMethods")
	if index < 0 || index >= r.count(4) {
		return 0, nil
	}
	for range index {
		r.skip(2)
		r.skip(2 * r.count(2))
	}
	handle = r.u16()
	args = make([]uint16, r.count(2))
	for i := range args {
		args[i] = r.u16()
	}
	return handle, args
}

// ConstantValue returns the pool index of a static field's initial value, or 0.
// The attribute means nothing on an instance field.
func (c *Class) ConstantValue(f *Member) uint16 {
	if f.Access&AccStatic == 0 {
		return 0
	}
	return c.index(f.Attributes, "ConstantValue")
}

// NestHost returns the class that this one names as the host of its nest, or "".
func (c *Class) NestHost() string { return c.Pool.ClassName(c.index(c.Attributes, "NestHost")) }

// NestMembers returns the classes of the nest that this one hosts.
func (c *Class) NestMembers() []string { return c.classList(c.Attributes, "NestMembers") }

// PermittedSubclasses returns the direct subclasses of a sealed class.
func (c *Class) PermittedSubclasses() []string {
	return c.classList(c.Attributes, "PermittedSubclasses")
}

// InnerClasses returns the nested classes that this class mentions, itself included if it is one.
func (c *Class) InnerClasses() []InnerClass {
	r := c.attributeReader(c.Attributes, "InnerClasses")
	var rows []InnerClass
	for range r.count(8) {
		rows = append(rows, InnerClass{c.Pool.ClassName(r.u16()), c.Pool.ClassName(r.u16()), c.Pool.UTF8(r.u16()), r.u16()})
	}
	return rows
}

// EnclosingMethod says where a local or anonymous class is declared; name is "" outside a method.
func (c *Class) EnclosingMethod() (class, name, descriptor string) {
	r := c.attributeReader(c.Attributes, "EnclosingMethod")
	class = c.Pool.ClassName(r.u16())
	name, descriptor = c.Pool.NameAndType(r.u16())
	return class, name, descriptor
}

// RecordComponents returns a record's components, and whether the class is a record.
func (c *Class) RecordComponents() ([]Member, bool) {
	r := c.attributeReader(c.Attributes, "Record")
	components := r.members(&c.Pool, false)
	if r.short {
		return nil, false
	}
	return components, true
}

// Exceptions returns the classes in a method's throws clause.
func (c *Class) Exceptions(m *Member) []string { return c.classList(m.Attributes, "Exceptions") }

// Signature returns the generic signature of a class, member or record component, or "".
func (c *Class) Signature(in Attributes) string { return c.Pool.UTF8(c.index(in, "Signature")) }

// MethodParameters returns a method's parameters, and whether the class file records them.
func (c *Class) MethodParameters(m *Member) ([]Parameter, bool) {
	r := c.attributeReader(m.Attributes, "MethodParameters")
	params := make([]Parameter, r.u8())
	for i := range params {
		params[i] = Parameter{c.Pool.UTF8(r.u16()), r.u16()}
	}
	if r.short {
		return nil, false
	}
	return params, true
}

// HasAnnotation reports whether there is a runtime-visible annotation of a type, such as "Lorg/junit/Test;".
func (c *Class) HasAnnotation(in Attributes, descriptor string) bool {
	r := c.attributeReader(in, "RuntimeVisibleAnnotations")
	for range r.count(4) {
		if c.Pool.UTF8(r.u16()) == descriptor {
			return !r.short
		}
		r.skipElementValues(true, 0)
	}
	return false
}

// AnnotationText is the String that is the only element of a run-time annotation, or "".
func (c *Class) AnnotationText(in Attributes, descriptor string) string {
	r := c.attributeReader(in, "RuntimeVisibleAnnotations")
	for range r.count(4) {
		if c.Pool.UTF8(r.u16()) != descriptor {
			r.skipElementValues(true, 0)
		} else if elements, _, tag := r.u16(), r.u16(), r.u8(); elements == 1 && tag == 's' {
			return c.Pool.UTF8(r.u16())
		}
	}
	return ""
}

// maxAnnotationDepth keeps a crafted file from exhausting the stack.
const maxAnnotationDepth = 256

// skipElementValues skips the named elements of an annotation, or the unnamed ones of an array.
func (r *reader) skipElementValues(named bool, depth int) {
	if depth > maxAnnotationDepth {
		r.skip(-1)
	}
	for range r.count(3) {
		if named {
			r.skip(2)
		}
		switch r.u8() {
		case 'e':
			r.skip(4)
		case '@':
			r.skip(2)
			r.skipElementValues(true, depth+1)
		case '[':
			r.skipElementValues(false, depth+1)
		default:
			r.skip(2)
		}
	}
}
