package jpf

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/text"
)

const hostCodeCure = "Java code written against Java PathFinder's internals cannot be loaded.\n" +
	"docs/extending.md shows how to write it in Starlark or Go, or as a model class."

// unknownKey warns of a key that has no row, unless it is the user's own.
func (t *translation) unknownKey(key string) {
	if t.Mentioned(key) || t.isNamedChoice(key) {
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

// isNamedChoice reports whether a key is NAME.class, naming a choice generator, or lies beside such a key.
func (t *translation) isNamedChoice(key string) bool {
	dot := strings.LastIndexByte(key, '.')
	return dot > 0 && strings.HasPrefix(t.Class(key[:dot]+".class", ""), config.Package+".vm.choice.")
}

func (t *translation) unknownClass(role role, class string) {
	full := map[string]string{}
	var names []string
	for _, row := range classRows() {
		if row.role == role {
			name := simpleName(row.name)
			names, full[name] = append(names, name), row.name
		}
	}
	cure := hostCodeCure
	if near := text.Nearest(simpleName(class), names); near != "" {
		cure = "Did you mean " + full[near] + "?\n" + cure
	}
	t.Reject(string(role), "%s names %s, which is not built in.\n%s", role, config.Quote(class), cure)
}

func simpleName(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }
