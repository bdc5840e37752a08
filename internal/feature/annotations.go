package feature

import (
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// annotations is only a setting, which the features that annotations turn on consult.
var annotations = feature{name: "annotations", install: func(*engine.Options, string) error { return nil }}

// IgnoreAnnotations leaves unchecked all that the program's annotations ask for.
func IgnoreAnnotations(o *engine.Options) { o.Ask(annotations.name, "none") }

func heedsAnnotations(asked map[string]string) bool { return asked[annotations.name] != "none" }

// wovenAnnotations is the feature of weavers that check annotations wherever they occur.
func wovenAnnotations(name string, weavers ...weave.Weaver) feature {
	return feature{name: name, always: true, install: func(o *engine.Options, _ string) error {
		if heedsAnnotations(o.Asked) {
			o.Weavers = append(o.Weavers, weavers...)
		}
		return nil
	}}
}
