package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/jdk/junitapi"
	"github.com/sojourner-mc/sojourner/internal/junit"
)

// selector is a CLASS or CLASS#METHOD on the command line.
type selector struct{ class, method string }

func parseSelectors(args []string) ([]selector, error) {
	var selectors []selector
	for _, arg := range args {
		class, method, named := strings.Cut(arg, "#")
		switch {
		case isSource(class) || isJar(class):
			return nil, inputErrorf("test takes the names of compiled classes, and got %s.\n"+
				"Put their folder or jar on --classpath, and quote a class path that has a *.", arg)
		case class == "" || named && method == "":
			return nil, inputErrorf("%q names no test.\nWrite CLASS or CLASS#METHOD.", arg)
		}
		selectors = append(selectors, selector{binaryName(class), strings.TrimSuffix(method, "()")})
	}
	return selectors, nil
}

// loadTests opens the test driver as the program, with the classes to look in as its arguments.
func (a *app) loadTests(ctx context.Context, f *programFlags, selectors []selector) (*program, error) {
	return a.open(ctx, f, []string{junitapi.Main}, func(p *program) (err error) {
		if p.Args, err = testClasses(p.Program, selectors); err == nil && p.Args == nil {
			err = noTests(p)
		}
		return err
	})
}

func noTests(p *program) error {
	return inputErrorf("there are no JUnit tests in the folders of the class path %s.\n"+
		"Add the folder of the compiled tests with --classpath, or name a test class.", showEntries(p.Path.Entries()))
}

func testClasses(p engine.Program, selectors []selector) (classes []string, err error) {
	scanner := junit.NewScanner(p.Path)
	if len(selectors) == 0 {
		if classes, err = scanner.Candidates(p.JDK.Release); err != nil {
			return nil, err
		}
	}
	for _, s := range selectors {
		if !slices.Contains(classes, s.class) {
			classes = append(classes, s.class)
		}
	}
	for _, p.Main = range classes {
		if err := checkMainClass(p); err != nil {
			return nil, err
		}
		if err := cmp.Or(scanner.CheckLibraries(p.Main), scanner.CheckSpecifications(p.Main)); err != nil {
			return nil, err
		}
	}
	return classes, nil
}

// chooseTests returns the indexes of the tests to check. A test that is reached twice, as through
// a suite and by itself, is checked once.
func chooseTests(tests []junitapi.Test, selectors []selector, p *program) ([]int, error) {
	if len(selectors) == 0 && len(tests) == 0 {
		return nil, noTests(p)
	}
	for _, s := range selectors {
		if !slices.ContainsFunc(tests, s.selects) {
			return nil, s.selectsNothing(tests)
		}
	}
	var chosen []int
	seen := map[[2]string]bool{}
	for index, test := range tests {
		wanted := len(selectors) == 0 || slices.ContainsFunc(selectors, func(s selector) bool { return s.selects(test) })
		if name := [2]string{test.Class, test.Name}; wanted && !seen[name] {
			seen[name], chosen = true, append(chosen, index)
		}
	}
	return chosen, nil
}

// selects is also true of what stands for a whole class whose tests could not be listed.
func (s selector) selects(test junitapi.Test) bool {
	return test.Root == s.class && (s.method == "" || s.method == test.Method || s.method == test.Name || test.Method == "")
}

func (s selector) selectsNothing(tests []junitapi.Test) error {
	var methods []string
	for _, test := range tests {
		if test.Root == s.class && !slices.Contains(methods, test.Method) {
			methods = append(methods, test.Method)
		}
	}
	if len(methods) == 0 {
		return inputErrorf("%s has no JUnit tests.\nName a class that is not abstract and has methods marked @Test.", s.class)
	}
	if near := nearest(s.method, methods); near != "" {
		return inputErrorf("%s has no test %s.\nDid you mean %s#%s?", s.class, s.method, s.class, near)
	}
	return inputErrorf("%s has no test %s.\nName one that it has, such as %s#%s.", s.class, s.method, s.class, methods[0])
}
