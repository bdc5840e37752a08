package reflection

import (
	"github.com/sojourner-mc/sojourner/internal/bootstrap"
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/lang"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The access flags that the JVM specification defines for each kind of member.
const (
	fieldModifiers  = 0x50df
	methodModifiers = 0x1dff
)

func registerMembers(l *vm.Library) {
	l.Class(classClass).
		Native("getDeclaredFields0", declaredFields).
		Native("getDeclaredMethods0", declaredExecutables(methodClass, func(name string) bool { return name[0] != '<' && name != bootstrap.EntryName })).
		Native("getDeclaredConstructors0", declaredExecutables(constructorClass, func(name string) bool { return name == "<init>" }))
	l.Class(methodClass).Silent("getGenericInfo")
	l.Class(constructorClass).Silent("getGenericInfo")
	l.Class(executableClass).Silent("privateGetParameters parameterData").Native("getParameters0", parameters)
}

// FieldOf is the field that a java.lang.reflect.Field stands for.
func FieldOf(m *vm.Machine, object vm.Ref) *vm.Field {
	return &m.Reflected(m.RefField(object, "clazz")).Fields[m.Get(object, "slot")]
}

// MethodOf is the method that a java.lang.reflect.Method or Constructor stands for.
func MethodOf(m *vm.Machine, object vm.Ref) *vm.Method {
	return m.Reflected(m.RefField(object, "clazz")).MethodAt(int(m.Get(object, "slot")))
}

func declaredFields(c *vm.Call) {
	class, publicOnly := c.ClassArg(0), c.Bool(1)
	var fields []vm.Ref
	if class.File != nil {
		c.Verify(class)
		for slot, member := range class.File.Fields {
			if !publicOnly || member.Access&cf.AccPublic != 0 {
				fields = append(fields, newField(c.Machine, class, slot))
			}
		}
	}
	c.ReturnRef(c.NewRefs(fieldClass, fields...))
}

func declaredExecutables(kind string, isOfKind func(name string) bool) vm.Native {
	return func(c *vm.Call) {
		class, publicOnly := c.ClassArg(0), c.Bool(1)
		var executables []vm.Ref
		if class.File != nil {
			c.Verify(class)
			for slot, member := range class.File.Methods {
				if isOfKind(member.Name) && (!publicOnly || member.Access&cf.AccPublic != 0) {
					executables = append(executables, NewExecutable(c.Machine, class.MethodAt(slot)))
				}
			}
		}
		c.ReturnRef(c.NewRefs(kind, executables...))
	}
}

func newField(m *vm.Machine, class *vm.Class, slot int) vm.Ref {
	member := &class.File.Fields[slot]
	object := newDeclared(m, fieldClass, class, member)
	m.Set(object, "slot", vm.Int(slot))
	m.Set(object, "modifiers", uint64(member.Access&fieldModifiers))
	m.SetRefField(object, "name", m.Literal(member.Name))
	m.SetRefField(object, "type", m.Mirror(m.ClassFor(class.Loader, member.Descriptor)))
	if m.ClassOf(object).Field("trustedFinal") != nil {
		m.Set(object, "trustedFinal", vm.Bool(member.Access&cf.AccFinal != 0 && (member.Access&cf.AccStatic != 0 || class.Hidden || isRecord(class))))
	}
	return object
}

// NewExecutable makes the java.lang.reflect.Method or Constructor for a method of a class file.
func NewExecutable(m *vm.Machine, method *vm.Method) vm.Ref {
	class, kind := method.Class, methodClass
	if method.Name == "<init>" {
		kind = constructorClass
	}
	params, result := cf.SplitDescriptor(method.Descriptor)
	paramTypes := make([]*vm.Class, len(params))
	for i, param := range params {
		paramTypes[i] = m.ClassFor(class.Loader, param)
	}
	object := newDeclared(m, kind, class, method.Member)
	m.Set(object, "slot", vm.Int(method.Slot))
	m.Set(object, "modifiers", uint64(method.Access&methodModifiers))
	m.SetRefField(object, "parameterTypes", lang.Mirrors(m, paramTypes))
	m.SetRefField(object, "exceptionTypes", lang.Mirrors(m, loadAll(m, class, class.File.Exceptions(method.Member))))
	m.SetRefField(object, "parameterAnnotations", rawAttribute(m, class, method.Attributes, "RuntimeVisibleParameterAnnotations"))
	if kind == methodClass {
		m.SetRefField(object, "name", m.Literal(method.Name))
		m.SetRefField(object, "returnType", m.Mirror(m.ClassFor(class.Loader, result)))
		m.SetRefField(object, "annotationDefault", rawAttribute(m, class, method.Attributes, "AnnotationDefault"))
	}
	return object
}

// newDeclared makes an object with what fields, methods and record components have in common.
func newDeclared(m *vm.Machine, kind string, class *vm.Class, member *cf.Member) vm.Ref {
	object := allocate(m, kind)
	m.SetRefField(object, "clazz", m.Mirror(class))
	m.SetRefField(object, "signature", literalOrNull(m, class.File.Signature(member.Attributes)))
	m.SetRefField(object, "annotations", rawAttribute(m, class, member.Attributes, annotations))
	return object
}

func parameters(c *vm.Call) {
	const kind = "java/lang/reflect/Parameter"
	method := MethodOf(c.Machine, c.Ref(0))
	params, recorded := method.Class.File.MethodParameters(method.Member)
	if !recorded {
		return
	}
	objects := make([]vm.Ref, len(params))
	for i, param := range params {
		objects[i] = allocate(c.Machine, kind)
		c.SetRefField(objects[i], "name", literalOrNull(c.Machine, param.Name))
		c.SetRefField(objects[i], "executable", c.Ref(0))
		c.Set(objects[i], "modifiers", uint64(param.Access))
		c.Set(objects[i], "index", vm.Int(i))
	}
	c.ReturnRef(c.NewRefs(kind, objects...))
}

// allocate makes an object of a JDK class without running a constructor.
func allocate(m *vm.Machine, name string) vm.Ref {
	class := m.Class(name)
	m.EnsureInitialized(class)
	return m.New(class)
}

func loadAll(m *vm.Machine, from *vm.Class, names []string) []*vm.Class {
	classes := make([]*vm.Class, len(names))
	for i, name := range names {
		classes[i] = m.Load(from.Loader, name)
	}
	return classes
}

func literalOrNull(m *vm.Machine, symbol string) vm.Ref {
	if symbol == "" {
		return 0
	}
	return m.Literal(symbol)
}
