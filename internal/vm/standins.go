package vm

import (
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/model"
)

// loadStandIn defines the user's version of a class, where the original would be. It counts as the
// program's code, so nothing that is assumed of the JDK's is assumed of it.
func (m *Machine) loadStandIn(name string, data []byte, asker *Loader) *Class {
	class := &Class{Loader: m.loaders[AppLoader], Key: hash.Name(name), Program: true}
	if module := m.JDK.ModuleOf(packageOf(name)); m.moduleLoaders[module] != nil {
		class.Loader, class.module, class.trusted = m.moduleLoaders[module], module, true
	} else if asker.ID != AppLoader {
		return nil
	}
	m.classes[name] = m.define(class, m.Parse(name, data))
	return class
}

func (m *Method) asModelled() model.Method {
	return model.Method{Class: m.Class.Name, Name: m.Name, Descriptor: m.Descriptor}
}

// IsUsers reports whether a method's code is the program's or a stand-in's, so that nothing known of the JDK's holds for it.
func (m *Machine) IsUsers(method *Method) bool {
	if method.Class.Program || m.Models == nil {
		return method.Class.Program
	}
	_, replaced := m.Models.Body(method.asModelled())
	return replaced
}

// standInFor gives the native that calls the user's version of a method, or nil. The boot runs the original.
func (m *Machine) standInFor(method *Method) Native {
	body, found := m.Models.Body(method.asModelled())
	if !found {
		return nil
	}
	return func(c *Call) {
		if !c.booted {
			c.Proceed()
		} else if class := c.Load(c.loaders[AppLoader], body.Class); c.Initialize(class) {
			if plan := c.planOf(method.Class); plan != nil && plan.Advises() {
				c.Assume("Any contracts or other checks on " + method.String() + " itself were left out, since a stand-in replaces it.")
			}
			c.TailCall(class.Declared(body.Name, body.Descriptor), c.Args()...)
		}
	}
}

// loaderFor is the loader through which a class finds others. A stand-in for one of the JDK's can see the class path.
func (m *Machine) loaderFor(class *Class) *Loader {
	if class.Program && class.Loader.ID < AppLoader {
		return m.loaders[AppLoader]
	}
	return class.Loader
}
