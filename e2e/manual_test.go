package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

var (
	commandBlock = regexp.MustCompile("(?s)```(sh|console)\n(.*?)```")
	// needsMore matches the blocks that start a server or use the clone itself, which other tests cover.
	needsMore = regexp.MustCompile(`(?m) serve |^go `)
	// figures vary from run to run, and wrapping with them.
	figures = regexp.MustCompile(`(?m)^.*(\d states, |sojourner replay ~).*$`)
)

// TestManual runs the commands of each page in a shell of its own, beside a copy of the examples.
func TestManual(t *testing.T) {
	jdk, err := classpath.FindJDK("")
	check(t, err)
	pages, err := filepath.Glob("../docs/*.md")
	check(t, err)
	for _, page := range append(pages, "../README.md") {
		text, err := os.ReadFile(page)
		check(t, err)
		script, shown := commandsOf(string(text), strings.HasSuffix(page, "tutorial.md"))
		if script == "" {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			const strictly = `sojourner() { "$BINARY" "$@" || case $? in 1 | 3) ;; *) exit 1 ;; esac; }; set -e; top=$PWD` + "\n"
			shell := newProcess(t, jdk, "bash", "-c", strictly+script)
			shell.Env = append(shell.Env, "BINARY="+sojourner(t))
			check(t, os.CopyFS(filepath.Join(shell.Dir, "examples"), os.DirFS("../examples")))
			shell.wantStatus(t, 0)
			rest := shell.out.String()
			for _, line := range shown {
				var found bool
				if _, rest, found = strings.Cut(rest, line); !found {
					t.Fatalf("the output lacks, in its place, %q:\n%s", line, shell)
				}
			}
		})
	}
}

// commandsOf gives the blocks that use the examples, or else all, and the lines that those say are printed.
func commandsOf(page string, all bool) (script string, shown []string) {
	for _, block := range commandBlock.FindAllStringSubmatch(page, -1) {
		if !all && !strings.Contains(block[2], "examples/") || needsMore.MatchString(block[2]) {
			continue
		} else if !all {
			script += "cd \"$top\"\n"
		}
		for line := range strings.Lines(figures.ReplaceAllString(block[2], "")) {
			if command, isCommand := strings.CutPrefix(line, "$ "); isCommand || block[1] == "sh" {
				script += command
			} else if line = strings.TrimSpace(line); line != "" && line != "..." {
				shown = append(shown, line)
			}
		}
	}
	return script, shown
}

func TestManualLinks(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	check(t, err)
	for _, page := range append(pages, "../README.md", "../CONTRIBUTING.md") {
		text, err := os.ReadFile(page)
		check(t, err)
		for _, link := range regexp.MustCompile(`\w\]\(([\w./-]+)[#)]`).FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
