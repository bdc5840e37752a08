package invoke

import (
	"strconv"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

func registerCallSites(l *vm.Library) {
	l.Class(natives).Native("setCallSiteTargetNormal setCallSiteTargetVolatile", func(c *vm.Call) {
		if touchTarget(c, true) {
			c.SetRefField(c.Ref(0), "target", c.Ref(1))
		}
	})
	// The field is declared final, so a read in bytecode would not be seen to race with setTarget.
	l.Class(pkg+"MutableCallSite").Native("getTarget", func(c *vm.Call) {
		if touchTarget(c, false) {
			c.ReturnRef(c.RefField(c.Ref(0), "target"))
		}
	})
	// A context tracks compiled code, and would start the cleaner's thread.
	l.Class(natives+"$CallSiteContext").Native("make", host.Nothing)
}

func touchTarget(c *vm.Call, write bool) bool {
	c.Touch(c.Ref(0), uint64(c.Class(pkg+"CallSite").Field("target").Word), write)
	return c.Step()
}

// linkCallSite links the invokedynamic instruction that the running thread is at. Instructions
// that share a pool entry are still separate sites.
func linkCallSite(m *vm.Machine, caller *vm.Method, index uint16) *vm.Method {
	key := hash.Derive(hash.Derive(caller.Class.Key, hash.Name("call site")), uint64(caller.Slot))
	for frame := range m.Frames(m.Self()) {
		key = hash.Derive(key, uint64(frame.BCI))
		break
	}
	_, _, descriptor := caller.File.Pool.Dynamic(index)
	return m.GlueNative(caller.Class, "site$"+strconv.FormatUint(key, 16), descriptor, func(c *vm.Call) {
		callLinked(c, key, func(appendix vm.Ref) uint64 {
			return runBootstrap(c.Machine, "linkCallSite", caller, index, newSignature(c.Machine, caller, descriptor).methodType(c.Machine), uint64(appendix))
		})
	})
}

// callLinked hands a call on to the invoker that the JDK chose for a site. If the site is not linked
// in this state, link returns the invoker's MemberName and puts any extra argument in an array.
func callLinked(c *vm.Call, key uint64, link func(appendix vm.Ref) uint64) {
	linkage := c.Refs(linkOnce(c.Machine, key, func() vm.Ref {
		appendix := c.NewRefs(objectClass, 0)
		invoker := vm.Ref(link(appendix))
		return c.NewRefs(objectClass, invoker, c.Refs(appendix)[0])
	}))
	enterForm(c, linkage[0], append(c.Args(), uint64(linkage[1])))
}

// linkOnce keeps the outcome of linking in a cell. As the specification demands, that includes a
// LinkageError, and the first outcome stands if linking re-enters itself.
func linkOnce(m *vm.Machine, key uint64, link func() vm.Ref) vm.Ref {
	const unlinked, linked, failed = 0, 1, 2
	cell := m.Cell(key)
	if m.Heap.Word(cell, vm.CellValue) == unlinked {
		var value vm.Ref
		outcome := uint64(linked)
		if thrown := m.Catch(func() { value = link() }); m.IsA(thrown, "java/lang/LinkageError") {
			value, outcome = thrown, failed
		} else if thrown != 0 {
			m.Raise(thrown)
		}
		if m.Heap.Word(cell, vm.CellValue) == unlinked {
			m.Heap.Set(cell, vm.CellValue, outcome)
			m.SetCellRef(cell, value)
		}
	}
	if m.Heap.Word(cell, vm.CellValue) == failed {
		m.Raise(m.CellRef(cell))
	}
	return m.CellRef(cell)
}
