package listeners

import (
	"fmt"
	"math"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// valueRange bounds the fields, or a method's variables, whose names fit a pattern.
type valueRange struct {
	name        string
	method      methodSpec
	least, most float64
}

// NumericValueChecker makes it a violation to store a number outside its range.
func NumericValueChecker(c *config.Config) ext.Extension {
	read := func(id, name string, method methodSpec) valueRange {
		return valueRange{name, method, c.Float("range."+id+".min", math.Inf(-1)), c.Float("range."+id+".max", math.Inf(1))}
	}
	var fields, variables []valueRange
	for _, id := range c.List("range.fields") {
		fields = append(fields, read(id, required(c, "range."+id+".field", "range.fields"), methodSpec{}))
	}
	for _, id := range c.List("range.vars") {
		key := "range." + id + ".var"
		method, name, named := strings.Cut(required(c, key, "range.vars"), ":")
		if !named {
			c.Reject(key, "%s names no variable.\nWrite it as shop.Cart.add(int):total.", config.Quote(key))
		}
		variables = append(variables, read(id, strings.TrimSpace(name), readMethod(c, key, method)))
	}
	l := ext.Listener{Name: fullName("NumericValueChecker")}
	if fields != nil {
		l.Write = func(e *ext.Event) {
			for _, r := range fields {
				if name := e.Name(); name != "" && matches(r.name, name) {
					r.check(e, "field")
				}
			}
		}
	}
	if variables != nil {
		l.Assign = func(e *ext.Event) {
			for _, r := range variables {
				if matches(r.name, e.Name()) && r.method.holds(e.Place()) {
					r.check(e, "local variable")
				}
			}
		}
	}
	return func() ext.Listener { return l }
}

func (r valueRange) check(e *ext.Event, kind string) {
	switch e.Value().Go().(type) {
	case int64, float64:
	default:
		return
	}
	fail := func(relation string, bound float64) {
		e.Fail(fullName("NumericValueChecker"), fmt.Sprintf("%s %s out of range: %f %s %f", kind, e.Name(), e.Value().Float(), relation, bound))
	}
	if value := e.Value().Float(); value < r.least {
		fail("<", r.least)
	} else if value > r.most {
		fail(">", r.most)
	}
}
