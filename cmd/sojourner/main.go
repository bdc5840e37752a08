// Command sojourner is a model checker for Java programs.
package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"

	"github.com/sojourner-mc/sojourner/internal/cli"
)

// collectAfter is the size of Go's heap below which collecting it would only delay a short check.
const collectAfter = 24 << 20

func main() { os.Exit(run()) }

func run() int {
	ballast := make([]byte, collectAfter) // never touched, so it costs no memory
	defer runtime.KeepAlive(ballast)
	if path := os.Getenv("SOJOURNER_CPU_PROFILE"); path != "" {
		file, err := os.Create(path)
		if err == nil {
			err = pprof.StartCPUProfile(file)
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "sojourner: no profile will be written:", err)
		}
		defer pprof.StopCPUProfile()
	}
	return cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}
