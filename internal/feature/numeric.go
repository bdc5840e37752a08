package feature

import (
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/numeric"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

var numerics = feature{name: numeric.Feature, install: func(o *engine.Options, setting string) error {
	weaver, err := numeric.Weaver(setting)
	if err != nil {
		return &verdict.InputError{Text: "the saved settings of --numeric are damaged.\nCheck the program again."}
	}
	o.Weavers = append(o.Weavers, weaver)
	return nil
}}
