package guardapi

import (
	"fmt"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The thread that has used a @NonShared object is in a hidden field of it. Another holds the object
// itself, so that a clone does not inherit its original's user.
const userField, usedField = "vm$user", "vm$used"

// UserOf names the hidden field for a @NonShared field, or with "" for a whole object.
func UserOf(field string) string { return userField + field }

func ownerFields(class *vm.Class) (added []cf.Member) {
	add := func(field string, static uint16) {
		for _, name := range [...]string{userField, usedField} {
			added = append(added, cf.Member{Access: cf.AccPrivate | static, Name: name + field, Descriptor: "Ljava/lang/Object;"})
		}
	}
	if !class.IsInterface() && NonShared.isOnOrAbove(class) {
		add("", 0)
	}
	for _, field := range class.File.Fields {
		if NonShared.In(class.File, field.Attributes) != nil {
			add(class.Name+"."+field.Name, field.Access&cf.AccStatic)
		}
	}
	return added
}

// use makes the running thread an object's user, unless it has another. The object is a Class for a static field.
func use(c *vm.Call) {
	object, class, name := c.Ref(0), c.ClassOf(c.Ref(0)), c.Text(1)
	if class == c.Known.Class {
		class = c.Reflected(object)
		object = class.Statics()
	}
	if class.Field(name) == nil {
		c.Unsupported("@NonShared on " + class.JavaName() + ", which is not one of the program's classes")
	}
	userWord, usedWord := class.Field(name).Word, class.Field(usedField+name[len(userField):]).Word
	self, user := c.Self().Object(), vm.Ref(0)
	if c.IsShared(object) {
		c.CurrentThread() // threads that stand alike may differ in what they have used
	}
	if vm.Ref(c.Heap.Word(object, usedWord)) == c.Ref(0) {
		user = vm.Ref(c.Heap.Word(object, userWord))
	}
	// A user never changes, so a thread that finds itself has nothing to tell the reduction.
	if user == self || isBuilding(c.Machine, object, 1) || object == class.Statics() && isInitializing(c.Machine, class) {
		return
	}
	if c.Touch(object, uint64(userWord), true); !c.Step() {
		return
	}
	if user != 0 {
		c.ReturnString(fmt.Sprintf("@NonShared %s used by thread \"%s\" after thread \"%s\"", c.Text(2), nameOf(c, self), nameOf(c, user)))
		return
	}
	c.Heap.SetRef(object, userWord, self)
	c.Heap.SetRef(object, usedWord, c.Ref(0))
}

// NameSeparator joins the names of @Shared.
const NameSeparator = "\n"

func share(c *vm.Call) {
	self := c.CurrentThread()
	if c.TouchField(self, c.Known.Thread.Field("name"), false); !c.Step() {
		return
	}
	if allowed := strings.Split(c.Text(0), NameSeparator); !slices.Contains(allowed, nameOf(c, self)) {
		c.ReturnString(fmt.Sprintf("@Shared %s used by thread \"%s\", allowed: {%s}", c.Text(1), nameOf(c, self), strings.Join(allowed, ",")))
	}
}

func nameOf(c *vm.Call, thread vm.Ref) string { return c.String(c.RefField(thread, "name")) }
