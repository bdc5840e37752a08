package text

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMatchesAgreesWithRegexp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.StringMatching(`[ab.*]{0,5}`).Draw(t, "pattern")
		reference := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$")
		for _, name := range []string{rapid.StringMatching(`[ab.]{0,6}`).Draw(t, "any"), strings.ReplaceAll(pattern, "*", "ab")} {
			if got := Matches(pattern, name); got != reference.MatchString(name) {
				t.Fatalf("Matches(%q, %q) = %v", pattern, name, got)
			}
		}
	})
}
