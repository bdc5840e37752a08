package diagnose

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// who writes a thread's name in quotes, which keeps it apart from the words around it.
func who(e *trace.Event) string { return `"` + e.Thread.Name + `"` }

// at writes " at File.java:N", if the place is known.
func at(e *trace.Event) string {
	if e.Place == nil {
		return ""
	}
	return " at " + e.Place.String()
}

func outerClass(class string) string {
	outer, _, _ := strings.Cut(class, "$")
	return outer
}

// variable names what an event reads or writes. Within its own class, a static field needs no qualifier.
func variable(e *trace.Event) string {
	if e.Member != nil && e.Member.Static && e.Place != nil && outerClass(e.Place.Class) == outerClass(e.Member.Class) {
		return e.Member.Name
	}
	return e.Location().String()
}

// assignment writes "cart.total = 3". An object that is named after the variable is shown by its class.
func assignment(e *trace.Event) string {
	switch name := variable(e); {
	case e.Value == "":
		return name
	case e.Ref != nil && (e.Value == name || e.Member != nil && e.Value == e.Member.Name):
		return name + " = (" + trace.ShortClass(e.Ref.Class) + ")"
	default:
		return name + " = " + e.Value
	}
}

// did words a use in the past tense: "read cart.total = 3", "called stock.get(7) = null".
func (u *use) did() string {
	switch {
	case u.call != nil:
		return "called " + u.call.String()
	case u.Kind == trace.Next:
		return "was about to write " + variable(u.Event)
	case u.writes:
		return "wrote " + assignment(u.Event)
	}
	return "read " + assignment(u.Event)
}

func (c *libraryCall) opening() string { return c.begin.Target() + "(" + c.begin.Value + ")" }

func (c *libraryCall) String() string {
	if c.end != nil && c.end.Kind == trace.Return && c.end.Value != "" {
		return c.opening() + " = " + c.end.Value
	}
	return c.opening()
}

// deed words an event of a step. A Return stands for its whole library call, and a Call for the start of one.
func (f *facts) deed(e *trace.Event) string {
	switch call := f.calls[e.Call]; {
	case e.Kind == trace.Call && f.calls[e.ID] != nil:
		return "begin " + f.calls[e.ID].opening()
	case e.Kind == trace.Unwind && call != nil:
		return call.opening() + " throws " + trace.ShortClass(e.Ref.Class)
	case call != nil && (e.Kind == trace.Return || e.Kind == trace.Choose && call.end != nil && call.end.Ref == nil && call.end.Value != ""):
		return call.String()
	case e.Kind == trace.Branch:
		return "test"
	case e.Kind == trace.Stuck && f.isIdle(e.Thread):
		return "stuck: waits for a task"
	case e.Kind == trace.Stuck && e.Library && call != nil && e.Peer == nil:
		return "stuck in " + call.opening()
	case e.Kind == trace.Stuck:
		return "stuck: " + e.Value + f.onEntering(e)
	case e.Kind == trace.Lock && e.Value == "shared":
		return "read-lock " + e.Target()
	case e.Kind == trace.Lock:
		return e.String() + f.onEntering(e)
	case e.Kind == trace.Wake && e.Peer == nil:
		return "wake up " + e.Value
	case e.Kind == trace.Timeout:
		return "time out after " + e.Value
	case e.Kind == trace.Next && f.state(e.Thread) != nil && f.state(e.Thread).Fate == verdict.Loops:
		return "loops for ever"
	case e.Kind == trace.Next && e.Target() == "":
		return "stands here"
	case e.Kind == trace.Next && e.Writes():
		return "about to write " + variable(e)
	case e.Kind == trace.Next:
		return "about to read " + variable(e)
	case e.Kind != trace.Read && e.Kind != trace.Write:
		return e.String()
	case e.Library && call != nil:
		return "inside it " + e.Kind.String() + " " + assignment(e)
	}
	return e.Kind.String() + " " + assignment(e)
}

// onEntering says that a lock is that of a synchronized method, whose first line does not show it.
func (f *facts) onEntering(e *trace.Event) string {
	call := f.Event(e.Call)
	if call == nil || call.Member.Library || e.Object == nil || e.Kind == trace.Stuck && e.Peer == nil {
		return ""
	}
	ownLock := e.Object == call.Object || call.Member.Static && e.Object.Class == "java.lang.Class"
	if !ownLock || f.Line(e.Place) == "" || strings.Contains(f.Line(e.Place), "synchronized") {
		return ""
	}
	return " for " + call.Member.Name + "()"
}
