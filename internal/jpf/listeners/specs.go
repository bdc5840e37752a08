package listeners

import (
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

func matches(pattern, name string) bool { return config.Patterns{pattern}.Match(name) }

// methodSpec is "shop.Cart.add(int,java.lang.String)", with * for any text. Without a list it fits every overload.
type methodSpec struct{ name, params string }

func parseMethod(spec string) (m methodSpec, ok bool) {
	name, params, listed := strings.Cut(strings.ReplaceAll(spec, " ", ""), "(")
	if !listed {
		return methodSpec{name, "*"}, name != ""
	}
	params, _, closed := strings.Cut(params, ")")
	return methodSpec{name, params}, closed && name != ""
}

func readMethod(c *config.Config, key, spec string) methodSpec {
	method, ok := parseMethod(spec)
	if !ok {
		c.Reject(key, "%s cannot be %s.\nName a method, such as shop.Cart.add(int,java.lang.String).", key, config.Quote(spec))
	}
	return method
}

func (m methodSpec) names(class, method string) bool { return matches(m.name, class+"."+method) }

// holds takes the types as source writes them, or as a descriptor does.
func (m methodSpec) holds(p ext.Place) bool {
	return m.names(p.Class, p.Method) && (matches(m.params, parameterList(p.Descriptor)) || strings.HasPrefix(p.Descriptor, "("+m.params+")"))
}

func parameterList(descriptor string) string {
	params, _ := cf.SplitDescriptor(descriptor)
	for i, param := range params {
		params[i] = cf.JavaName(param)
	}
	return strings.Join(params, ",")
}

// lineSpec is "Cart.java:12", "Cart.java:12-20", "Cart.java:12+8", or a whole file.
type lineSpec struct {
	file        string
	first, last int
}

func readLines(c *config.Config, key, spec string) lineSpec {
	file, lines, numbered := strings.Cut(spec, ":")
	if !numbered {
		return lineSpec{file, 0, 1 << 16}
	}
	from, to := lines, lines
	cut := strings.IndexAny(lines, "-+")
	if cut >= 0 {
		from, to = lines[:cut], lines[cut+1:]
	}
	first, badFirst := strconv.Atoi(from)
	last, badLast := strconv.Atoi(to)
	if cut >= 0 && lines[cut] == '+' {
		last += first
	}
	if badFirst != nil || badLast != nil || last < first {
		c.Reject(key, "%s cannot hold %s.\nName lines, such as Cart.java:12 or Cart.java:12-20.", key, config.Quote(spec))
	}
	return lineSpec{file, first, last}
}

func readAllLines(c *config.Config, key string) (specs []lineSpec) {
	for _, spec := range c.List(key) {
		specs = append(specs, readLines(c, key, spec))
	}
	return specs
}

// holds takes the file with the folders of its package, or without.
func (l lineSpec) holds(p ext.Place) bool {
	if p.Line < l.first || p.Line > l.last {
		return false
	}
	folder := strings.ReplaceAll(p.Class[:strings.LastIndexByte(p.Class, '.')+1], ".", "/")
	return matches(l.file, p.File) || matches(l.file, folder+p.File)
}

// anyHolds reports whether one of some specs holds one of some places.
func anyHolds[S interface{ holds(ext.Place) bool }](specs []S, places ...ext.Place) bool {
	for _, spec := range specs {
		for _, place := range places {
			if spec.holds(place) {
				return true
			}
		}
	}
	return false
}

// required reads a key that must be set, since another key names it.
func required(c *config.Config, key, namedBy string) string {
	if !c.Has(key) {
		c.Reject(namedBy, "%s needs the key %s.\nSet it.", namedBy, config.Quote(key))
	}
	return strings.TrimSpace(c.String(key, ""))
}

func stack(e *ext.Event) []ext.Place { return e.Stack(e.Thread().Number) }

// splitOutsideBrackets splits a list whose items hold lists of types, or messages, of their own.
func splitOutsideBrackets(list, separators string) (items []string) {
	open, quoted := 0, false
	for _, item := range strings.FieldsFunc(list, func(r rune) bool {
		switch {
		case r == '"':
			quoted = !quoted
		case r == '(' && !quoted:
			open++
		case r == ')' && !quoted:
			open--
		}
		return open <= 0 && !quoted && strings.ContainsRune(separators, r)
	}) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
