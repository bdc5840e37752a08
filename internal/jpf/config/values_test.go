package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestValues(t *testing.T) {
	getters := map[string]func(*Config) any{
		"bool":     func(c *Config) any { return c.Bool("k", false) },
		"int":      func(c *Config) any { return c.Int("k", 7) },
		"float":    func(c *Config) any { return c.Float("k", 7) },
		"word":     func(c *Config) any { return c.OneOf("k", "NONE", "SOME") },
		"duration": func(c *Config) any { return c.Duration("k", 0) },
		"size":     func(c *Config) any { return c.Size("k", 0) },
		"list":     func(c *Config) any { return strings.Join(c.List("k", "fallback"), "|") },
		"args":     func(c *Config) any { return strings.Join(c.Arguments("k"), "|") },
		"classes":  func(c *Config) any { return strings.Join(c.Classes("k"), "|") },
		"pattern":  func(c *Config) any { return c.Patterns("k").Match("shop.Cart") },
	}
	const bad = "bad"
	for _, test := range [][3]string{
		{"bool", "On", "true"}, {"bool", "1", bad},
		{"int", "", "7"}, {"int", "-1", "-1"}, {"int", "max", "9223372036854775807"}, {"int", "1,000", bad},
		{"float", "0.5", "0.5"}, {"float", "half", bad},
		{"word", "some", "SOME"}, {"word", "any", bad},
		{"duration", "1500", "1.5s"}, {"duration", "1:02:03", "1h2m3s"}, {"duration", "-1", "0s"}, {"duration", "1:2:3:4", bad},
		{"size", "2k", "2048"}, {"size", "3M", "3145728"}, {"size", "9999999999999G", bad}, {"size", "1MM", bad},
		{"list", ",a; b`,c ,", "a|b,c"}, {"list", "", ""}, {"args", "a b, c", "a b| c"},
		{"classes", ".jvm.A@1:gov.nasa.jpf.tools.B,my.tools.C", "gov.nasa.jpf.vm.A|gov.nasa.jpf.listener.B|my.tools.C"},
		{"pattern", "x,*Cart", "true"}, {"pattern", "!shop.*", "false"}, {"pattern", "!java.*", "true"},
	} {
		c := New(nil)
		if err := c.Set("+k=" + test[1]); err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(getters[test[0]](c))
		if c.Err() != nil {
			got = bad
		}
		if got != test[2] {
			t.Errorf("the %s %q is %s, want %s", test[0], test[1], got, test[2])
		}
	}
}
