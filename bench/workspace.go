package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/javac"
)

// workspace is a scratch folder with the binary and the compiled programs.
type workspace struct {
	settings
	folder, binary, classes string
}

func prepare(ctx context.Context, s settings, folder, sources string) (*workspace, error) {
	jdk, err := classpath.FindJDK(s.jdk)
	if err != nil {
		return nil, err
	}
	s.jdk = jdk.Home
	w := &workspace{s, folder, filepath.Join(folder, "sojourner"), filepath.Join(folder, "classes")}
	if err := runTool(ctx, "", "go", "build", "-o", w.binary, "./cmd/sojourner"); err != nil {
		return nil, err
	}
	// This also leaves the API jar in the cache, so that no timed run has to compile it.
	compiler := javac.New(jdk)
	defer func() { _ = compiler.Close() }()
	api, err := compiler.APIJar(ctx)
	if err != nil {
		return nil, err
	}
	files, _ := filepath.Glob(filepath.Join(sources, "*.java"))
	if err := runTool(ctx, "", jdk.Tool("javac"), append([]string{"-g", "-cp", api, "-d", w.classes}, files...)...); err != nil {
		return nil, err
	}
	fmt.Printf("JDK %d, %s, %s/%s, %d cores.\n\n", jdk.Release, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	return w, nil
}

func runTool(ctx context.Context, folder, tool string, args ...string) error {
	command := exec.CommandContext(ctx, tool, args...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", tool, err, output)
	}
	return nil
}

// sojourner returns a trial that checks a program, and insists on the answer in its header.
func (w *workspace) sojourner(p program, flags ...string) trial {
	report := filepath.Join(w.folder, "result.json")
	command := slices.Concat([]string{w.binary, "check", "--jdk", w.jdk, "--json", report, "-cp", w.classes}, flags, []string{p.name, "--"}, p.args)
	return func(ctx context.Context) (measurement, error) {
		_ = os.Remove(report) // or a crash would pass for the last run's answer
		m, output, err := w.measure(ctx, command...)
		if err != nil {
			return m, err
		}
		var result struct {
			Verdict    string
			Violations []struct{ Kind, Exception string }
			Stats      struct{ States uint64 }
		}
		data, err := os.ReadFile(report)
		if err := errors.Join(err, json.Unmarshal(data, &result)); err != nil {
			return m, fmt.Errorf("%s left no result:\n%s", p, output)
		}
		got := result.Verdict
		if len(result.Violations) > 0 {
			if got = result.Violations[0].Kind; got == "exception" {
				got += " " + result.Violations[0].Exception
			}
		}
		if got != p.expect {
			return m, fmt.Errorf("%s: got %s, want %s:\n%s", p, got, p.expect, strings.TrimSpace(output))
		}
		m.states = result.Stats.States
		return m, nil
	}
}
