package trace

import (
	"slices"
	"strconv"
	"strings"
)

// Kind is what an event does.
type Kind uint8

// The kinds, each with the fields that it sets beside Thread, Place, Call and Causes.
const (
	// Call enters a method of the program, or goes from the program into the library:
	// Member, Object (the receiver), Value (the arguments). Its Place is the caller's.
	Call Kind = iota + 1
	// Return ends the call that its Call names: Member, Object, Value and Ref (the result).
	Return
	// Unwind is a Return by a throwable: Member, Object, Ref (the throwable).
	Unwind
	// Read and Write use a field (Member, and Object unless it is static) or an element (Object, Index): Value, Ref.
	Read
	Write
	// Assign sets a local variable: Member, Value, Ref.
	Assign
	// Branch is a test in the program's code. Value is "loop" if it can end one.
	Branch
	// Throw has Ref, the throwable.
	Throw
	// Lock and Unlock are the outermost holds of Object. Value is "shared" for a read lock.
	Lock
	Unlock
	// Wait enters the wait set of Object, a monitor or a condition. An Unlock follows it.
	// Index is the ID of the latest Read, or Return from a shared library object, whose test led to the wait, or 0.
	Wait
	// Notify and NotifyAll have Object, and in Value the threads that they woke, if any.
	Notify
	NotifyAll
	// Wake is the end of a thread's wait on Object, by Peer's doing. A spurious one has a Value instead.
	Wake
	// Acquire and Release pass and open a semaphore or a latch: Object, Value (the count left).
	Acquire
	Release
	Park
	// Unpark, Start, Join and Interrupt have Peer.
	Unpark
	Start
	Join
	Interrupt
	// Sleep and Timeout have in Value the time that passed.
	Sleep
	Timeout
	// Choose is a data choice, and Print a write to standard output: Value.
	Choose
	Print
	End
	// Atom is a call that a formula names, or a change in the truth of its tests: Value.
	Atom
	// Loop begins the events that repeat for ever. It is no deed of its Thread's.
	Loop

	// The rest close a trace, and say where its live threads stood.

	// Stuck is a blocked thread: Value ("waits to lock jar"), Object (what it waits for), Peer (who holds that).
	Stuck
	// Next is a thread that could go on: Value ("writes cart.total"), and Member, Object and Index as for a Read.
	Next
	// Fail is the thread that broke a property: Value, and Ref for a throwable.
	Fail
)

var kindNames = [...]string{
	"", "call", "return", "unwind", "read", "write", "assign", "branch", "throw", "lock", "unlock", "wait", "notify", "notifyAll", "wake",
	"acquire", "release", "park", "unpark", "start", "join", "interrupt", "sleep", "timeout", "choose", "print", "end", "atom", "loop", "stuck", "next", "fail",
}

// String is the kind's name in stores, scripts and JSON.
func (k Kind) String() string { return kindNames[k] }

// KindNamed is the inverse of String. It returns 0 for any other name.
func KindNamed(name string) Kind { return Kind(max(slices.Index(kindNames[:], name), 0)) }

// Event is one thing that a thread did. Thread is never nil; the other pointers may be.
type Event struct {
	ID   int32
	Kind Kind
	// Library is set for what the library did of its own accord, inside a call or on a thread of its
	// own. What the program asked for by name, such as a wait, a lock or a start, is the program's.
	Library bool
	// Call is the ID of the innermost Call event that is still open, or 0.
	Call   int32
	Index  int32
	Thread *Thread
	// Place is the innermost place in the program's own code.
	Place  *Place
	Object *Object
	Member *Member
	// Value is as Java source would write it, and Ref the object that it names.
	Value string
	Ref   *Object
	Peer  *Thread
	// Causes are the IDs of the earlier events that gave this one its operands, or decided that it would run.
	Causes []int32
}

// Writes reports whether the event is a Write, or a Next that would be one.
func (e *Event) Writes() bool {
	return e.Kind == Write || e.Kind == Next && strings.HasPrefix(e.Value, "writes ")
}

// Location is a variable: a static field, a field of an object, or an element.
type Location struct {
	Object *Object
	Member *Member
	Index  int32
}

// Location is the variable that a Read, a Write or a Next uses.
func (e *Event) Location() Location { return Location{e.Object, e.Member, e.Index} }

// String is the variable as the source would name it: "cart.total", "Cart.count", "forks[2]".
func (l Location) String() string {
	switch {
	case l.Object == nil && l.Member == nil:
		return ""
	case l.Object == nil:
		return l.Member.String()
	case l.Member == nil:
		return l.Object.Name + "[" + strconv.Itoa(int(l.Index)) + "]"
	}
	return l.Object.Name + "." + l.Member.Name
}

// Target is what the event acts on: a variable, a method, a lock or a thread.
func (e *Event) Target() string {
	switch {
	case e.Kind == Call || e.Kind == Return || e.Kind == Unwind:
		return e.callee()
	case e.Kind == Read || e.Kind == Write || e.Kind == Assign || e.Kind == Next:
		return e.Location().String()
	case e.Object != nil:
		return e.Object.Name
	case e.Peer != nil:
		return e.Peer.Name
	}
	return ""
}

func (e *Event) callee() string {
	switch {
	case e.Member == nil:
		return ""
	case e.Member.Name == "<init>":
		return "new " + ShortClass(e.Member.Class)
	case e.Object != nil:
		return e.Object.Name + "." + e.Member.Name
	}
	return e.Member.String()
}

// String words the event: "read cart.total = 3". The program's own text in it is not escaped.
func (e *Event) String() string {
	switch e.Kind {
	case Call:
		return "call " + e.Target() + "(" + e.Value + ")"
	case Return:
		return join(" ", e.Target()+" returns", e.Value)
	case Unwind:
		return join(" ", e.Target()+" throws", e.Value)
	case Read, Write:
		return join(" = ", e.Kind.String()+" "+e.Target(), e.Value)
	case Assign:
		return e.Target() + " = " + e.Value
	case Wait:
		return "wait on " + e.Target()
	case Notify, NotifyAll:
		if e.Value == "" {
			return e.Kind.String() + " " + e.Target() + ": nobody is waiting"
		}
		return e.Kind.String() + " " + e.Target() + ": wakes " + e.Value
	case Acquire, Release:
		return join(": count ", e.Kind.String()+" "+e.Target(), e.Value)
	case Print:
		return "print " + strconv.Quote(strings.TrimSuffix(e.Value, "\n"))
	case Loop:
		return "what follows repeats for ever"
	case Stuck, Fail, Atom:
		return e.Value
	case Next:
		return "next it " + e.Value
	}
	return join(" ", join(" ", e.Kind.String(), e.Target()), e.Value)
}

func join(separator, text, detail string) string {
	if detail == "" {
		return text
	}
	return text + separator + detail
}
