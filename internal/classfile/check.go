package classfile

import "math/bits"

const (
	accModule     = 0x8000
	accVisibility = AccPublic | AccProtected | AccPrivate

	maxCodeLength     = 65535
	maxParameterSlots = 255
)

// check is the format check of a class whose outline is sound.
func (c *Class) check() error {
	for _, step := range [...]func() error{c.checkPool, c.checkBootstraps, c.checkDeclaration} {
		if err := step(); err != nil {
			return err
		}
	}
	if err := c.checkMembers("field", c.Fields, c.fieldFault); err != nil {
		return err
	}
	return c.checkMembers("method", c.Methods, c.methodFault)
}

func (c *Class) checkDeclaration() error {
	isInterface := c.Access&AccInterface != 0
	switch {
	case !validClassName(c.Name):
		return malformed("the class has no valid name")
	case c.Super == "" && c.Name != "java/lang/Object" && c.Access&accModule == 0:
		return malformed("the class has no superclass")
	case isArray(c.Super), isInterface && c.Super != "java/lang/Object":
		return malformed("%s cannot be the superclass", c.Super)
	case c.Access&AccFinal != 0 && c.Access&(AccAbstract|AccInterface) != 0:
		return malformed("the class is both final and abstract")
	}
	seen := make(map[string]bool, len(c.Interfaces))
	for _, name := range c.Interfaces {
		if !validClassName(name) || seen[name] {
			return malformed("the list of interfaces has an invalid or repeated entry %q", name)
		}
		seen[name] = true
	}
	if fault := c.attributesFault(c.Attributes); fault != "" {
		return malformed("the class %s", fault)
	}
	return nil
}

func (c *Class) checkMembers(kind string, members []Member, faultOf func(*Member) string) error {
	seen := make(map[[2]string]bool, len(members))
	for i := range members {
		m := &members[i]
		key := [2]string{m.Name, m.Descriptor}
		fault := c.attributesFault(m.Attributes)
		switch {
		case fault != "":
		case seen[key]:
			fault = "is declared twice"
		case bits.OnesCount16(m.Access&accVisibility) > 1:
			fault = "has more than one of public, protected and private"
		default:
			fault = faultOf(m)
		}
		if fault != "" {
			return malformed("the %s %q with descriptor %q %s", kind, m.Name, m.Descriptor, fault)
		}
		seen[key] = true
	}
	return nil
}

// attributesFault checks the names in a table, and that what decides behaviour is said only once.
func (c *Class) attributesFault(in Attributes) string {
	r := reader{data: in}
	seen := map[string]bool{}
	for range r.count(6) {
		index := r.u16()
		r.sized()
		if c.Pool.Tag(index) != TagUTF8 {
			return "has an attribute without a name"
		}
		switch name := c.Pool.UTF8(index); name {
		case "Code", "ConstantValue", "StackMapTable", "BootstrapMethods":
			if seen[name] {
				return "has two " + name + " attributes"
			}
			seen[name] = true
		}
	}
	return ""
}

func (c *Class) fieldFault(f *Member) string {
	const constant = AccPublic | AccStatic | AccFinal
	switch {
	case !validField(f.Name, f.Descriptor):
		return "has an invalid name or descriptor"
	case f.Access&AccFinal != 0 && f.Access&AccVolatile != 0:
		return "is both final and volatile"
	case c.Access&AccInterface != 0 && f.Access&constant != constant:
		return "is in an interface, but is not public, static and final"
	}
	body := c.Attribute(f.Attributes, "ConstantValue")
	if body != nil && f.Access&AccStatic != 0 && (len(body) != 2 || !fitsField(c.Pool.Tag(u16(body, 0)), f.Descriptor)) {
		return "has a constant value of the wrong type"
	}
	return ""
}

func fitsField(tag Tag, descriptor string) bool {
	switch descriptor {
	case "Z", "B", "C", "S", "I":
		return tag == TagInteger
	case "J":
		return tag == TagLong
	case "F":
		return tag == TagFloat
	case "D":
		return tag == TagDouble
	}
	return descriptor == "Ljava/lang/String;" && tag == TagString
}

func (c *Class) methodFault(m *Member) string {
	if !validMethod(m.Name, m.Descriptor) {
		return "has an invalid name or descriptor"
	}
	slots, _ := MethodSlots(m.Descriptor)
	if m.Access&AccStatic == 0 {
		slots++
	}
	body := c.Attribute(m.Attributes, "Code")
	switch {
	case slots > maxParameterSlots:
		return "has too many parameters"
	case !c.validMethodFlags(m):
		return "has modifiers that it cannot have"
	case m.Access&(AccAbstract|AccNative) != 0:
		if body != nil {
			return "is abstract or native, but has code"
		}
		return ""
	case body == nil:
		return "has no code"
	}
	return c.codeFault(body, slots)
}

func (c *Class) validMethodFlags(m *Member) bool {
	var forbidden uint16
	isInterface := c.Access&AccInterface != 0
	switch {
	case m.Name == "<clinit>":
		return m.Access&AccStatic != 0 && (c.Major < 51 || m.Descriptor == "()V")
	case m.Name == "<init>":
		return !isInterface && m.Access&(AccStatic|AccFinal|AccSynchronized|AccNative|AccAbstract) == 0
	case isInterface:
		forbidden = AccFinal | AccNative
	}
	if m.Access&AccAbstract != 0 {
		forbidden |= AccFinal | AccNative | AccPrivate | AccStatic
	}
	return m.Access&forbidden == 0
}

func (c *Class) codeFault(body []byte, parameterSlots int) string {
	r := reader{data: body}
	code := r.code()
	switch length := len(code.Bytecode); {
	case !r.exhausted():
		return "has a Code attribute of the wrong length"
	case length == 0 || length > maxCodeLength:
		return "has no instructions, or too many"
	case code.MaxLocals < parameterSlots:
		return "has fewer local variables than parameters"
	}
	for _, h := range code.Handlers {
		if h.Start >= h.End || h.End > len(code.Bytecode) || h.Target >= len(code.Bytecode) {
			return "has an exception handler outside its code"
		}
		if h.CatchType != 0 && c.Pool.Tag(h.CatchType) != TagClass {
			return "catches something that is not a class"
		}
	}
	return c.attributesFault(code.Attributes)
}
