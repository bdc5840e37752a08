package cli

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/livelock"
	"github.com/sojourner-mc/sojourner/internal/ltl"
	"github.com/sojourner-mc/sojourner/internal/temporal"
)

// livenessFlags state properties of whole executions.
type livenessFlags struct {
	livelock bool
	formulas []string
}

func (f *livenessFlags) add(flags *pflag.FlagSet, o *engine.Options) {
	flags.BoolVar(&f.livelock, "livelock", false, "make an execution that never ends a violation")
	flags.StringArrayVar(&f.formulas, "ltl", nil, "check a `FORMULA` of temporal logic, such as '[](\"ask()\" -> <>\"answer()\")'; repeatable")
	flags.Var(parsed(&o.Unfair, either("weak", "none")), "fairness", "`none` lets an endless execution neglect a thread that is always ready")
}

func (f *livenessFlags) prepare(o *engine.Options) {
	if f.livelock {
		o.Ask(string(livelock.Kind), "")
	}
	for i, formula := range f.formulas {
		f.formulas[i] = ltl.Tidy(formula)
	}
	if f.formulas != nil {
		o.Ask(string(temporal.Kind), strings.Join(f.formulas, "\n"))
	}
}
