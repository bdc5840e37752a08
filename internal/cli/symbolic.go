package cli

import (
	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/symbolic"
)

type symbolicFlags struct {
	methods []string
	solving symbolic.Solving
	junit   string
	specs   bool
}

func (f *symbolicFlags) add(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.methods, "symbolic", nil, "try all values of the sym arguments of a `METHOD`, such as 'Safe.dial(sym#con)'; repeatable")
	flags.Var(parsed(&f.junit, parseText), "junit", "write a JUnit test for each path through the symbolic methods into `DIR`")
	flags.BoolVar(&f.specs, "specs", false, "print an in-source @Test specification for each of those paths")
	flags.Var(parsed(&f.solving.Solver, parseText), "solver", "decide symbolic conditions with `COMMAND` (default: z3)")
	flags.Var(parsed(&f.solving.Timeout, parseDuration), "solver-timeout", "give the solver `TIME` for each condition (default: 20s)")
}

func (f *symbolicFlags) prepare(o *engine.Options) error {
	if f.solving != (symbolic.Solving{}) {
		o.Ask(symbolic.SolvingFeature, f.solving.String())
	}
	settings := symbolic.Settings{Calls: f.junit != "" || f.specs}
	for _, list := range f.methods {
		if symbolic.SplitMethods(list) == nil {
			return inputErrorf("--symbolic names no method.\nWrite one as 'Class.method(sym#con)'.")
		}
		settings.Methods = append(settings.Methods, symbolic.SplitMethods(list)...)
	}
	if settings.Methods != nil {
		o.Ask(symbolic.Feature, settings.String())
	} else if settings.Calls {
		return inputErrorf("--junit and --specs write tests of symbolic methods, and there are none.\nAdd --symbolic 'Class.method(sym#con)'.")
	}
	o.All = o.All || settings.Calls // a path that fails must not hide the others
	return nil
}
