package feature

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/livelock"
	"github.com/sojourner-mc/sojourner/internal/temporal"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// formulas has one on each line of its setting.
var formulas = feature{
	name: string(temporal.Kind),
	install: func(o *engine.Options, setting string) error {
		for formula := range strings.SplitSeq(setting, "\n") {
			if err := temporal.Install(o, formula, temporal.Source{Place: "--ltl"}); err != nil {
				return err
			}
		}
		return nil
	},
}

// specification's setting is an annotation's name, its class and its value, with a blank between them.
var specification = feature{
	name: "ltl-spec",
	notices: func(class *classfile.Class) (string, bool) {
		for _, name := range [...]string{"LTLSpec", "LTLSpecFile"} {
			if found := class.Annotation(class.Attributes, "Lgov/nasa/jpf/ltl/"+name+";"); found != nil {
				return name + " " + class.Name + " " + classfile.Text(found.First("value")), true
			}
		}
		return "", false
	},
	install: func(o *engine.Options, setting string) error {
		name, rest, _ := strings.Cut(setting, " ")
		class, formula, _ := strings.Cut(rest, " ")
		source := temporal.Source{Place: "@" + name + " on " + strings.ReplaceAll(class, "/", "."), Class: class}
		if name == "LTLSpecFile" {
			content, err := os.ReadFile(formula)
			if err != nil {
				return &verdict.InputError{Text: fmt.Sprintf("cannot read the file of %s: %v.\nName a file from the working folder, or use @LTLSpec.", source.Place, err)}
			}
			formula = string(content)
		}
		return temporal.Install(o, formula, source)
	},
}

var livelocks = feature{
	name: string(livelock.Kind),
	install: func(o *engine.Options, _ string) error {
		o.Claims = append(slices.Clip(o.Claims), livelock.Claim)
		return nil
	},
}
