// Command sojourner is a model checker for Java programs.
package main

import (
	"os"

	"github.com/sojourner-mc/sojourner/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
