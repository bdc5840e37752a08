package listeners

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// injection is an exception, and where to throw it.
type injection struct {
	spec, class, message string
	method               methodSpec
	// line is negative for the method's entry. If relative, it counts from the method's first line.
	line     int
	relative bool
}

var injectionSpec = regexp.MustCompile(`^([\pL\pN_.$]+)\s*(?:\(\s*(?:"(.*)")?\s*\))?\s*@\s*([^:]+?)\s*(?::\s*(\d{1,5}))?$`)

func readInjections(c *config.Config, key string) (all []injection) {
	for _, spec := range splitOutsideBrackets(required(c, key, "listener"), ";") {
		parts := injectionSpec.FindStringSubmatch(spec)
		if parts == nil {
			c.Reject(key, "%s cannot hold %s.\nWrite Type@Class:line, Type@Class.method(types) or Type@Class.method(types):offset.", key, config.Quote(spec))
			continue
		}
		in := injection{spec: spec, class: parts[1], message: parts[2], line: number(parts[4], -1), relative: strings.Contains(parts[3], "(")}
		if in.line >= 0 && !in.relative {
			parts[3] += ".*"
		}
		in.method = readMethod(c, key, parts[3])
		all = append(all, in)
	}
	return all
}

// ExceptionInjector throws exceptions at some lines, or in place of some methods.
func ExceptionInjector(c *config.Config) ext.Extension {
	injections, first := readInjections(c, "ei.exception"), c.Bool("ei.throw_first", false)
	return func() ext.Listener {
		files, thrown := classFiles{}, tally{}
		inject := func(e *ext.Event) {
			p := e.Place()
			for _, in := range injections {
				if (in.line < 0) == (e.Kind() == "call") && in.method.holds(p) && (in.line < 0 || in.isDue(e, files, first)) {
					thrown.add(e, in.spec)
					e.Throw(in.class, in.message)
				}
			}
		}
		return ext.Listener{
			Name: fullName("ExceptionInjector"), Call: inject, Instruction: inject,
			Watch: func(class, method string) bool {
				return slices.ContainsFunc(injections, func(in injection) bool { return in.method.names(class, method) })
			},
			Finish: func(r *ext.Report) {
				for _, in := range injections {
					thrown[in.spec] += 0 // a place that was never reached shows too
				}
				r.Add("injected exceptions", thrown.top(LogLines))
			},
		}
	}
}

// isDue reports whether an instruction is on the line, and unless the first will do, no earlier than
// the last of those that do some work.
func (in injection) isDue(e *ext.Event, files classFiles, first bool) bool {
	p := e.Place()
	class, method := files.method(e, p)
	if method == nil {
		return false
	}
	code, line := class.Code(method), in.line
	if in.relative {
		line += class.Line(code, 0)
	}
	if p.Line != line {
		return false
	}
	for _, at := range offsets(code) {
		if at > p.Offset && (first || class.Line(code, at) != line) {
			break
		} else if at > p.Offset && !onlyMoves(code.Bytecode[at]) {
			return false
		}
	}
	return true
}
