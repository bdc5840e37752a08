package feature

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/guards"
)

var guarding = feature{name: guards.Feature, always: true, install: func(o *engine.Options, setting string) error {
	if weaver := guards.Weaver(setting); weaver != nil && heedsAnnotations(o.Asked) {
		o.Weavers = append(o.Weavers, weaver)
	}
	return nil
}}

// CheckLibraries checks the annotations of the program's libraries too.
func CheckLibraries(o *engine.Options) {
	o.Ask(guards.Feature, guards.Only+strings.Join(guards.All(), ","))
}
