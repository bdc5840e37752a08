package jpf

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/coverage"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/jpf/listeners"
)

var logNote = fmt.Sprintf(" The log keeps %d lines, and follows the search.", listeners.LogLines)

// bundledListeners take part in the search, which then has one worker.
var bundledListeners = []classRow{
	listener("AssertionProperty", listeners.AssertionProperty, "A failed assertion is a violation even if it is caught."),
	listener("BitFlipListener", listeners.BitFlipListener, "Tries each corruption of the parameters marked `@BitFlip`."),
	{name: ".listener.BudgetChecker", role: listenerRole, install: installBudget, note: "Ends the search, `incomplete`, at a budget."},
	listener("CGMonitor", listeners.CGMonitor, "Logs each state with more than one way on."+logNote),
	listener("CGRemover", listeners.CGRemover, "Drops the choices at some places, which makes the search `incomplete`."),
	listener("CallMonitor", listeners.CallMonitor, "Logs the calls of the program's own methods, with their arguments."+logNote),
	{name: ".listener.ChoiceSelector", role: listenerRole, install: func(t *translation) { t.extend(listeners.ChoiceSelector(t.Config, t.mainClass())) },
		note: "Takes one random path to where the search is to begin, or the values of a stored trace. A trace's thread choices are not followed: every schedule is tried."},
	listener("ChoiceTracker", listeners.ChoiceTracker, "Lists the values chosen on the way to each violation."),
	{name: ".listener.CoverageAnalyzer", role: listenerRole, install: func(t *translation) { t.extend(listeners.CoverageAnalyzer(t.Config, coverage.Ask(t.options))) },
		note: "[Coverage](coverage.md) of the program's own classes. A line or a block counts if any of it ran, and a branch if it went both ways."},
	{name: ".listener.DistributedSimpleDot", role: listenerRole, install: namingMain(listeners.SimpleDot), note: "`SimpleDot`, as there is one process."},
	listener("ExceptionInjector", listeners.ExceptionInjector, "Throws at a line, or in place of a method that has bytecode. The report counts the throws of each."),
	listener("ExecTracker", listeners.ExecTracker, "Logs transitions, and the instructions of the program's own methods. Loads and constants are folded into their uses."+logNote),
	listener("HeapTracker", listeners.HeapTracker, "Counts what the program's own code allocates over the whole search, by class."),
	listener("IdleFilter", listeners.IdleFilter, "Breaks, prunes or reports a long loop. Only pruning matters here, since the engine notices a loop by itself."),
	listener("InsnCounter", listeners.InsnCounter, "Counts the instructions that `ExecTracker` would log."),
	listener("LockedStackDepth", listeners.LockedStackDepth, "Counts the taking of monitors, by place and depth of the stack."),
	listener("MethodTracker", listeners.MethodTracker, "Logs the program's own methods as threads enter them or return to them."+logNote),
	listener("NonSharedChecker", listeners.NonSharedChecker, "Finds a thread that uses a `@NonShared` object again while a later user lives. A use is a call or an access to a field."),
	listener("NumericValueChecker", listeners.NumericValueChecker, "It is a violation for the program's own code to store a number outside its range."),
	listener("OOMEInjector", listeners.OOMEInjector, "The chosen allocations throw `OutOfMemoryError`."),
	listener("PathOutputMonitor", listeners.PathOutputMonitor, "Matches the output of each execution that ends, even an empty one."),
	listener("Perturbator", listeners.Perturbator, "Varies whole numbers in the program's own code, with `.perturb.IntOverUnder`. Any other class is refused."),
	listener("SearchStats", listeners.SearchStats, "Counts transitions by where they led."),
	{name: ".listener.SimpleDot", role: listenerRole, install: namingMain(listeners.SimpleDot), note: fmt.Sprintf("Writes the state graph for Graphviz, up to %d lines.", listeners.LogLines)},
	listener("SimpleIdleFilter", listeners.SimpleIdleFilter, "Ends the transition in a loop."),
	listener("StackDepthChecker", listeners.StackDepthChecker, "A method of the program's own throws `StackOverflowError` beyond a depth."),
	listener("StackTracker", listeners.StackTracker, "Logs the stack of the running thread now and then."+logNote),
	{name: ".listener.StateCountEstimator", role: listenerRole, support: ignored, note: "Sojourner makes no guess at the size of a search; `report.probe_interval` shows its progress."},
	listener("StateSpaceAnalyzer", listeners.StateSpaceAnalyzer, "Ranks the places at which the search branches."),
	{name: ".listener.StateSpaceDot", role: listenerRole, install: namingMain(listeners.StateSpaceDot), note: "`SimpleDot`, to `jpf-state-space.dot`."},
	listener("StateTracker", listeners.StateTracker, "Logs each transition."+logNote),
	listener("StopWatchFuzzer", listeners.StopWatchFuzzer, "Tries each outcome when the program's own code compares a `currentTimeMillis` value, or a difference of them."),
	{name: ".listener.TraceStorer", role: listenerRole, install: installTraceStorer,
		note: "Writes the choices that lead to a violation, for `ChoiceSelector`. `Verify.storeTrace` writes only with this listener. `--save` keeps the schedule too."},
	listener("VarTracker", listeners.VarTracker, "Counts the program's writes to each field and local variable."),
}

