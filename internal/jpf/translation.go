// Package jpf translates Java PathFinder's keys, listeners and search classes to the engine's options.
// One table, in table.go, drives the translation, its messages and the manual.
package jpf

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/feature"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/jpf/publish"
	"github.com/sojourner-mc/sojourner/internal/swing"
	"github.com/sojourner-mc/sojourner/internal/symbolic"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// translation is the work in progress. A row reports a mistake with Reject.
type translation struct {
	*config.Config
	options  *engine.Options
	warnings []string
	// words are those of the command line, from the class on.
	words []string
	// topics follow each error on the console.
	topics []publish.Topic
	// named holds the listeners that keys other than listener ask for.
	named []namedClass
	// guards names the checks of annotations that are wanted.
	guards []string
	// chart holds what the statechart listeners ask for.
	chart chartListening
	// symbolic holds what the keys and listeners of jpf-symbc ask for.
	symbolic symbolic.Settings
	// ordered is set once a search class has taken charge of the order.
	ordered bool
}

// namedClass is a class, and the key that names it.
type namedClass struct{ key, class string }

// newConfig returns the defaults.
func newConfig() *config.Config {
	c := config.New(respeller())
	for _, row := range keyRows() {
		if row.initial != "" {
			_ = c.Set("+" + row.name + "=" + row.initial) // a test reads them all
		}
	}
	return c
}

// Configure applies a test's settings, each "+key=value", to the options. A key test.K overrides K.
// Its error is a *verdict.InputError.
func Configure(options *engine.Options, settings []string) error {
	c := newConfig()
	if err := c.SetAll(settings); err != nil {
		return err
	}
	c.Override("test.")
	options.AnyTimeout = true
	if _, err := translate(c, options, nil); err != nil {
		return err
	}
	// The suite was equipped before these settings were known.
	equipped, err := feature.Equip(engine.Options{Semantics: options.Semantics})
	if options.Weavers, options.Claims = equipped.Weavers, equipped.Claims; equipped.Approximation != nil {
		return &verdict.InputError{Text: "a test's settings ask for symbolic inputs, which tests cannot have.\nCheck its method with sojourner check --symbolic."}
	}
	return err
}

// Reinstall gives the options of a replay the listeners that its search had, from the keys saved with it.
func Reinstall(options *engine.Options, settings map[string]string) error {
	if settings == nil {
		return nil
	}
	c := config.New(respeller())
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if err := c.Set("+" + key + "=" + settings[key]); err != nil {
			return err
		}
	}
	var scratch engine.Options
	if user, asked := options.Asked[swing.Feature]; asked { // its script is saved, and the file may be gone
		scratch.Ask(swing.Feature, user)
	}
	_, err := translate(c, &scratch, nil)
	for _, extension := range scratch.Extensions {
		options.Extensions = append(options.Extensions, func() ext.Listener {
			l := extension()
			l.Finish = nil // it describes a search, and would overwrite that search's files
			return l
		})
	}
	return err
}

func translate(c *config.Config, options *engine.Options, words []string) (*translation, error) {
	t := &translation{Config: c, options: options, words: words}
	options.Settings = c.Values()
	entries := c.Entries()
	for _, row := range keyRows() {
		entries = slices.DeleteFunc(entries, func(entry config.Entry) bool {
			matches := row.matches(entry.Key)
			if matches {
				t.applyRow(row, entry)
			}
			return matches
		})
	}
	for _, entry := range entries {
		t.unknownKey(entry.Key)
	}
	applySemantics(t)
	t.installSearch()
	t.installClasses(listenerRole, t.named)
	t.askGuards()
	t.askNumeric()
	t.askSymbolic()
	t.askChart()
	t.askUser()
	return t, c.Err()
}

func (t *translation) applyRow(row keyRow, entry config.Entry) {
	usual := entry.Value == "" || slices.ContainsFunc(row.usual, func(value string) bool {
		return config.ClassName(value) == config.ClassName(entry.Value)
	})
	if !usual {
		t.admit(entry.Key, text.Escape(entry.Key)+" = "+config.Quote(entry.Value), row.support, row.note)
	}
	if row.apply != nil {
		row.apply(t, entry.Key)
	}
}

func (t *translation) installClasses(role role, others []namedClass) {
	var all []namedClass
	for _, class := range t.Classes(string(role)) {
		all = append(all, namedClass{string(role), class})
	}
	installed := map[string]bool{}
	for _, named := range append(all, others...) {
		row, known := findClass(role, named.class)
		if !known {
			t.rejectHostClass(named.key, named.class, nearestClass(role, named.class))
			continue
		}
		if !installed[row.name] {
			installed[row.name] = true
			t.admit(named.key, named.class, row.support, row.note)
			if row.install != nil {
				row.install(t)
			}
		}
	}
}

// admit complains of what we do not support.
func (t *translation) admit(key, subject string, support support, why string) {
	switch support {
	case ignored:
		t.warn(key, "%s has no effect. %s", subject, why)
	case refused:
		t.Reject(key, "%s is not supported.\n%s", subject, why)
	}
}

func (t *translation) warn(key, format string, args ...any) {
	t.warnings = append(t.warnings, t.Place(key).String()+": "+fmt.Sprintf(format, args...))
}
