package script

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/sojourner-mc/sojourner/internal/ext"
)

type method func(*event, *call) starlark.Value

var methods = map[string]method{
	"static": (*event).static, "local": (*event).local, "instances": (*event).instances, "is_a": (*event).isA, "stack": (*event).stack,
	"fail": (*event).fail, "prune": withReason((*ext.Event).Prune), "stop": withReason((*ext.Event).Stop), "end_transition": (*event).endTransition,
	"choose": (*event).choose, "replace": (*event).replace, "throw": (*event).throw, "invoke": (*event).invoke, "change": (*event).change,
	"get": (*event).get, "set": (*event).set, "recall": (*event).recall, "remember": (*event).remember,
	"count": (*event).count, "collect": (*event).collect,
	"tag": (*event).tag, "untag": (*event).untag, "tags": (*event).tags,
}

func (e *event) static(c *call) starlark.Value {
	var name string
	if !c.takes("name", &name) {
		return nil
	}
	field := e.Static(name)
	if !field.Exists() {
		c.refuse(ext.NoStatic(e.Event, name))
	}
	return javaValue(field)
}

func (e *event) local(c *call) starlark.Value {
	var name string
	if !c.takes("name", &name) {
		return nil
	}
	variable := e.Local(name)
	if !variable.Exists() {
		c.refuse("no variable " + name + " is in scope here; was the class compiled with -g?")
	}
	return javaValue(variable)
}

func (e *event) knowsClass(c *call, class string) bool {
	if why := ext.NoClass(e.Event, class); why != "" {
		c.refuse(why)
	}
	return c.err == nil
}

func (e *event) instances(c *call) starlark.Value {
	var class string
	if !c.takes("class_name", &class) || !e.knowsClass(c, class) {
		return nil
	}
	return each(e.Instances(class), javaValue)
}

func (e *event) isA(c *call) starlark.Value {
	var value starlark.Value
	var class string
	if !c.takes("object", &value, "class_name", &class) || !e.knowsClass(c, class) {
		return nil
	}
	o, isObject := value.(reference)
	if !isObject && value != starlark.None {
		c.refuse("strings and numbers have lost their Java class; use type()")
	}
	return starlark.Bool(isObject && o.java().Is(class))
}

func (e *event) stack(c *call) starlark.Value {
	thread := e.Thread().Number
	if !c.takes("thread?", &thread) {
		return nil
	}
	return each(e.Stack(thread), placeValue)
}

func (e *event) fail(c *call) starlark.Value {
	var property, message string
	if c.takes("property", &property, "message", &message) {
		e.Fail(property, message)
	}
	return nil
}

func withReason(act func(*ext.Event, string)) method {
	return func(e *event, c *call) starlark.Value {
		var reason string
		if c.takes("reason", &reason) {
			act(e.Event, reason)
		}
		return nil
	}
}

func (e *event) endTransition(c *call) starlark.Value {
	if c.takes() {
		e.Break()
	}
	return nil
}

func (e *event) choose(c *call) starlark.Value {
	var value starlark.Value
	if !c.takes("values", &value) {
		return nil
	}
	values, is := value.(starlark.Indexable)
	if !is {
		c.refuse("got " + value.Type() + ", want a list or a range")
		return nil
	}
	return values.Index(e.Choose(values.Len()))
}

func (e *event) replace(c *call) starlark.Value {
	var result argument
	if c.takes("result?", &result) {
		e.Replace(result.value)
	}
	return nil
}

func (e *event) throw(c *call) starlark.Value {
	var class, message string
	if c.takes("class_name", &class, "message?", &message) {
		e.Throw(class, message)
	}
	return nil
}

func (e *event) invoke(c *call) starlark.Value {
	var name string
	rest := c.args[min(1, len(c.args)):]
	if c.args = c.args[:len(c.args)-len(rest)]; !c.takes("method", &name) {
		return nil
	}
	var args []any
	for _, value := range rest {
		var java argument
		if err := java.Unpack(value); err != nil {
			c.refuse(err)
			return nil
		}
		args = append(args, java.value)
	}
	e.Invoke(name, args...)
	return nil
}

// variable unpacks a call whose last parameter, arg, picks one of the event's arguments in place of its value.
func (e *event) variable(c *call, pairs ...any) (ext.Value, bool) {
	arg := -1
	if !c.takes(append(pairs, "arg?", &arg)...) {
		return ext.Value{}, false
	} else if arg == -1 && e.Value().Exists() {
		return e.Value(), true
	} else if arg == -1 {
		c.refuse("this event has no value; pick an argument with arg = N")
	} else if args := e.Args(); arg >= 0 && arg < len(args) {
		return args[arg], true
	} else {
		c.refuse(fmt.Sprintf("there is no argument %d among %d", arg, len(args)))
	}
	return ext.Value{}, false
}

func (e *event) change(c *call) starlark.Value {
	var to argument
	if v, ok := e.variable(c, "to", &to); ok {
		v.Set(to.value)
	}
	return nil
}

func (e *event) tag(c *call) starlark.Value {
	var tag string
	if v, ok := e.variable(c, "tag", &tag); ok {
		v.Tag(tag)
	}
	return nil
}

func (e *event) untag(c *call) starlark.Value {
	if v, ok := e.variable(c); ok {
		v.Untag()
	}
	return nil
}

func (e *event) tags(c *call) starlark.Value {
	v, _ := e.variable(c)
	return each(v.Tags(), func(tag string) starlark.Value { return starlark.String(tag) })
}

func (e *event) get(c *call) starlark.Value {
	var key string
	if !c.takes("key", &key) {
		return nil
	}
	return starlark.MakeInt64(e.Get(key))
}

func (e *event) set(c *call) starlark.Value {
	var key string
	var number int64
	if c.takes("key", &key, "number", &number) {
		e.Set(key, number)
	}
	return nil
}

func (e *event) recall(c *call) starlark.Value {
	var key string
	var otherwise starlark.Value
	if !c.takes("key", &key, "default?", &otherwise) {
		return nil
	} else if note := e.Recall(key); note != nil {
		return note.(starlark.Value)
	}
	return otherwise
}

func (e *event) remember(c *call) starlark.Value {
	var key string
	var note starlark.Value
	if c.takes("key", &key, "note", &note) {
		note.Freeze()
		e.Remember(key, note)
	}
	return nil
}
