package script

import (
	"cmp"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/sojourner-mc/sojourner/internal/ext"
)

// record is a constant with named fields. Its text is what it prints as, and it equals one of its kind with the same fields.
type record struct {
	kind, text string
	fields     starlark.StringDict
}

func (r *record) String() string        { return cmp.Or(r.text, r.kind+r.fields.String()) }
func (r *record) Type() string          { return r.kind }
func (r *record) Freeze()               {}
func (r *record) Truth() starlark.Bool  { return true }
func (r *record) Hash() (uint32, error) { return starlark.String(r.text).Hash() }
func (r *record) AttrNames() []string   { return r.fields.Keys() }

func (r *record) Attr(name string) (starlark.Value, error) {
	if value := r.fields[name]; value != nil {
		return value, nil
	}
	return nil, noAttribute(r, name)
}

func (r *record) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	o, is := other.(*record)
	return equality(op, r, is && r.fields.String() == o.fields.String())
}

func equality(op syntax.Token, value starlark.Value, equal bool) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, fmt.Errorf("%s values have no order", value.Type())
	}
	return equal == (op == syntax.EQL), nil
}

func placeValue(p ext.Place) starlark.Value {
	return &record{"place", fmt.Sprintf("%s:%d", cmp.Or(p.File, p.Class), p.Line), starlark.StringDict{
		"class_name": starlark.String(p.Class), "method": starlark.String(p.Method), "descriptor": starlark.String(p.Descriptor),
		"file": starlark.String(p.File), "line": starlark.MakeInt(p.Line), "offset": starlark.MakeInt(p.Offset),
	}}
}

func threadValue(t ext.Thread) starlark.Value {
	return &record{"thread", t.Name, starlark.StringDict{
		"number": starlark.MakeInt(t.Number), "name": starlark.String(t.Name), "daemon": starlark.Bool(t.Daemon), "blocked": starlark.Bool(t.Blocked),
	}}
}

func choiceValue(c ext.Choice) starlark.Value {
	return &record{kind: "choice", fields: starlark.StringDict{
		"index": starlark.MakeInt(c.Index), "thread": threadValue(c.Thread), "data": starlark.Bool(c.Data), "way": starlark.MakeInt(c.Way),
	}}
}

func stepValue(s ext.Step) starlark.Value {
	return &record{kind: "step", fields: starlark.StringDict{
		"source": starlark.MakeUint64(s.From), "target": starlark.MakeUint64(s.To),
		"choice": choiceValue(s.Choice), "choices": starlark.MakeInt(s.Choices), "new": starlark.Bool(s.New),
	}}
}

func each[T any](items []T, convert func(T) starlark.Value) starlark.Tuple {
	values := make(starlark.Tuple, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return values
}
