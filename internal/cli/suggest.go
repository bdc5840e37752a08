package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// nearest returns the candidate that a name is most likely a slip for, or "" if none is close.
func nearest(name string, candidates []string) string {
	name = strings.ToLower(name)
	best, bound := "", max(len(name)/3, 2)+1
	for _, candidate := range candidates {
		if max(len(candidate)-len(name), len(name)-len(candidate)) >= bound {
			continue
		}
		if distance := levenshtein.ComputeDistance(name, strings.ToLower(candidate)); distance < bound {
			best, bound = candidate, distance
		}
	}
	return best
}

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
