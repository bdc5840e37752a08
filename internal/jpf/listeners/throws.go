package listeners

import (
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// HaltOnThrow makes some exceptions violations of a property, though they be caught.
func HaltOnThrow(classes config.Patterns, property string) ext.Extension {
	return func() ext.Listener {
		return ext.Listener{Name: "vm.halt_on_throw", Throw: func(e *ext.Event) {
			details := e.Value().Type()
			if !classes.Match(details) {
				return
			}
			if message, has := messageOf(e.Value()); has {
				details += ": " + message
			}
			e.Fail(property, details+", thrown at "+frameText(e.Place()))
		}}
	}
}

// AssertionProperty makes a failed assertion a violation, though it be caught.
func AssertionProperty(*config.Config) ext.Extension {
	name := fullName("AssertionProperty")
	return func() ext.Listener {
		return ext.Listener{Name: name, Throw: func(e *ext.Event) {
			if !e.Value().Is("java.lang.AssertionError") {
				return
			}
			details := "failed assertion"
			if message, has := messageOf(e.Value()); has {
				details += `: "` + message + `"`
			}
			e.Fail(name, details+" at "+frameText(e.Place()))
		}}
	}
}

func messageOf(throwable ext.Value) (message string, has bool) {
	message, has = throwable.Field("detailMessage").Go().(string)
	return message, has
}
