package jpf

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/text"
)

const hostCodeCure = "Java code written against Java PathFinder's internals cannot be loaded.\n" +
	"docs/extending.md shows how to write it in Starlark or Go, or as a model class."

// unknownKey warns of a key that has no row, unless it is the user's own.
func (t *translation) unknownKey(key string) {
	if t.Mentioned(key) || t.isNamedChoice(key) || t.isProject(key) {
		return
	}
	var names []string
	for _, row := range keyRows() {
		names = append(names, row.names()...)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "*") })
	if near := text.Nearest(key, names); near != "" {
		t.warn(key, "unknown key %s. Did you mean %s?", config.Quote(key), near)
	} else {
		t.warn(key, "unknown key %s. Only Verify.getProperty will see it.", config.Quote(key))
	}
}

// isProject reports whether a key gives the folder of a project.
func (t *translation) isProject(key string) bool {
	if !t.Has(key) || strings.Contains(key, ".") {
		return false
	}
	_, err := os.Stat(filepath.Join(t.Path(key, ""), "jpf.properties"))
	return err == nil || t.Given(key+".classpath") || filepath.Base(t.Place(key).File) == "site.properties"
}

// isNamedChoice reports whether a key is NAME.class, naming a choice generator, or lies beside such a key.
func (t *translation) isNamedChoice(key string) bool {
	dot := strings.LastIndexByte(key, '.')
	return dot > 0 && strings.HasPrefix(t.Class(key[:dot]+".class", ""), config.Package+".vm.choice.")
}

// nearestClass returns the class that a name is most likely a slip for, or "".
func nearestClass(role role, class string) string {
	names := []string{deadlockProperty, exceptionProperty}
	for _, row := range classRows() {
		if row.role == role {
			names = append(names, row.name)
		}
	}
	var simpleNames []string
	for _, name := range names {
		simpleNames = append(simpleNames, simpleName(name))
	}
	if i := slices.Index(simpleNames, text.Nearest(simpleName(class), simpleNames)); i >= 0 && config.ClassName(names[i]) != class {
		return names[i]
	}
	return ""
}

func (t *translation) rejectHostClass(key, class, near string) {
	cure := hostCodeCure
	if near != "" {
		cure = "Did you mean " + near + "?\n" + cure
	}
	t.Reject(key, "%s has the class %s, which is not built in.\n%s", text.Escape(key), config.Quote(class), cure)
}

func simpleName(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }
