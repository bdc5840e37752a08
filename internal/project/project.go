// Package project asks Maven or Gradle where a project's classes, dependencies and sources are.
package project

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Layout lists only what exists.
type Layout struct {
	// ClassPath is that of the tests, and begins with the project's own folders.
	ClassPath, Sources []string
}

type tool struct {
	name, command, wrapper string
	buildFiles             []string
	// prepare gives the arguments that build the tests and describe them in an empty folder, and read reads that.
	prepare func(folder string) ([]string, error)
	read    func(folder string) (Layout, error)
}

var tools = []*tool{maven, gradle}

// Project is a folder with a build file.
type Project struct {
	Folder string
	tool   *tool
}

// Tool is "Maven" or "Gradle".
func (p *Project) Tool() string { return p.tool.name }

// Find gives the innermost project around a folder, or nil.
func Find(folder string) *Project {
	for folder := range ancestors(folder) {
		for _, t := range tools {
			if slices.ContainsFunc(t.buildFiles, func(name string) bool { return exists(filepath.Join(folder, name)) }) {
				return &Project{folder, t}
			}
		}
	}
	return nil
}

func ancestors(folder string) func(func(string) bool) {
	return func(yield func(string) bool) {
		at, err := filepath.Abs(folder)
		for err == nil && yield(at) && at != filepath.Dir(at) {
			at = filepath.Dir(at)
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func mistake(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}

// Ask has the tool compile the project and its tests, on the JDK in a folder unless that is "".
func (p *Project) Ask(ctx context.Context, javaHome string) (Layout, error) {
	program, err := p.program()
	if err != nil {
		return Layout{}, err
	}
	answers, err := os.MkdirTemp("", "sojourner-")
	if err != nil {
		return Layout{}, mistake("cannot make a temporary folder: %v.\nSet TMPDIR to a folder that can be written.", err)
	}
	defer func() { _ = os.RemoveAll(answers) }() // a leftover does no harm
	args, err := p.tool.prepare(answers)
	if err != nil {
		return Layout{}, err
	}
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.WaitDelay = p.Folder, time.Second // a daemon may keep the output open
	if javaHome != "" {
		command.Env = append(command.Environ(), "JAVA_HOME="+javaHome)
	}
	output, _ := command.CombinedOutput()
	if ctx.Err() != nil {
		return Layout{}, ctx.Err()
	} else if command.ProcessState == nil || !command.ProcessState.Success() {
		return Layout{}, mistake("%s could not build the project in %s:\n%s\nMend the build, or give --classpath.", p.tool.name, p.Folder, complaints(output))
	}
	layout, err := p.tool.read(answers)
	if layout.ClassPath, layout.Sources = tidy(layout.ClassPath), tidy(layout.Sources); err == nil && layout.ClassPath == nil {
		err = mistake("%s knows of no Java classes in %s.\nRun this in the folder of a Java project, or give --classpath.", p.tool.name, p.Folder)
	}
	return layout, err
}

// program prefers the project's wrapper, which pins the tool's version.
func (p *Project) program() (string, error) {
	for folder := range ancestors(p.Folder) {
		if Find(folder) == nil {
			break
		} else if wrapper, err := exec.LookPath(filepath.Join(folder, p.tool.wrapper)); err == nil {
			return wrapper, nil
		}
	}
	program, err := exec.LookPath(p.tool.command)
	if err != nil {
		return "", mistake("%s is a %s project, but there is no %s on PATH.\nInstall %[2]s, or give --classpath.", p.Folder, p.tool.name, p.tool.command)
	}
	return program, nil
}

func complaints(output []byte) string {
	const most = 14
	var lines []string
	for line := range bytes.Lines(output) {
		if trimmed := strings.TrimRight(string(line), " \r\n"); trimmed != "" && !strings.HasPrefix(trimmed, "WARNING:") && len(lines) < most {
			lines = append(lines, "  "+text.Escape(text.Clip(trimmed, 400)))
		}
	}
	return strings.Join(lines, "\n")
}

func tidy(paths []string) (kept []string) {
	seen := map[string]bool{}
	for _, path := range paths {
		if !seen[path] && exists(path) {
			seen[path], kept = true, append(kept, path)
		}
	}
	return kept
}
