package cli

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/engine"
)

// majorOfReleaseZero converts between class file versions and releases of Java.
const majorOfReleaseZero = 44

// checkMainClass catches what would otherwise be a NoClassDefFoundError before main,
// which is a mistake on the command line and not a violation.
func checkMainClass(p engine.Program) error {
	name := internalName(p.Main)
	if _, _, inJDK := p.JDK.Class(name); inJDK {
		return nil
	}
	data, entry, err := p.Path.Class(name)
	if err != nil {
		return err
	}
	if data == nil {
		return inputErrorf("cannot find the class %s on the class path %s.\n%s", p.Main, showEntries(p.Path.Entries()), findingAdvice(p))
	}
	if major, _, ok := classfile.Version(data); ok {
		if err := checkVersion(p, int(major)); err != nil {
			return err
		}
	}
	class, err := classfile.Parse(data)
	if err != nil {
		return inputErrorf("the class file of %s in %s is damaged: %v.\nCompile it again.", p.Main, showPath(entry), err)
	}
	if class.Name != name {
		return inputErrorf("the file for %s in %s holds the class %s.\n%s",
			p.Main, showPath(entry), binaryName(class.Name), namingAdvice(entry, name, class.Name))
	}
	return nil
}

func checkVersion(p engine.Program, major int) error {
	release := major - majorOfReleaseZero
	compiledFor := fmt.Sprintf("%s was compiled for Java %d (class file version %d)", p.Main, release, major)
	switch {
	case release > classpath.NewestRelease:
		return inputErrorf("%s, and Sojourner reads up to Java %d.\nCompile it with javac --release %d.",
			compiledFor, classpath.NewestRelease, p.JDK.Release)
	case release > p.JDK.Release:
		return inputErrorf("%s, which is newer than the JDK %d at %s.\nName a newer JDK with --jdk, or compile with javac --release %d.",
			compiledFor, p.JDK.Release, p.JDK.Home, p.JDK.Release)
	}
	return nil
}

// namingAdvice says how to name a class whose file was found under another name.
func namingAdvice(entry, foundAs, declared string) string {
	if root := rootOf(filepath.Join(entry, foundAs+".class"), declared); root != "" {
		return fmt.Sprintf("Did you mean --classpath %s %s?", showPath(root), binaryName(declared))
	}
	return fmt.Sprintf("Put it at %s.class under a class path entry, and name it %s.", declared, binaryName(declared))
}

// findingAdvice guesses what was meant by a class that is not on the class path.
func findingAdvice(p engine.Program) string {
	name := internalName(p.Main)
	near := nearestClass(name, p.Path.ClassNames())
	if _, err := os.Stat(name + ".java"); err == nil && path.Base(near) != path.Base(name) {
		return "Did you mean " + name + ".java? Sojourner compiles a source file itself."
	}
	if near == "" {
		return "Name its folder or jar with --classpath, or give its .java file as the target."
	}
	// A folder under the class path may be a class path of its own rather than a package.
	if data, entry, err := p.Path.Class(near); err == nil {
		if class, err := classfile.Parse(data); err == nil && class.Name != near {
			return namingAdvice(entry, near, class.Name)
		}
	}
	return "Did you mean " + binaryName(near) + "?"
}

// nearestClass looks for a slip in the whole name, and then for the class in another package.
func nearestClass(name string, classes []string) string {
	bySimpleName := map[string]string{}
	var simpleNames []string
	for _, class := range classes {
		if simple := path.Base(class); bySimpleName[simple] == "" {
			bySimpleName[simple] = class
			simpleNames = append(simpleNames, simple)
		}
	}
	elsewhere := bySimpleName[nearest(path.Base(name), simpleNames)]
	if near := nearest(name, classes); near != "" && (elsewhere == "" || path.Base(near) == path.Base(elsewhere)) {
		return near
	}
	return elsewhere
}

func showEntries(entries []string) string {
	const most = 3
	var shown []string
	for _, entry := range entries[:min(len(entries), most)] {
		text := fmt.Sprintf("%q", showPath(entry))
		if _, err := os.Stat(entry); err != nil {
			text += " (which does not exist)"
		}
		shown = append(shown, text)
	}
	switch {
	case len(entries) == 0:
		return "(which is empty)"
	case len(entries) > most:
		shown = append(shown, fmt.Sprintf("and %d more", len(entries)-most))
	}
	return strings.Join(shown, ", ")
}

// showPath shortens a path that is under the working folder.
func showPath(absolute string) string {
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, absolute); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return absolute
}
