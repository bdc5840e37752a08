package jpf

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/text"
)

func loadText(t *testing.T, file string, words ...string) (*Job, *engine.Options, error) {
	t.Chdir(t.TempDir())
	t.Setenv("HOME", ".")
	for name, content := range map[string]string{"app.jpf": file, "peers/my/JPF_my_Sensor.class": ""} {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	options := &engine.Options{}
	job, err := Load(Command{File: "app.jpf", Words: words}, options)
	return job, options, err
}

func TestTargetAndArguments(t *testing.T) {
	for file, want := range map[string]string{
		"":                              "B x",
		"target=A":                      "A B x",
		"target=A\ntarget_args=1,2 3":   "A 1 2 3",
		"target.args=1\ntarget_args+=2": "B 12",
	} {
		job, _, err := loadText(t, file, "B", "x")
		if err != nil {
			t.Fatal(err)
		}
		if got := job.Target + " " + strings.Join(job.Args, " "); got != want {
			t.Errorf("%q gives %s, want %s", file, got, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for file, want := range map[string]string{
		"\nclaspath=a":                                    `app.jpf:2: unknown key "claspath". Did you mean classpath?`,
		"report.console.finishd=result":                   "Did you mean report.console.finished?",
		"report.console.finished=reslt":                   "Did you mean result?",
		"report.console.port=1":                           "has no effect",
		"colour_of_the_bikeshed=red":                      "Only Verify.getProperty",
		"n=3\ntarget.args=${n}":                           "",
		"on=1\n@requires=on":                              "",
		"mine=.\nmine.classpath=build":                    "",
		"jpf.report.console.finished=":                    "",
		"vm.class=.vm.SingleProcessVM":                    "",
		"h.class=.vm.choice.IntChoiceFromSet\nh.values=1": "",
	} {
		job, _, err := loadText(t, file)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(job.Warnings, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q warns %q, want %q", file, got, want)
		}
	}
}

func TestWhatCouldChangeTheVerdictIsRefused(t *testing.T) {
	for _, file := range []string{
		"listener=my.Listener", "search.class=my.Search", "search.properties+=,my.Property", "vm.class=.vm.MultiProcessVM",
		"vm.insn_factory.class=my.Factory", "vm.scheduler.class=my.Scheduler", "shell=my.Driver", "report.publisher+=,mine",
		"listener.my.Marked=my.Listener\nlistener.autoload=my.Marked", "native_classpath=peers",
	} {
		_, _, err := loadText(t, file)
		if err == nil || !strings.HasPrefix(err.Error(), "app.jpf:1: ") || !strings.Contains(err.Error(), "docs/extending.md") {
			t.Errorf("%q gives %v", file, err)
		}
	}
}

func TestAppendsExtendTheDefaults(t *testing.T) {
	job, options, err := loadText(t, "report.console.property_violation+=,trace\nsearch.properties+=,.listener.PreciseRaceDetector\nrace.exclude+=,Log.*")
	if err != nil {
		t.Fatal(err)
	}
	if got := job.Console.Phases["property_violation"]; !slices.Equal(got, []string{"error", "snapshot", "trace"}) {
		t.Errorf("the topics are %q", got)
	}
	if !options.Races || options.Unchecked != nil || !slices.Equal(options.RacesNotIn, []string{"java.*", "javax.*", "Log.*"}) {
		t.Errorf("the options are %+v", options.Semantics)
	}
}

func TestEveryRowCanBeReachedAndIsExplained(t *testing.T) {
	rows, defaults := keyRows(), newConfig()
	for i, row := range rows {
		for _, name := range row.names() {
			if first := slices.IndexFunc(rows, func(other keyRow) bool { return other.matches(name) }); first != i {
				t.Errorf("%s is hidden by the row %s", name, rows[first].name)
			}
		}
		if row.note == "" || row.initial != "" && !text.Matches(row.initial, defaults.String(row.name, "")) {
			t.Errorf("the row %s lacks its note or its default", row.name)
		}
	}
}
