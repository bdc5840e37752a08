package reflection

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/lang"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// firstMajorVersion, added to a release, gives the version of its class files.
const firstMajorVersion = 44

func registerClasses(l *vm.Library) {
	l.Class(classClass).
		Native("getDeclaringClass0", fromFile(declaringClass)).
		Native("getSimpleBinaryName0", fromFile(func(m *vm.Machine, class *vm.Class) vm.Ref { return literalOrNull(m, ownRow(class).Name) })).
		Native("getEnclosingMethod0", fromFile(enclosingMethod)).
		Native("getGenericSignature0", fromFile(func(m *vm.Machine, class *vm.Class) vm.Ref {
			return literalOrNull(m, class.File.Signature(class.File.Attributes))
		})).
		Native("getPermittedSubclasses0", fromFile(permittedSubclasses)).
		Native("getRecordComponents0", fromFile(recordComponents)).
		Native("isRecord0", lang.Asks(isRecord)).
		Native("getDeclaredClasses0", memberClasses).
		Native("getNestHost0", func(c *vm.Call) { c.ReturnRef(c.Mirror(c.NestHost(c.ClassArg(0)))) }).
		Native("getNestMembers0", nestMembers).
		Native("getClassAccessFlagsRaw0", func(c *vm.Call) { c.Return(uint64(c.ClassArg(0).Access)) }).
		Native("getClassFileVersion0", func(c *vm.Call) {
			if file := c.ClassArg(0).File; file != nil {
				c.Return(uint64(file.Minor)<<16 | uint64(file.Major))
			} else {
				c.ReturnInt(firstMajorVersion + c.JDK.Release)
			}
		})
}

// fromFile makes a native of a question whose answer is null for arrays and primitive types.
func fromFile(answer func(*vm.Machine, *vm.Class) vm.Ref) vm.Native {
	return func(c *vm.Call) {
		if class := c.ClassArg(0); class.File != nil {
			c.ReturnRef(answer(c.Machine, class))
		}
	}
}

// ownRow is what a class's InnerClasses attribute says of the class itself; zero for a top-level class.
func ownRow(class *vm.Class) cf.InnerClass {
	for _, row := range class.File.InnerClasses() {
		if row.Inner == class.Name {
			return row
		}
	}
	return cf.InnerClass{}
}

func declaringClass(m *vm.Machine, class *vm.Class) vm.Ref {
	name := ownRow(class).Outer
	if name == "" {
		return 0
	}
	outer := m.Load(class.Loader, name)
	for _, row := range outer.File.InnerClasses() {
		if row.Inner == class.Name && m.Find(outer.Loader, row.Inner) == class {
			return m.Mirror(outer)
		}
	}
	m.Throw("java/lang/IncompatibleClassChangeError", outer.JavaName()+" and "+class.JavaName()+" disagree on InnerClasses attribute")
	return 0
}

func enclosingMethod(m *vm.Machine, class *vm.Class) vm.Ref {
	owner, name, descriptor := class.File.EnclosingMethod()
	if owner == "" {
		return 0
	}
	return m.NewRefs(objectClass, m.Mirror(m.Load(class.Loader, owner)), literalOrNull(m, name), literalOrNull(m, descriptor))
}

func memberClasses(c *vm.Call) {
	class := c.ClassArg(0)
	var names []string
	if class.File != nil {
		for _, row := range class.File.InnerClasses() {
			if row.Outer == class.Name {
				names = append(names, row.Inner)
			}
		}
	}
	c.ReturnRef(lang.Mirrors(c.Machine, loadAll(c.Machine, class, names)))
}

func nestMembers(c *vm.Call) {
	host := c.NestHost(c.ClassArg(0))
	members := []*vm.Class{host}
	for _, member := range loadable(c.Machine, host, host.File.NestMembers()) {
		if c.NestHost(member) == host {
			members = append(members, member)
		}
	}
	c.ReturnRef(lang.Mirrors(c.Machine, members))
}

func permittedSubclasses(m *vm.Machine, class *vm.Class) vm.Ref {
	names := class.File.PermittedSubclasses()
	if len(names) == 0 {
		return 0
	}
	return lang.Mirrors(m, loadable(m, class, names))
}

// loadable is loadAll, but leaves out the classes that fail to load.
func loadable(m *vm.Machine, from *vm.Class, names []string) []*vm.Class {
	var classes []*vm.Class
	for _, name := range names {
		m.Catch(func() { classes = append(classes, m.Load(from.Loader, name)) })
	}
	return classes
}

func isRecord(class *vm.Class) bool {
	if class.File == nil || class.Super == nil || class.Super.Name != "java/lang/Record" {
		return false
	}
	_, declared := class.File.RecordComponents()
	return declared
}

func recordComponents(m *vm.Machine, class *vm.Class) vm.Ref {
	const kind = "java/lang/reflect/RecordComponent"
	components, declared := class.File.RecordComponents()
	if !declared {
		return 0
	}
	objects := make([]vm.Ref, len(components))
	for i, component := range components {
		object := newDeclared(m, kind, class, &component)
		m.SetRefField(object, "name", m.Literal(component.Name))
		m.SetRefField(object, "type", m.Mirror(m.ClassFor(class.Loader, component.Descriptor)))
		m.SetRefField(object, "typeAnnotations", rawAttribute(m, class, component.Attributes, typeAnnotations))
		if accessor := class.Declared(component.Name, "()"+component.Descriptor); accessor != nil {
			m.SetRefField(object, "accessor", NewExecutable(m, accessor))
		}
		objects[i] = object
	}
	return m.NewRefs(kind, objects...)
}
