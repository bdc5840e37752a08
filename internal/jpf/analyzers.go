package jpf

import (
	"math"
	"slices"
	"strconv"

	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/jpf/history"
	"github.com/sojourner-mc/sojourner/internal/jpf/publish"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// analyzers are the listeners that only read the failing execution, and so cost the search nothing.
var analyzers = []classRow{
	{name: ".listener.DeadlockAnalyzer", role: listenerRole, install: installDeadlockAnalyzer,
		note: "Topic `thread ops`: the operations on locks and threads, newest first."},
	{name: ".listener.MethodAnalyzer", role: listenerRole, install: func(t *translation) { installMethodAnalyzer(t, false) },
		note: "Topic `method ops`: the calls of the program's own methods."},
	{name: ".listener.OverlappingMethodAnalyzer", role: listenerRole, install: func(t *translation) { installMethodAnalyzer(t, true) },
		note: "The same, for the calls that another thread cut into, or that ran during its call on the same object."},
	{name: ".listener.ErrorTraceGenerator", role: listenerRole, install: installErrorTrace,
		note: "Topic `error trace choices`: one line of source for each transition."},
	{name: ".listener.NullTracker", role: listenerRole, note: "Says where the null behind a `NullPointerException` came from.",
		install: func(t *translation) {
			t.topics = append(t.topics, publish.Topic{Title: "NullTracker", Text: history.NullOrigin})
		}},
	{name: ".listener.VarRecorder", role: listenerRole, install: installVarRecorder,
		note: "Lists the values read and written, in a topic of its own."},
	{name: ".listener.ObjectTracker", role: listenerRole, install: installObjectTracker, note: "Gives the history of chosen objects in the failing execution."},
	{name: ".listener.ReferenceLocator", role: listenerRole, install: installReferenceLocator,
		note: "Gives the stacks at which chosen objects are first seen and used in the failing execution."},
	{name: ".listener.LogConsole", role: listenerRole, support: ignored, note: "Logs go to the console."},
}

var analyzerKeys = []keyRow{
	{name: "deadlock.{format,max_history}", note: "The format is `essential`, `column` or `raw`."},
	{name: "method.{include,exclude}", note: "Patterns of `pkg.Class.method(types)`, with the types as Java writes them."},
	{name: "method.{show_depth,show_transition,max_history}", note: "For the two method analyzers."},
	{name: "method.{skip_init,format}", support: needless, note: "The JDK's start is never recorded, and there is one format."},
	{name: "etg.show_{insn,src,loc}", note: "`insn` is the transition's first event, in words."},
	{name: "var_recorder.{include,exclude,fields,locals,arrays}", note: "The patterns pick the classes whose code is shown."},
	{name: "ot.{include,exclude,refs,log_calls,log_fields}", note: "`refs` are the numbers after the `@` in our report, such as `0x1f`."},
	{name: "refloc.{create,use}", note: "Numbers as for `ot.refs`."},
	{name: "refloc.release", support: ignored, note: "A trace does not say when an object is collected."},
}

func (t *translation) addAnalysis(title string, text func(*trace.Trace) string) {
	t.topics = append(t.topics, publish.Topic{Title: title, Text: func(v *verdict.Violation) string { return text(v.Trace) }})
}

func installDeadlockAnalyzer(t *translation) {
	t.addAnalysis("thread ops", history.ThreadOps{
		Format: t.OneOf("deadlock.format", "essential", "column", "raw"), History: t.Int("deadlock.max_history", math.MaxInt),
	}.Text)
}

func installMethodAnalyzer(t *translation, overlapping bool) {
	t.addAnalysis("method ops", history.MethodOps{
		Selects: t.Selection("method").Match, Overlapping: overlapping, History: t.Int("method.max_history", math.MaxInt),
		Depths: t.Bool("method.show_depth", false), Transitions: t.Bool("method.show_transition", false),
	}.Text)
}

func installErrorTrace(t *translation) {
	t.addAnalysis("error trace choices", history.ShortTrace{
		Event: t.Bool("etg.show_insn", true), Location: t.Bool("etg.show_loc", true), Source: t.Bool("etg.show_src", true),
	}.Text)
}

func installVarRecorder(t *translation) {
	t.addAnalysis("VarRecorder", history.Variables{
		Selects: t.Selection("var_recorder").Match,
		Fields:  t.Bool("var_recorder.fields", true), Locals: t.Bool("var_recorder.locals", true), Arrays: t.Bool("var_recorder.arrays", true),
	}.Text)
}

func installObjectTracker(t *translation) {
	classes, refs := t.Selection("ot"), t.references("ot.refs")
	t.addAnalysis("ObjectTracker", history.Objects{
		Selects: func(o *trace.Object) bool {
			return slices.Contains(refs, o.ID) || len(classes.Include)+len(classes.Exclude) > 0 && classes.Match(o.Class)
		},
		Calls: t.Bool("ot.log_calls", true), Fields: t.Bool("ot.log_fields", true),
	}.Text)
}

func installReferenceLocator(t *translation) {
	t.addAnalysis("ReferenceLocator", history.References{First: t.references("refloc.create"), Used: t.references("refloc.use")}.Text)
}

func (t *translation) references(key string) []int32 {
	var numbers []int32
	for _, item := range t.List(key) {
		number, err := strconv.ParseInt(item, 0, 32)
		if err != nil {
			t.Reject(key, "%s cannot hold %s.\nGive it the numbers of objects, such as 0x1f.", key, config.Quote(item))
		}
		numbers = append(numbers, int32(number))
	}
	return numbers
}
