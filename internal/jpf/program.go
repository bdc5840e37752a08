package jpf

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

var programKeys = []keyRow{
	{name: "target", note: "The main class. A `.java` file or a jar works too."},
	{name: "target.args", old: []string{"target_args"}, note: "The program's arguments, a list."},
	{name: "target.{host,replicate}", support: refused, note: "Sojourner checks one process. Run the others as threads."},
	{name: "classpath", old: []string{"vm.classpath"}, note: "The program's classes. `dir/*` stands for the jars in a folder."},
	{name: "sourcepath", old: []string{"vm.sourcepath"}, note: "The sources that reports quote."},
	{name: "{site,app,extensions}", note: "Name `site.properties`, the `.jpf` file, and the folders of the projects that are always read."},
	{name: "listener", old: []string{"jpf.listener", "vm.listener", "search.listener"}, note: "A list of the listeners below."},
	{name: "search.class", note: "One of the search classes below. The default is depth first."},
	{name: "search.multiple_errors", note: "Goes on after a violation, and lists each distinct one once.",
		apply: func(t *translation, key string) { t.options.All = t.Bool(key, false) }},
	{name: "search.properties", initial: deadlockProperty + "," + exceptionProperty,
		note: "Leaving out `.vm.NotDeadlockedProperty` or `.vm.NoUncaughtExceptionsProperty` turns that check off.", apply: applyProperties},
	{name: "test.*", note: "Under `TestJPF`, `test.K` overrides `K`."},
}

// applyProperties takes a listener that is a property as if it were listed under listener.
func applyProperties(t *translation, key string) {
	classes := t.Classes(key)
	for _, kind := range []verdict.Kind{verdict.Deadlock, verdict.Exception, verdict.Assertion} {
		if !slices.Contains(classes, builtInProperties[kind]) {
			t.options.Unchecked = append(t.options.Unchecked, kind)
		}
	}
	for _, class := range classes {
		if class != deadlockProperty && class != exceptionProperty {
			t.named = append(t.named, namedClass{key, class})
		}
	}
}

// hostKeys configure the insides of Java PathFinder. They come last, since some match many names.
var hostKeys = []keyRow{
	{name: factoryKey, old: []string{"vm.insn_factory.class", "vm.insn_factory"}, support: refused,
		usual: []string{plainFactory, numericFactory, symbolicFactory}, note: hostCodeNote},
	{name: "vm.class", support: refused, usual: []string{".vm.SingleProcessVM", ".vm.JVM"}, note: hostCodeNote},
	{name: "shell", apply: applyShell, support: ignored, note: "There is no graphical shell; `--html FILE` writes a page to browse."},
	{name: "shell.*", support: needless, note: "There is no graphical shell."},
	{name: "vm.{classloader,backtracker,serializer,statics,heap,threadlist,restorer,fields_factory,scheduler,scheduler.sync,scheduler.sharedness,scheduler_factory}.class",
		support: needless, note: "Java PathFinder's own choices of these give the same verdict. Any other class is refused.", apply: requireOwnClass},
	{name: "{filter,das}.*", support: refused, note: "Leave a field out of state matching with `@FilterField`."},
	{name: "event.*", support: refused, note: hostCodeNote},
	{name: "http.*", support: ignored, note: "The program opens no connection; an attempt makes the search incomplete."},
	{name: "vm.{gc,max_alloc_gc,sweep}", support: needless, note: "Garbage never counts in a state."},
	{name: "vm.{max_transition_length,extend_transitions}", support: needless, note: "A thread that loops is noticed, however long its transition."},
	{name: "vm.{store_steps,untracked,reuse_tid,no_orphan_methods,finalize,endian,serializer.output}", support: needless, note: "These tune parts that our engine does not have."},
	{name: "vm.{boot_classpath,extra_startup_classes}", support: needless, note: "The class library is that of the JDK in `JAVA_HOME`."},
	{name: "vm.por", support: needless, note: "The reduction never hides a violation. `--reduction none` turns it off."},
	{name: "{jpf.print_exception_stack,jpf.memory_reserve,jpf.version}", support: needless, note: "These concern Java PathFinder's own process."},
	{name: "{branch_start,search.heuristic.branch.*}", support: needless, note: "Its own defaults set these, for a heuristic that it no longer has."},
	{name: "listener.autoload", support: needless, note: "The listener in `listener.T` must be built in, unless the annotation `T` is Java PathFinder's own.", apply: applyAutoload},
	{name: "listener.*", support: needless, note: "See `listener.autoload`."},
	{name: "{,*.}native_classpath", support: needless, note: "It is only searched for native peers, `JPF_*` classes, which are refused.", apply: refusePeers},
	{name: "{,*.}peer_packages", support: needless, note: "Native peers are not loaded."},
	{name: "*.{classpath,sourcepath}", note: "A project's paths, relative to its folder. They follow the application's."},
	{name: "*.test_classpath", support: needless, note: "`sojourner test` takes `--classpath`."},
	{name: "jpf-*", note: "A project's folder, or one of its own keys."},
}

const hostCodeNote = "Java code written against Java PathFinder's internals cannot be loaded; see docs/extending.md."

func requireOwnClass(t *translation, key string) {
	if class := t.Class(key, ".vm."); !strings.HasPrefix(class, config.Package+".vm.") {
		t.rejectHostClass(key, class, "")
	}
}

// applyShell refuses a shell that would have run a search of its own making.
func applyShell(t *translation, key string) {
	if class := t.Class(key, ".shell."); class == config.ClassName(".tools.sc.SimStateMachine") {
		t.Reject(key, "there is no SimStateMachine shell.\nStep the chart with sojourner chart MODEL --simulate, or unset shell to check it.")
	} else if !strings.HasPrefix(class, config.Package+".shell.") {
		t.rejectHostClass(key, class, "")
	}
}

// applyAutoload installs at once what Java PathFinder would on meeting an annotation.
func applyAutoload(t *translation, key string) {
	for _, annotation := range t.Classes(key) {
		if listeners := "listener." + annotation; !isReplacedAnnotation(annotation) {
			for _, class := range t.Classes(listeners) {
				t.named = append(t.named, namedClass{listeners, class})
			}
		}
	}
}

// isReplacedAnnotation holds for those that the files of jpf-core and its extensions list.
func isReplacedAnnotation(name string) bool {
	return strings.HasPrefix(name, config.Package+".") || strings.HasPrefix(name, "javax.annotation.")
}
