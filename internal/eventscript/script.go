// Package eventscript reads the .es scripts that say which events a statechart or a user interface meets.
package eventscript

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The limits of a script.
const (
	// MaxEvents bounds the events of a script once its patterns are expanded and its counted repeats unrolled.
	MaxEvents = 100_000

	// MaxBytes bounds its source.
	MaxBytes = 1 << 20

	maxExpandedBytes = 16 << 20
	maxDepth         = 32
)

// Forever is the count of a REPEAT that has none.
const Forever = -1

// Script is a parsed script, with its patterns expanded.
type Script struct {
	Items    []Item // those outside any section
	Sections []Section
}

// Section holds the items to follow while a state is active.
type Section struct {
	Place Place  // of the name
	Name  string // as written, since a[0] is a name here and no pattern
	Items []Item
}

// Item is one step, which offers a choice of Events, or else a REPEAT.
type Item struct {
	Place  Place
	Events []Event // empty in a REPEAT
	Count  int     // how often Body runs, or Forever
	Body   []Item
}

// Event is one expansion of an event of the script.
type Event struct {
	Place   Place
	Name    string // all that precedes the arguments: abort, b:e, e*, NONE, *$Command:input.setText
	Written string // Name before expansion
	Args    []any  // each an int32, float64, bool or string
}

// Place is where something is in a script. Lines and columns count from 1, and columns count characters.
type Place struct {
	File         string
	Line, Column int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Errorf makes an error that begins with the place.
func (p Place) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %s", p, fmt.Sprintf(format, args...))
}

// Unroll lists the steps of some items in order, each with the events that it offers. After the last step
// comes the one at the index next, which is len(steps) unless an endless REPEAT loops back.
func Unroll(items []Item) (steps [][]Event, next int) {
	for _, item := range items {
		if len(item.Events) > 0 {
			steps = append(steps, item.Events)
			continue
		}
		if item.Count == 0 {
			continue
		}
		body, loop := Unroll(item.Body)
		switch {
		case len(body) == 0:
		case loop < len(body):
			return append(steps, body...), len(steps) + loop
		case item.Count == Forever:
			return append(steps, body...), len(steps)
		default:
			steps = append(steps, slices.Repeat(body, item.Count)...)
		}
	}
	return steps, len(steps)
}

// Receiver splits a statechart's event, RECEIVER:NAME. The receiver is "" if there is none.
func (e Event) Receiver() (receiver, name string) {
	colon := strings.LastIndexByte(e.Name, ':')
	return e.Name[:max(colon, 0)], e.Name[colon+1:]
}

// Action splits a user's event, [*]TARGET.method. The target is "" if there is none, as in NONE.
func (e Event) Action() (movesFocus bool, target, method string) {
	name, movesFocus := strings.CutPrefix(e.Name, "*")
	dot := strings.LastIndexByte(name, '.')
	return movesFocus, name[:max(dot, 0)], name[dot+1:]
}

// String is the event with its arguments, if it has any.
func (e Event) String() string {
	if len(e.Args) == 0 {
		return e.Name
	}
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		args[i] = Literal(arg)
	}
	return e.Name + "(" + strings.Join(args, ", ") + ")"
}

// Literal writes an argument so that a script reads it back as the same value.
func Literal(arg any) string {
	switch arg := arg.(type) {
	case string:
		return quote(arg)
	case float64:
		written := strconv.FormatFloat(arg, 'g', -1, 64)
		if !strings.ContainsAny(written, ".eIN") {
			written += ".0"
		}
		return written
	}
	return fmt.Sprint(arg)
}
