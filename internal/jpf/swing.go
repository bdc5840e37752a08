package jpf

import (
	"github.com/sojourner-mc/sojourner/internal/swing"
)

const (
	uiScriptKey = "awt.script"
	uiTreeKey   = "event.tree.class"
)

var swingKeys = []keyRow{
	{name: uiScriptKey, note: "What the user of a Swing program does, as `--ui-script`; see [swing.md](swing.md)."},
	{name: uiTreeKey, old: []string{"event.class"}, note: "The same, as a subclass of `gov.nasa.jpf.awt.UIActionTree` on `classpath` or `native_classpath`."},
	{name: "awt.force_states", support: needless, note: "The user's place in the script is part of the state."},
}

// askUser gives a Swing program its user. With neither key, the one of jpf-awt only watches.
func (t *translation) askUser() {
	user := swing.User{Tree: t.String(uiTreeKey, "")}
	_, used := t.Uses("jpf-awt")
	switch _, byFlag := t.options.Asked[swing.Feature]; {
	case byFlag || !used && user.Tree == "" && !t.Has(uiScriptKey):
		return
	case user.Tree != "" && t.Has(uiScriptKey):
		t.Reject(uiScriptKey, "%s and %s each say what the user does.\nSet one of them.", uiScriptKey, uiTreeKey)
	case t.Has(uiScriptKey):
		var err error
		if user, err = swing.Scripted(t.Path(uiScriptKey, "")); err != nil {
			t.Reject(uiScriptKey, "%v", err)
		}
	case user.Tree == "":
		t.warnings = append(t.warnings, "neither "+uiScriptKey+" nor "+uiTreeKey+" is set, so the user does nothing.")
	}
	t.options.Ask(swing.Feature, user.String())
}
