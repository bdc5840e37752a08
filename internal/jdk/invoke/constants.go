package invoke

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

func resolveConstant(m *vm.Machine, caller *vm.Method, index uint16) uint64 {
	switch pool := &caller.File.Pool; pool.Tag(index) {
	case cf.TagMethodType:
		return uint64(typeOf(m, caller, pool.MethodType(index)))
	case cf.TagMethodHandle:
		kind, ref := pool.MethodHandle(index)
		return m.CallStatic(natives, "linkMethodHandleConstant", "", uint64(m.Mirror(caller.Class)), uint64(kind),
			uint64(m.Mirror(m.ResolveClass(caller, ref.Class))), uint64(m.Literal(ref.Name)), uint64(typeOf(m, caller, ref.Descriptor)))
	}
	_, _, descriptor := caller.File.Pool.Dynamic(index)
	value := linkOnce(m, hash.Derive(hash.Derive(caller.Class.Key, hash.Name("constant")), uint64(index)), func() vm.Ref {
		return vm.Ref(runBootstrap(m, "linkDynamicConstant", caller, index, typeOf(m, caller, descriptor)))
	})
	if wrappers[descriptor[0]] != "" {
		return m.Get(value, "value")
	}
	return uint64(value)
}

// typeOf gives the MethodType or the Class for a descriptor.
func typeOf(m *vm.Machine, caller *vm.Method, descriptor string) vm.Ref {
	if descriptor[0] == '(' {
		return newSignature(m, caller, descriptor).methodType(m)
	}
	return m.Mirror(classFor(m, caller.Class, descriptor))
}

// runBootstrap has one of the JDK's two linkers run the bootstrap method of a pool entry.
func runBootstrap(m *vm.Machine, linkerName string, caller *vm.Method, index uint16, typ vm.Ref, extra ...uint64) uint64 {
	bootstrap, name, _ := caller.File.Pool.Dynamic(index)
	handle, indexes := caller.File.Bootstrap(bootstrap)
	if _, ref := caller.File.Pool.MethodHandle(handle); m.Checking() && m.ResolveClass(caller, ref.Class).Program {
		m.Assume("While one of the program's bootstrap methods runs, no other thread does.")
	}
	method := m.Constant(caller, handle)
	static := make([]vm.Ref, len(indexes))
	for i, index := range indexes {
		static[i] = boxedConstant(m, caller, index)
	}
	args := append([]uint64{uint64(m.Mirror(caller.Class)), method, uint64(m.Literal(name)), uint64(typ), uint64(m.NewRefs(objectClass, static...))}, extra...)
	linker := m.Method(natives, linkerName, "")
	if params, _ := cf.SplitDescriptor(linker.Descriptor); params[1] == "I" { // older releases take the pool index too
		args = slices.Insert(args, 1, uint64(index))
	}
	return m.Call(linker, args...)
}

var numberLetters = map[cf.Tag]byte{cf.TagInteger: 'I', cf.TagLong: 'J', cf.TagFloat: 'F', cf.TagDouble: 'D'}

func boxedConstant(m *vm.Machine, caller *vm.Method, index uint16) vm.Ref {
	pool := &caller.File.Pool
	if letter, ok := numberLetters[pool.Tag(index)]; ok {
		return box(m, letter, pool.Bits(index))
	}
	value := m.Constant(caller, index)
	if pool.Tag(index) == cf.TagDynamic {
		_, _, descriptor := pool.Dynamic(index)
		return box(m, descriptor[0], value)
	}
	return vm.Ref(value)
}
