package jpf

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// keyRows lists every key that we know. The first row that matches a key is its row.
func keyRows() []keyRow {
	return slices.Concat(
		programKeys,
		semanticKeys,
		reportKeys,
		raceKeys,
		analyzerKeys,
		searchKeys,
		bundledKeys,
		sequenceKeys,
		numericKeys,
		livenessKeys,
		chartKeys,
		swingKeys,
		symbolicKeys,
		extensionKeys,
		hostKeys, // must come last
	)
}

// classRows lists every listener and search class that we know.
func classRows() []classRow {
	return slices.Concat(
		raceListeners,
		analyzers,
		searches,
		bundledListeners,
		contractListeners,
		livenessClasses,
		sequenceListeners,
		guardListeners,
		chartListeners,
		symbolicListeners,
	)
}

// support says what becomes of a key or a class here.
type support int

const (
	works    support = iota
	needless         // accepted in silence, since our engine has no need of it
	ignored          // not supported, and no verdict depends on it: a warning
	refused          // not supported, and the verdict could be wrong without it: bad input
)

// keyRow is a key, or a family of keys.
type keyRow struct {
	// name may hold * for any text, and one list of alternatives: "cg.break_{yield,sleep}".
	name string
	// old are earlier spellings of a plain name, or of the prefix of one that ends in *.
	old     []string
	support support
	// initial is the value that the key starts with, so that a file can append to it.
	initial string
	// usual are the values at which an ignored or refused key asks for nothing that we lack.
	usual []string
	// note is a sentence for the manual. For an ignored or refused key it says why, and is also the message.
	note string
	// apply is called for each key that was given, even if only to unset it, in the order of the rows.
	// It is nil for a key that a listener or the running program reads.
	apply func(t *translation, key string)
}

// role is the key under which a class can be named.
type role string

const (
	listenerRole role = "listener"
	searchRole   role = "search.class"
)

// classRow is a listener or a search class.
type classRow struct {
	name    string // as a file abbreviates it: ".listener.ExecTracker"
	old     []string
	role    role
	support support
	note    string
	// kind is that of the violations that the class reports as a property, if it is one.
	kind verdict.Kind
	// install is called once, after the keys have been applied.
	install func(t *translation)
}

// names spells out the row's alternatives.
func (r *keyRow) names() []string {
	before, rest, lists := strings.Cut(r.name, "{")
	if !lists {
		return []string{r.name}
	}
	list, after, _ := strings.Cut(rest, "}")
	names := strings.Split(list, ",")
	for i, name := range names {
		names[i] = before + name + after
	}
	return names
}

func (r *keyRow) matches(key string) bool {
	return slices.ContainsFunc(r.names(), func(name string) bool { return text.Matches(name, key) })
}

// respeller returns the function that gives a key its current spelling.
func respeller() func(string) string {
	rows := slices.DeleteFunc(keyRows(), func(row keyRow) bool { return row.old == nil })
	return func(key string) string {
		if strings.HasPrefix(key, "jpf.report.") { // the whole family, which has many rows
			key = strings.TrimPrefix(key, "jpf.")
		}
		for _, row := range rows {
			for _, old := range row.old {
				if prefix, family := strings.CutSuffix(old, "*"); family && strings.HasPrefix(key, prefix) {
					return strings.TrimSuffix(row.name, "*") + key[len(prefix):]
				} else if key == old {
					return row.name
				}
			}
		}
		return key
	}
}

func findClass(role role, class string) (classRow, bool) {
	for _, row := range classRows() {
		named := func(name string) bool { return config.ClassName(name) == class }
		if row.role == role && (named(row.name) || slices.ContainsFunc(row.old, named)) {
			return row, true
		}
	}
	return classRow{}, false
}

// The properties that every search has, unless search.properties leaves them out.
const (
	deadlockProperty  = config.Package + ".vm.NotDeadlockedProperty"
	exceptionProperty = config.Package + ".vm.NoUncaughtExceptionsProperty"
)

var builtInProperties = map[verdict.Kind]string{
	verdict.Deadlock: deadlockProperty, verdict.Exception: exceptionProperty, verdict.Assertion: exceptionProperty,
}

// PropertyOf returns the class under whose name Java PathFinder reports a kind of violation.
// A kind that it does not have is its own name.
func PropertyOf(kind verdict.Kind) string {
	if class, builtIn := builtInProperties[kind]; builtIn {
		return class
	}
	for _, row := range classRows() {
		if row.kind == kind {
			return config.ClassName(row.name)
		}
	}
	return string(kind)
}
