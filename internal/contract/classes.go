package contract

import (
	"cmp"
	"path"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// scopes lists the class that declares the contract, and then those that enclose it.
func (c *compiler) scopes() (all []*cf.Class) {
	for class := c.declared.class; class != nil && !slices.Contains(all, class); {
		all = append(all, class)
		outer, _, _ := class.EnclosingMethod()
		for _, row := range class.InnerClasses() {
			if row.Inner == class.Name {
				outer = cmp.Or(row.Outer, outer)
			}
		}
		if outer == "" {
			break
		}
		class, _ = c.Find(outer)
	}
	return all
}

// mentioned lists the classes that the code around the contract uses. They stand in for its imports, which no class file keeps.
func (c *compiler) mentioned() (names []string) {
	for _, class := range c.scopes() {
		for i := range class.Pool.Len() {
			if name := class.Pool.ClassName(uint16(i)); name != "" && name[0] != '[' {
				names = append(names, name)
			}
		}
		for _, member := range slices.Concat(class.Fields, class.Methods) {
			types := []string{member.Descriptor}
			if member.Descriptor[0] == '(' {
				params, result := cf.SplitDescriptor(member.Descriptor)
				types = slices.Concat(params, []string{result})
			}
			for _, typ := range types {
				if typ = strings.TrimLeft(typ, "["); isReference(typ) {
					names = append(names, className(typ))
				}
			}
		}
	}
	return names
}

func simpleName(internalName string) string {
	return internalName[strings.LastIndexAny(internalName, "/$")+1:]
}

func (c *compiler) classNames() []string {
	names := []string{"String", "Integer", "Long", "Double", "Number", "Math"}
	for _, name := range c.mentioned() {
		names = append(names, simpleName(name))
	}
	return names
}

// leadingClass finds the class with which a dotted name begins, and counts the parts that name it.
func (c *compiler) leadingClass(names []string) (class *cf.Class, used int) {
	var candidates []string
	for _, scope := range c.scopes() {
		for _, super := range c.Supertypes(scope.Name) {
			candidates = append(candidates, super.Name+"$"+names[0])
		}
	}
	candidates = append(candidates, path.Join(path.Dir(c.declared.class.Name), names[0]))
	for _, name := range c.mentioned() {
		if simpleName(name) == names[0] {
			candidates = append(candidates, name)
		}
	}
	for _, name := range append(candidates, "java/lang/"+names[0], "java/util/"+names[0]) {
		if class, _ = c.Find(name); class != nil {
			return class, 1
		}
	}
	for used = 1; used <= len(names); used++ {
		if class, _ = c.Find(path.Join(names[:used]...)); class != nil {
			break
		}
	}
	return class, used
}

func (c *compiler) class(r *reference) *cf.Class {
	names := strings.Split(r.Name, ".")
	class, used := c.leadingClass(names)
	for ; class != nil && used < len(names); used++ {
		class, _ = c.Find(class.Name + "$" + names[used])
	}
	if class == nil {
		cure := cmp.Or(suggestion(names[len(names)-1], c.classNames()), "Give its package too, and see that it is compiled and on the class path.")
		c.refuse(r.Pos, cure, "there is no class %s", r.Name)
	}
	return class
}

// assignable reports whether a reference of one type may be used as another.
func (c *compiler) assignable(from, to string) bool {
	switch {
	case !isReference(from) || !isReference(to):
		return false
	case from == to || from == null || to == object:
		return true
	case from[0] == '[':
		return to[0] == '[' && c.assignable(from[1:], to[1:])
	}
	return slices.ContainsFunc(c.Supertypes(className(from)), func(super *cf.Class) bool { return "L"+super.Name+";" == to })
}
