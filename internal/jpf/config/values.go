package config

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sojourner-mc/sojourner/internal/text"
)

// String returns a key's value, or the fallback if it has none. So do the other getters.
func (c *Config) String(key, fallback string) string {
	if !c.Has(key) {
		return fallback
	}
	return c.entries[key].Value
}

func parsed[T any](c *Config, key string, fallback T, wanted string, parse func(string) (T, bool)) T {
	if !c.Has(key) {
		return fallback
	}
	value, ok := parse(strings.TrimSpace(c.entries[key].Value))
	if !ok {
		c.Reject(key, "%s cannot be %s.\nGive it %s.", text.Escape(key), Quote(c.entries[key].Value), wanted)
		return fallback
	}
	return value
}

// Bool reads true, yes or on, and false, no or off.
func (c *Config) Bool(key string, fallback bool) bool {
	return parsed(c, key, fallback, "true or false", func(value string) (bool, bool) {
		value = normalized(value)
		return value == "true", value == "true" || value == "false"
	})
}

// Int reads a whole number. MAX is math.MaxInt.
func (c *Config) Int(key string, fallback int) int {
	return parsed(c, key, fallback, "a whole number, or MAX", func(value string) (int, bool) {
		if strings.EqualFold(value, "MAX") {
			return math.MaxInt, true
		}
		number, err := strconv.Atoi(value)
		return number, err == nil
	})
}

// Float reads a number.
func (c *Config) Float(key string, fallback float64) float64 {
	return parsed(c, key, fallback, "a number", func(value string) (float64, bool) {
		number, err := strconv.ParseFloat(value, 64)
		return number, err == nil
	})
}

// OneOf reads one of some words, in any case, and returns it as the list spells it. The first is the fallback.
func (c *Config) OneOf(key string, words ...string) string {
	return parsed(c, key, words[0], "one of "+strings.Join(words, ", "), func(value string) (string, bool) {
		i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, value) })
		return words[max(i, 0)], i >= 0
	})
}

// Duration reads milliseconds, or [h:]m:s. A negative number, which means no limit, gives 0.
func (c *Config) Duration(key string, fallback time.Duration) time.Duration {
	return parsed(c, key, fallback, "milliseconds, or [hours:]minutes:seconds", func(value string) (time.Duration, bool) {
		if milliseconds, err := strconv.ParseInt(value, 10, 64); err == nil {
			return time.Duration(min(max(milliseconds, 0), math.MaxInt64/int64(time.Millisecond))) * time.Millisecond, true
		}
		parts := strings.Split(value, ":")
		var total time.Duration
		for _, part := range parts {
			number, err := strconv.ParseUint(part, 10, 20)
			if err != nil {
				return 0, false
			}
			total = total*60 + time.Duration(number)*time.Second
		}
		return total, len(parts) <= 3
	})
}

// Size reads bytes, with an optional K, M or G. A negative number, which means no limit, gives 0.
func (c *Config) Size(key string, fallback uint64) uint64 {
	return parsed(c, key, fallback, "a number of bytes, such as 4096, 64K or 200M", func(value string) (uint64, bool) {
		digits := strings.TrimRight(value, "kKmMgG")
		shift, known := map[string]int{"": 0, "K": 10, "M": 20, "G": 30}[strings.ToUpper(value[len(digits):])]
		number, err := strconv.ParseInt(strings.TrimSpace(digits), 10, 64-shift)
		return uint64(max(number, 0)) << shift, known && err == nil
	})
}

// List splits a value at commas and semicolons, and drops blanks round the items, and empty items.
// The fallback holds only for a key that was never given, so that a list can be emptied.
func (c *Config) List(key string, fallback ...string) []string {
	if !c.Given(key) {
		return fallback
	}
	return trimmed(split(c.entries[key].Value, ",;"))
}

// Arguments is List without the trimming.
func (c *Config) Arguments(key string) []string {
	return slices.DeleteFunc(split(c.entries[key].Value, ",;"), func(item string) bool { return item == "" })
}

// Path reads a file's name, in which a backslash separates folders.
func (c *Config) Path(key, fallback string) string {
	if !c.Has(key) {
		return fallback
	}
	return onePath(c.entries[key].escaped)
}

func onePath(escaped string) string { return split(pathOf(escaped), "")[0] }

// Paths is a List of Path that also splits at colons.
func (c *Config) Paths(key string) []string {
	return trimmed(split(pathOf(c.entries[key].escaped), ",;:"))
}

// pathOf reads a backslash as an escape only where it could not begin a file's name.
var pathOf = strings.NewReplacer(`\\`, "/", `\ `, " ", `\:`, ":", `\=`, "=", `\#`, "#", `\!`, "!", `\`, "/").Replace

// split cuts at separators that no backquote protects.
func split(value, separators string) []string {
	var items []string
	var item strings.Builder
	protected := false
	for _, r := range value {
		switch {
		case protected:
			item.WriteRune(r)
			protected = false
		case r == '`':
			protected = true
		case strings.ContainsRune(separators, r):
			items = append(items, item.String())
			item.Reset()
		default:
			item.WriteRune(r)
		}
	}
	return append(items, item.String())
}

func trimmed(items []string) (kept []string) {
	for _, item := range items {
		if item = strings.TrimSpace(item); item != "" {
			kept = append(kept, item)
		}
	}
	return kept
}
