package javasrc

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLiteralsStayLiterals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		units := rapid.SliceOf(rapid.OneOf(rapid.Uint16(), rapid.SampledFrom([]uint16{'"', '\\', 'u', '0', '\n', '\r'}))).Draw(t, "units")
		literal := Quote(units, '"')
		if got, ok := Unquote(literal); !ok || !slices.Equal(got, units) {
			t.Fatalf("%s reads as %v", literal, got)
		}
		inside := strings.NewReplacer(`\\`, "", `\"`, "").Replace(literal[1 : len(literal)-1])
		for _, end := range []string{`"`, "\n", "\r", `\u0022`, `\u005c`, `\u000a`, `\u000d`} {
			if strings.Contains(inside, end) {
				t.Fatalf("%s would end at %q", literal, end)
			}
		}
	})
}
