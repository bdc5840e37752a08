package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	jpfStates  = regexp.MustCompile(`states:\s+new=(\d+)`)
	spinStates = regexp.MustCompile(`([\d.e+]+) states, stored`)
)

// twinMacros names the macro in each Promela twin that stands for each of the program's arguments.
var twinMacros = map[string][]string{"ChoiceGrid": {"S"}, "Philosophers": {"N", "MEALS"}}

// pathFinder returns a trial of Java PathFinder, with its default settings, on the same class files.
func (w *workspace) pathFinder(p program) trial {
	command := slices.Concat(strings.Fields(w.jpf), []string{"+classpath=" + w.classes, p.name}, p.args)
	return func(ctx context.Context) (measurement, error) {
		m, output, err := w.measure(ctx, command...)
		if err != nil {
			return m, err
		}
		if !strings.Contains(output, "JavaPathfinder") {
			return m, fmt.Errorf("-jpf did not start Java PathFinder; its paths must be absolute:\n%s", output)
		}
		m.states = count(jpfStates, output)
		if !pathFinderAgrees(output, p.expect) {
			return m, noAnswer("no answer")
		}
		return m, nil
	}
}

func pathFinderAgrees(output, expect string) bool {
	_, results, _ := strings.Cut(output, "= results")
	switch kind, exception, _ := strings.Cut(expect, " "); kind {
	case "verified":
		return strings.Contains(results, "no errors detected") && !strings.Contains(output, "search constraint")
	case "assertion":
		return strings.Contains(results, "AssertionError")
	case "deadlock":
		return strings.Contains(results, "NotDeadlockedProperty")
	default:
		return exception != "" && strings.Contains(results, exception)
	}
}

// spinVerifier compiles a program's Promela twin, and returns a trial of the verifier alone.
func (w *workspace) spinVerifier(ctx context.Context, p program) (trial, error) {
	macros := twinMacros[p.name]
	if len(macros) != len(p.args) {
		return nil, fmt.Errorf("%s takes %d arguments", p.name, len(macros))
	}
	model, err := os.ReadFile(strings.TrimSuffix(p.path, ".java") + ".pml")
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(w.folder, "model.pml"), model, 0o600); err != nil {
		return nil, err
	}
	var args []string
	for i, macro := range macros {
		args = append(args, "-D"+macro+"="+p.args[i])
	}
	if err := runTool(ctx, w.folder, "spin", append(args, "-a", "model.pml")...); err != nil {
		return nil, err
	}
	if err := runTool(ctx, w.folder, "cc", "-O2", "-DSAFETY", "-o", "pan", "pan.c"); err != nil {
		return nil, err
	}
	return func(ctx context.Context) (measurement, error) {
		m, output, err := w.measure(ctx, filepath.Join(w.folder, "pan"), "-w24")
		if err != nil {
			return m, err
		}
		m.states = count(spinStates, output)
		if !strings.Contains(output, "errors: 0") || strings.Contains(output, "too small") || strings.Contains(output, "not completed") {
			return m, noAnswer("no answer")
		}
		return m, nil
	}, nil
}

// count reads the number that a pattern captures, or 0. Spin writes large ones with an exponent.
func count(pattern *regexp.Regexp, output string) uint64 {
	match := pattern.FindStringSubmatch(output)
	if match == nil {
		return 0
	}
	n, _ := strconv.ParseFloat(match[1], 64)
	return uint64(n)
}
