// Package enginetest makes programs for the tests that run the engine in their own process.
package enginetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/javac"
)

// Compile compiles sources, by class name, and returns a program that lacks only its main class.
func Compile(t testing.TB, sources map[string]string) engine.Program {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	jdk, err := classpath.FindJDK("")
	must(err)
	compiler := javac.New(jdk)
	t.Cleanup(func() { must(compiler.Close()) })
	api, err := compiler.APIJar(t.Context())
	must(err)
	folder := t.TempDir()
	args := []string{"-J-XX:TieredStopAtLevel=1", "-g", "-nowarn", "-cp", api, "-d", folder}
	for name, source := range sources {
		args = append(args, filepath.Join(folder, name+".java"))
		must(os.WriteFile(args[len(args)-1], []byte(source), 0o600))
	}
	if output, err := exec.CommandContext(t.Context(), jdk.Tool("javac"), args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	path, err := classpath.Open(folder, jdk.Release)
	must(err)
	t.Cleanup(func() { must(path.Close()) })
	compiler.AddAPI(t.Context(), path)
	return engine.Program{JDK: jdk, Path: path}
}
