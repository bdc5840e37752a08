package e2e

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

// onTerminal gives what a failing check writes to a terminal of its own.
func onTerminal(t *testing.T, jdk *classpath.JDK, noColor string) string {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	check(t, err)
	defer func() { check(t, screen.Close()) }()
	check(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(screen.Fd()), unix.TIOCGPTN)
	check(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_WRONLY|syscall.O_NOCTTY, 0)
	check(t, err)
	example, err := filepath.Abs("../examples/LostUpdate.java")
	check(t, err)
	command := newProcess(t, jdk, sojourner(t), "check", example)
	command.Stdout, command.Env = terminal, append(command.Env, "TERM=xterm", "NO_COLOR="+noColor)
	check(t, command.Start())
	check(t, terminal.Close())
	shown, _ := io.ReadAll(screen) // the end of a terminal's output is an error
	command.wantStatus(t, 1)
	return string(shown)
}

func TestColourOnATerminal(t *testing.T) {
	forEachJDK(t, func(t *testing.T, jdk *classpath.JDK) {
		for noColor, coloured := range map[string]bool{"": true, "1": false} {
			if shown := onTerminal(t, jdk, noColor); !strings.Contains(shown, "lost update") || strings.Contains(shown, "\x1b[") != coloured {
				t.Errorf("with NO_COLOR=%s: %q", noColor, shown)
			}
		}
	})
}
