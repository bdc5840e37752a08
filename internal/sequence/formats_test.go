package sequence

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAnyTextStaysTextInMermaid(t *testing.T) {
	const label = `([\pL\p{Nd} _.,()\[\]-]|#\d+;)+`
	statement := regexp.MustCompile(`^    ((actor|participant) \w+( as ` + label + `)?|(\w+->>\w+|Note over \w+(,\w+)?): ` + label + `)$`)
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"end", "Note", "%%{init}%%", "a;b", "<br>", "$$x$$", ""}))
		call := message{from: party{words.Draw(t, "thread"), true}, to: party{name: words.Draw(t, "participant")}, text: words.Draw(t, "method")}
		d := &diagram{declaration: &declaration{}, last: (*message)(nil).then(call), ending: "ends " + words.Draw(t, "ending")}
		lines := strings.Split(d.mermaid(), "\n")
		if len(lines) != 6 {
			t.Fatalf("got %q", lines)
		}
		for _, line := range lines[1:5] {
			if !statement.MatchString(line) || strings.HasSuffix(line, "participant end") {
				t.Fatalf("%q is not inert", line)
			}
		}
	})
}
