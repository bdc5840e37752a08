package config

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/text"
)

// Package is the prefix of Java PathFinder's own classes.
const Package = "gov.nasa.jpf"

// ClassName gives a class its full and current name: ".jvm.NotDeadlockedProperty@x" becomes
// "gov.nasa.jpf.vm.NotDeadlockedProperty".
func ClassName(name string) string {
	name, _, _ = strings.Cut(strings.TrimSpace(name), "@")
	if strings.HasPrefix(name, ".") {
		name = Package + name
	}
	if rest, old := strings.CutPrefix(name, Package+".jvm."); old {
		return Package + ".vm." + rest
	}
	if rest, old := strings.CutPrefix(name, Package+".tools."); old {
		return Package + ".listener." + rest
	}
	return name
}

// Class reads a ClassName.
func (c *Config) Class(key, fallback string) string { return ClassName(c.String(key, fallback)) }

// Classes reads a List of ClassName. The oldest releases separated them with colons.
func (c *Config) Classes(key string) []string {
	names := trimmed(split(c.entries[key].Value, ",;:"))
	for i, name := range names {
		names[i] = ClassName(name)
	}
	return names
}

// Patterns is a set of names. In each item * stands for any text, and a leading ! negates it.
type Patterns []string

// Patterns reads a List of patterns.
func (c *Config) Patterns(key string, fallback ...string) Patterns { return c.List(key, fallback...) }

// Match reports whether any pattern admits the name.
func (p Patterns) Match(name string) bool { return text.MatchesAny(p, name) }

// Selection is a pair of include and exclude keys.
type Selection struct{ Include, Exclude Patterns }

// Selection reads prefix.include and prefix.exclude, given the latter's fallback.
func (c *Config) Selection(prefix string, excluded ...string) Selection {
	return Selection{c.Patterns(prefix + ".include"), c.Patterns(prefix+".exclude", excluded...)}
}

// Match reports whether a name is included, as all are by an empty Include, and not excluded.
func (s Selection) Match(name string) bool { return text.Selects(s.Include, s.Exclude, name) }
