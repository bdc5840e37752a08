package guardapi

import (
	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// ImmutableWrite begins the message for a write to an immutable object.
const ImmutableWrite = "write of instance field outside constructor of immutable class: "

// role is what a method's presence on the stack forbids.
type role struct{ constant, sandBox bool }

type rolesKey struct{}

// eachRole is EachCall for the methods that have a role. It stops at a class's initialiser, which is not its caller's doing.
func eachRole(m *vm.Machine, visit func(r role, method *vm.Method, receiver func() vm.Ref)) {
	roles, _ := m.Extensions[rolesKey{}].(map[*vm.Method]role)
	if roles == nil {
		roles = map[*vm.Method]role{}
		m.Extensions[rolesKey{}] = roles
	}
	m.EachCall(func(method *vm.Method, receiver func() vm.Ref) bool {
		if method.Class.Program {
			r, known := roles[method]
			if !known {
				r = role{Const.In(method.Class.File, method.Attributes) != nil, SandBox.isOnOrAbove(method.Class)}
				roles[method] = r
			}
			if r != (role{}) {
				visit(r, method, receiver)
			}
		}
		return method.Name != "<clinit>"
	})
}

func constWrite(c *vm.Call) {
	object, problem := c.Ref(0), ""
	// The weaver has seen to the fields that an immutable class declares, but could not know who inherits this one.
	if class, isCache := c.ClassOf(object), c.Bool(2); class.Program && !isCache && (Immutable.In(class.File, class.File.Attributes) != nil || Const.In(class.File, class.File.Attributes) != nil) {
		problem = ImmutableWrite
	}
	eachRole(c.Machine, func(r role, _ *vm.Method, receiver func() vm.Ref) {
		if r.constant && receiver() == object {
			problem = "instance field write within const context: "
		}
	})
	if problem != "" && !isBuilding(c.Machine, object, 1) {
		c.ReturnString(problem + c.Text(1))
	}
}

func constStaticWrite(c *vm.Call) {
	class := c.ClassArg(0)
	eachRole(c.Machine, func(r role, method *vm.Method, _ func() vm.Ref) {
		if r.constant && method.Class.Extends(class) && !isInitializing(c.Machine, class) {
			c.ReturnString("static field write within const context: " + c.Text(1))
		}
	})
}

// sandBoxOf finds the innermost sandbox on the stack, and whether an object is the receiver of any.
func sandBoxOf(m *vm.Machine, object vm.Ref) (box *vm.Class, own bool) {
	eachRole(m, func(r role, method *vm.Method, receiver func() vm.Ref) {
		if r.sandBox && box == nil {
			box = method.Class
		}
		own = own || r.sandBox && object != 0 && receiver() == object
	})
	return box, own
}

// made marks an object that the program has just made outside any sandbox. What the JDK makes stays
// unmarked, since nothing says for whom that was.
func made(c *vm.Call) {
	if box, _ := sandBoxOf(c.Machine, 0); box == nil {
		mark(c.Machine, c.Ref(0))
	}
}

func mark(m *vm.Machine, object vm.Ref) {
	m.Heap.Store(object, heap.LockWord, m.Heap.Word(object, heap.LockWord)|heap.Marked, heap.Masked) // the walk reads it
	if class := m.ClassOf(object); class.IsArray() && class.Element.IsArray() && m.Heap.Len(object) > 0 && m.Element(object, 0) != 0 {
		for _, row := range m.Refs(object) {
			mark(m, row)
		}
	}
}

func sandBoxWrite(c *vm.Call) {
	if object := c.Ref(0); c.Heap.Word(object, heap.LockWord)&heap.Marked != 0 {
		if box, own := sandBoxOf(c.Machine, object); box != nil && !own {
			c.ReturnString("write to non-owned object: " + c.ClassOf(object).SourceName() + " from sandbox: " + box.JavaName())
		}
	}
}

func sandBoxStaticWrite(c *vm.Call) {
	if box, _ := sandBoxOf(c.Machine, 0); box != nil && !box.Extends(c.ClassArg(0)) {
		c.ReturnString("write to static field of: " + c.ClassArg(0).JavaName() + " from sandbox: " + box.JavaName())
	}
}
