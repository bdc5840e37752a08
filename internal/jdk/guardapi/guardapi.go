// Package guardapi implements the questions that the woven checks of annotations and of arithmetic ask.
// All but @NonShared are answered from the running thread's stack and locks, and so add nothing to a state.
package guardapi

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/vm"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// Class declares the natives of the annotations.
const Class = weave.Support + "Guards"

// Mark is an annotation, by the descriptors of its spellings.
type Mark []string

// The annotations that natives look for, as well as weavers.
var (
	Const     = Spellings("Const")
	NonShared = Spellings("NonShared")
	SandBox   = Spellings("SandBox")
	Immutable = Mark{"Ljavax/annotation/concurrent/Immutable;"}
)

// Spellings is one of Java PathFinder's annotations, in both its packages.
func Spellings(name string) Mark {
	return Mark{"Lgov/nasa/jpf/annotation/" + name + ";", "Lgov/nasa/jpf/" + name + ";"}
}

// In finds the annotation among the attributes of a class or of one of its members; nil if it is not there.
func (m Mark) In(class *cf.Class, attributes cf.Attributes) cf.Annotation {
	for _, descriptor := range m {
		if found := class.Annotation(attributes, descriptor); found != nil {
			return found
		}
	}
	return nil
}

// isOnOrAbove reports whether a class of the program's has the annotation, or a supertype has.
func (m Mark) isOnOrAbove(class *vm.Class) bool {
	if class == nil || !class.Program {
		return false
	}
	for _, super := range class.Interfaces {
		if m.isOnOrAbove(super) {
			return true
		}
	}
	return m.In(class.File, class.File.Attributes) != nil || m.isOnOrAbove(class.Super)
}

// Register adds this area to a library.
func Register(l *vm.Library) {
	l.AddedFields = ownerFields
	l.Class(Class).
		Native("isBuilding", func(c *vm.Call) { c.ReturnBool(isBuilding(c.Machine, c.Ref(0), 1)) }).
		Native("isBuildingFurther", func(c *vm.Call) { c.ReturnBool(isBuilding(c.Machine, c.Ref(0), 2)) }).
		Native("isInitializing", func(c *vm.Call) { c.ReturnBool(isInitializing(c.Machine, c.ClassArg(0))) }).
		Native("holds", func(c *vm.Call) { c.ReturnBool(holds(c.Machine, c.Ref(0), c.Bool(1))) }).
		Native("use", use).
		Native("share", share).
		Native("watchWrites", func(c *vm.Call) { c.Observe(vm.Writes) }).
		Native("constWrite", constWrite).
		Native("constStaticWrite", constStaticWrite).
		Native("made", made).
		Native("sandBoxWrite", sandBoxWrite).
		Native("sandBoxStaticWrite", sandBoxStaticWrite)
	l.Class(weave.Support+"Arithmetic").Silent("join").Native("survivors", survivors).Native("isHashing", isHashing)
}

// Builds reports whether a method makes its receiver what it is, as a constructor does.
func Builds(method *cf.Member) bool {
	switch method.Name {
	case "<init>":
		return true
	case "readObject", "readExternal", "readResolve":
		return method.Access&cf.AccStatic == 0 && (method.Descriptor == "(Ljava/io/ObjectInputStream;)V" ||
			method.Descriptor == "(Ljava/io/ObjectInput;)V" || method.Name == "readResolve")
	}
	return false
}

// isBuilding reports whether the running thread is inside so many of an object's constructors.
// A class's clone method counts as one, for all but the original.
func isBuilding(m *vm.Machine, object vm.Ref, constructors int) bool {
	m.EachCall(func(method *vm.Method, receiver func() vm.Ref) bool {
		if method.Class.Program && (Builds(method.Member) && receiver() == object ||
			Clones(method.Member) && receiver() != object && m.ClassOf(object).Extends(method.Class)) {
			constructors--
		}
		return constructors > 0
	})
	return constructors == 0
}

// Clones reports whether a method is a clone method.
func Clones(method *cf.Member) bool {
	return method.Name == "clone" && method.Access&(cf.AccStatic|cf.AccBridge) == 0 && method.Descriptor[1] == ')'
}

func isInitializing(m *vm.Machine, class *vm.Class) (found bool) {
	m.EachCall(func(method *vm.Method, _ func() vm.Ref) bool {
		found = method.Class == class && method.Name == "<clinit>"
		return !found
	})
	return found
}
