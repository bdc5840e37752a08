package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

var update = flag.Bool("update", false, "rewrite the golden reports")

// masks hide what varies from run to run, and the JDK's own text, which varies with its release.
var masks = []struct {
	pattern *regexp.Regexp
	mask    string
}{
	{regexp.MustCompile(`(?m)^[\d,]+ states?, .* s$`), "(figures)"},
	{regexp.MustCompile(`(?m)sojourner replay .*$`), "sojourner replay (file)"},
	{regexp.MustCompile(`(?m)(^    (at java\.|\.\.\. \d+ library frame).*\n)+`), "    (library frames)\n"},
	{regexp.MustCompile(`(NullPointerException):\s+Cannot .*`), "$1"},
	{regexp.MustCompile(`\bthread-\d\b([" ])`), "thread-N$1"},
}

func wantReport(t *testing.T, jdk *classpath.JDK, name string, args ...string) {
	t.Helper()
	command := newProcess(t, jdk, sojourner(t), append([]string{"check", "--workers", "1"}, args...)...)
	command.wantStatus(t, 1)
	got := command.out.String()
	for _, m := range masks {
		got = m.pattern.ReplaceAllString(got, m.mask)
	}
	golden := filepath.Join("testdata", "reports", name+".txt")
	if *update {
		check(t, os.WriteFile(golden, []byte(got), 0o644))
	}
	want, err := os.ReadFile(golden)
	check(t, err)
	if got != string(want) {
		t.Errorf("got\n%s\nand %s has\n%s", got, golden, want)
	}
}

// libraryBound are the cases whose steps depend on the JDK's code, each with the cause that it must give.
var libraryBound = map[string]string{
	"Futures":        "Cause: lost update.",
	"VirtualCounter": "Cause: lost update.",
	"Shapes":         "read shape = Strip#1",
	"Ring":           "and 10 more threads do the same at the same lines",
}

func TestReports(t *testing.T) {
	forEachJDK(t, func(t *testing.T, jdk *classpath.JDK) {
		cases := slices.DeleteFunc(readCases(t, jdk), func(c *javaCase) bool {
			return c.group != "explained" && c.group != "examples" || c.expect == "verified"
		})
		compileCases(t, jdk, apiJar(t, jdk), cases)
		for _, c := range cases {
			t.Run(c.name, func(t *testing.T) {
				t.Parallel()
				args := slices.Concat(c.flags, []string{"-cp", c.classes, "--sourcepath", filepath.Dir(c.path), c.name, "--"}, c.args)
				if cause, bound := libraryBound[c.name]; bound {
					wantPhrases(t, jdk, args, cause)
				} else {
					wantReport(t, jdk, c.name, args...)
				}
				switch c.name {
				case "LostUpdate":
					wantReport(t, jdk, "without-sources", "-cp", c.classes, c.name)
					bare := t.TempDir()
					newProcess(t, jdk, jdk.Tool("javac"), "-g:none", "-d", bare, c.path).wantStatus(t, 0)
					wantReport(t, jdk, "without-g", "-cp", bare, c.name)
				case "TwoBugs":
					wantReport(t, jdk, "all", append([]string{"--all"}, args...)...)
				case "WebShop":
					wantThreeSignals(t, jdk, args)
				}
			})
		}
	})
}

func wantThreeSignals(t *testing.T, jdk *classpath.JDK, args []string) {
	var pairs []string
	for mailbox, replica := range map[string]string{"cache": "cache", "database": "db", "archive": "archive"} {
		pairs = append(pairs, fmt.Sprintf(`notified %s at WebShop.java:17, before "%s-replica" began to wait on it at WebShop.java:23`, mailbox, replica))
	}
	for seed := range 8 {
		wantPhrases(t, jdk, append([]string{"--seed", fmt.Sprint(seed)}, args...), pairs...)
	}
}

// wantPhrases finds each phrase in a report that fits the screen, however its lines are broken.
func wantPhrases(t *testing.T, jdk *classpath.JDK, args []string, phrases ...string) {
	t.Helper()
	command := newProcess(t, jdk, sojourner(t), append([]string{"check"}, args...)...)
	command.wantStatus(t, 1)
	report := command.out.String()
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(report), " "), phrase) || strings.Count(report, "\n") > maxFailureLines {
			t.Fatalf("want %q within %d lines\n%s", phrase, maxFailureLines, command)
		}
	}
}
