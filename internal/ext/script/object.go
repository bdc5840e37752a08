package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/sojourner-mc/sojourner/internal/ext"
)

// javaValue gives numbers, booleans, strings and null as Starlark's own.
func javaValue(v ext.Value) starlark.Value {
	switch x := v.Go().(type) {
	case nil:
		return starlark.None
	case bool:
		return starlark.Bool(x)
	case int64:
		return starlark.MakeInt64(x)
	case float64:
		return starlark.Float(x)
	case string:
		return starlark.String(x)
	}
	o := &object{v, v.Type(), v.String()}
	if strings.HasSuffix(o.class, "[]") {
		return array{o, v.Len()}
	}
	return o
}

// object has its Java fields as attributes.
type object struct {
	value       ext.Value
	class, text string
}

func (o *object) String() string       { return o.text }
func (o *object) Type() string         { return o.class }
func (o *object) Freeze()              {}
func (o *object) Truth() starlark.Bool { return true }
func (o *object) java() ext.Value      { return o.value }
func (o *object) AttrNames() []string  { return ext.FieldNames(o.value) }

func (o *object) Hash() (uint32, error) {
	return 0, errors.New("a Java object is no key, since it lasts only until the hook returns; use its fields")
}

func (o *object) Attr(name string) (value starlark.Value, err error) {
	err = ext.Try(func() {
		if field := o.value.Field(name); field.Exists() {
			value = javaValue(field)
		}
	})
	if value == nil && err == nil {
		err = noAttribute(o, name)
	}
	return value, err
}

func (o *object) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	var same bool
	if r, is := other.(reference); is {
		if err := ext.Try(func() { same = o.value.Same(r.java()) }); err != nil {
			return false, err
		}
	}
	return equality(op, o, same)
}

type reference interface{ java() ext.Value }

type array struct {
	*object
	length int
}

func (a array) Len() int                   { return a.length }
func (a array) Index(i int) starlark.Value { return javaValue(a.value.Element(i)) }
func (a array) Iterate() starlark.Iterator { return &elements{array: a} }

type elements struct {
	array
	next int
}

func (e *elements) Done() {}

func (e *elements) Next(value *starlark.Value) bool {
	if e.next == e.length {
		return false
	}
	*value = e.Index(e.next)
	e.next++
	return true
}

// argument is a value on its way to Java.
type argument struct{ value any }

// Unpack implements starlark.Unpacker.
func (a *argument) Unpack(from starlark.Value) error {
	switch x := from.(type) {
	case starlark.NoneType:
	case starlark.Bool:
		a.value = bool(x)
	case starlark.Int:
		whole, fits := x.Int64()
		if a.value = whole; !fits {
			return fmt.Errorf("%s does not fit a long", x)
		}
	case starlark.Float:
		a.value = float64(x)
	case starlark.String:
		a.value = string(x)
	case reference:
		a.value = x.java()
	default:
		return fmt.Errorf("a %s is no Java value", from.Type())
	}
	return nil
}
