package jpf

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Keys shows the table to the engine.
type Keys struct{}

// Configure implements engine.Keys.
func (Keys) Configure(options *engine.Options, settings []string) error {
	return Configure(options, settings)
}

// Property implements engine.Keys.
func (Keys) Property(kind verdict.Kind) string { return PropertyOf(kind) }

// Class implements engine.Keys.
func (Keys) Class(name string) string { return config.ClassName(name) }

// Steers implements engine.Keys. Only the log keys are read as the program runs.
func (Keys) Steers(key string) bool {
	key, rows := respeller()(key), keyRows()
	i := slices.IndexFunc(rows, func(row keyRow) bool { return row.matches(key) })
	return i >= 0 && (rows[i].support == works || rows[i].support == refused) && !text.Matches("log.*", key)
}
