package page

import (
	"encoding/json"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/text"
)

const (
	maxPhraseBytes    = 300
	maxParagraphBytes = 16 << 10
)

// phrase is a short text of the program's. It is encoded with its control characters spelled out.
type phrase string

func (p phrase) MarshalJSON() ([]byte, error) {
	return json.Marshal(text.Escape(cut(string(p), maxPhraseBytes)))
}

// paragraph is a longer one, which keeps its lines.
type paragraph string

func (p paragraph) MarshalJSON() ([]byte, error) {
	lines := strings.Split(strings.TrimSuffix(cut(string(p), maxParagraphBytes), "\n"), "\n")
	for i, line := range lines {
		lines[i] = text.Escape(expandTabs(strings.TrimSuffix(line, "\r")))
	}
	return json.Marshal(strings.Join(lines, "\n"))
}

func expandTabs(line string) string { return strings.ReplaceAll(line, "\t", "    ") }

func cut(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit], "") + "…"
}

// ending keeps the end of a long output, which is the part nearest to the failure.
func ending(output string) paragraph {
	const mark = "…"
	if len(output) <= maxParagraphBytes {
		return paragraph(output)
	}
	return paragraph(mark + strings.ToValidUTF8(output[len(output)-maxParagraphBytes+len(mark):], ""))
}

// convert never returns nil, so that the page's scripts get a list.
func convert[From, To any](list []From, to func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = to(item)
	}
	return converted
}

func as[T ~string](s string) T { return T(s) }
