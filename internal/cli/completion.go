package cli

import (
	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/engine"
)

var flagValues = map[string][]string{
	"search": engine.Searches, "timeouts": {"default", "any"}, "reduction": {"default", "none"}, "storage": {"fingerprints", "exact"},
	"fairness": {"weak", "none"}, "annotations": {"default", "none", "all"},
}

var flagFiles = map[string]string{"listener": "star", "ui-script": "es", "script": "es"}

// offerCompletions tells cobra's completion command of the values that flags and targets can have.
func offerCompletions(command *cobra.Command) {
	// Each fails only for a command that lacks the flag.
	for name, values := range flagValues {
		_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	}
	for name, extension := range flagFiles {
		_ = command.MarkFlagFilename(name, extension)
	}
	_ = command.MarkFlagDirname("jdk")
	switch command.Name() {
	case "check", "run", "scan", "chart":
		command.ValidArgsFunction = cobra.FixedCompletions([]string{"java", "jar", "class"}, cobra.ShellCompDirectiveFilterFileExt)
	}
	for _, sub := range command.Commands() {
		offerCompletions(sub)
	}
}
