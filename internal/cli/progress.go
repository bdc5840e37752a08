package cli

import (
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"

	"github.com/sojourner-mc/sojourner/internal/report"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const eraseLine = "\r\x1b[K"

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// progressLine is a line that is rewritten in place while the search runs.
type progressLine struct {
	terminal io.Writer

	mu            sync.Mutex
	shown, erased bool
}

func (l *progressLine) show(stats verdict.Stats) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.erased {
		l.shown = true
		_, _ = fmt.Fprintf(l.terminal, "%sSearching: %s", eraseLine, report.Figures(stats))
	}
}

// erase clears the line for good: an update that comes late must not land in the report.
func (l *progressLine) erase() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.erased = true
	if l.shown {
		_, _ = io.WriteString(l.terminal, eraseLine)
	}
}
