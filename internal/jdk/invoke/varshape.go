package invoke

import (
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/unsafe"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// variableKind is what a class of VarHandle refers to.
type variableKind uint8

const (
	// otherVariable is left to the JDK's linkage.
	otherVariable variableKind = iota
	instanceField
	staticField
	arrayElement
	// byteView is a wider value in a byte[] or a ByteBuffer.
	byteView
	// uninitialisedField wraps the handle of a static field until its class is initialised.
	uninitialisedField
)

func kindOf(class *vm.Class) variableKind {
	outer, inner, _ := strings.Cut(strings.TrimPrefix(class.Name, pkg), "$")
	switch {
	case outer == "LazyInitializingVarHandle":
		return uninitialisedField
	case strings.HasPrefix(outer, "VarHandleByteArrayAs"):
		return byteView
	case strings.HasPrefix(inner, "FieldInstance"):
		return instanceField
	case strings.HasPrefix(inner, "FieldStatic"):
		return staticField
	case inner == "Array":
		return arrayElement
	}
	return otherVariable
}

// operations is searched in order for the prefix of an access mode's name. The rest of the name
// is a memory ordering, which sequential consistency ignores.
var operations = []struct {
	prefix string
	op     unsafe.Op
}{
	{"getAndSet", unsafe.GetAndSet}, {"getAndAdd", unsafe.GetAndAdd},
	{"getAndBitwiseOr", unsafe.GetAndOr}, {"getAndBitwiseAnd", unsafe.GetAndAnd}, {"getAndBitwiseXor", unsafe.GetAndXor},
	{"compareAndSet", unsafe.CompareAndSet}, {"weakCompareAndSet", unsafe.CompareAndSet}, {"compareAndExchange", unsafe.CompareAndExchange},
	{"get", unsafe.Get}, {"set", unsafe.Put},
}

// shape is what one call site has worked out about one class of VarHandle.
type shape struct {
	class *vm.Class
	kind  variableKind
	// body is the JDK's static method for the access mode. It is nil if there is none, or if the
	// site needs conversions that can fail.
	body *vm.Method
	// direct is set if Go can make the access, because the site needs at most widening.
	direct bool
	op     unsafe.Op
	// letter is the variable's type, and result the type that the operation gives.
	letter, result byte
	// operands are the site's types for the values, which come after the coordinates.
	operands []byte
	// The words of the handle's fields; 0 for one that it lacks.
	exact, offset, holder, valueType, target uint32
}

func newShape(s *accessSite, class *vm.Class) *shape {
	word := func(names ...string) uint32 {
		for _, name := range names {
			if field := class.Field(name); field != nil {
				return field.Word
			}
		}
		return 0
	}
	sh := &shape{
		class: class, kind: kindOf(class), exact: word("exact"), offset: word("fieldOffset"), target: word("target"),
		holder: word("receiverType", "base", "arrayType", "refc"), valueType: word("fieldType", "componentType"),
	}
	if sh.kind == otherVariable || sh.kind == uninitialisedField {
		return sh
	}
	body := staticMethod(class, s.mode)
	if body == nil {
		return sh
	}
	params, result := cf.SplitDescriptor(body.Descriptor)
	if params = params[1:]; len(params) != len(s.params) {
		return sh
	}
	sh.result, sh.direct = result[0], sh.kind != byteView
	if want := letterOf(s.result); want != 'V' && !widens(sh.result, want) {
		if sh.direct = false; s.result.Name != objectClass || sh.result == 'V' {
			return sh
		}
	}
	coordinates := map[variableKind]int{instanceField: 1, arrayElement: 2, byteView: 2}[sh.kind]
	sh.letter = sh.result
	for i, param := range params {
		given := letterOf(s.params[i])
		if !widens(given, param[0]) {
			sh.direct = false
			return sh
		}
		if i >= coordinates {
			sh.letter, sh.operands = param[0], append(sh.operands, given)
		}
	}
	sh.body, sh.op = body, operationOf(s.mode)
	return sh
}

func operationOf(mode string) unsafe.Op {
	for _, operation := range operations {
		if strings.HasPrefix(mode, operation.prefix) {
			return operation.op
		}
	}
	panic("no operation for the access mode " + mode)
}

func staticMethod(class *vm.Class, name string) *vm.Method {
	for ; class.Name != varHandle; class = class.Super {
		if method := class.Declared(name, ""); method != nil && method.IsStatic() {
			return method
		}
	}
	return nil
}