var bundledKeys = []keyRow{
	{name: "ap.go_on", support: refused, usual: []string{"false"}, note: "A thread cannot go on past a failed assertion; `search.multiple_errors` lists those of other paths."},
	{name: "budget.max_{time,heap,depth,insn,state,new_states}", note: "`heap` bounds the whole process. `insn` counts from the program's start, and is looked at in its own methods."},
	{name: "cgm.show_{insn,choice,depth}", note: "For `CGMonitor`; `insn` is the place."},
	{name: "cgrm.*.{cg_class,locations,method_bodies,method_calls}", note: "A class with `Thread` in its name stands for thread choices, and any other for all choices of values."},
	{name: "choice.{seed,depth,threads,calls,use_trace,search_after_trace}", note: "For `ChoiceSelector`. The search begins once all the conditions that are set have been met."},
	{name: "choice.{trace,exclude,format,show_location}", note: "For `ChoiceTracker`."},
	{name: "choice.class", support: ignored, usual: []string{".jvm.choice.sc.SCEventGenerator"}, note: "`ChoiceTracker` lists every choice of a value."},
	{name: "coverage.{include,exclude,show_methods,show_bodies,show_branches,show_requirements,loaded_only,exclude_handlers}",
		note: "`loaded_only` lists the classes of which some code ran. `show_bodies` lists the lines that are not fully covered."},
	{name: "dot.{file,show_target}", note: "The file is named after the main class by default."},
	{name: "dot.{graph,node,edge,start_node,end_node,error_node,new_edge,visited_edge}_attr", note: "Graphviz attributes."},
	{name: "dot.{bt_edge_attr,restore_edge_attr,mp_node_attr,mp_start_node_attr,print_file}", support: ignored, usual: []string{"false"}, note: "The graph has states and transitions only, and goes to its file."},
	{name: "ei.{exception,throw_first}", note: "The exception comes in place of the line's last operation, or of its first."},
	{name: "et.print_{insn,src,mth}", note: "`src` gives the file and the line."},
	{name: "et.{skip_init,show_shared}", support: needless, note: "The JDK's start is never logged, and objects have no mark of sharing."},
	{name: "heap.{include,exclude,max_types}", note: "For `HeapTracker`."},
	{name: "heap.show_types", support: needless, note: "The classes are always shown."},
	{name: "heap.{size_limit,live_limit,throw_exception}", support: refused, usual: []string{"-1", "false"}, note: "A listener cannot measure the heap, but can count the `Instances` of a class."},
	{name: "idle.{max_backjumps,action}", note: "`prune` makes the search `incomplete`. `jump` is refused, since it makes up executions."},
	{name: "jpf.{stack,state}_tracker.log_period", note: "The least time between two entries of the log."},
	{name: "jpf.state_count_estimator.log_period", support: needless, note: "There is no estimate."},
	{name: "nonshared.throw_on_cycle", note: "Throws `AssertionError`, rather than warn."},
	{name: "oome.{locations,types}", note: "A `+` after a type takes in its subtypes."},
	{name: "perturb.{fields,returns,params,*.field,*.method,*.location,*.class,*.delta}", note: "For `Perturbator`."},
	{name: "pom.{any,none,print_output}", note: "The patterns are Go's regular expressions. A missing file is bad input."},
	{name: "pom.all", support: refused, note: "A violation is one execution, and this is a claim about them all; `--outcomes` lists the outputs."},
	{name: "pom.defer_output", support: needless, note: "The outputs always follow the search."},
	{name: "pom.output_spec.class", support: refused, note: hostCodeNote},
	{name: "range.{fields,vars,*.field,*.var,*.min,*.max}", note: "For `NumericValueChecker`. Variables need `javac -g`."},
	{name: "sdc.max_stack_depth", note: "At most 1000."},
	{name: "ssa.max_{states,choices,output_lines}", note: "For `StateSpaceAnalyzer`."},
	{name: "ssa.{max_time,max_memory,sort_order}", support: ignored, usual: []string{"-1"}, note: "Places are ranked by their choices; `--time-limit` and `--memory-limit` bound the search."},
	{name: "trace.{file,multiple,depth,store_calls,store_threads,store_constraint,terminate}", note: "For `TraceStorer`, which writes at most 1000 files. The constraint is the depth limit."},
	{name: "trace.verbose", support: needless, note: "Each line names its thread."},
	{name: "vt.{include,exclude,methods,max_vars}", note: "For `VarTracker`."},
}

func listener(name string, read func(*config.Config) ext.Extension, note string) classRow {
	return classRow{name: ".listener." + name, role: listenerRole, note: note, install: func(t *translation) { t.extend(read(t.Config)) }}
}

func namingMain(read func(*config.Config, string) ext.Extension) func(*translation) {
	return func(t *translation) { t.extend(read(t.Config, t.mainClass())) }
}

// mainClass is the target, without the folder and the extension of a file. A test has none.
func (t *translation) mainClass() string {
	target := t.String("target", strings.Join(t.words[:min(len(t.words), 1)], ""))
	if extension := filepath.Ext(target); extension == ".java" || extension == ".jar" {
		return strings.TrimSuffix(filepath.Base(target), extension)
	}
	return target
}

func installTraceStorer(t *translation) {
	namingMain(listeners.TraceStorer)(t)
	t.extend(listeners.ProgramTraces(t.mainClass()))
}

func installBudget(t *translation) {
	if most := t.Duration("budget.max_time", 0); most > 0 {
		t.options.TimeLimit = most
	}
	if most := t.Size("budget.max_heap", 0); most > 0 {
		t.options.MemoryLimit = most
	}
	t.extend(listeners.BudgetChecker(t.Config))
}
