package script_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner"
)

func run(t *testing.T, source, subject string, flags ...string) (*sojourner.Result, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.star")
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return sojourner.Check(context.Background(), append(flags, "--listener", path, "--outcomes", "../../../testdata/extensions/Subjects.java", "--", subject))
}

// summary is the verdict, and then the messages, outcomes or gaps, and the sections.
func summary(r *sojourner.Result) string {
	parts := []string{r.Verdict}
	for _, v := range r.Violations {
		parts = append(parts, v.Kind+": "+v.Message)
	}
	if r.Verdict == "verified" {
		parts = append(parts, r.Outcomes...)
	}
	for _, section := range r.Sections {
		parts = append(parts, section.Title+": "+section.Text)
	}
	return strings.ReplaceAll(strings.Join(parts, "|"), "\n", "")
}

func TestHooks(t *testing.T) {
	for name, c := range map[string]struct{ subject, source, want string }{
		"Windows": {"loop", "\ufeffdef on_end(e):\r\n    e.fail('p', '''a\r\nb''')\r\n", "violation|p: ab"},
		"invariant": {"flags", `
def on_state(e):
    if e.static("Subjects.left") + e.static("Subjects.right") == 2:
        e.fail("both", " ".join([t.name for t in e.threads if t.number > 0]))`, "violation|both: Thread-0 Thread-1"},
		"variables": {"loop", `
def note(e):
    e.collect(e.kind, (e.name, e.value, e.place.method))
on_read, on_write = note, note
def watch(class_name, method):
    return method == "drain"
def finish(report):
    report.add(report.verdict, "%s %d" % ([w[1] for w in report.collected["write"]], len(report.collected["read"])))`, "verified||verified: [2, 1, 0] 4"},
		"objects": {"ledger", `
def on_call(e):
    if e.name == "Subjects$Ledger.close":
        me = e.object
        e.fail("p", str([type(me), list(me.entries), me.entries[-1], len(me.entries), me.owner, me.next, me == e.local("this"),
            me in e.instances("Subjects$Ledger"), e.is_a(me, "java.lang.Object"), [p.method for p in e.stack()]]))`,
			`violation|p: ["Subjects$Ledger", [4, 5], 5, 2, "ann", None, True, True, True, ["close", "main"]]`},
		"natives": {"sensor", `
natives = {"Subjects.read": lambda e: e.args[0] * 100 + e.choose([1, 2]) * e.choose(range(1, 3)), "java.lang.System.getenv": lambda e: "m"}`,
			"verified|701m|702m|704m"},
		"choices": {"named", `choices = {"speed": lambda e: [30, 50]}`, "verified|30|50"},
		"change": {"subtract", `
def on_call(e):
    if e.name == "Subjects.minus":
        e.change(10, arg = 0)
def on_instruction(e):
    if e.op == "isub" and e.args[1] == 3:
        e.replace(0)
def on_return(e):
    if e.name == "Subjects.minus":
        e.change(-e.value)`, "verified|-5 -4 0"},
		"throw": {"subtract", `
def on_call(e):
    if e.name == "Subjects.minus":
        for word in ["no"]:
            e.throw("java.io.IOException", word)
def on_throw(e):
    e.collect("thrown", type(e.value))
def on_violation(e):
    e.collect("thrown", e.text)
def finish(report):
    report.add("Thrown", " ".join(list(report.collected["thrown"])))`, "violation|exception: no|Thrown: java.io.IOException no"},
		"invoke": {"panel", `
def on_call(e):
    if e.name == "Subjects.idle":
        e.invoke(e.choose(["Subjects.press", "Subjects$Late.pull"]), "a")`, "verified|press aidle|pull aidle"},
		"tags": {"secret", `
spread_tags = True
def on_return(e):
    if e.name == "Subjects.secret":
        e.tag("secret")
def on_call(e):
    if e.name == "Subjects.show" and "secret" in e.tags(arg = 1):
        e.collect("reached", e.args[0])
def finish(report):
    report.add("Reached", " ".join(list(report.collected["reached"])))`, "verified||Reached: copy list sum text"},
		"notes follow the path": {"dice", `
every_path = True
def on_sync(e):
    if e.kind == "choose":
        e.remember("dice", e.recall("dice", ()) + (e.text,))
def on_end(e):
    e.count(len(e.recall("dice")))
def finish(report):
    report.add("Paths", str(report.counts))`, "verified|0|1|2|3|4|Paths: {2: 9}"},
		"a best-first search counts each event once": {"dice", `
def rank(e):
    return -e.depth
def on_sync(e):
    e.count(e.kind)
def on_transition(e):
    e.count("steps")
def finish(report):
    report.add("Counts", str([report.counts["choose"], report.counts["steps"] == report.transitions]))`, "verified|0|1|2|3|4|Counts: [12, True]"},
		"order":    {"dice", "def order(e, choices):\n    return sorted(choices, key = lambda c: -c.way)", "verified|0|1|2|3|4"},
		"leave":    {"dice", "def order(e, choices):\n    return choices[:1]", "incomplete"},
		"frontier": {"dice", "frontier = 1\ndef rank(e):\n    return e.depth", "incomplete"},
		"prune":    {"dice", "def on_state(e):\n    if e.depth > 0:\n        e.prune('deep')", "incomplete"},
		"stop":     {"dice", "def on_print(e):\n    e.stop('enough')", "incomplete"},
		"each call has its own steps": {"dice", `
def on_end(e):
    n = 0
    while n < 300000:
        n += 1`, "verified|0|1|2|3|4"},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := run(t, c.source, c.subject)
			if err != nil {
				t.Fatal(err)
			} else if got := summary(result); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestMistakesAreNamedAtTheirPlace(t *testing.T) {
	const end = "def on_end(e):\n    "
	for source, want := range map[string]string{
		"":                                             "a.star: the script defines no hook",
		"def watch(c, m): return True":                 "a.star: the script defines no hook",
		"def on_cal(e): pass":                          "a.star:1:5: on_cal is no hook (did you mean on_call?)",
		"def state(e): pass":                           "a.star:1:5: state is no hook (did you mean on_state?)",
		end + "pass\ndef invariant(e): pass":           "a.star:3:5: invariant is no hook, and nothing calls it",
		"everypath = True\n" + end + "pass":            "a.star:1:1: everypath is no setting, and nothing uses it (did you mean every_path?)",
		"every_path = 1":                               "a.star:1:1: every_path must be True or False",
		"def on_call(): pass":                          "a.star:1:5: on_call must be a function that takes an event",
		"natives = {'Subjects.read': 3}":               `a.star:1:1: natives must be a dict from names to functions that take an event; see its entry "Subjects.read"`,
		"natives = {'Subjects.minsu': lambda e: 1}":    "Subjects has no method minsu (did you mean minus?)",
		"natives = {'Subject.minus': lambda e: 1}":     "there is no class Subject (did you mean Subjects?)",
		"natives = {'Subjects.minus': lambda e: 'x'}":  "a.star:1:30: lambda cannot give that result for Subjects.minus: x is no int",
		"natives = {'Subjects.minus': lambda e: None}": "cannot give that result for Subjects.minus: null is no int",
		"def on_end(e)":                                "a.star:1:14: got",
		end + "return False":                           "a.star:1:1: on_end returned bool",
		end + "e.fial('p', 'm')":                       "a.star:2:6: event has no .fial (did you mean .fail?)",
		end + "e.place.lien":                           "did you mean .line?",
		end + "e.static('Subjects.lfet')":              "a.star:2:13: static: Subjects has no static field lfet (did you mean left?)",
		end + "e.instances('Subjcts')":                 "there is no class Subjcts (did you mean Subjects?)",
		end + "e.local('x')":                           "no variable x is in scope",
		end + "e.choose([1, 2])":                       "a.star:2:13: choose: Choose cannot be used there",
		end + "while True: pass":                       "limit of 10000000 steps",
		"seen = []\n" + end + "seen.append(1)":         "A hook cannot change a global",
		"def watch(c, m): pass\ndef on_call(e): pass":  "a.star:1:1: watch must return True or False",
		"def on_call(e):\n    e.remember('k', e.recall('k') or e.args)\n    [list(a) for a in e.recall('k')]": "after its hook had returned",
	} {
		if _, err := run(t, source, "subtract"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
	for source, want := range map[string]string{
		"def rank(e): return 0.5":           "a.star:1:1: rank must return an int",
		"def order(e, choices): return [1]": "a.star:1:1: order must return a list of some of its choices, and 1 is none",
		"def order(e, choices): pass":       "a.star:1:1: order must return a list of some of its choices, not NoneType",
		"def finish(report): report.state":  "did you mean .states?",
	} {
		if _, err := run(t, source, "dice"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}
