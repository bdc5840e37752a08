// Package testgen writes down the calls that symbolic execution found, one for each path: as JUnit tests,
// as in-source specifications and as summaries.
package testgen

// Call is one path through a method, with inputs that take it.
type Call struct {
	// Class is an internal name such as "shop/Cart$Item". Method is "<init>" for a constructor, which has no Receiver.
	Class, Method, Descriptor string
	// Receiver, Args and Statics are as they were when the call began. Receiver is nil for a static method.
	Receiver *Value
	Args     []Argument
	// Statics are the program's static fields, other than final ones, that the call read before it wrote them.
	Statics []Field
	// Result is nil if the method is void or throws. An object's state is as the call left it.
	Result *Value
	// Throws is the internal name of the class of what the call threw, or "".
	Throws string
	// Condition is the path's, as Java would write it, one conjunct an element.
	Condition []string
	// Obstacle, if not "", says why no test can repeat the call, in a phrase such as "it starts a thread".
	Obstacle string
}

// Argument is one of a call's.
type Argument struct {
	// Name is the parameter's, and Variable the one that Symbolic PathFinder would give it; "" if it was concrete.
	Name, Variable string
	// Free is set if the path does not depend on it.
	Free bool
	Value
}

// Value is a primitive or a reference.
type Value struct {
	// Descriptor is the declared type.
	Descriptor string
	// Bits are a primitive's: those of an int, a float or anything smaller are in the lower half.
	Bits uint64
	// Object is nil for null and for a primitive.
	Object *Object
}

// Object is what a reference refers to. Within the inputs of a call, or within its result, the same object
// is the same pointer, and there may be cycles.
type Object struct {
	// Class is an internal name, or an array's descriptor.
	Class string
	Kind  Kind
	// Input is set, in a result, to the object of the inputs that this one is.
	Input *Object
	// Text is a String's, and Constant an enum constant's name.
	Text     []uint16
	Constant string
	// Fields are an Instance's, those of its superclasses first. Elements are an Array's, or a Box's one value.
	Fields   []Field
	Elements []Value
}

// Kind says how an object is described.
type Kind uint8

// An Instance is of a class of the program's. An Opaque object is any other, or one too large; only its class is known.
const (
	Instance Kind = iota
	Array
	String
	Box
	Enum
	Opaque
)

// Field is one of an object, or a static one.
type Field struct {
	// Class declares it.
	Class, Name string
	Value
}
