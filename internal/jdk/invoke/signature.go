package invoke

import (
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/jdk/lang"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// signature is a method descriptor as one class resolves it.
type signature struct {
	caller     *vm.Class
	descriptor string
	params     []*vm.Class
	result     *vm.Class
}

func newSignature(m *vm.Machine, caller *vm.Method, descriptor string) *signature {
	params, result := cf.SplitDescriptor(descriptor)
	s := &signature{caller: caller.Class, descriptor: descriptor, result: classFor(m, caller.Class, result)}
	for _, param := range params {
		s.params = append(s.params, classFor(m, caller.Class, param))
	}
	return s
}

func classFor(m *vm.Machine, from *vm.Class, descriptor string) *vm.Class {
	if descriptor == from.Descriptor() { // no loader knows a hidden class
		return from
	}
	return m.ClassFor(from.Loader, descriptor)
}

// key differs between branches on which a loader gave other classes for the same names.
func (s *signature) key() uint64 {
	key := hash.Derive(s.caller.Key, s.result.Key)
	for _, param := range s.params {
		key = hash.Derive(key, param.Key)
	}
	return key
}

// glueName is a name for glue whose body depends on the resolved classes.
func (s *signature) glueName(purpose string) string {
	return purpose + "$" + strconv.FormatUint(s.key(), 16)
}

// methodType gives the JDK's MethodType for the signature.
func (s *signature) methodType(m *vm.Machine) vm.Ref {
	return vm.Ref(m.CallStatic(natives, "findMethodHandleType", "", uint64(m.Mirror(s.result)), uint64(lang.Mirrors(m, s.params))))
}

// describe gives the descriptor of a MethodType or a Class, or the text of a String.
func describe(m *vm.Machine, typ vm.Ref) string {
	switch m.ClassOf(typ) {
	case m.Known.String:
		return m.Symbol(typ)
	case m.Known.Class:
		return m.Reflected(typ).Descriptor()
	}
	var text strings.Builder
	for _, param := range m.Refs(m.RefField(typ, "ptypes")) {
		text.WriteString(m.Reflected(param).Descriptor())
	}
	return "(" + text.String() + ")" + m.Reflected(m.RefField(typ, "rtype")).Descriptor()
}
