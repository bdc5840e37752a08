package counterexample

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

// OpenJDK opens the JDK in a folder, or for "" the saved one. A schedule runs through the class
// library's code, so only a JDK of the saved release will do.
func (c *Counterexample) OpenJDK(dir string) (*classpath.JDK, error) {
	cure := fmt.Sprintf("Name a JDK %d with --jdk, or check the program again.", c.JDK.Release)
	if dir == "" {
		dir = c.JDK.Home
		if _, err := os.Stat(dir); err != nil {
			return nil, inputErrorf("the counterexample's JDK, %s, is missing.\n%s", dir, cure)
		}
	}
	jdk, err := classpath.FindJDK(dir)
	if err == nil && jdk.Release != c.JDK.Release {
		return nil, inputErrorf("the counterexample was found on JDK %d, and %s is JDK %d.\n%s", c.JDK.Release, dir, jdk.Release, cure)
	}
	return jdk, err
}

// CheckClasses makes sure that each class which the execution loaded is still as it was.
func (c *Counterexample) CheckClasses(classes *classpath.Path) error {
	for _, name := range slices.Sorted(maps.Keys(c.Schedule.Classes)) {
		data, _, err := classes.Class(name)
		if err != nil {
			return err
		}
		shown := strings.ReplaceAll(name, "/", ".")
		switch {
		case data == nil:
			return c.missingClass(shown)
		case digest(data) != c.Schedule.Classes[name]:
			return Stale("the class " + shown + " is different")
		}
	}
	return nil
}

func digest(class []byte) string { return fmt.Sprintf("%032x", xxh3.Hash128(class).Bytes()) }

func (c *Counterexample) missingClass(name string) error {
	for _, entry := range c.ClassPath {
		if _, err := os.Stat(entry); err != nil {
			return inputErrorf("cannot find the class %s: %s, on the counterexample's class path, is missing.\n"+
				"Restore or rebuild it, or check the program again with --save.", name, entry)
		}
	}
	return Stale("the class " + name + " is gone")
}

// Stale is the error for a counterexample that no longer fits its program.
func Stale(evidence string) error {
	return inputErrorf("the program has changed since the counterexample was saved: %s.\n"+
		"Check it again with --save, or restore the version that failed.", evidence)
}
