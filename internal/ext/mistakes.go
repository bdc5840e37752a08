package ext

import (
	"maps"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/text"
)

// These explain the mistakes that no compiler catches, above all for scripts. They are no part of the public API.

// Try runs part of a hook, and returns a misuse of the event as an error.
func Try(part func()) (err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case misuse:
			err = fault
		default:
			panic(fault)
		}
	}()
	part()
	return nil
}

// Acted reports whether a hook has used Replace or Invoke.
func Acted(e *Event) bool { return e.outcome != proceeds }

// FieldNames lists the fields of an object.
func FieldNames(v Value) (names []string) {
	if v.object() == 0 {
		return nil
	}
	for class := v.e.s.m.ClassOf(v.object()); class != nil; class = class.Super {
		for i := range class.Fields {
			names = append(names, class.Fields[i].Name)
		}
	}
	return names
}

// NoClass says what is wrong with a binary name, or "" if there is such a class.
func NoClass(e *Event, name string) string {
	if e.class(name) != nil {
		return ""
	}
	return "there is no class " + name + suggestion(name, e.s.m.ProgramClassNames())
}

// NoStatic says why Static finds nothing.
func NoStatic(e *Event, name string) string {
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 {
		return "a static field is named with its class, as in shop.Cart." + name
	} else if why := NoClass(e, name[:dot]); why != "" {
		return why
	}
	var statics []string
	for class := e.class(name[:dot]); class != nil; class = class.Super {
		for i := range class.Fields {
			if field := &class.Fields[i]; field.IsStatic() {
				statics = append(statics, field.Name)
			}
		}
	}
	return name[:dot] + " has no static field " + name[dot+1:] + suggestion(name[dot+1:], statics)
}

// checkNatives refuses a name that is surely a slip. One of an absent class may be meant for another program.
func (s *Session) checkNatives(l *Listener) {
	for _, key := range slices.Sorted(maps.Keys(l.Natives)) {
		className, name, descriptor := splitMethod(key)
		var why string
		if class := s.m.Lookup(internalName(className)); class == nil || class.File == nil {
			if hint := suggestion(className, s.m.ProgramClassNames()); hint != "" || className == "" {
				why = "there is no class " + className + hint
			}
		} else if class.Declared(name, descriptor) == nil {
			var names []string
			for i := range class.File.Methods {
				names = append(names, class.File.Methods[i].Name)
			}
			why = className + " has no method " + name + descriptor + suggestion(name, names)
		}
		if why != "" {
			panic(misuseIn(l, "the native "+key+": "+why))
		}
	}
}

// splitMethod takes "pkg.Class.method" apart, with the descriptor that may follow.
func splitMethod(full string) (class, name, descriptor string) {
	qualified, _, _ := strings.Cut(full, "(")
	dot := strings.LastIndexByte(qualified, '.')
	return qualified[:max(dot, 0)], qualified[dot+1:], full[len(qualified):]
}

func suggestion(name string, candidates []string) string {
	near := text.Nearest(name, candidates)
	if i := slices.IndexFunc(candidates, func(c string) bool { return strings.HasSuffix(c, "."+name) || strings.HasSuffix(c, "$"+name) }); i >= 0 {
		near = candidates[i]
	}
	if near != "" {
		return " (did you mean " + near + "?)"
	}
	return ""
}
