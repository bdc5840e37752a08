package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/javac"
)

func (a *app) classpathCommand() *cobra.Command {
	var dir, repository string
	command := &cobra.Command{
		Use:   "classpath [flags]",
		Short: "Print the path of the API jar, to compile against",
		Example: `  javac -g -cp "$(sojourner classpath)" -d classes Dice.java
  sojourner classpath --maven-repo ~/.m2/repository`,
		Args: cobra.NoArgs,
		Run: a.action(func(command *cobra.Command, _ []string) (int, error) {
			jdk, err := classpath.FindJDK(dir)
			if err != nil {
				return 0, err
			}
			compiler := javac.New(jdk)
			defer func() { _ = compiler.Close() }()
			jar, err := compiler.APIJar(command.Context())
			if repository != "" {
				jar, err = compiler.Publish(command.Context(), repository)
			}
			if err == nil {
				_, err = fmt.Fprintln(a.Out, jar)
			}
			return statusSuccess, err
		}),
	}
	addJDKFlag(command.Flags(), &dir, defaultJDKHelp)
	command.Flags().Var(parsed(&repository, parseText), "maven-repo", "write the jar, its POM and its sources into the Maven repository `DIR`")
	return command
}
