package config

import (
	"os"
	"runtime"
	"strings"
)

// The limits stop a file whose values double on every line.
const (
	maxValueBytes = 1 << 20
	maxTotalBytes = 64 << 20
)

// assignment is a line of a file, or a setting.
type assignment struct {
	key, value, escaped string
	appends, prepends   bool
	place               Place
}

// Set applies "+key", "+key=value", "+key+=value" or "++key=value". The first + may be left out.
func (c *Config) Set(setting string) error {
	key, value, assigns := strings.Cut(strings.TrimPrefix(setting, "+"), "=")
	if !assigns {
		value = "true"
	}
	value = strings.TrimSpace(value)
	return c.assign(newAssignment(strings.TrimSpace(key), value, value, Place{File: setting}))
}

// SetAll applies settings in order, up to the first mistake.
func (c *Config) SetAll(settings []string) error {
	for _, setting := range settings {
		if err := c.Set(setting); err != nil {
			return err
		}
	}
	return nil
}

// Override gives each key K the value of the key prefix+K, and drops the latter.
func (c *Config) Override(prefix string) {
	for _, entry := range c.Entries() {
		if key, ok := strings.CutPrefix(entry.Key, prefix); ok {
			delete(c.entries, entry.Key)
			entry.Key = c.respell(key)
			c.entries[entry.Key] = entry
		}
	}
}

func newAssignment(key, value, escaped string, place Place) assignment {
	a := assignment{value: value, escaped: escaped, place: place}
	if key, a.appends = strings.CutSuffix(key, "+"); !a.appends {
		key, a.prepends = strings.CutPrefix(key, "+")
	}
	a.key = strings.TrimSpace(key)
	return a
}

func (c *Config) assign(a assignment) error {
	a, err := c.expanded(a)
	if err != nil {
		return err
	}
	if a.key == "" {
		return a.place.errorf("this names no key.\nWrite it as key=value.")
	}
	key := c.respell(a.key)
	old := c.entries[key]
	entry := Entry{Key: key, Value: a.value, escaped: a.escaped, Place: a.place, order: c.size}
	switch {
	case a.appends:
		entry.Value, entry.escaped = old.Value+a.value, old.escaped+a.escaped
	case a.prepends:
		entry.Value, entry.escaped = a.value+old.Value, a.escaped+old.escaped
	default:
		entry.Value = normalized(a.value)
	}
	c.size += len(key) + len(entry.escaped) + len(entry.Value)
	if len(entry.Value) > maxValueBytes || c.size > maxTotalBytes {
		return tooLarge(a.place)
	}
	if entry.Value == "" {
		entry.escaped = ""
	}
	c.entries[key] = entry
	return nil
}

func tooLarge(place Place) error {
	return place.errorf("this expands past the limit of %d MB for a value, or %d MB in all.\nLook for keys that repeat each other's values.",
		maxValueBytes>>20, maxTotalBytes>>20)
}

func normalized(value string) string {
	switch strings.ToLower(value) {
	case "true", "yes", "on":
		return "true"
	case "false", "no", "off":
		return "false"
	case "null", "nil":
		return ""
	}
	return value
}

func (c *Config) expanded(a assignment) (_ assignment, err error) {
	plain, escaped := func(e Entry) string { return e.Value }, func(e Entry) string { return e.escaped }
	if a.key, err = c.expand(a.key, a.place, plain); err != nil {
		return a, err
	}
	if a.value, err = c.expand(a.value, a.place, plain); err != nil {
		return a, err
	}
	a.escaped, err = c.expand(a.escaped, a.place, escaped)
	return a, err
}

// expand replaces each ${name} once.
func (c *Config) expand(value string, place Place, valueOf func(Entry) string) (string, error) {
	var result strings.Builder
	for {
		before, rest, opens := strings.Cut(value, "${")
		name, after, closes := strings.Cut(rest, "}")
		if !opens || !closes {
			return result.String() + value, nil
		}
		name = c.respell(name)
		c.mentioned[name] = true
		result.WriteString(before)
		if c.Has(name) {
			result.WriteString(valueOf(c.entries[name]))
		} else {
			result.WriteString(systemProperty(name))
		}
		if result.Len() > maxValueBytes {
			return "", tooLarge(place)
		}
		value = after
	}
}

// systemProperty stands in for the properties of the JVM that Java PathFinder runs on.
func systemProperty(name string) (value string) {
	switch name {
	case "user.home":
		value, _ = os.UserHomeDir()
	case "user.dir":
		value, _ = os.Getwd()
	case "user.name":
		value = os.Getenv("USER")
	case "java.home":
		value = os.Getenv("JAVA_HOME")
	case "java.io.tmpdir":
		value = os.TempDir()
	case "os.name":
		value = map[string]string{"linux": "Linux", "darwin": "Mac OS X"}[runtime.GOOS]
	case "file.separator":
		value = string(os.PathSeparator)
	case "path.separator":
		value = string(os.PathListSeparator)
	}
	return value
}
