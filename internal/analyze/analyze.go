// Package analyze answers questions about a trace, without searching again. An analyzer is one
// file and one entry in All.
package analyze

import (
	"io"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// Analyzer writes what it finds in a trace, for a terminal.
type Analyzer struct {
	Name, Summary string
	// Needs says which events it reads. It must give the same answer when it is shown more.
	Needs trace.Filter
	Run   func(w io.Writer, t *trace.Trace, o Options) error
}

// All lists the built-in analyzers.
var All = []*Analyzer{}

// Options narrow what an analyzer shows.
type Options struct {
	// Include holds patterns, with * as the wildcard. None means the whole program.
	Include []string
}

// Includes reports whether a pattern fits a class, or the member as Class.member, with or without the package.
func (o Options) Includes(class, member string) bool {
	short := trace.ShortClass(class)
	return len(o.Include) == 0 || slices.ContainsFunc(o.Include, func(pattern string) bool {
		return slices.ContainsFunc([]string{class, short, class + "." + member, short + "." + member}, func(name string) bool { return text.Matches(pattern, name) })
	})
}
