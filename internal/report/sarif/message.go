package sarif

import (
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/sojourner-mc/sojourner/internal/text"
)

const maxLineBytes = 1000

// literal keeps a viewer from reading {0} as a placeholder, or [text](target) as a link.
var literal = strings.NewReplacer(`{`, `{{`, `}`, `}}`, `[`, `\[`, `]`, `\]`, `\`, `\\`)

// message joins the lines that are not empty. Any of them may hold the program's text.
func message(lines ...string) *sarif.Message {
	var kept []string
	for _, line := range lines {
		if len(line) > maxLineBytes {
			line = strings.ToValidUTF8(line[:maxLineBytes], "") + "…"
		}
		if line != "" {
			kept = append(kept, literal.Replace(text.Escape(line)))
		}
	}
	return sarif.NewTextMessage(strings.Join(kept, "\n"))
}

func capitalize(phrase string) string {
	if phrase == "" || phrase[0] < 'a' || phrase[0] > 'z' {
		return phrase
	}
	return strings.ToUpper(phrase[:1]) + phrase[1:]
}
