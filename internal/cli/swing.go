package cli

import (
	"errors"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/swing"
)

const mostExploredActions = 1000

// uiFlags give a Swing program its user.
type uiFlags struct {
	script  string
	explore int
}

func (f *uiFlags) add(flags *pflag.FlagSet) {
	flags.Var(parsed(&f.script, parseText), "ui-script", "run a Swing program under a user who follows the script in `FILE`")
	flags.Var(parsed(&f.explore, parseActions), "ui-explore", "run a Swing program under a user who tries every sequence of up to `N` actions")
}

func parseActions(written string) (int, error) {
	count, err := strconv.Atoi(written)
	if err != nil || count < 1 || count > mostExploredActions {
		return 0, errors.New("give a number of actions from 1 to " + strconv.Itoa(mostExploredActions))
	}
	return count, nil
}

func (f *uiFlags) prepare(o *engine.Options) (err error) {
	user := swing.User{Explore: f.explore}
	switch {
	case f.script != "" && f.explore > 0:
		return inputErrorf("--ui-script and --ui-explore each say what the user does.\nGive one of them.")
	case f.script != "":
		user, err = swing.Scripted(f.script)
	case f.explore == 0:
		return nil
	}
	o.Ask(swing.Feature, user.String())
	return err
}
