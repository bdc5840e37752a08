package invoke

import "github.com/sojourner-mc/sojourner/internal/vm"

// A VarForm's tables serve only the JDK's own linkage, which few accesses need, and filling them
// loads much of java.lang.invoke. So its constructor is put off until a table is read.

const (
	formConstructor = "(Ljava/lang/Class;Ljava/lang/Class;Ljava/lang/Class;[Ljava/lang/Class;)V"
	// postponedField holds the constructor's arguments until it has run.
	postponedField = "vm$postponed"
	accessTypes    = 5
)

func registerVarForms(l *vm.Library) {
	l.Class(pkg+"VarForm").AddField(postponedField, "[Ljava/lang/Object;").
		Native("<init>"+formConstructor, postponeForm).
		Native("getMemberName getMemberNameOrNull getMethodType getMethodType_V", completeForm(0))
	l.Class(pkg+"VarHandle$AccessMode").Native("getMemberName", completeForm(1))
}

func postponeForm(c *vm.Call) {
	form := c.Ref(0)
	if c.RefField(form, postponedField) != 0 || kindOf(c.ClassArg(1)) == otherVariable {
		c.Proceed()
		return
	}
	c.SetRefField(form, postponedField, c.NewRefs(objectClass, c.Ref(1), c.Ref(2), c.Ref(3), c.Ref(4)))
	// The JDK's guards read this table directly. Null matches no type, so they go on to ask for a member.
	c.SetRefField(form, "methodType_table", c.NewRefs(objectClass, make([]vm.Ref, accessTypes)...))
}

// completeForm makes a method run the constructor of the VarForm that is one of its arguments.
func completeForm(arg int) vm.Native {
	return func(c *vm.Call) {
		form := c.Ref(arg)
		if given := c.Refs(c.RefField(form, postponedField)); given != nil {
			c.Call(c.Method(pkg+"VarForm", "<init>", formConstructor), uint64(form), uint64(given[0]), uint64(given[1]), uint64(given[2]), uint64(given[3]))
			c.SetRefField(form, postponedField, 0)
		}
		c.Proceed()
	}
}
