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

// translate makes a method's body, with whatever the weavers add. Its origins are offsets in the class file all the same.
func (m *Machine) translate(method *Method) (*code.Body, error) {
	woven, err := m.weave(method)
	if err != nil && !errors.Is(err, cf.ErrTooLarge) {
		panic(&verdict.InputError{Text: err.Error()})
	} else if err != nil {
		return nil, err
	} else if woven == nil {
		return m.translator.Translate(method.File, method.source)
	}
	body, err := m.translator.Translate(woven.File, woven.Method)
	if err != nil {
		return nil, err
	}
	bytecode := woven.File.Code(woven.Method).Bytecode
	method.File, method.woven = woven.File, make([]wovenInstr, len(body.Origins))
	for i := range body.Origins {
		at := &body.Origins[i].BCI
		offset, added := woven.Origin(int(*at))
		method.woven[i], *at = wovenInstr{bytecode[*at], added}, uint16(offset)
	}
	return body, nil
}

func (m *Machine) weave(method *Method) (woven *weave.Woven, err error) {
	class := method.Class
	if !class.Program || method.Slot < 0 || !m.Checking() || len(m.Rules.Weavers) == 0 || IsTestFramework(class.JavaName()) {
		return nil, nil
	}
	if class.weaving == nil {
		seen := &weave.Class{Class: class.File, Generated: class.Hidden, AllWrites: m.Observes(Writes), Find: func(name string) (*cf.Class, bool) {
			if found := m.seenFrom(class, name); found != nil {
				return found.File, found.Program
			}
			return nil, false
		}}
		seen.Library = func(name string) string { return m.libraryOf(m.seenFrom(class, name)) }
		if class.weaving, err = weave.NewPlan(m.Rules.Weavers, seen); err != nil {
			return nil, err
		}
	}
	return class.weaving.Weave(method.Member)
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
