package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/text"
)

type event struct {
	*ext.Event
	run *run
}

var attributes = map[string]func(*event) starlark.Value{
	"kind":         func(e *event) starlark.Value { return starlark.String(e.Kind()) },
	"name":         func(e *event) starlark.Value { return starlark.String(e.Name()) },
	"text":         func(e *event) starlark.Value { return starlark.String(e.Text()) },
	"op":           func(e *event) starlark.Value { return starlark.String(e.Op()) },
	"value":        func(e *event) starlark.Value { return javaValue(e.Value()) },
	"object":       func(e *event) starlark.Value { return javaValue(e.Object()) },
	"args":         func(e *event) starlark.Value { return each(e.Args(), javaValue) },
	"index":        func(e *event) starlark.Value { return starlark.MakeInt(e.Index()) },
	"place":        func(e *event) starlark.Value { return placeValue(e.Place()) },
	"thread":       func(e *event) starlark.Value { return threadValue(e.Thread()) },
	"threads":      func(e *event) starlark.Value { return each(e.Threads(), threadValue) },
	"depth":        func(e *event) starlark.Value { return starlark.MakeInt(e.Depth()) },
	"step":         func(e *event) starlark.Value { return stepValue(e.Step()) },
	"instructions": func(e *event) starlark.Value { return starlark.MakeUint64(e.Instructions()) },
}

func (e *event) String() string        { return "<" + e.Kind() + " event>" }
func (e *event) Type() string          { return "event" }
func (e *event) Freeze()               {}
func (e *event) Truth() starlark.Bool  { return true }
func (e *event) Hash() (uint32, error) { return 0, errors.New("unhashable: event") }

func (e *event) AttrNames() []string {
	return slices.Concat(slices.Sorted(maps.Keys(attributes)), slices.Sorted(maps.Keys(methods)))
}

func (e *event) Attr(name string) (value starlark.Value, err error) {
	if get := attributes[name]; get != nil {
		err = ext.Try(func() { value = get(e) })
	} else if method := methods[name]; method != nil {
		value = builtin(name, func(c *call) starlark.Value { return method(e, c) })
	} else {
		err = noAttribute(e, name)
	}
	return value, err
}

// noAttribute stands in for Starlark's own message, which misses two swapped letters in a short name.
func noAttribute(value starlark.HasAttrs, name string) error {
	if near := text.Nearest(name, value.AttrNames()); near != "" {
		return fmt.Errorf("%s has no .%s (did you mean .%s?)", value.Type(), name, near)
	}
	return fmt.Errorf("%s has no .%s", value.Type(), name)
}

// call is the arguments of a built-in function, and its error.
type call struct {
	name     string
	args     starlark.Tuple
	keywords []starlark.Tuple
	err      error
}

// takes is starlark.UnpackArgs.
func (c *call) takes(pairs ...any) bool {
	c.err = starlark.UnpackArgs(c.name, c.args, c.keywords, pairs...)
	return c.err == nil
}

func (c *call) refuse(why any) { c.err = fmt.Errorf("%s: %v", c.name, why) }

// builtin takes a nil result for None.
func builtin(name string, body func(*call) starlark.Value) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, keywords []starlark.Tuple) (result starlark.Value, _ error) {
		c := &call{name: name, args: args, keywords: keywords}
		if err := ext.Try(func() { result = body(c) }); err != nil {
			c.refuse(err)
		}
		if result == nil {
			result = starlark.None
		}
		return result, c.err
	})
}
