package jpf

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/guards"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

var guardListeners = []classRow{
	guardListener("NonnullChecker", "`@Nonnull` and `@NonNull`", guards.Nonnull),
	guardListener("ConstChecker", "`@Const` and `@Immutable`", guards.Const),
	guardListener("LockChecker", "`@GuardedBy`", guards.GuardedBy),
	guardListener("NonSharedChecker", "`@NonShared`", guards.NonShared),
	guardListener("SharedChecker", "`@Shared` and `@NonShared`", guards.Shared, guards.NonShared),
	guardListener("SandBoxChecker", "`@SandBox`", guards.SandBox),
}

// autoloaded gives the check of each annotation in listener.autoload, by its simple name.
var autoloaded = map[string]string{
	"Nonnull": guards.Nonnull, "NonNull": guards.Nonnull, "Const": guards.Const, "Immutable": guards.Const,
	"GuardedBy": guards.GuardedBy, "NonShared": guards.NonShared, "Shared": guards.Shared, "SandBox": guards.SandBox,
}

func guardListener(name, annotations string, checks ...string) classRow {
	row := classRow{
		name: ".aprop.listener." + name, old: []string{".tools." + name}, role: listenerRole,
		note:    "Checks " + annotations + "; see [annotations.md](annotations.md).",
		install: func(t *translation) { t.guards = append(t.guards, checks...) },
	}
	if name == "NonnullChecker" {
		row.old = append(row.old, ".tools.NonNullChecker", ".aprop.listener.NonNullChecker")
	}
	return row
}

// askGuards is called once the listeners are installed. Only the annotations that something names are checked.
func (t *translation) askGuards() {
	if _, used := t.Uses("jpf-aprop"); used {
		t.guards = guards.All()
	}
	for _, annotation := range t.Classes("listener.autoload") {
		if check, known := autoloaded[simpleName(annotation)]; known && isReplacedAnnotation(annotation) {
			t.guards = append(t.guards, check)
		}
	}
	// jpf-core's checker has milder rules, which take the place of ours.
	mild := config.ClassName(".listener.NonSharedChecker")
	installed := slices.Contains(t.Classes("listener"), mild) || slices.ContainsFunc(t.named, func(n namedClass) bool { return n.class == mild })
	wanted := t.Given("nonshared.throw_on_cycle") || slices.Contains(t.Classes("listener.gov.nasa.jpf.annotation.NonShared"), mild)
	if slices.Contains(t.guards, guards.NonShared) && (installed || wanted) {
		t.guards = slices.DeleteFunc(t.guards, func(check string) bool { return check == guards.NonShared })
		if row, _ := findClass(listenerRole, mild); !installed {
			row.install(t)
		}
	}
	t.options.Ask(guards.Feature, guards.Only+strings.Join(t.guards, ","))
}
