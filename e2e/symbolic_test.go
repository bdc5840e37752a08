package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

// symbolicCase matches a static method under a comment that gives its verdict, and perhaps a pattern for its report.
var symbolicCase = regexp.MustCompile(`// (verified|violation|incomplete)(?:: (.*))?\n(?:\s*@.*\n)?\s*static \S+ (\w+)\((.*?)\)`)

var statuses = map[string]int{"verified": 0, "violation": 1, "incomplete": 3}

// compileFolder compiles a folder of testdata, and gives the sources and the folder of the classes.
func compileFolder(t *testing.T, jdk *classpath.JDK, folder string) (sources []string, classes string) {
	root, err := filepath.Abs(folder)
	check(t, err)
	sources, err = filepath.Glob(filepath.Join(root, "*.java"))
	check(t, err)
	classes = t.TempDir()
	newProcess(t, jdk, jdk.Tool("javac"), append([]string{"-g", "-cp", apiJar(t, jdk), "-d", classes}, sources...)...).wantStatus(t, 0)
	return sources, classes
}

func TestSymbolicMethods(t *testing.T) {
	turns := 0
	forEachJDK(t, func(t *testing.T, jdk *classpath.JDK) {
		sources, classes := compileFolder(t, jdk, "testdata/symbolic")
		var cases [][]string
		for _, source := range sources {
			text, err := os.ReadFile(source)
			check(t, err)
			for _, match := range symbolicCase.FindAllStringSubmatch(string(text), -1) {
				cases = append(cases, append(match[1:], strings.TrimSuffix(filepath.Base(source), ".java")))
			}
		}
		for _, c := range shareOf(cases, &turns, func([]string) bool { return false }) {
			verdict, pattern, method, params, class := c[0], c[1], c[2], c[3], c[4]
			t.Run(class+"."+method, func(t *testing.T) {
				t.Parallel()
				modes := regexp.MustCompile(`[^,]+`).ReplaceAllString(params, "sym")
				search := newProcess(t, jdk, sojourner(t), "check", "--time-limit", "60s", "-cp", classes, "--symbolic", class+"."+method+"("+modes+")", "Caller", "--", class, method)
				search.wantStatus(t, statuses[verdict])
				report := search.out.String()
				if !regexp.MustCompile(pattern).MatchString(report) || strings.Count(report, "\n") > maxFailureLines {
					t.Errorf("the report is too long, or lacks %s:\n%s", pattern, report)
				}
				if verdict == "violation" {
					replay := newProcess(t, jdk, sojourner(t), strings.Fields(replayLine.FindStringSubmatch(report)[1])...)
					replay.Env = append(replay.Env, "PATH=") // a replay needs no solver
					replay.wantStatus(t, 1)
				}
			})
		}
	})
}
