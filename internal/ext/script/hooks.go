package script

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/star"
)

// binding puts one of a script's globals into its listener. An error follows the global's name.
type binding func(*run, starlark.Value) error

type hook = func(*ext.Event)

var hooks = map[string]binding{
	"on_call":        observer(func(l *ext.Listener, h hook) { l.Call = h }),
	"on_return":      observer(func(l *ext.Listener, h hook) { l.Return = h }),
	"on_instruction": observer(func(l *ext.Listener, h hook) { l.Instruction = h }),
	"on_executed":    observer(func(l *ext.Listener, h hook) { l.Executed = h }),
	"on_read":        observer(func(l *ext.Listener, h hook) { l.Read = h }),
	"on_write":       observer(func(l *ext.Listener, h hook) { l.Write = h }),
	"on_assign":      observer(func(l *ext.Listener, h hook) { l.Assign = h }),
	"on_throw":       observer(func(l *ext.Listener, h hook) { l.Throw = h }),
	"on_sync":        observer(func(l *ext.Listener, h hook) { l.Sync = h }),
	"on_print":       observer(func(l *ext.Listener, h hook) { l.Print = h }),
	"on_state":       observer(func(l *ext.Listener, h hook) { l.State = h }),
	"on_end":         observer(func(l *ext.Listener, h hook) { l.End = h }),
	"on_transition":  observer(func(l *ext.Listener, h hook) { l.Transition = h }),
	"on_violation":   observer(func(l *ext.Listener, h hook) { l.Violation = h }),
	"watch":          function(2, "a class and a method", (*run).bindWatch),
	"rank":           function(1, "an event", (*run).bindRank),
	"order":          function(2, "an event and its choices", (*run).bindOrder),
	"finish":         function(1, "a report", (*run).bindFinish),
}

var settings = map[string]binding{
	"natives":     table((*run).bindNative),
	"choices":     table((*run).bindChoice),
	"every_path":  flag(func(l *ext.Listener, on bool) { l.EveryPath = on }),
	"spread_tags": flag(func(l *ext.Listener, on bool) { l.SpreadTags = on }),
	"frontier": func(r *run, value starlark.Value) error {
		if starlark.AsInt(value, &r.listener.Frontier) != nil || r.listener.Frontier < 0 {
			return fmt.Errorf("must be a number of states, not %s", value)
		}
		return nil
	},
}

// noHooks only modify the others.
var noHooks = []string{"watch", "every_path", "spread_tags", "frontier"}

func function(count int, parameters string, bind func(*run, *starlark.Function)) binding {
	return func(r *run, value starlark.Value) error {
		f, is := value.(*starlark.Function)
		if !is || f.NumParams() != count || f.NumKwonlyParams() > 0 || f.HasKwargs() {
			return fmt.Errorf("must be a function that takes %s", parameters)
		}
		bind(r, f)
		return nil
	}
}

func observer(set func(*ext.Listener, hook)) binding {
	return function(1, "an event", func(r *run, f *starlark.Function) {
		set(&r.listener, func(e *ext.Event) { r.tell(f, e, wantNothing) })
	})
}

// wantNothing keeps "return balance >= 0" from passing for a property.
func wantNothing(result starlark.Value) error {
	if result != starlark.None {
		return fmt.Errorf("returned %s, which means nothing; act with e.fail, e.prune or e.replace", result.Type())
	}
	return nil
}

func flag(set func(*ext.Listener, bool)) binding {
	return func(r *run, value starlark.Value) error {
		on, is := value.(starlark.Bool)
		if !is {
			return fmt.Errorf("must be True or False, not %s", value)
		}
		set(&r.listener, bool(on))
		return nil
	}
}

func table(bind func(*run, string, *starlark.Function)) binding {
	const want = "must be a dict from names to functions that take an event"
	return func(r *run, value starlark.Value) error {
		dict, is := value.(*starlark.Dict)
		if !is {
			return fmt.Errorf("%s, not a %s", want, value.Type())
		}
		for key, value := range dict.Entries() {
			name, named := key.(starlark.String)
			if !named || function(1, "", func(r *run, f *starlark.Function) { bind(r, string(name), f) })(r, value) != nil {
				return fmt.Errorf("%s; see its entry %s", want, key)
			}
		}
		return nil
	}
}

func (r *run) bindWatch(f *starlark.Function) {
	r.listener.Watch = func(class, method string) bool {
		watches, is := r.call(f, starlark.String(class), starlark.String(method)).(starlark.Bool)
		if !is {
			panic(star.Fault(f.Position().String(), "watch must return True or False"))
		}
		return bool(watches)
	}
}

func (r *run) bindRank(f *starlark.Function) {
	r.listener.Rank = func(e *ext.Event) int {
		var rank int32 // so that the ranks of several listeners can be added
		r.tell(f, e, func(result starlark.Value) error {
			if starlark.AsInt(result, &rank) != nil {
				return fmt.Errorf("must return an int within ±%d, not %s", math.MaxInt32, result)
			}
			return nil
		})
		return int(rank)
	}
}

func (r *run) bindOrder(f *starlark.Function) {
	r.listener.Order = func(e *ext.Event, offered []ext.Choice) (picked []ext.Choice) {
		values := each(offered, choiceValue)
		r.tell(f, e, func(result starlark.Value) error {
			return eachItem(result, "some of its choices", func(item starlark.Value) bool {
				i := slices.Index(values, item)
				if i >= 0 {
					picked = append(picked, offered[i])
				}
				return i >= 0
			})
		}, starlark.NewList(slices.Clone(values)))
		return picked
	}
}

// eachItem gives take the items of a function's result, for as long as it accepts them.
func eachItem(result starlark.Value, want string, take func(starlark.Value) bool) error {
	items, is := result.(starlark.Sequence)
	if !is {
		return fmt.Errorf("must return a list of %s, not %s", want, result.Type())
	}
	for item := range starlark.Elements(items) {
		if !take(item) {
			return fmt.Errorf("must return a list of %s, and %s is none", want, item)
		}
	}
	return nil
}

func (r *run) bindFinish(f *starlark.Function) {
	r.listener.Finish = func(report *ext.Report) { r.call(f, r.reportValue(report)) }
}

func (r *run) bindNative(name string, f *starlark.Function) {
	if r.listener.Natives == nil {
		r.listener.Natives = map[string]hook{}
	}
	r.listener.Natives[name] = func(e *ext.Event) {
		r.tell(f, e, func(result starlark.Value) error {
			if result == starlark.None && ext.Acted(e) {
				return nil
			}
			var java argument
			err := java.Unpack(result)
			if err == nil {
				err = ext.Try(func() { e.Replace(java.value) })
			}
			if err != nil {
				return fmt.Errorf("cannot give that result for %s: %w", name, err)
			}
			return nil
		})
	}
}

func (r *run) bindChoice(name string, f *starlark.Function) {
	if r.listener.Choices == nil {
		r.listener.Choices = map[string]func(*ext.Event) []any{}
	}
	r.listener.Choices[name] = func(e *ext.Event) (values []any) {
		r.tell(f, e, func(result starlark.Value) error {
			return eachItem(result, "Java values", func(item starlark.Value) bool {
				var java argument
				err := java.Unpack(item)
				values = append(values, java.value)
				return err == nil
			})
		})
		return values
	}
}
