package jpf

var programKeys = []keyRow{
	{name: "target", note: "The main class. A `.java` file or a jar works too."},
	{name: "target.args", old: []string{"target_args"}, note: "The program's arguments, a list."},
	{name: "classpath", old: []string{"vm.classpath"}, note: "The program's classes. `dir/*` stands for the jars in a folder."},
	{name: "sourcepath", old: []string{"vm.sourcepath"}, note: "The sources that reports quote."},
	{name: "listener", old: []string{"jpf.listener", "vm.listener", "search.listener"}, note: "A list of the listeners below."},
	{name: "search.class", note: "One of the search classes below. The default is depth first."},
	{name: "search.multiple_errors", note: "Goes on after a violation, and lists each distinct one once.",
		apply: func(t *translation, key string) { t.options.All = t.Bool(key, false) }},
}
