package sarif

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// testLibraries are on the program's class path, but a failure in them is their caller's.
var testLibraries = []string{"org.junit.", "junit.framework.", "org.opentest4j.", "org.hamcrest.", "org.assertj."}

// locator turns places into locations, with the sources that a trace found.
type locator struct{ sources map[string]*trace.Source }

func newLocator(t *trace.Trace) locator {
	if t == nil {
		return locator{}
	}
	return locator{t.Sources}
}

func placeOf(f verdict.Frame) *trace.Place {
	return &trace.Place{Class: f.Class, Method: f.Method, File: f.File, Line: f.Line, Library: f.Library}
}

// ownPlace is the innermost frame of the program's own code, or nil. It prefers one with a source, then one with a line.
func (l locator) ownPlace(stack []verdict.Frame) *trace.Place {
	var own []*trace.Place
	for _, f := range stack {
		if !f.Library && !slices.ContainsFunc(testLibraries, func(prefix string) bool { return strings.HasPrefix(f.Class, prefix) }) {
			own = append(own, placeOf(f))
		}
	}
	if len(own) == 0 {
		return nil
	}
	best := slices.IndexFunc(own, func(p *trace.Place) bool { return l.line(p) != "" })
	if best < 0 {
		best = max(slices.IndexFunc(own, func(p *trace.Place) bool { return p.Line > 0 }), 0)
	}
	return own[best]
}

func (l locator) line(p *trace.Place) string { return (&trace.Trace{Sources: l.sources}).Line(p) }

// location names the method, and the file and line if the class has them.
func (l locator) location(p *trace.Place) *sarif.Location {
	location := sarif.NewLocation()
	if p == nil {
		return location
	}
	location.AddLogicalLocation(sarif.NewLogicalLocation().WithKind("function").WithFullyQualifiedName(p.Class + "." + p.Method))
	path := p.Path()
	if path == "" {
		return location
	}
	if source := l.sources[path]; source != nil && source.File != "" {
		path = source.File
	}
	physical := sarif.NewPhysicalLocation().WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri(path)))
	if p.Line > 0 {
		physical.WithRegion(sarif.NewRegion().WithStartLine(p.Line))
	}
	return location.WithPhysicalLocation(physical)
}

func uri(path string) string {
	reference := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		reference.Scheme = "file"
	}
	return reference.String()
}
