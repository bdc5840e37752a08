package feature

import (
	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/sequence"
)

var sequences = feature{
	name:    sequence.Feature,
	notices: func(class *classfile.Class) (string, bool) { return "", sequence.Declares(class) },
	install: func(o *engine.Options, setting string) error {
		if setting == sequence.ByFlag || setting == "" && heedsAnnotations(o.Asked) {
			o.Extensions = append(o.Extensions, sequence.Recorder(o.Asked))
		}
		return nil
	},
}
