package page

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func written(t *testing.T, fill func(*Page)) string {
	t.Helper()
	var out strings.Builder
	p := New(&out)
	fill(p)
	if err := p.Flush(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestARowWrapsAtSpacesBesideItsNote(t *testing.T) {
	got := written(t, func(p *Page) { p.Row("| ", strings.Repeat("pool-1-thread-2 ", 5)+"ends", "Main.java:7") })
	want := "| pool-1-thread-2 pool-1-thread-2 pool-1-thread-2 pool-1-thread-2    Main.java:7\n|     pool-1-thread-2 ends\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAnyTextFitsAndIsEscaped(t *testing.T) {
	for _, piece := range []string{"x", "\u4e16", "e\u0301", "\x1b[2J", "\xff", "a\nb "} {
		words := strings.Repeat(piece, 200)
		got := written(t, func(p *Page) {
			p.Rule(words)
			p.Paragraph(4, words)
			p.Row("  ", words, "Main.java:7")
			p.Row("  ", words, strings.Repeat("N", 70))
		})
		for line := range strings.SplitSeq(got, "\n") {
			if ansi.StringWidth(line) > width || strings.Contains(line, "\x1b") {
				t.Errorf("%q gives the line %q", piece, line)
			}
		}
		if kept := strings.Count(got, "x"); piece == "x" && kept < 3*200 {
			t.Errorf("only %d characters were kept", kept)
		}
	}
}
