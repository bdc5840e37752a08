package classfile

import "strings"

// firstVersions holds the class file version that introduced each of the newer constants.
var firstVersions = [256]uint16{
	TagMethodHandle: 51, TagMethodType: 51, TagInvokeDynamic: 51, TagModule: 53, TagPackage: 53, TagDynamic: 55,
}

func (c *Class) checkPool() error {
	table := c.attributeReader(c.Attributes, "BootstrapMethods")
	bootstraps := table.count(4)
	for i := 1; i < c.Pool.Len(); i++ {
		if fault := c.constantFault(uint16(i), bootstraps); fault != "" {
			return malformed("constant %d %s", i, fault)
		}
	}
	return nil
}

// constantFault says what is wrong with a constant, or returns "".
func (c *Class) constantFault(i uint16, bootstraps int) string {
	p := &c.Pool
	tag := p.Tag(i)
	if c.Major < firstVersions[tag] {
		return "is of a kind that this class file version does not have"
	}
	switch tag {
	case TagUTF8:
		if !validUTF8(p.UTF8(i)) {
			return "is not valid modified UTF-8"
		}
	case TagClass:
		if name := p.ClassName(i); !validClassName(name) && (!isArray(name) || !validFieldDescriptor(name)) {
			return "is not a valid class name"
		}
	case TagString:
		if p.Tag(p.operand(i, 0)) != TagUTF8 {
			return "is a string without text"
		}
	case TagModule, TagPackage:
		if c.Access&accModule == 0 || p.Tag(p.operand(i, 0)) != TagUTF8 {
			return "names a module or a package where none can be"
		}
	case TagField, TagMethod, TagInterfaceMethod:
		return refFault(tag, p.Ref(i))
	case TagNameAndType:
		if name, descriptor := p.NameAndType(i); name == "" || descriptor == "" {
			return "lacks a name or a descriptor"
		}
	case TagMethodType:
		if !validMethodDescriptor(p.MethodType(i)) {
			return "is not a valid method type"
		}
	case TagMethodHandle:
		if !c.validHandle(i) {
			return "is not a valid method handle"
		}
	case TagDynamic, TagInvokeDynamic:
		bootstrap, name, descriptor := p.Dynamic(i)
		if bootstrap >= bootstraps {
			return "refers to a bootstrap method that the class does not have"
		}
		if tag == TagDynamic && !validField(name, descriptor) || tag == TagInvokeDynamic && !validMethod(name, descriptor) {
			return "has an invalid name or descriptor"
		}
	}
	return ""
}

func refFault(tag Tag, ref Ref) string {
	switch {
	case ref.Class == "":
		return "refers to a member of something that is not a class"
	case tag == TagField && !validField(ref.Name, ref.Descriptor):
		return "refers to a field with an invalid name or descriptor"
	case tag != TagField && !validMethod(ref.Name, ref.Descriptor):
		return "refers to a method with an invalid name or descriptor"
	case tag == TagMethod && ref.Name == "<clinit>":
		return "refers to a class initialiser"
	}
	return ""
}

func (c *Class) validHandle(i uint16) bool {
	kind, ref := c.Pool.MethodHandle(i)
	target := c.Pool.Tag(c.Pool.operand(i, 1))
	ordinary := !strings.HasPrefix(ref.Name, "<")
	switch kind {
	case RefGetField, RefGetStatic, RefPutField, RefPutStatic:
		return target == TagField
	case RefInvokeVirtual:
		return ordinary && target == TagMethod
	case RefInvokeStatic, RefInvokeSpecial:
		return ordinary && (target == TagMethod || target == TagInterfaceMethod && c.Major >= 52)
	case RefNewInvokeSpecial:
		return ref.Name == "<init>" && target == TagMethod
	case RefInvokeInterface:
		return ordinary && target == TagInterfaceMethod
	}
	return false
}

// Loadable reports whether a constant of this kind is a value, as ldc and bootstrap methods take.
func (t Tag) Loadable() bool {
	return t >= TagInteger && t <= TagString || t >= TagMethodHandle && t <= TagDynamic
}

func (c *Class) checkBootstraps() error {
	body := c.Attribute(c.Attributes, "BootstrapMethods")
	if body == nil || c.Major < 51 {
		return nil
	}
	r := reader{data: body}
	for i := range r.count(4) {
		valid := c.Pool.Tag(r.u16()) == TagMethodHandle
		for range r.count(2) {
			valid = c.Pool.Tag(r.u16()).Loadable() && valid
		}
		if !valid {
			return malformed("bootstrap method %d refers to a constant of the wrong kind", i)
		}
	}
	if !r.exhausted() {
		return malformed("the BootstrapMethods attribute has the wrong length")
	}
	return nil
}
