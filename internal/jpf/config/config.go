// Package config reads Java PathFinder's configuration: its files, its layers and its types of value.
// It knows the meaning of no key but those that steer the reading.
package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Place is where a key was set: a line of a file, or else a setting such as "+key=value" in File.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.Line == 0 {
		return text.Escape(text.Clip(p.File, quotedLength))
	}
	return text.Escape(p.File) + ":" + strconv.Itoa(p.Line)
}

// quotedLength bounds the user's own text in a message.
const quotedLength = 200

func (p Place) errorf(format string, args ...any) error {
	return &verdict.InputError{Text: p.String() + ": " + fmt.Sprintf(format, args...)}
}

// Entry is a key and its latest value. An empty value unsets the key.
type Entry struct {
	Key, Value string
	Place      Place
	// escaped is the value with its backslashes as they were typed, which is how a path means them.
	escaped string
	order   int
}

// Config is a set of keys. A getter that meets a bad value returns its fallback, and Err reports the first.
type Config struct {
	entries map[string]Entry
	respell func(key string) string
	// mentioned holds the keys that an expansion or a directive has named.
	mentioned map[string]bool
	// used holds the built-in projects that an @using has named.
	used map[string]Place
	// size counts the bytes of every assignment so far.
	size int
	err  error
}

// New returns an empty Config. respell, unless nil, gives the current spelling of a key.
func New(respell func(key string) string) *Config {
	if respell == nil {
		respell = func(key string) string { return key }
	}
	return &Config{entries: map[string]Entry{}, respell: respell, mentioned: map[string]bool{}, used: map[string]Place{}}
}

// Entries lists the keys in alphabetical order, with those that were unset.
func (c *Config) Entries() []Entry {
	return slices.SortedFunc(maps.Values(c.entries), func(a, b Entry) int { return cmp.Compare(a.Key, b.Key) })
}

// Values returns the keys that are set.
func (c *Config) Values() map[string]string {
	values := map[string]string{}
	for key, entry := range c.entries {
		if entry.Value != "" {
			values[key] = entry.Value
		}
	}
	return values
}

// Has reports whether a key has a value.
func (c *Config) Has(key string) bool { return c.entries[key].Value != "" }

// Given reports whether a key was written at all, if only to unset it.
func (c *Config) Given(key string) bool {
	_, given := c.entries[key]
	return given
}

// Mentioned reports whether a ${key} or a directive named the key.
func (c *Config) Mentioned(key string) bool { return c.mentioned[key] }

// Place says where a key was last set.
func (c *Config) Place(key string) Place {
	if entry, given := c.entries[key]; given {
		return entry.Place
	}
	return Place{File: key}
}

// Reject records a mistake in a key's value, under the key's file and line.
func (c *Config) Reject(key, format string, args ...any) {
	if c.err == nil {
		c.err = c.Place(key).errorf(format, args...)
	}
}

// Err returns the first mistake, as a *verdict.InputError.
func (c *Config) Err() error { return c.err }

// Quote shows the user's text in a message.
func Quote(value string) string { return `"` + text.Escape(text.Clip(value, quotedLength)) + `"` }
