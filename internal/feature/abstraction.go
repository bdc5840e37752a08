package feature

import (
	"github.com/sojourner-mc/sojourner/internal/abstraction"
	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/engine"
)

// showing is only a setting.
var showing = feature{name: abstraction.ShowFeature, install: func(*engine.Options, string) error { return nil }}

var abstractions = feature{
	name: abstraction.Feature, gathers: true,
	notices: func(class *classfile.Class) (string, bool) { return class.Name, abstraction.Mentioned(class) },
	install: func(o *engine.Options, setting string) error {
		session, err := installSymbols(o)
		if _, show := o.Asked[showing.name]; err == nil {
			session.Abstraction = abstraction.New(setting, show)
		}
		return err
	},
}
