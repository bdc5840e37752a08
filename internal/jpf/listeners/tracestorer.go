package listeners

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// mostTraces bounds the files of one search.
const mostTraces = 1000

// storedTrace is a path that is to be written when the search is over.
type storedTrace struct {
	file, reason string
	to           *visit
	// numbered is set if the file's name gets a number.
	numbered bool
}

// traces keeps the latest path for each file.
type traces []storedTrace

func (t *traces) keep(trace storedTrace) {
	if i := slices.IndexFunc(*t, func(old storedTrace) bool { return old.file == trace.file }); i >= 0 && !trace.numbered {
		(*t)[i] = trace
	} else if len(*t) < mostTraces {
		*t = append(*t, trace)
	}
}

func (t traces) write(r *ext.Report, main string) {
	var lines []string
	numbered := 0
	for _, trace := range t {
		if trace.numbered {
			trace.file, numbered = fmt.Sprint(trace.file, ".", numbered), numbered+1
		}
		lines = append(lines, trace.reason+": "+save(trace.file, traceText(main, trace.reason, trace.to)))
	}
	if len(t) >= mostTraces {
		lines = append(lines, fmt.Sprintf("no more than %d traces are kept", mostTraces))
	}
	if lines != nil {
		r.Add("stored traces", strings.Join(lines, "\n"))
	}
}

// TraceStorer writes the choices that lead to a violation, or to some other point of interest.
func TraceStorer(c *config.Config, main string) ext.Extension {
	file, numbered, terminates := c.Path("trace.file", "trace"), c.Bool("trace.multiple", false), c.Bool("trace.terminate", false)
	calls, threads := c.Patterns("trace.store_calls"), c.Patterns("trace.store_threads")
	storeDepth, constraint := limit(c, "trace.depth"), math.MaxInt
	if c.Bool("trace.store_constraint", false) {
		constraint = limit(c, "search.depth_limit")
	}
	var violations traces // each is told only to the pass that finds it
	return func() ext.Listener {
		p, others := &path{}, traces{}
		store := func(e *ext.Event, reason string) {
			if e.Again() {
				return
			}
			if others.keep(storedTrace{file, reason, p.here(e), numbered}); terminates {
				e.Stop("trace.terminate ended the search at " + reason)
			}
		}
		l := ext.Listener{Name: fullName("TraceStorer")}
		l.Order = func(e *ext.Event, choices []ext.Choice) []ext.Choice {
			if depth(e) == storeDepth || depth(e) == constraint {
				store(e, fmt.Sprint("search depth ", depth(e)))
			}
			return p.order(e, choices)
		}
		l.Violation = func(e *ext.Event) {
			violations.keep(storedTrace{file, "violated property: " + e.Kind(), p.here(e), numbered})
		}
		if len(calls) > 0 {
			l.Watch = func(class, method string) bool { return calls.Match(class + "." + method) }
			l.Call = func(e *ext.Event) { store(e, "call of "+e.Name()) }
		}
		if len(threads) > 0 {
			l.Sync = func(e *ext.Event) {
				if name := startedThread(e); name != "" && threads.Match(name) {
					store(e, "start of thread "+name)
				}
			}
		}
		l.Finish = func(r *ext.Report) {
			for _, trace := range violations {
				others.keep(trace)
			}
			others.write(r, main)
		}
		return l
	}
}

// ProgramTraces is the body of Verify.storeTrace.
func ProgramTraces(main string) ext.Extension {
	return func() ext.Listener {
		p, asked := &path{}, &traces{}
		return ext.Listener{
			Name: "Verify.storeTrace", Order: p.order, Finish: func(r *ext.Report) { asked.write(r, main) },
			Natives: map[string]func(*ext.Event){verify + "storeTrace(Ljava/lang/String;Ljava/lang/String;)V": func(e *ext.Event) {
				if file, named := e.Args()[0].Go().(string); named && !e.Again() {
					asked.keep(storedTrace{file: file, reason: e.Args()[1].String(), to: p.here(e)})
				}
			}},
		}
	}
}

// startedThread is the name of the thread that a Sync event starts, if it does.
func startedThread(e *ext.Event) string {
	if e.Kind() != "start" {
		return ""
	}
	return e.Object().Field("name").String()
}
