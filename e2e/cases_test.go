package e2e

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

const maxFailureLines = 60

func apiJar(t *testing.T, jdk *classpath.JDK) string {
	locate := newProcess(t, jdk, sojourner(t), "classpath")
	locate.wantStatus(t, 0)
	return strings.TrimSpace(locate.out.String())
}

func TestCases(t *testing.T) {
	turns := 0
	forEachJDK(t, func(t *testing.T, jdk *classpath.JDK) {
		api := apiJar(t, jdk)
		cases := shareOf(readCases(t, jdk), &turns, (*javaCase).dependsOnJDK)
		complaints := compileCases(t, jdk, api, cases)
		for _, c := range cases {
			t.Run(c.group+"/"+c.name, func(t *testing.T) {
				t.Parallel()
				for _, jar := range c.jars {
					if _, err := os.Stat(jar); err != nil {
						t.Fatalf("install the package that has %s", jar)
					}
				}
				switch {
				case !c.compiled():
					t.Fatalf("did not compile:\n%s", complaints)
				case c.expect == "output":
					c.compareWithJava(t, jdk, api)
				default:
					c.checkAndReplay(t, jdk)
				}
			})
		}
	})
}

func (c *javaCase) compareWithJava(t *testing.T, jdk *classpath.JDK, api string) {
	java := newProcess(t, jdk, jdk.Tool("java"), append([]string{"-XX:-UsePerfData", "-ea", "-cp", c.classPath(api, c.classes), c.name}, c.args...)...)
	run := newProcess(t, jdk, sojourner(t), append([]string{"run", "-cp", c.classPath(c.classes), c.name, "--"}, c.args...)...)
	run.wantStatus(t, java.finish(t))
	const end = "(the end)"
	got, want := strings.Split(run.out.String()+end, "\n"), strings.Split(java.out.String()+end, "\n")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("line %d is\n%q, and java's is\n%q\n%s", i+1, got[i], want[i], &run.errOut)
		}
	}
}

func (c *javaCase) checkAndReplay(t *testing.T, jdk *classpath.JDK) {
	args := append([]string{"check", "-cp", c.classPath(c.classes)}, c.flags...)
	if len(c.outcomes) > 0 {
		args = append(args, "--outcomes")
	}
	found := c.wantVerdict(t, jdk, slices.Concat(args, []string{c.name, "--"}, c.args))
	if c.expect == "verified" {
		if got, want := asSet(found.Outcomes), asSet(c.outcomes); !slices.Equal(got, want) {
			t.Errorf("the outcomes are %q, want %q", got, want)
		}
		return
	}
	command := replayLine.FindStringSubmatch(found.report)
	if command == nil {
		t.Fatalf("the report does not end with the command that replays it:\n%s", found.report)
	}
	if again := c.wantVerdict(t, jdk, strings.Fields(command[1])); again.Violations[0] != found.Violations[0] {
		t.Errorf("check found %+v, and replay %+v", found.Violations[0], again.Violations[0])
	}
}

var replayLine = regexp.MustCompile(`\nReplay it with: sojourner (replay \S+)\n$`)

type result struct {
	report     string
	Verdict    string
	Outcomes   []string
	Violations []struct{ Kind, Exception, Field, Message string }
}

// wantVerdict runs a command of sojourner's, which must answer as the case expects.
func (c *javaCase) wantVerdict(t *testing.T, jdk *classpath.JDK, args []string) result {
	report := filepath.Join(t.TempDir(), "result.json")
	command := newProcess(t, jdk, sojourner(t), slices.Insert(args, 1, "--json", report)...)
	status := 1
	if c.expect == "verified" {
		status = 0
	}
	command.wantStatus(t, status)
	data, err := os.ReadFile(report)
	check(t, err)
	r := result{report: command.out.String()}
	check(t, json.Unmarshal(data, &r))
	got := r.Verdict
	if len(r.Violations) > 0 {
		first := r.Violations[0]
		if got = first.Kind; strings.Contains(c.expect, " ") {
			got += " " + cmp.Or(first.Exception, first.Field)
		}
		if lines := strings.Count(command.out.String(), "\n"); lines > maxFailureLines {
			t.Errorf("the report has %d lines", lines)
		}
	}
	if got != c.expect {
		t.Fatalf("got %s, want %s\n%s", got, c.expect, command)
	}
	return r
}

func asSet(outputs []string) []string {
	var set []string
	for _, output := range outputs {
		set = append(set, strings.TrimSpace(output))
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func (c *javaCase) String() string { return c.name }

// dependsOnJDK also holds for the cases that not every JDK can run.
func (c *javaCase) dependsOnJDK() bool {
	return c.group == "language" || c.group == "library" || c.oldestJDK > 11
}
