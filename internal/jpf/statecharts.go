package jpf

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jdk/chartapi"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/statechart"
)

var chartKeys = []keyRow{
	{name: "sc.script", note: "The guidance script of the statechart that `target.args` names; see [statecharts.md](statecharts.md)."},
	{name: "sc.{never,always,no_unhandled,no_active}", note: "The built-in properties of a statechart. An unknown state is bad input."},
	{name: "sc.max_steps", note: "Ends each run after so many events. If that cuts one short, the search is `incomplete`."},
	{name: "sc.show_machine", note: "Logs the tree of states."},
	{name: "sc.{send_queue,send_super,self_priority,priority_base}", note: "Which sent events a step offers."},
	{name: "sc.{required,forbidden}", note: "For `.tools.sc.Coverage`. Each state stands for its substates too."},
	{name: "sc.constraint", note: "For `.tools.sc.PathConstraint`."},
	{name: "sc.native_machine.class", support: refused, note: hostCodeNote},
}

// chartListening says which of the statechart listeners are named.
type chartListening struct{ coverage, constraints bool }

var chartListeners = []classRow{
	{name: ".tools.sc.Coverage", role: listenerRole, kind: statechart.CoverageKind, note: "Counts the entries into each state, over the whole search.",
		install: func(t *translation) {
			t.chart.coverage = true
			t.extend(func() ext.Listener { return ext.Listener{Name: "Coverage"} }) // one worker then makes every entry
		}},
	{name: ".tools.sc.PathConstraint", role: listenerRole, note: "Leaves out the runs that break a constraint, which a proof lists among its assumptions.",
		install: func(t *translation) { t.chart.constraints = true }},
}

func (t *translation) askChart() {
	hasKeys := slices.ContainsFunc(t.Entries(), func(e config.Entry) bool { return strings.HasPrefix(e.Key, "sc.") })
	if !hasKeys && t.mainClass() != statechart.Main {
		return
	}
	s := chartapi.Settings{
		Script: t.chartSource("sc.script"), Never: t.chartStates("sc.never"), Always: t.chartStates("sc.always"),
		NoUnhandled: t.Bool("sc.no_unhandled", false), NoActive: t.Bool("sc.no_active", false),
		WholeQueues: !t.Bool("sc.send_queue", true), OwnQueueOnly: !t.Bool("sc.send_super", true), NoSelfPriority: !t.Bool("sc.self_priority", true),
		ListsCoverage: t.chart.coverage, ShowsTree: t.Bool("sc.show_machine", false), Logs: t.logsChart(),
	}
	if t.Has("sc.priority_base") {
		s.PriorityBase = t.OneOf("sc.priority_base", "local", "top", "total")
	}
	if most := t.Int("sc.max_steps", -1); most >= 0 {
		s.MaxSteps = &most
	}
	if t.needsListener(t.chart.coverage, "Coverage", "sc.required", "sc.forbidden") {
		s.Required, s.Forbidden = t.chartStates("sc.required"), t.chartStates("sc.forbidden")
	}
	if t.needsListener(t.chart.constraints, "PathConstraint", "sc.constraint") {
		s.Constraints = t.chartSource("sc.constraint")
	}
	statechart.Ask(t.options, statechart.Request{Settings: s})
}

// needsListener warns of keys whose listener is not named.
func (t *translation) needsListener(named bool, listener string, keys ...string) bool {
	for _, key := range keys {
		if !named && t.Has(key) {
			t.warn(key, "%s has no effect without listener=.tools.sc.%s.", key, listener)
		}
	}
	return named
}

func (t *translation) logsChart() bool {
	return slices.ContainsFunc([]string{"info", "config", "fine", "finer", "finest", "all"}, func(level string) bool {
		return t.String("log.level", "") == level || t.Has("log."+level) && t.Patterns("log."+level).Match("gov.nasa.jpf.sc")
	})
}

func (t *translation) chartSource(key string) *chartapi.Source {
	source, err := statechart.Read(t.Path(key, ""))
	if err != nil {
		t.Reject(key, "%v", err)
	}
	return source
}

func (t *translation) chartStates(key string) []chartapi.Named {
	return statechart.Name(t.List(key), t.Place(key).String()+": "+key)
}
