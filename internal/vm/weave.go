package vm

import (
	"errors"
	"path/filepath"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

type wovenInstr struct {
	opcode byte
	added  bool
}

// translate makes a method's body, with whatever the weavers add.
func (m *Machine) translate(method *Method) (*code.Body, error) {
	woven := method.bridge
	if plan := m.planOf(method.Class); plan != nil && method.Slot >= 0 {
		woven = m.accept(method)(plan.Weave(method.Member))
	}
	if woven == nil {
		return m.translator.Translate(method.File, method.source)
	}
	body, err := m.translator.Translate(woven.File, woven.Method)
	if err != nil {
		return nil, err
	}
	bytecode := woven.File.Code(woven.Method).Bytecode
	method.File, method.woven = woven.File, make([]wovenInstr, len(body.Origins))
	for i := range body.Origins { // they lead to the class file's offsets, as any other method's do
		at := &body.Origins[i].BCI
		offset, added := woven.Origin(int(*at))
		method.woven[i], *at = wovenInstr{bytecode[*at], added}, uint16(offset)
	}
	return body, nil
}

// accept ends the execution if a method could not be woven.
func (m *Machine) accept(method *Method) func(*weave.Woven, error) *weave.Woven {
	return func(woven *weave.Woven, err error) *weave.Woven {
		if errors.Is(err, cf.ErrTooLarge) {
			m.Unsupported("the method " + method.String() + ", which is too large with its checks")
		} else if err != nil {
			panic(&verdict.InputError{Text: err.Error()})
		}
		return woven
	}
}

// planOf is nil for a class that no weaver is shown.
func (m *Machine) planOf(class *Class) *weave.Plan {
	if class.weaving == nil && class.Program && m.Checking() && len(m.Rules.Weavers) > 0 && !IsTestFramework(class.JavaName()) {
		seen := &weave.Class{Class: class.File, Generated: class.Hidden, AllWrites: m.Observes(Writes), Find: func(name string) (*cf.Class, bool) {
			if found := m.seenFrom(class, name); found != nil {
				return found.File, found.Program
			}
			return nil, false
		}}
		seen.Library = func(name string) string { return m.libraryOf(m.seenFrom(class, name)) }
		var err error
		if class.weaving, err = weave.NewPlan(m.Rules.Weavers, seen); err != nil {
			panic(&verdict.InputError{Text: err.Error()})
		}
	}
	return class.weaving
}

// asInherited is a method, or else the bridge to it in which weavers check what only the receiver's class asks for.
func (m *Machine) asInherited(receiver *Class, method *Method) *Method {
	if method.Class == receiver || !method.Class.Program || method.Is(cf.AccAbstract|cf.AccNative) || m.planOf(receiver) == nil {
		return method
	}
	woven := m.accept(method)(receiver.weaving.Inherit(method.Class.File, method.Member))
	if woven == nil {
		return method
	}
	return receiver.made(method.Name, method.Descriptor, func(bridge *Method) {
		bridge.Member, bridge.source, bridge.bridge = woven.Method, woven.Method, woven
	})
}

// Caller is a frame under that of a method whose added code has called a native.
type Caller struct {
	Method *Method
	// Added is set if the frame stands in added code.
	Added bool
	// Constructs is the receiver of a woven constructor, if that has further use for it.
	Constructs Ref
}

// AnyCaller reports whether a test holds of any Caller.
func (c *Call) AnyCaller(test func(Caller) bool) (found bool) {
	depth := 0
	c.eachFrame(func(record uint64, read func(uint16) uint64) bool {
		method, position := c.place(record)
		if method == nil {
			return true
		} else if depth++; depth <= 2 {
			return true
		}
		caller := Caller{Method: method, Added: method.IsAdded(position)}
		if method.woven != nil && method.Name == "<init>" {
			if live, _ := c.livenessOf(method).At(position, 1); len(live) > 0 {
				caller.Constructs = Ref(read(0))
			}
		}
		found = test(caller)
		return !found
	})
	return found
}

func (m *Machine) libraryOf(class *Class) string {
	if class == nil || !strings.EqualFold(filepath.Ext(class.Source), ".jar") || m.launcher != nil && class.Source == m.launcher.Class.Source {
		return ""
	}
	return filepath.Base(class.Source)
}

// seenFrom finds what a name means to a class, without running Java. A loader of the program's is taken to
// leave to the class path what it has not loaded yet.
func (m *Machine) seenFrom(class *Class, name string) *Class {
	if found := class.supertype(name); found != nil {
		return found
	} else if found = m.peek(m.loaderFor(class), name); found != nil {
		return found
	}
	return m.peek(m.loaders[AppLoader], name)
}

func (c *Class) supertype(name string) *Class {
	for ; c != nil && c.Name != name; c = c.Super {
		for _, super := range c.Interfaces {
			if found := super.supertype(name); found != nil {
				return found
			}
		}
	}
	return c
}

// resolverOf is the method on whose behalf a pool entry is resolved. Those that weavers added are exempt from access checks.
func (m *Method) resolverOf(index uint16) *Method {
	if m.woven == nil || int(index) < m.Class.File.Pool.Len() {
		return m
	}
	exempt := *m
	exempt.trusted = true
	return &exempt
}

// IsAdded reports whether a weaver added an instruction of the body.
func (m *Method) IsAdded(position int) bool { return m.woven != nil && m.woven[position].added }

// IsFromFile reports whether the offsets in the method's frames are those of its class file.
func (m *Method) IsFromFile() bool { return m.File == m.Class.File || m.woven != nil }
