package symbolic

import (
	"fmt"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/testgen"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Calls has one for each path through the symbolic methods. It is attached to a result.
type Calls struct {
	All     []testgen.Call
	Classes testgen.Classes
}

const mostCalls = 20_000

type callBook struct {
	Calls
	routes  map[uint64]bool
	dropped bool
}

// isNew reports whether a call is wanted for a route.
func (b *callBook) isNew(route uint64) bool {
	if b.routes[route] {
		return false
	} else if b.routes == nil {
		b.routes = map[uint64]bool{}
	}
	b.dropped = len(b.All) == mostCalls
	b.routes[route] = !b.dropped
	return !b.dropped
}

func classesOf(jdk *classpath.JDK, path *classpath.Path) testgen.Classes {
	return func(name string) *cf.Class {
		data, _, found := jdk.Class(name)
		if !found {
			data, _, _ = path.Class(name)
		}
		file, _ := cf.Parse(data) // the test is skipped, and says why
		return file
	}
}

func (b *callBook) report(settings *Settings, result *verdict.Result) {
	add := func(title, text string) {
		result.Sections = append(result.Sections, verdict.Section{Title: title, Text: text})
	}
	if result.Attach(b.Calls); b.dropped {
		add("Paths", fmt.Sprintf("Only the first %d were kept.", mostCalls))
	}
	if settings.Summaries {
		add("Method Summaries", testgen.Summaries(b.All))
	}
	if settings.Sequences {
		add("Method Sequences", testgen.Sequences(b.All))
		files, parts := testgen.JUnit(b.All, b.Classes)
		for _, file := range files {
			parts = append(parts, file.Source)
		}
		add("JUnit 4.0 test class", strings.Join(parts, "\n"))
	}
}
