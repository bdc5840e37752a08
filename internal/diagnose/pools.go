package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

const threadPool = "java.util.concurrent.ThreadPoolExecutor"

// poolOf gives, for each thread that an executor started, the call in which it did.
func (f *facts) poolOf() map[*trace.Thread]*trace.Event {
	pools := map[*trace.Thread]*trace.Event{}
	for i := range f.Events {
		e := &f.Events[i]
		if call := f.calls[e.Call]; e.Kind == trace.Start && e.Library && call != nil && f.standsIn(e.Peer, threadPool, "runWorker") {
			pools[e.Peer] = call.begin
		}
	}
	return pools
}

// starvedPool is an executor whose every thread waits, in a task, for a task that is still in the queue.
func starvedPool(f *facts) []trace.Finding {
	all, _ := stuckThreads(f.Trace)
	pools := f.poolOf()
	for _, e := range all {
		if pools[e.Thread] == nil || f.isIdle(e.Thread) {
			continue
		}
		pool := pools[e.Thread].Object
		workers := slices.DeleteFunc(slices.Clone(all), func(other *trace.Event) bool { return pools[other.Thread] == nil || pools[other.Thread].Object != pool })
		queued := f.lastQueued(pool, workers)
		if queued == nil || slices.ContainsFunc(workers, func(w *trace.Event) bool { return f.isIdle(w.Thread) }) {
			continue
		}
		busy := fmt.Sprintf("The pool's only thread, %s, waits", who(e))
		if len(workers) > 1 {
			busy = fmt.Sprintf("All %d threads of the pool wait, as %s does", len(workers), who(e))
		}
		text := fmt.Sprintf("%s%s, inside a task. So no thread is free for the task that %s queued%s.", busy, at(e), who(queued), at(queued))
		return one("starved pool", text, "Do not let a task wait for another of the same pool: chain them, or use a second pool.", append(workers, queued)...)
	}
	return nil
}

// lastQueued finds the last call that gave a pool a task, if it has been given more than its workers have begun.
func (f *facts) lastQueued(pool *trace.Object, workers []*trace.Event) (last *trace.Event) {
	waiting := 0
	for i := range f.Events {
		switch e := &f.Events[i]; {
		case e.Kind != trace.Call:
		case e.Member.Library && e.Object == pool && givesTask(e.Member.Name):
			last, waiting = e, waiting+1
		case e.Call == 0 && slices.ContainsFunc(workers, func(w *trace.Event) bool { return w.Thread == e.Thread }):
			waiting--
		}
	}
	if waiting <= 0 && (last == nil || !strings.HasPrefix(last.Member.Name, "invoke")) {
		return nil
	}
	return last
}

func givesTask(method string) bool {
	return method == "submit" || method == "execute" || strings.HasPrefix(method, "invoke") || strings.HasPrefix(method, "schedule") || strings.HasSuffix(method, "Async")
}

// idlePool is an executor that keeps the program from ending.
func idlePool(f *facts) []trace.Finding {
	all, _ := stuckThreads(f.Trace)
	if i := slices.IndexFunc(all, func(e *trace.Event) bool { return !e.Thread.Daemon }); i >= 0 && len(f.ends) == 0 {
		text := fmt.Sprintf("All the work is done, but %s waits for more tasks and is no daemon, so the program never ends.", who(all[i]))
		start := f.poolOf()[all[i].Thread]
		if start != nil {
			text += fmt.Sprintf(" Its pool started it%s.", at(start))
		}
		return one("pool never shut down", text, "Call shutdown() on the executor when no more tasks will come.", start, all[i])
	}
	return nil
}
