// Package junit reads class files to tell which are worth asking the test driver about.
package junit

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/insource"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const testCase = "junit/framework/TestCase"

// Scanner finds the classes that use JUnit or have in-source tests. It loads none of them, so the
// others may lack their dependencies.
type Scanner struct {
	path *classpath.Path
	uses map[string]bool
	err  error
}

// NewScanner returns a scanner of a class path.
func NewScanner(path *classpath.Path) *Scanner { return &Scanner{path: path, uses: map[string]bool{}} }

// Candidates returns the binary names of the classes in the path's folders that may have tests.
func (s *Scanner) Candidates(release int) ([]string, error) {
	var names []string
	for _, entry := range s.path.Entries() {
		if info, err := os.Stat(entry); err != nil || !info.IsDir() {
			continue
		}
		folder, err := classpath.Open(entry, release)
		if err != nil {
			return nil, err
		}
		for _, name := range folder.ClassNames() {
			if class := s.read(name); class != nil && (standsAlone(class) && s.usesJUnit(name) || insource.Has(class)) {
				names = append(names, strings.ReplaceAll(name, "/", "."))
			}
		}
		_ = folder.Close() // a folder holds nothing open
	}
	slices.Sort(names)
	return slices.Compact(names), s.err
}

// CheckLibraries makes sure that the JUnit that a class uses is on the path. Java ignores an
// annotation whose class is missing, so its tests would go unseen.
func (s *Scanner) CheckLibraries(binaryName string) error {
	s.usesJUnit(strings.ReplaceAll(binaryName, ".", "/"))
	return s.err
}

// CheckSpecifications makes sure that a class's in-source tests parse, and do not expand too far.
func (s *Scanner) CheckSpecifications(binaryName string) error {
	if class := s.read(strings.ReplaceAll(binaryName, ".", "/")); class != nil {
		return insource.Check(class)
	}
	return s.err
}

// read returns nil for a class that is absent, or whose file is in the wrong folder for its package.
func (s *Scanner) read(name string) *classfile.Class {
	data, entry, err := s.path.Class(name)
	if data == nil {
		s.fail(err)
		return nil
	}
	class, err := classfile.Parse(data)
	if err != nil {
		s.fail(&verdict.InputError{Text: fmt.Sprintf("the class file of %s in %s is damaged: %v.\nCompile it again.", name, entry, err)})
		return nil
	}
	if class.Name != name {
		return nil
	}
	return class
}

func (s *Scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// standsAlone is false for inner, local and anonymous classes, which only their outer class can run.
func standsAlone(class *classfile.Class) bool {
	return !slices.ContainsFunc(class.InnerClasses(), func(inner classfile.InnerClass) bool {
		return inner.Inner == class.Name && (inner.Outer == "" || inner.Access&classfile.AccStatic == 0)
	})
}

func (s *Scanner) usesJUnit(name string) bool {
	uses, known := s.uses[name]
	if known || strings.HasPrefix(name, "java/") {
		return uses
	}
	s.uses[name] = false // annotations may annotate each other
	if name == testCase || strings.HasPrefix(name, "org/junit/") {
		if data, _, err := s.path.Class(name); data == nil {
			s.fail(err)
			s.fail(&verdict.InputError{Text: fmt.Sprintf("the tests use %s, which is not on the class path.\n"+
				"Add JUnit's jars with --classpath.", strings.ReplaceAll(name, "/", "."))})
		}
		uses = true
	} else if class := s.read(name); class != nil {
		for _, related := range relatives(class) {
			uses = s.usesJUnit(related) || uses
		}
		uses = uses || slices.ContainsFunc(class.Methods, func(m classfile.Member) bool { return m.Descriptor == "()Ljunit/framework/Test;" })
	}
	s.uses[name] = uses
	return uses
}

// relatives lists the classes through which a class can have tests: its supertypes, its inner
// classes, and the annotations on it and its methods.
func relatives(class *classfile.Class) []string {
	names := append([]string{class.Super}, class.Interfaces...)
	for _, inner := range class.InnerClasses() {
		if inner.Outer == class.Name && inner.Access&classfile.AccStatic == 0 {
			names = append(names, inner.Inner)
		}
	}
	for i := 1; i < class.Pool.Len(); i++ {
		descriptor := class.Pool.UTF8(uint16(i))
		if len(descriptor) < 3 || descriptor[0] != 'L' || descriptor[len(descriptor)-1] != ';' {
			continue
		}
		annotated := func(m classfile.Member) bool { return class.HasAnnotation(m.Attributes, descriptor) }
		if class.HasAnnotation(class.Attributes, descriptor) || slices.ContainsFunc(class.Methods, annotated) {
			names = append(names, descriptor[1:len(descriptor)-1])
		}
	}
	return names
}
