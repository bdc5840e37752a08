package sarif

import (
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

type rule struct {
	kind                     verdict.Kind
	level, title, full, help string
}

var rules = [...]rule{
	{
		verdict.Deadlock, sarif.LevelError, "Deadlock",
		"In some execution, every live non-daemon thread is blocked for good.",
		"Take locks in one order, and wait in a loop that tests the condition under the lock.",
	},
	{
		verdict.Assertion, sarif.LevelError, "Failed assertion",
		"In some execution, an assertion fails.",
		"Follow the thread flows to the step that breaks what the assertion expects.",
	},
	{
		verdict.Exception, sarif.LevelError, "Uncaught exception",
		"In some execution, a thread ends with an exception that nothing catches.",
		"Follow the thread flows to the step that leads to the exception.",
	},
	{
		verdict.DataRace, sarif.LevelWarning, "Data race",
		"Two threads can use a variable at the same moment, and one of them writes it.",
		"Guard every access with one lock, or make the variable volatile or atomic.",
	},
}

func (l *log) addRules() {
	for _, r := range rules {
		l.addRule(r)
	}
}

func (l *log) addRule(r rule) {
	plain := func(text string) *sarif.MultiformatMessageString {
		return sarif.NewMultiformatMessageString().WithText(literal.Replace(text))
	}
	l.AddRule(string(r.kind)).WithShortDescription(plain(r.title)).WithFullDescription(plain(r.full)).WithHelp(plain(r.help)).
		WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(r.level))
}

// newResult adds a result, and a rule for a property that is not built in.
func (l *log) newResult(kind verdict.Kind, level string) *sarif.Result {
	id := string(kind)
	if l.GetRuleIndex(id) < 0 {
		l.addRule(rule{kind, sarif.LevelError, capitalize(id), "Some execution breaks the property " + id + ".", "Follow the thread flows to the step that breaks it."})
	}
	return l.CreateResultForRule(id).WithLevel(level)
}
