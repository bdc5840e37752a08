package temporal

import (
	"errors"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

func FuzzInstall(f *testing.F) {
	for _, seed := range []string{`[]("put(int[], String...)" -> <>"A.b == -2.5e3 * (c % 3) || !d")`, `"f(..)" U 's == "x"'`, `"f(" W "a[1] = 'é"`, "\ufeff<>“done()”\r\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, formula string) {
		var o engine.Options
		err := Install(&o, formula, Source{Place: "--ltl"})
		if _, refused := errors.AsType[*verdict.InputError](err); refused == (len(o.Claims) == 1) {
			t.Errorf("%q gives %d claims and the error %v", formula, len(o.Claims), err)
		}
	})
}
