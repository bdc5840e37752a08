package verifyapi

import (
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// registerSymbols is for the searches that have no symbolic inputs. One that has puts its own natives in front.
func registerSymbols(l *vm.Library) {
	for _, folder := range [...]string{"gov/nasa/jpf/symbc", "gov/nasa/jpf/abstraction", "org/sosy_lab/sv_benchmarks"} {
		host.AddSources(l, folder)
	}
	l.Class("sojourner/api/Symbols").Native("anyBoolean anyByte anyChar anyShort anyInt anyLong anyFloat anyDouble anyString anyObject anyFields",
		searchOnly(func(c *vm.Call) {
			c.Unsupported("a symbolic input, which only sojourner check and sojourner jpf provide")
		}))
}
