package history

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Thread is a live thread at the end of a failing execution.
type Thread struct {
	ID     int
	Name   string
	Daemon bool
	// Status is RUNNING, BLOCKED, WAITING or SLEEPING.
	Status string
	// Owned and Wanted are locks, each as Reference writes it.
	Owned  []string
	Wanted string
	Stack  []verdict.Frame
}

// Threads lists the live threads, or without a trace those that the violation names.
func Threads(v *verdict.Violation) []Thread {
	var threads []Thread
	if v.Trace == nil {
		for i, state := range v.Threads {
			threads = append(threads, Thread{ID: -1 - i, Name: state.Name, Daemon: state.Daemon, Owned: state.Holds, Stack: state.Stack,
				Status: statusOf(v.Kind == verdict.Deadlock, state.Doing)})
		}
		return threads
	}
	held := map[*trace.Thread][]string{}
	for i := range v.Trace.Events {
		switch e := &v.Trace.Events[i]; e.Kind {
		case trace.Lock:
			held[e.Thread] = append(held[e.Thread], Reference(e.Object))
		case trace.Unlock:
			held[e.Thread] = slices.DeleteFunc(held[e.Thread], func(lock string) bool { return lock == Reference(e.Object) })
		case trace.Stuck, trace.Next, trace.Fail:
			thread := Thread{ID: threadID(e.Thread), Name: e.Thread.Name, Daemon: e.Thread.Daemon, Owned: held[e.Thread],
				Status: statusOf(e.Kind == trace.Stuck, e.Value), Stack: finalStack(v, e)}
			if e.Kind == trace.Stuck && e.Object != nil {
				thread.Wanted = Reference(e.Object)
			}
			threads = append(threads, thread)
		}
	}
	slices.SortStableFunc(threads, func(a, b Thread) int { return cmp.Compare(a.ID, b.ID) })
	return threads
}

func statusOf(stuck bool, doing string) string {
	switch {
	case doing == "sleeps":
		return "SLEEPING"
	case !stuck:
		return "RUNNING"
	case wantsLock(doing):
		return "BLOCKED"
	}
	return "WAITING"
}

func wantsLock(doing string) bool {
	words := strings.Fields(doing)
	return len(words) > 2 && words[1] == "to" && strings.HasSuffix(words[2], "lock")
}

// finalStack prefers the violation's own stacks, which have the library's frames too.
func finalStack(v *verdict.Violation, e *trace.Event) []verdict.Frame {
	if e.Kind == trace.Fail && v.Stack != nil {
		return v.Stack
	}
	if i := slices.IndexFunc(v.Threads, func(state verdict.ThreadState) bool { return state.Name == e.Thread.Name }); i >= 0 {
		return v.Threads[i].Stack
	}
	return stackAt(v.Trace, e)
}

// stackAt lists the program's own frames at an event.
func stackAt(t *trace.Trace, e *trace.Event) []verdict.Frame {
	places := []*trace.Place{e.Place}
	for call := t.Event(e.Call); call != nil; call = t.Event(call.Call) {
		// A thread's first call has no caller, and a call of the library has the place of the event itself.
		if call.Member != nil && !call.Member.Library && call.Call != 0 {
			if outer := t.Event(call.Call); outer != nil && outer.Member != nil && outer.Member.Library {
				call = outer
			}
			places = append(places, call.Place)
		}
	}
	var frames []verdict.Frame
	for _, p := range places {
		if p != nil {
			frames = append(frames, verdict.Frame{Class: p.Class, Method: p.Method, File: p.File, Line: p.Line, Library: p.Library})
		}
	}
	return frames
}
