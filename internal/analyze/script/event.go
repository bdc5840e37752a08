package script

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// event is comparable, so that Starlark takes two values of one event as equal.
type event struct {
	trace *trace.Trace
	*trace.Event
}

// attributes are a released interface: add to them, and change none. Text that an event lacks is "".
var attributes = map[string]func(event) starlark.Value{
	"id":      func(e event) starlark.Value { return starlark.MakeInt(int(e.ID)) },
	"kind":    func(e event) starlark.Value { return starlark.String(e.Kind.String()) },
	"thread":  func(e event) starlark.Value { return starlark.String(e.Thread.Name) },
	"target":  func(e event) starlark.Value { return starlark.String(e.Target()) },
	"value":   func(e event) starlark.Value { return starlark.String(e.Value) },
	"place":   func(e event) starlark.Value { return starlark.String(e.Place.String()) },
	"source":  func(e event) starlark.Value { return starlark.String(e.trace.Line(e.Place)) },
	"library": func(e event) starlark.Value { return starlark.Bool(e.Library) },
	"object": func(e event) starlark.Value {
		if e.Object == nil {
			return starlark.String("")
		}
		return starlark.String(e.Object.Name)
	},
	"member": func(e event) starlark.Value {
		if e.Member == nil {
			return starlark.String("")
		}
		return starlark.String(e.Member.String())
	},
	"peer": func(e event) starlark.Value {
		if e.Peer == nil {
			return starlark.String("")
		}
		return starlark.String(e.Peer.Name)
	},
	"call": func(e event) starlark.Value {
		if call := e.trace.Event(e.Call); call != nil {
			return event{e.trace, call}
		}
		return starlark.None
	},
	"causes": func(e event) starlark.Value {
		var causes starlark.Tuple
		for _, id := range e.Causes {
			if cause := e.trace.Event(id); cause != nil {
				causes = append(causes, event{e.trace, cause})
			}
		}
		return causes
	},
}

func (e event) Type() string          { return "event" }
func (e event) Freeze()               {}
func (e event) Truth() starlark.Bool  { return true }
func (e event) Hash() (uint32, error) { return uint32(e.ID), nil }
func (e event) AttrNames() []string   { return slices.Sorted(maps.Keys(attributes)) }

// Attr returns nil for an unknown name, and Starlark then suggests the nearest.
func (e event) Attr(name string) (starlark.Value, error) {
	if get := attributes[name]; get != nil {
		return get(e), nil
	}
	return nil, nil
}
