package bootstrap

import (
	"fmt"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// checkLambda rejects what the metafactory would, except for a reference type that is not a
// subtype of another: that fails a cast when the lambda is called.
func (l *linker) checkLambda(f *lambda) error {
	if strings.ContainsAny(l.name, "<>") {
		return fmt.Errorf("an interface's method cannot be named %s", l.name)
	}
	for _, name := range f.interfaces {
		if isPlainInterface(name) {
			continue
		}
		if c := l.find(name); strings.HasPrefix(name, "[") || c != nil && c.Access&cf.AccInterface == 0 {
			return fmt.Errorf("%s is not an interface", cf.JavaName(typeOf(name)))
		}
	}
	params, result := cf.SplitDescriptor(f.instantiated)
	if !f.implements(params, result) {
		return fmt.Errorf("%s.%s%s cannot implement %s with the captures (%s)",
			f.impl.Class, f.impl.Name, f.impl.Descriptor, f.instantiated, strings.Join(f.captures, ""))
	}
	for i, descriptor := range f.descriptors {
		if slices.Contains(f.descriptors[:i], descriptor) {
			return fmt.Errorf("the method %s%s is asked for twice", l.name, descriptor)
		}
		erasedParams, erasedResult := cf.SplitDescriptor(descriptor)
		if !slices.EqualFunc(params, erasedParams, mayBeSubtype) || !adaptable(result, erasedResult, false) ||
			isPrimitive(f.implResult) && erasedResult != "V" && !mayConvert(f.implResult, erasedResult) {
			return fmt.Errorf("%s is not an instantiation of %s", f.instantiated, descriptor)
		}
	}
	return nil
}

func (f *lambda) implements(params []string, result string) bool {
	if len(f.captures)+len(params) != len(f.implParams) {
		return false
	}
	for i, given := range slices.Concat(f.captures, params) {
		var fits bool
		switch wanted := f.implParams[i]; {
		case i == 0 && f.hasReceiver():
			fits = !isPrimitive(given)
		case i < len(f.captures):
			fits = given == wanted
		default:
			fits = adaptable(given, wanted, false)
		}
		if !fits {
			return false
		}
	}
	return result == "V" || adaptable(f.implResult, result, true)
}

func mayBeSubtype(sub, super string) bool {
	return sub == super || !isPrimitive(sub) && !isPrimitive(super)
}

// mayConvert reports whether convert can turn a primitive type into another type. Passing
// through a reference type, as the instantiated result, must not smuggle in a narrowing.
func mayConvert(primitive, to string) bool {
	if held := unwrapped(to); held != "" {
		to = held
	}
	return !isPrimitive(to) || widens(primitive, to)
}
