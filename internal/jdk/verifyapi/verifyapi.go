// Package verifyapi implements the primitives under gov.nasa.jpf.vm.Verify.
package verifyapi

import (
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Register adds this area to a library.
func Register(l *vm.Library) {
	registerAttributes(l.Class("gov/nasa/jpf/vm/Verify"))
	host.AddSources(l, "sojourner/api")
	registerSymbols(l)
	registerOutside(l.Class("sojourner/api/Outside"))
	registerSettings(l.Class("sojourner/api/Settings"))
	l.Class("sojourner/api/Sharing").Native("hasEscaped", searchOnly(func(c *vm.Call) { c.ReturnBool(c.IsShared(c.Ref(0))) }))
	l.Class("sojourner/api/Violations").Native("fail", fail).
		Native("warn", func(c *vm.Call) { c.Warn(c.Text(1), c.Text(0)) }).
		Native("assume", func(c *vm.Call) { c.Assume(c.Text(0)) })
	l.Class("sojourner/Assumptions").Native("add", func(c *vm.Call) { c.Assume(text.Escape(c.Text(0))) })
	registerContracts(l.Class("sojourner/api/Contracts"))
	l.Filters, l.Intercept = isFiltered, intercept
	l.Class("gov/nasa/jpf/jvm/Verify").Native("randomReachable", searchOnly(randomReachable))
	l.Class("gov/nasa/jpf/vm/Verify").
		Native("choose", func(c *vm.Call) { choose(c, 0, c.Int(0)-1) }).
		Native("getInt(II)I chooseBetween", func(c *vm.Call) { choose(c, min(c.Int(0), c.Int(1)), max(c.Int(0), c.Int(1))) }).
		Native("prune", searchOnly(prune)).
		Native("pause", pause).
		Native("atomic", searchOnly(atomic)).
		Native("getInt(Ljava/lang/String;)I", chooseNamed('I')).
		Native("getDouble", chooseNamed('D')).
		Native("getObject", chooseNamed('L')).
		Native("randomObject", searchOnly(randomObject)).
		Native("triesTrueFirst", func(c *vm.Call) { c.ReturnBool(host.Of(c.Machine).TrueFirst) }).
		Native("matchesStates", func(c *vm.Call) { c.ReturnBool(!host.Of(c.Machine).Stateless) }).
		Native("terminateSearch", searchOnly(func(c *vm.Call) { c.GiveUp(verdict.Steered, "the program called Verify.terminateSearch") })).
		Native("storeTrace", searchOnly(storeTrace)).
		Native("printPathOutput(Ljava/lang/String;)V", printPathOutput).
		Native("isRunningInJPF", searchOnly(host.Constant(1)))
}

// searchOnly leaves a single execution to behave as it would on any JVM.
func searchOnly(native vm.Native) vm.Native {
	return func(c *vm.Call) {
		if c.Checking() {
			native(c)
		} else {
			c.Proceed()
		}
	}
}

// pause ends the transition even of a lone thread, which Pause would let run on.
func pause(c *vm.Call) {
	if c.Pause() && c.Checking() && len(c.Threads()) == 1 {
		c.Yield()
	}
}

func choose(c *vm.Call, low, high int) {
	if value, ok := c.ReturnEach(low, high); ok && c.Watched() {
		c.Note(vm.Deed{Kind: trace.Choose, Value: strconv.Itoa(value)})
	}
}

// fail lets the other threads go first if the search is to list every violation, which it would otherwise hide.
func fail(c *vm.Call) {
	if !c.Checking() {
		c.Proceed()
	} else if !c.Rules.All || c.Pause() {
		c.Fail(verdict.Kind(c.Text(1)), c.Text(0))
	}
}

func prune(c *vm.Call) {
	if !host.Of(c.Machine).KeepIgnored {
		c.Prune()
	}
}

func atomic(c *vm.Call) {
	switch {
	case host.Of(c.Machine).IgnoreAtomic:
	case c.Bool(0):
		c.BeginAtomic()
	default:
		c.EndAtomic()
	}
}

func storeTrace(c *vm.Call) {
	if c.Ref(0) != 0 {
		c.Unsupported("Verify.storeTrace without the listener .listener.TraceStorer")
	}
}

// printPathOutput speaks to whoever watches, and adds nothing to the output of the path.
func printPathOutput(c *vm.Call) {
	if c.Watched() {
		const asReport, rule = 2, "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~ "
		output := string(c.Output())
		if output != "" && !strings.HasSuffix(output, "\n") {
			output += "\n"
		}
		c.Note(vm.Deed{Kind: trace.Print, Element: asReport, Value: rule + "begin " + c.String(c.Ref(0)) + "\n" + output + rule + "end\n"})
	}
}
