package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

var headerLine = regexp.MustCompile(`(?m)^// (expect|outcome|args|flags|jdk|jars):(.*)$`)

// javaCase is a case file; the package's documentation explains its headers.
type javaCase struct {
	path, group, name string
	source            []byte
	expect            string
	outcomes          []string
	args, flags, jars []string
	oldestJDK         int
	classes           string // the folder of its compiled classes
}

func readCases(t *testing.T, jdk *classpath.JDK) []*javaCase {
	var cases []*javaCase
	for _, pattern := range []string{"../testdata/cases/*/*.java", "../examples/*.java"} {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("no cases match %s: %v", pattern, err)
		}
		for _, path := range paths {
			if c := readCase(t, path); c.oldestJDK <= jdk.Release {
				cases = append(cases, c)
			}
		}
	}
	return cases
}

func readCase(t *testing.T, path string) *javaCase {
	path, err := filepath.Abs(path)
	check(t, err)
	c := &javaCase{path: path, group: filepath.Base(filepath.Dir(path)), name: strings.TrimSuffix(filepath.Base(path), ".java")}
	c.source, err = os.ReadFile(path)
	check(t, err)
	for _, header := range headerLine.FindAllStringSubmatch(string(c.source), -1) {
		switch value := strings.TrimSpace(header[2]); header[1] {
		case "expect":
			c.expect = value
		case "outcome":
			c.outcomes = append(c.outcomes, value)
		case "args":
			c.args = strings.Fields(value)
		case "flags":
			c.flags = strings.Fields(value)
		case "jdk":
			c.oldestJDK, err = strconv.Atoi(value)
			check(t, err)
		case "jars":
			for jar := range strings.FieldsSeq(value) {
				c.jars = append(c.jars, "/usr/share/java/"+jar+".jar")
			}
		}
	}
	if c.expect == "" {
		t.Fatalf("%s has no '// expect:' line", path)
	}
	return c
}

func (c *javaCase) classPath(first ...string) string {
	return strings.Join(append(first, c.jars...), string(os.PathListSeparator))
}

// compileCases compiles, in one JVM, the cases that earlier runs have not. It returns what javac
// said: a case that does not compile has no folder of classes, and fails on its own.
func compileCases(t *testing.T, jdk *classpath.JDK, api string, cases []*javaCase) string {
	store := filepath.Join(os.TempDir(), fmt.Sprint("sojourner-cases-", os.Getuid()))
	check(t, os.MkdirAll(store, 0o700))
	var jobs strings.Builder
	for _, c := range cases {
		digest := sha256.Sum256(fmt.Appendf(nil, "%s %s %s", jdk.Identity(), filepath.Base(api), c.source))
		c.classes = filepath.Join(store, fmt.Sprintf("%s-%x", c.name, digest[:8]))
		if !c.compiled() {
			fmt.Fprintf(&jobs, "%s\t%s\t%s\n", c.path, c.classes, c.classPath(api))
		}
	}
	if jobs.Len() == 0 {
		return ""
	}
	tool, err := filepath.Abs("testdata/CompileCases.java")
	check(t, err)
	compiler := newProcess(t, jdk, jdk.Tool("java"), "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", tool)
	compiler.Stdin = strings.NewReader(jobs.String())
	compiler.wantStatus(t, 0)
	return compiler.errOut.String()
}

func (c *javaCase) compiled() bool {
	_, err := os.Stat(filepath.Join(c.classes, c.name+".class"))
	return err == nil
}
