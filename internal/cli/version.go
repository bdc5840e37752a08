package cli

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print Sojourner's version",
		Args:  cobra.NoArgs,
		Run: a.action(func(*cobra.Command, []string) (int, error) {
			_, err := fmt.Fprintln(a.Out, "sojourner", version())
			return statusSuccess, err
		}),
	}
}

// release is set by scripts/package.
var release string

func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
