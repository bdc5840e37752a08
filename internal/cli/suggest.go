package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/text"
)

func nearest(name string, candidates []string) string { return text.Nearest(name, candidates) }

// explainFlagError offers the nearest flag in place of an unknown one.
func explainFlagError(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	name := unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		name, err = letters, fmt.Errorf("unknown flag: -%s", letters)
	}
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if near := nearest(name, names); near != "" && len(name) > 2 {
		return fmt.Errorf("%w. Did you mean --%s?", err, near)
	}
	return err
}
