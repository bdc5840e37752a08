// Package classfile reads the class file format, and builds classes in memory.
//
// Strings are kept in the format's modified UTF-8 and alias the bytes that were parsed.
package classfile

// Access flags of classes and members.
const (
	AccPublic       = 0x0001
	AccPrivate      = 0x0002
	AccProtected    = 0x0004
	AccStatic       = 0x0008
	AccFinal        = 0x0010
	AccSynchronized = 0x0020
	AccSuper        = 0x0020
	AccVolatile     = 0x0040
	AccBridge       = 0x0040
	AccTransient    = 0x0080
	AccVarargs      = 0x0080
	AccNative       = 0x0100
	AccInterface    = 0x0200
	AccAbstract     = 0x0400
	AccSynthetic    = 0x1000
	AccAnnotation   = 0x2000
	AccEnum         = 0x4000
)

// Class is a parsed class file. It is immutable, so machines may share it.
type Class struct {
	Major, Minor uint16
	Access       uint16
	Name, Super  string // internal names such as "java/lang/Object"; Super is "" for Object
	Interfaces   []string
	Fields       []Member
	Methods      []Member
	Pool         Pool
	Attributes   Attributes
}

// Member is a field or a method.
type Member struct {
	Access           uint16
	Name, Descriptor string
	Attributes       Attributes
}

// Attributes is an attribute table, undecoded: its count and its entries.
type Attributes []byte

// Code is a method's Code attribute.
type Code struct {
	MaxStack, MaxLocals int
	Bytecode            []byte
	Handlers            []Handler
	Attributes          Attributes
}

// Handler is a row of an exception table. CatchType is a pool index, or 0 for any throwable.
type Handler struct {
	Start, End, Target int
	CatchType          uint16
}

// Ref is a field or method reference in the constant pool.
type Ref struct {
	Class, Name, Descriptor string
	Interface               bool
}
