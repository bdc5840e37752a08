package swing

import (
	"fmt"
	"math"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/eventscript"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const treeClass = "gov/nasa/jpf/awt/UIActionTree"

// action is what the model's Action holds.
type action struct {
	place, target, method string
	movesFocus            bool
	// args has the object of each argument.
	args []vm.Ref
}

func actionAt(m *vm.Machine, r vm.Ref) action {
	field := func(name string) string { return m.String(m.RefField(r, name)) }
	return action{field("place"), field("target"), field("method"), m.Get(r, "movesFocus") != 0, m.Refs(m.RefField(r, "arguments"))}
}

func newAction(c *vm.Call, place string, event eventscript.Event, args vm.Ref) {
	movesFocus, target, method := event.Action()
	r := c.New(modelClass(c.Machine, "Action"))
	c.SetRefField(r, "place", c.NewString(place))
	c.SetRefField(r, "target", c.NewString(target))
	c.SetRefField(r, "method", c.NewString(method))
	c.SetRefField(r, "arguments", args)
	c.Set(r, "movesFocus", vm.Bool(movesFocus))
	c.ReturnRef(r)
}

// written is the action as a script has it.
func (a action) written(m *vm.Machine) string {
	args := make([]string, len(a.args))
	for i, arg := range a.args {
		args[i] = eventscript.Literal(unbox(m, arg))
	}
	return strings.Repeat("*", int(vm.Bool(a.movesFocus))) + a.target + "." + a.method + "(" + strings.Join(args, ", ") + ")"
}

func box(m *vm.Machine, value any) vm.Ref {
	var class string
	var bits uint64
	switch value := value.(type) {
	case string:
		return m.NewString(value)
	case int32:
		class, bits = "Integer", vm.Int(int(value))
	case float64:
		class, bits = "Double", math.Float64bits(value)
	case bool:
		class, bits = "Boolean", vm.Bool(value)
	}
	boxed := m.New(m.Class("java/lang/" + class))
	m.Set(boxed, "value", bits)
	return boxed
}

// unbox gives a script's kind of value, or else the name of the object's class.
func unbox(m *vm.Machine, r vm.Ref) any {
	if r == 0 {
		return other("null")
	}
	switch class := m.ClassOf(r); class.Name {
	case "java/lang/String":
		return m.String(r)
	case "java/lang/Integer":
		return int32(m.Get(r, "value"))
	case "java/lang/Double":
		return math.Float64frombits(m.Get(r, "value"))
	case "java/lang/Boolean":
		return m.Get(r, "value") != 0
	default:
		return other(class.ShortName())
	}
}

type other string

// pass gives the register that passes an argument as a parameter, if it can be.
func pass(m *vm.Machine, arg vm.Ref, method *vm.Method, param string) (register uint64, fits bool) {
	if param[0] == 'L' || param[0] == '[' {
		return uint64(arg), arg == 0 || m.ClassOf(arg).Extends(m.ClassFor(method.Class.Loader, param))
	}
	switch value := unbox(m, arg).(type) {
	case int32:
		register, fits = map[string]uint64{"I": vm.Int(int(value)), "J": uint64(value), "D": math.Float64bits(float64(value))}[param]
		return register, fits
	case float64:
		return math.Float64bits(value), param == "D"
	case bool:
		return vm.Bool(value), param == "Z"
	}
	return 0, false
}

func isCallable(method *cf.Member) bool {
	return method.Access&(cf.AccPublic|cf.AccStatic|cf.AccSynthetic) == cf.AccPublic && strings.HasSuffix(method.Descriptor, ")V") && method.Name[0] != '<'
}

// bind finds the void method of a component that an action means, and its arguments.
func (a action) bind(m *vm.Machine, receiver vm.Ref) (*vm.Method, []uint64) {
	for class := m.ClassOf(receiver); class != nil; class = class.Super {
		for slot := range class.File.Methods {
			member := &class.File.Methods[slot]
			if member.Name != a.method || !isCallable(member) {
				continue
			}
			params, _ := cf.SplitDescriptor(member.Descriptor)
			method, args, fits := class.MethodAt(slot), []uint64{uint64(receiver)}, len(params) == len(a.args)
			for i := 0; fits && i < len(params); i++ {
				var register uint64
				register, fits = pass(m, a.args[i], method, params[i])
				args = append(args, register)
			}
			if fits {
				return method, args
			}
		}
	}
	return nil, nil
}

// misfit says why an action does not apply to a component that has the right name.
func (a action) misfit(class *vm.Class) string {
	names := []string{"click", "doubleClick", "rightClick", "close"}
	var overloads []string
	for owner := class; owner != nil; owner = owner.Super {
		for i := range owner.File.Methods {
			if member := &owner.File.Methods[i]; isCallable(member) && member.Name == a.method {
				_, signature, _ := strings.Cut(owner.MethodAt(i).String(), "(")
				overloads = append(overloads, a.method+"("+signature)
			} else if isCallable(member) {
				names = append(names, member.Name)
			}
		}
	}
	subject := a.target + ", a " + class.ShortName() + ","
	if slices.Sort(overloads); overloads != nil {
		return subject + " cannot take these arguments; it has " + strings.Join(slices.Compact(overloads), " and ")
	} else if near := text.Nearest(a.method, names); near != "" && near != a.method {
		return subject + " has no action " + a.method + "; did you mean " + near + "?"
	}
	return subject + " has no action " + a.method + " with these arguments; name one of its void methods"
}

func (s *session) registerActions(l *vm.Library) {
	l.Class(model+"Sight").
		Native("spell", func(c *vm.Call) { c.ReturnString(spell(c.Text(0))) }).
		Native("parts", func(c *vm.Call) {
			var parts []vm.Ref
			for _, part := range partsOf(c.Text(0)) {
				parts = append(parts, c.NewString(part))
			}
			c.ReturnRef(c.NewRefs("java/lang/String", parts...))
		})
	l.Class(model+"Action").
		Native("isMethodOf", func(c *vm.Call) {
			method, _ := actionAt(c.Machine, c.Ref(0)).bind(c.Machine, c.Ref(1))
			c.ReturnBool(method != nil)
		}).
		Native("callOn", func(c *vm.Call) {
			method, args := actionAt(c.Machine, c.Ref(0)).bind(c.Machine, c.Ref(1))
			c.TailCall(method, args...)
		}).
		Native("tell", s.tell).
		Native("missed", s.missed)
	l.Class(model+"ScriptedUser").
		Native("alternatives", func(c *vm.Call) {
			if c.Int(0) < len(s.steps) {
				c.ReturnInt(len(s.steps[c.Int(0)]))
			}
		}).
		Native("following", func(c *vm.Call) {
			if c.ReturnInt(c.Int(0) + 1); c.Int(0)+1 == len(s.steps) {
				c.ReturnInt(s.loop)
			}
		}).
		Native("action", func(c *vm.Call) {
			event := s.steps[c.Int(0)][c.Int(1)]
			args := make([]vm.Ref, len(event.Args))
			for i, arg := range event.Args {
				args[i] = box(c.Machine, arg)
			}
			newAction(c, event.Place.String(), event, c.NewRefs("java/lang/Object", args...))
		})
	l.Class(model+"User").
		Native("explorations", func(c *vm.Call) { c.ReturnInt(s.Explore) }).
		Native("tree", func(c *vm.Call) {
			if c.Assume(nothingIsDrawn); s.Tree != "" {
				c.ReturnRef(c.Mirror(s.findTree(c.Machine)))
			}
		})
	l.Class(model+"TreeUser").Native("construct", constructTree).Native("action", func(c *vm.Call) {
		event := eventscript.Event{Name: c.Text(0)}
		if _, target, _ := event.Action(); event.Name != noAction && !isTarget(target) {
			panic(&verdict.InputError{Text: s.Tree + ": " + noTarget(event.Name)})
		}
		newAction(c, s.Tree, event, c.Ref(1))
	})
}

func (s *session) findTree(m *vm.Machine) *vm.Class {
	class := m.Lookup(strings.ReplaceAll(s.Tree, ".", "/"))
	var mistake string
	switch {
	case class == nil:
		mistake = "is not on the class path.\nAdd its folder or jar to classpath."
	case !class.Extends(m.Lookup(treeClass)) || class.Access&cf.AccAbstract != 0 || class.Declared("<init>", "()V") == nil:
		mistake = "is no tree of actions.\nMake it extend gov.nasa.jpf.awt.UIActionTree, with a constructor that takes nothing."
	default:
		return class
	}
	panic(&verdict.InputError{Text: fmt.Sprintf("the event.tree.class %s %s", text.Escape(s.Tree), mistake)})
}

func constructTree(c *vm.Call) {
	class := c.ClassArg(0)
	c.TailCall(c.Glue(class, "tree", "()"+object, func(a *cf.Asm) {
		a.Type(cf.New, class.Name).Op(cf.Dup).Invoke(cf.Invokespecial, class.Name, "<init>", "()V").Op(cf.Areturn)
	}))
}
