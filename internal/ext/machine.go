package ext

import (
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// These serve built-in listeners that keep a state of their own. They are no part of the public API.

// Picking makes a listener watch the methods that pick accepts, whatever its Watch says.
func Picking(l Listener, pick func(*vm.Machine, *vm.Method) bool) Listener {
	l.pick = pick
	return l
}

// Running gives the machine of an event, and its method if it has one.
func Running(e *Event) (*vm.Machine, *vm.Method) { return e.s.m, e.method }

// Address is that of the object that a value refers to, or 0.
func Address(v Value) vm.Ref { return v.object() }

// At is the object at an address.
func At(e *Event, object vm.Ref) Value { return e.reference(object) }

// ClassPath is that of the program that a report is about.
func ClassPath(r *Report) *classpath.Path { return r.session.m.Path }

// Reported is the result that a report adds to.
func Reported(r *Report) *verdict.Result { return r.result }
