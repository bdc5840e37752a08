// Package trace is one recorded execution, as plain data. It is a straight line of events, so
// whatever reads it need know nothing of the search that found it.
package trace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Trace is an execution. Each ID in it counts from 1, in the order of its list.
type Trace struct {
	// Program is the main class, or Class#method for a test.
	Program string
	Args    []string
	Failure Failure
	// Truncated is set when the execution was too long to record whole, and its start is missing.
	Truncated bool

	Threads []*Thread
	Objects []*Object
	Members []*Member
	Places  []*Place
	// Events are in the order in which they happened. If a Filter has left some out, IDs have gaps.
	Events []Event
	// Sources holds the files that could be found, by Place.Path.
	Sources map[string]*Source
}

// Failure says how an execution failed. Kind is empty if it did not.
type Failure struct{ Kind, Exception, Message string }

// Thread is a Java thread.
type Thread struct {
	ID int32
	// Name is unique in the trace: a second thread of the same name has " #2" added.
	Name   string
	Daemon bool
}

// Object is an object or array that an event names.
type Object struct {
	ID int32
	// Class is as Java writes it: "shop.Cart", "int[]".
	Class string
	// Name is what the source calls the object, such as "forks[2]", or else "Fork#3". It is unique in the trace.
	Name string
}

// Member is a field, a method or a local variable.
type Member struct {
	ID int32
	// Class is the declaring class as Java writes it; it is empty for a local variable.
	Class, Name string
	// Signature is a method's parameter types, "(int, String)", and empty for the others.
	Signature               string
	Static, Volatile, Final bool
	// Library is set for the JDK's members, as against the program's.
	Library bool
}

// String is the member without its package: "Cart.total".
func (m *Member) String() string {
	if m.Class == "" {
		return m.Name
	}
	return ShortClass(m.Class) + "." + m.Name
}

// ShortClass drops the package from a class's name.
func ShortClass(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }

// Place is a line of a method.
type Place struct {
	ID            int32
	Class, Method string
	// File is empty, and Line 0, for a class compiled without debugging information.
	File    string
	Line    int
	Library bool
}

// String is "Cart.java:12", or else "Cart.add". It is empty for nil.
func (p *Place) String() string {
	switch {
	case p == nil:
		return ""
	case p.File != "" && p.Line > 0:
		return p.File + ":" + strconv.Itoa(p.Line)
	}
	return ShortClass(p.Class) + "." + p.Method
}

// Path is the source file's path from its package root: "shop/Cart.java". It is empty if File is.
func (p *Place) Path() string {
	if p.File == "" {
		return ""
	}
	return strings.ReplaceAll(strings.TrimSuffix(p.Class, ShortClass(p.Class)), ".", "/") + p.File
}

// Source is the text of a source file.
type Source struct {
	// File is where it was found: relative to the working folder if it lies under that, and else absolute.
	File  string
	Lines []string
}

// Line is the source text at a place, without its indentation, or "" if that is not known.
func (t *Trace) Line(p *Place) string {
	if p == nil {
		return ""
	}
	if source := t.Sources[p.Path()]; source != nil && p.Line > 0 && p.Line <= len(source.Lines) {
		return strings.TrimSpace(source.Lines[p.Line-1])
	}
	return ""
}

// Event finds an event by its ID. It returns nil for 0, and for one that a Filter left out.
func (t *Trace) Event(id int32) *Event {
	if id > 0 && int(id) <= len(t.Events) && t.Events[id-1].ID == id {
		return &t.Events[id-1]
	}
	if i, found := slices.BinarySearchFunc(t.Events, id, func(e Event, id int32) int { return cmp.Compare(e.ID, id) }); found {
		return &t.Events[i]
	}
	return nil
}

// Filter says which events a reader needs, so that a store can leave out the rest. The zero Filter wants all.
type Filter struct {
	// Kinds, if not empty, are the only kinds needed.
	Kinds []Kind
	// Awaited narrows the events that have an Object to those whose Object a Stuck event has too.
	Awaited bool
	// Latest does without an event that a later one repeats, with the same Kind, Thread, Object and Value,
	// unless a Stuck event on that Object comes between them, or for a notify a Wait that is kept.
	Latest bool
}

// Wants reports whether Kinds lets a kind through. An unknown kind passes, so that it can be reported.
func (f Filter) Wants(kind Kind) bool {
	return len(f.Kinds) == 0 || kind == 0 || slices.Contains(f.Kinds, kind)
}
