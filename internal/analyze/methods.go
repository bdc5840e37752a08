package analyze

import (
	"github.com/sojourner-mc/sojourner/internal/page"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

var methods = &Analyzer{
	Name:    "methods",
	Summary: "the calls of the program's methods, with arguments and results",
	Needs:   trace.Filter{Kinds: []trace.Kind{trace.Call, trace.Return, trace.Unwind}},
	Run:     listing(listMethods),
}

func listMethods(p *page.Page, t *trace.Trace, o Options) {
	calls, fits := callList{}, o.remembered()
	for i := range t.Events {
		if e := &t.Events[i]; callsProgram(e) && actsOnIncluded(e, fits) {
			calls[e.ID] = nil
		}
	}
	if len(calls) == 0 {
		o.nothing(p, "No method of the program was called")
	}
	calls.write(p, t)
}
