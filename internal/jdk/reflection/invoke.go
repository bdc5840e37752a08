package reflection

import (
	"fmt"
	"strconv"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	// instantiated holds the Class that a constructor's accessor allocates, if it is not the constructor's own.
	instantiated = "vm$instantiated"
	// handleRelease is the first that reflects through method handles, which changed some messages.
	handleRelease = 18
)

func registerInvocation(l *vm.Library) {
	l.Class(methodAccessor).Native("invoke", invoke)
	l.Class(constructorAccessor).AddField(instantiated, "Ljava/lang/Class;").Native("newInstance", newInstance)
}

func invoke(c *vm.Call) {
	member := c.RefField(c.Ref(0), accessedMember)
	method := MethodOf(c.Machine, member)
	var args []uint64
	if method.IsStatic() {
		if !c.Initialize(method.Class) {
			return
		}
	} else {
		requireReceiver(c, c.NotNull(c.Ref(1)), method.Class)
		args = append(args, c.Arg(1))
	}
	if args, ok := appendArguments(c, args, member, c.Ref(2)); ok {
		c.TailCall(invoker(c.Machine, method), args...)
	}
}

func requireReceiver(c *vm.Call, receiver vm.Ref, declaring *vm.Class) {
	switch class := c.ClassOf(receiver); {
	case class.Extends(declaring):
	case c.JDK.Release > 21:
		c.Throw(illegalArgument, "object of type "+class.JavaName()+" is not an instance of "+declaring.JavaName())
	default:
		c.Throw(illegalArgument, "object is not an instance of declaring class")
	}
}

func newInstance(c *vm.Call) {
	member := c.RefField(c.Ref(0), accessedMember)
	constructor := MethodOf(c.Machine, member)
	class := constructor.Class
	if other := c.RefField(c.Ref(0), instantiated); other != 0 {
		class = c.Reflected(other)
	}
	switch {
	case class.Access&(cf.AccAbstract|cf.AccInterface) != 0:
		c.Throw("java/lang/InstantiationException", "")
	case class == c.Known.Class:
		c.Throw("java/lang/InstantiationException", "Can not instantiate java.lang.Class")
	case class.Access&cf.AccEnum != 0:
		c.Throw(illegalArgument, "Cannot reflectively create enum objects")
	case !c.Initialize(class):
		return
	}
	if args, ok := appendArguments(c, []uint64{0}, member, c.Ref(1)); ok {
		args[0] = uint64(c.New(class))
		c.TailCall(invoker(c.Machine, constructor), args...)
	}
}

// appendArguments converts an Object[] to the parameters of a Method or Constructor. It returns
// false if the thread has stopped.
func appendArguments(c *vm.Call, args []uint64, member, array vm.Ref) ([]uint64, bool) {
	types, given := c.Refs(c.RefField(member, "parameterTypes")), c.Refs(array)
	if len(given) != len(types) {
		message := "wrong number of arguments"
		if c.JDK.Release >= handleRelease {
			message += fmt.Sprintf(": %d expected: %d", len(given), len(types))
		}
		c.Throw(illegalArgument, message)
	}
	if len(given) > 0 {
		if c.TouchElements(array, 0, len(given), false); !c.Step() {
			return nil, false
		}
	}
	for i, object := range given {
		value, ok := convert(c.Machine, object, c.Reflected(types[i]))
		switch {
		case !ok && object == 0:
			c.Throw(illegalArgument, "")
		case !ok:
			c.Throw(illegalArgument, "argument type mismatch")
		}
		args = append(args, value)
	}
	return args, true
}

// invoker is glue that takes a method's receiver and arguments, calls it, and either boxes the
// result or wraps what it throws. The result of a constructor is its receiver.
func invoker(m *vm.Machine, method *vm.Method) *vm.Method {
	class := method.Class
	_, result := cf.SplitDescriptor(method.Descriptor)
	params := method.Descriptor[1 : len(method.Descriptor)-len(result)-1]
	opcode := byte(cf.Invokestatic)
	if !method.IsStatic() {
		params = anyObject + params
		switch {
		case method.Name == "<init>" || method.Is(cf.AccPrivate):
			opcode = cf.Invokespecial
		case class.IsInterface():
			opcode = cf.Invokeinterface
		default:
			opcode = cf.Invokevirtual
		}
	}
	return m.Glue(class, "reflect$"+strconv.Itoa(method.Slot), "("+params+")"+anyObject, func(a *cf.Asm) {
		start, end, wrap := a.Label(), a.Label(), a.Label()
		a.Bind(start)
		if method.IsPolymorphic() {
			const refusal = "java/lang/UnsupportedOperationException"
			a.Type(cf.New, refusal).Op(cf.Dup).String("cannot reflectively invoke "+class.ShortName()).
				Invoke(cf.Invokespecial, refusal, "<init>", "(Ljava/lang/String;)V").Op(cf.Athrow)
		}
		a.LoadParams().InvokeRef(opcode, cf.Ref{Class: class.Name, Name: method.Name, Descriptor: method.Descriptor, Interface: class.IsInterface()}).Bind(end)
		switch {
		case method.Name == "<init>":
			a.Op(cf.Aload0)
		case result == "V":
			a.Op(cf.AconstNull)
		default:
			a.Box(result)
		}
		const wrapper = "java/lang/reflect/InvocationTargetException"
		a.Op(cf.Areturn).Bind(wrap).Catch(start, end, wrap, "").Type(cf.New, wrapper).Op(cf.DupX1, cf.Swap).
			Invoke(cf.Invokespecial, wrapper, "<init>", "(Ljava/lang/Throwable;)V").Op(cf.Athrow)
	})
}
