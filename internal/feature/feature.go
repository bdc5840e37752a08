// Package feature lists the checks beyond the default ones, and equips a search with those that are
// asked for: by a flag, a .jpf key, a saved counterexample or the program's own annotations.
package feature

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// feature is a check or a report that a search can take on.
type feature struct {
	// name is its key in Semantics.Asked, and so in saved counterexamples.
	name string
	// install equips a search, given the setting that the feature was asked for with.
	install func(o *engine.Options, setting string) error
	// always is set for one that is installed even if nobody asks, with no setting.
	always bool
	// essential is set for one without which a class that asks for it cannot run, so that --annotations none leaves it on.
	essential bool
	// gathers is set for one whose setting lists every class that has asked, on a line each.
	gathers bool
	// notices, if set, reports whether a class of the program asks for the feature, and with what setting.
	notices func(*classfile.Class) (setting string, asks bool)
}

// Equip installs the features that the options ask for. Its error is a *verdict.InputError.
func Equip(o engine.Options) (engine.Options, error) {
	for name := range o.Asked {
		if !slices.ContainsFunc(features, func(f feature) bool { return f.name == name }) {
			return o, &verdict.InputError{Text: fmt.Sprintf("this Sojourner has no check named %q.\nUpgrade it, or check the program again.", name)}
		}
	}
	o.Extensions, o.Weavers = slices.Clip(o.Extensions), slices.Clip(o.Weavers)
	for _, f := range features {
		if setting, asked := o.Asked[f.name]; asked || f.always {
			if err := f.install(&o, setting); err != nil {
				return o, err
			}
		}
	}
	return o, nil
}

// Check is engine.Check with the features. When the program loads a class that asks for another, that
// is added to the options, and the search starts again.
func Check(ctx context.Context, p engine.Program, o *engine.Options) (*verdict.Result, error) {
	for began := cmp.Or(o.Began, time.Now()); ; {
		equipped, err := Equip(*o)
		if err != nil {
			return nil, err
		}
		var mutex sync.Mutex
		noticed := map[string]string{}
		equipped.Began, equipped.Notices = began, func(class *classfile.Class) bool {
			mutex.Lock()
			defer mutex.Unlock()
			notice(class, o.Asked, noticed)
			return len(noticed) > 0
		}
		if result, err := engine.Check(ctx, p, equipped); !errors.Is(err, engine.ErrNoticed) {
			return result, err
		}
		for name, setting := range noticed {
			o.Ask(name, setting)
		}
	}
}

func notice(class *classfile.Class, asked, noticed map[string]string) {
	for _, f := range features {
		if f.notices == nil || !f.essential && !heedsAnnotations(asked) {
			continue
		}
		earlier, old := asked[f.name]
		if latest, again := noticed[f.name]; again {
			earlier, old = latest, true
		}
		if old && !f.gathers {
			continue
		}
		if setting, asks := f.notices(class); asks && !old {
			noticed[f.name] = setting
		} else if asks && !slices.Contains(strings.Split(earlier, "\n"), setting) {
			noticed[f.name] = earlier + "\n" + setting
		}
	}
}

// EquipShare is Equip for options that have come from another process. It installs only what touches no file.
func EquipShare(o engine.Options) (engine.Options, error) {
	for name := range o.Asked {
		if !slices.Contains([]string{annotations.name, contracts.name, guarding.name, numerics.name, solving.name, showing.name}, name) {
			return o, &verdict.InputError{Text: fmt.Sprintf("the check named %q cannot be spread over a cluster", name)}
		}
	}
	return Equip(o)
}
