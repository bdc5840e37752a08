package extensions_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner"
)

const module = "github.com/sojourner-mc/sojourner"

const tenLineMain = `package main

import "github.com/sojourner-mc/sojourner"

func main() {
	sojourner.Main(func() sojourner.Listener {
		finish := func(r *sojourner.Report) { r.Add("Mine", "my own section") }
		return sojourner.Listener{Name: "mine", Finish: finish}
	})
}
`

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// buildOutside builds the examples and the ten-line main in a module of their own, where no internal
// package can be imported. It returns the folder of the binaries.
func buildOutside(t *testing.T) string {
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	// The checkout's own requirements stand in for "go mod tidy", which would need the network.
	requirements := strings.Replace(read(t, "../../go.mod"), "module "+module, "module example.com/checker", 1)
	files := map[string]string{
		"go.mod":       fmt.Sprintf("%s\nrequire %s v0.0.0\n\nreplace %[2]s => %q\n", requirements, module, checkout),
		"go.sum":       read(t, "../../go.sum"),
		"mine/main.go": tenLineMain,
	}
	for _, name := range []string{"property/main.go", "heuristic/main.go", "taint/main.go"} {
		if files[name] = read(t, name); strings.Count(files[name], "\n") >= 60 {
			t.Errorf("%s has 60 lines or more", name)
		}
	}
	outside, binaries := t.TempDir(), t.TempDir()
	for name, text := range files {
		path := filepath.Join(outside, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", binaries, "./...")
	build.Dir, build.Env = outside, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binaries
}

func TestUsersOwnBinaries(t *testing.T) {
	binaries, saved := buildOutside(t), filepath.Join(t.TempDir(), "saved.replay")
	for _, c := range []struct {
		command string
		status  int
		want    string
	}{
		{"mine check property/Catalog.java", 0, "my own section"},
		{"property check property/Catalog.java -- locked", 0, "Verified"},
		{"property check --save SAVED property/Catalog.java", 1, "1 reading and 1 writing at once"},
		{"property replay SAVED", 1, "1 reading and 1 writing at once"},
		{"mine replay SAVED", 2, `the extension "exclusive-writes", which this binary lacks`},
		{"heuristic check heuristic/Relay.java", 1, "deadlock"},
		{"heuristic check heuristic/Relay.java -- ordered", 0, "Verified"},
		{"taint check taint/Lookup.java", 1, "the user's input reaches the query"},
		{"taint check taint/Lookup.java -- escaped", 0, "Verified"},
	} {
		words := strings.Fields(c.command)
		for i, word := range words {
			words[i] = strings.ReplaceAll(word, "SAVED", saved)
		}
		command := exec.Command(filepath.Join(binaries, words[0]), words[1:]...)
		output, err := command.CombinedOutput()
		if command.ProcessState.ExitCode() != c.status || !strings.Contains(string(output), c.want) {
			t.Errorf("%s: %v, want status %d and %q in\n%s", c.command, err, c.status, c.want, output)
		}
	}
}

func TestScripts(t *testing.T) {
	for args, want := range map[string]string{
		"--listener starlark/exclusion.star property/Catalog.java":           "1 reading and 1 writing at once",
		"--listener starlark/exclusion.star property/Catalog.java -- locked": "Verified",
		"--listener starlark/ranges.star --all ../LostUpdate.java":           "LostUpdate.visits: 1 to 2",
	} {
		result, err := sojourner.Check(context.Background(), strings.Fields(args))
		if err != nil {
			t.Errorf("%s: %v", args, err)
		} else if !strings.Contains(result.Report, want) {
			t.Errorf("%s: want %q in\n%s", args, want, result.Report)
		}
	}
}
