package jpf

import (
	"maps"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/jpf/publish"
	"github.com/sojourner-mc/sojourner/internal/text"
)

var reportKeys = []keyRow{
	{name: "vm.tree_output", note: "The program's output from all paths of the last pass is printed when the search ends, up to 4 MB."},
	{name: "vm.path_output", note: "`Verify.printPathOutput` prints even without `vm.tree_output`. The failing execution's output is always kept, for the topic `output`."},
	{name: "vm.indent_output", support: ignored, usual: []string{"false"}, note: "The program's output is printed as it was written."},
	{name: "report.publisher", initial: "console", note: "`console`, `xml` or both. With `html` there is a warning; `--html FILE` writes a page."},
	{name: "report.console.start", initial: "jpf,sut", note: topicsNote("start")},
	{name: "report.console.property_violation", initial: "error,snapshot", note: topicsNote("property_violation")},
	{name: "report.console.constraint", initial: "constraint,snapshot", note: "`statistics` adds those. The constraint is always printed, and there is no execution to show."},
	{name: "report.console.finished", initial: "result,statistics", note: topicsNote("finished")},
	{name: "report.console.probe", initial: "statistics", note: "Printed every `report.probe_interval` seconds."},
	{name: "report.xml.{start,property_violation,constraint,finished}", note: "As for the console. With none of them set, the file has `result` and `statistics`."},
	{name: "report.{console.transition,xml.transition,xml.probe}", support: ignored, note: "Set `report.probe_interval` to follow a search on the console."},
	{name: "report.{probe_interval,file,console.file,xml.file}", note: "The XML file's name gets `.xml` added, unless it has that."},
	{name: "report.console.show_{cg,steps,source,location,method,code}", note: "The parts of a trace. `code` shows each line's reads, writes and calls, with their values."},
	{name: "report.console.show_diagnosis", note: "Ours: false leaves out the topic `diagnosis`, which follows `error`."},
	{name: "report.console.port", support: ignored, note: "The report goes to the console or a file."},
	{name: "report.{,console.,xml.}class", support: refused, usual: []string{".report.Reporter", ".report.ConsolePublisher", ".report.XMLPublisher"}, note: hostCodeNote},
	{name: "report.{html.*,statistics*,show_repository}", support: needless, note: "These shape parts that our reports do not have."},
	{name: "log.level", note: "The least level that `Verify.log` prints. The engine itself logs nothing.", apply: func(t *translation, key string) {
		if t.String(key, "") != "false" { // which is how "off" is stored
			t.OneOf(key, "warning", "severe", "info", "config", "fine", "finer", "finest", "all", "off")
		}
	}},
	{name: "log.{severe,warning,info,config,fine,finer,finest}", note: "Patterns of the loggers that print from that level up."},
	{name: "log.{output,host,port,show_level,show_name,handler.class}", support: ignored, usual: []string{"out", "System.out", ".util.LogHandler"}, note: "Logs go to the console, in one format."},
}

func topicsNote(phase string) string {
	return "Any of `" + strings.Join(publish.Topics[phase], "`, `") + "`."
}

// Reports says what is published, and where.
type Reports struct {
	// Console is nil, and XMLFile empty, for a publisher that was not asked for.
	Console *publish.Console
	// ConsoleFile, if not empty, takes the place of standard output.
	ConsoleFile, XMLFile string
	XML                  publish.Phases
	// ProbeSeconds is 0 for no probes.
	ProbeSeconds int
}

func (t *translation) reports() (r Reports) {
	const key = "report.publisher"
	for _, name := range t.List(key) {
		switch strings.ToLower(name) {
		case "console":
			r.Console, r.ConsoleFile = t.console(), t.Path("report.console.file", "")
		case "xml":
			r.XMLFile = strings.TrimSuffix(t.Path("report.xml.file", t.Path("report.file", "report")), ".xml") + ".xml"
			if r.XML = t.phases("xml"); len(r.XML) == 0 {
				r.XML["finished"] = publish.Topics["finished"]
			}
		case "html":
			t.warn(key, "there is no html publisher. Add --html FILE to the command for a page.")
		default:
			t.Reject(key, "%s names %s, which is not built in.\nThe publishers are console and xml. %s", key, config.Quote(name), hostCodeNote)
		}
	}
	r.ProbeSeconds = max(t.Int("report.probe_interval", 0), 0)
	return r
}

func (t *translation) console() *publish.Console {
	shows := func(part string) bool { return t.Bool("report.console.show_"+part, part != "code") }
	return &publish.Console{Phases: t.phases("console"), Added: t.topics, Show: publish.Show{
		Choices: shows("cg"), Steps: shows("steps"), Location: shows("location"), Source: shows("source"),
		Method: shows("method"), Code: shows("code"), Diagnosis: shows("diagnosis"),
	}}
}

func (t *translation) phases(publisher string) publish.Phases {
	phases := publish.Phases{}
	for _, phase := range slices.Sorted(maps.Keys(publish.Topics)) {
		key, known := "report."+publisher+"."+phase, publish.Topics[phase]
		for _, topic := range t.List(key) {
			if topic = strings.ToLower(topic); slices.Contains(known, topic) {
				phases[phase] = append(phases[phase], topic)
			} else if near := text.Nearest(topic, known); near != "" {
				t.warn(key, "%s has no topic %s. Did you mean %s?", key, config.Quote(topic), near)
			} else {
				t.warn(key, "%s has no topic %s. It has %s.", key, config.Quote(topic), strings.Join(known, ", "))
			}
		}
	}
	return phases
}
