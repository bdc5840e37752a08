package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var headerLine = regexp.MustCompile(`(?m)^// (expect|args):(.*)$`)

// program is a Java file, with the headers that e2e/doc.go describes.
type program struct {
	path, name string
	expect     string
	args       []string
}

func (p program) String() string { return strings.Join(append([]string{p.name}, p.args...), " ") }

// readPrograms reads the programs chosen as "NAME [ARGS]", or else all in the folder.
func readPrograms(folder string, chosen []string) ([]program, error) {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.java"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("found no programs in %s; run this from the top of the checkout", folder)
	}
	if len(chosen) == 0 {
		for _, path := range paths {
			chosen = append(chosen, strings.TrimSuffix(filepath.Base(path), ".java"))
		}
	}
	var programs []program
	for _, choice := range chosen {
		name, args, _ := strings.Cut(choice, " ")
		p, err := readProgram(folder, name)
		if err != nil {
			return nil, err
		}
		if args != "" {
			p.args = strings.Fields(args)
		}
		programs = append(programs, p)
	}
	return programs, nil
}

func readProgram(folder, name string) (program, error) {
	p := program{path: filepath.Join(folder, name+".java"), name: name}
	source, err := os.ReadFile(p.path)
	if err != nil {
		return p, err
	}
	for _, header := range headerLine.FindAllStringSubmatch(string(source), -1) {
		if header[1] == "expect" {
			p.expect = strings.TrimSpace(header[2])
		} else {
			p.args = strings.Fields(header[2])
		}
	}
	if p.expect == "" {
		return p, fmt.Errorf("%s has no '// expect:' line", p.path)
	}
	return p, nil
}
