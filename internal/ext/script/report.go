package script

import (
	"go.starlark.net/starlark"

	"github.com/sojourner-mc/sojourner/internal/ext"
)

// figures outlast backtracking. Only finish can read them, so no verdict can depend on them.
type figures struct{ counts, collected starlark.Dict }

func (e *event) count(c *call) starlark.Value {
	var key starlark.Value
	amount := starlark.MakeInt(1)
	if !c.takes("key", &key, "amount?", &amount) || e.Again() {
		return nil
	}
	if before, found, _ := e.run.counts.Get(key); found { // SetKey refuses what Get does
		amount = amount.Add(before.(starlark.Int))
	}
	c.err = e.run.counts.SetKey(key, amount)
	return nil
}

func (e *event) collect(c *call) starlark.Value {
	var key, value starlark.Value
	if !c.takes("key", &key, "value", &value) || e.Again() {
		return nil
	}
	values, found, _ := e.run.collected.Get(key)
	if !found {
		values = new(starlark.Set)
		c.err = e.run.collected.SetKey(key, values)
	}
	if c.err == nil {
		c.err = values.(*starlark.Set).Insert(value)
	}
	return nil
}

func (r *run) reportValue(report *ext.Report) starlark.Value {
	add := func(c *call) starlark.Value {
		var title, text string
		if c.takes("title", &title, "text", &text) {
			report.Add(title, text)
		}
		return nil
	}
	return &record{kind: "report", fields: starlark.StringDict{
		"verdict": starlark.String(report.Verdict), "states": starlark.MakeUint64(report.States),
		"transitions": starlark.MakeUint64(report.Transitions), "instructions": starlark.MakeUint64(report.Instructions),
		"counts": &r.counts, "collected": &r.collected, "add": builtin("add", add),
	}}
}
