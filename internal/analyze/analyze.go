// Package analyze answers questions about a trace, without searching again. An analyzer is one
// file and one entry in All.
package analyze

import (
	"io"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/page"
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
var All = []*Analyzer{deadlock, methods, overlap, slice}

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

// Selector returns a test of whether a pattern fits an event's member, its object's class or the method that it is in.
func (o Options) Selector() func(*trace.Event) bool {
	if len(o.Include) == 0 {
		return func(*trace.Event) bool { return true }
	}
	fits := o.remembered()
	return func(e *trace.Event) bool {
		return actsOnIncluded(e, fits) || e.Place != nil && fits(e.Place.Class, e.Place.Method)
	}
}

// remembered is Includes for the many events that share a few names.
func (o Options) remembered() func(class, member string) bool {
	if len(o.Include) == 0 {
		return o.Includes
	}
	answers := map[[2]string]bool{}
	return func(class, member string) bool {
		answer, known := answers[[2]string{class, member}]
		if !known {
			answer = o.Includes(class, member)
			answers[[2]string{class, member}] = answer
		}
		return answer
	}
}

// actsOnIncluded lets an inherited member go by its object's class as well as its own.
func actsOnIncluded(e *trace.Event, fits func(class, member string) bool) bool {
	name := ""
	if e.Member != nil {
		name = e.Member.Name
	}
	return e.Member != nil && e.Member.Class != "" && fits(e.Member.Class, name) || e.Object != nil && fits(e.Object.Class, name)
}

// listing makes an analyzer's Run of a function that fills a page.
func listing(fill func(*page.Page, *trace.Trace, Options)) func(io.Writer, *trace.Trace, Options) error {
	return func(w io.Writer, t *trace.Trace, o Options) error {
		p := page.New(w)
		if t.Truncated {
			p.Paragraph(0, "The execution was too long to record whole, and its start is missing.")
			p.Blank()
		}
		fill(p, t, o)
		return p.Flush()
	}
}

// nothing says that there is nothing to list, and that the patterns may be why.
func (o Options) nothing(p *page.Page, what string) {
	if len(o.Include) > 0 {
		what += " within --include " + strings.Join(o.Include, ", ")
	}
	p.Paragraph(0, what+".")
}
