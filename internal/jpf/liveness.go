package jpf

import (
	"github.com/sojourner-mc/sojourner/internal/livelock"
	"github.com/sojourner-mc/sojourner/internal/ltl"
	"github.com/sojourner-mc/sojourner/internal/temporal"
)

const ltlNote = "`@LTLSpec` takes effect by itself, on executions that end and on those that do not; see [liveness.md](liveness.md)."

var livenessClasses = []classRow{
	{name: ".ltl.ddfs.InfiniteListener", old: []string{".ltl.ddfs.FiniteListener"}, role: listenerRole, support: needless, note: ltlNote},
	{name: ".ltl.ddfs.DDFSearch", role: searchRole, kind: temporal.Kind, note: "Under weak fairness, unless `--fairness none` is given."},
	{name: ".listener.EndlessLoopDetector", role: listenerRole, kind: livelock.Kind, install: askForLivelocks, note: "As `--livelock`."},
	{name: ".listener.NoStateCycles", role: listenerRole, note: "As `--livelock --fairness none`.", install: func(t *translation) {
		askForLivelocks(t)
		t.options.Unfair = true
	}},
}

var livenessKeys = []keyRow{
	{name: "ltl", note: "A formula, as for `--ltl`.", apply: func(t *translation, key string) {
		if formula := t.String(key, ""); formula != "" {
			t.options.Ask(string(temporal.Kind), ltl.Tidy(formula))
		}
	}},
	{name: "finite", support: needless, note: ltlNote},
	{name: "ltl.*", support: ignored, note: "The formula comes from `@LTLSpec`, the key `ltl` or `--ltl`."},
}

func askForLivelocks(t *translation) { t.options.Ask(string(livelock.Kind), "") }
