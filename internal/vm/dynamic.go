package vm

import (
	"github.com/sojourner-mc/sojourner/internal/bootstrap"
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
)

// generated links one of javac's own bootstrap methods in Go, with no effect on the state.
// It returns nil for a site that only the JDK can link.
func (m *Machine) generated(caller *Class, index uint16) (*bootstrap.Site, *Class) {
	site, err := bootstrap.LinkWith(caller.File, index, m.JDK.Release, func(name string) *cf.Class {
		if class := m.peek(caller.Loader, name); class != nil {
			return class.File
		}
		return nil
	})
	if err != nil {
		m.Throw("java/lang/BootstrapMethodError", err.Error())
	}
	if site == nil {
		return nil, nil
	}
	class := &Class{Loader: caller.Loader, Hidden: true, Host: caller, Program: caller.Program, dynamic: caller.dynamic, trusted: true, verified: true}
	m.loadSupers(class, site.Class)
	class.Key = hash.Derive(caller.Key, 4+uint64(index))
	if class.dynamic {
		for _, super := range class.Interfaces {
			class.Key = hash.Derive(class.Key, super.Key)
		}
	}
	if m.definitions[class.Key] == nil {
		m.definitions[class.Key] = m.layOut(class, site.Class)
	}
	if class = m.definitions[class.Key]; class.dynamic {
		m.furnishMirror(class, m.Mirror(class), m.Heap.SetRef)
	}
	return site, class
}

func (m *Machine) linkCallSite(caller *Method, instr *code.Instr) {
	index := uint16(instr.K)
	switch site, class := m.generated(caller.Class, index); {
	case site == nil:
		m.callDirectly(instr, opCall, m.Library.LinkCallSite(m, caller, index))
	case site.Constant && class.settled:
		name := hash.Derive(class.Key, 5)
		if m.cells[name] == 0 {
			m.cells[name] = m.Heap.NewPermanent(class.layout, 0, name, heap.Escaped)
		}
		instr.Op, instr.K = code.Const, uint64(m.cells[name])
	default:
		m.callDirectly(instr, opCallStatic, class.Declared(site.Method, ""))
	}
}

// loadCell gives the value of a constant that takes Java code to compute.
func (m *Machine) loadCell(method *Method, index uint16, isRef bool) uint64 {
	pool := &method.File.Pool
	if pool.Tag(index) == cf.TagString {
		return uint64(m.Literal(pool.String(index)))
	}
	cell := m.Cell(hash.Derive(method.Class.Key, 1<<16+uint64(index)))
	if m.Heap.Word(cell, cellFilled) == 0 {
		value := m.computeConstant(method, index)
		if m.Heap.Set(cell, cellFilled, 1); isRef {
			m.SetCellRef(cell, Ref(value))
		} else {
			m.Heap.Set(cell, CellValue, value)
		}
	}
	if isRef {
		return uint64(m.CellRef(cell))
	}
	return m.Heap.Word(cell, CellValue)
}

func (m *Machine) computeConstant(method *Method, index uint16) uint64 {
	if method.File.Pool.Tag(index) == cf.TagDynamic {
		if site, class := m.generated(method.Class, index); site != nil {
			value, thrown := m.TryCall(class.Declared(site.Method, ""))
			if thrown != 0 && m.IsA(thrown, "java/lang/Error") {
				m.Raise(thrown)
			} else if thrown != 0 {
				m.ThrowCaused("java/lang/BootstrapMethodError", "bootstrap method initialization exception", thrown)
			}
			return value
		}
	}
	return m.Library.ResolveConstant(m, method, index)
}

// Constant is the value of a loadable pool entry other than a number.
func (m *Machine) Constant(from *Method, index uint16) uint64 {
	switch pool := &from.File.Pool; pool.Tag(index) {
	case cf.TagClass:
		return uint64(m.Mirror(m.poolClass(from, index)))
	case cf.TagDynamic:
		_, _, descriptor := pool.Dynamic(index)
		return m.loadCell(from, index, isRef(descriptor))
	}
	return m.loadCell(from, index, true)
}
