package feature

import (
	"github.com/sojourner-mc/sojourner/internal/coverage"
	"github.com/sojourner-mc/sojourner/internal/engine"
)

// covering matters to a replay too, since probed code is translated, and so stops, a little differently.
var covering = feature{name: coverage.Feature, install: func(o *engine.Options, _ string) error {
	coverage.Ask(o)
	return nil
}}
