package feature

import (
	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/symbolic"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// solving is only a setting, which the symbolic session reads.
var solving = feature{name: symbolic.SolvingFeature, install: func(*engine.Options, string) error { return nil }}

var symbols = feature{
	name: symbolic.Feature, essential: true,
	notices: func(class *classfile.Class) (string, bool) { return "", symbolic.Mentioned(class) },
	install: func(o *engine.Options, _ string) error {
		_, err := installSymbols(o)
		return err
	},
}

func installSymbols(o *engine.Options) (*symbolic.Session, error) {
	for _, name := range [...]string{formulas.name, specification.name} {
		if _, asked := o.Asked[name]; asked {
			return nil, &verdict.InputError{Text: "a formula of temporal logic cannot be checked on symbolic or abstract values.\nCheck it on concrete ones, or use --livelock or assertions."}
		}
	}
	return symbolic.Install(o)
}
