// Package statechart asks a search to run a statechart, and tells the result in the chart's terms.
package statechart

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/eventscript"
	"github.com/sojourner-mc/sojourner/internal/jdk/chartapi"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const (
	// Feature is the name under which a search is asked.
	Feature = "chart"
	// Main is the class that runs the chart named by its first argument.
	Main = "gov.nasa.jpf.sc.StateMachine"
)

// Request is what a search is asked.
type Request struct {
	chartapi.Settings
	// IsTarget is set if the program's main class is the chart, rather than one that runs it.
	IsTarget bool `json:"isTarget,omitempty"`
}

// Ask wants a chart run.
func Ask(o *engine.Options, r Request) {
	setting, _ := json.Marshal(r) // it is plain data
	o.Ask(Feature, string(setting))
}

// Install equips a search that was asked.
func Install(o *engine.Options, setting string) error {
	var r Request
	if err := json.Unmarshal([]byte(setting), &r); err != nil {
		return &verdict.InputError{Text: "the saved settings of the statechart are damaged.\nCheck the chart again."}
	}
	session, err := chartapi.NewSession(r.Settings)
	if err == nil {
		o.Fittings = append(slices.Clip(o.Fittings), session)
	}
	return err
}

// IsTarget reports whether a search was asked to run its program's main class as a chart.
func IsTarget(asked map[string]string) bool {
	var r Request
	return asked[Feature] != "" && json.Unmarshal([]byte(asked[Feature]), &r) == nil && r.IsTarget
}

// Driven is the program that runs a chart. It leaves any other as it is.
func Driven(p engine.Program, asked map[string]string) engine.Program {
	if IsTarget(asked) {
		p.Main, p.Args = Main, append([]string{p.Main}, p.Args...)
	}
	return p
}

// Read loads a script, or gives nil for no file. Its error is a *verdict.InputError.
func Read(file string) (*chartapi.Source, error) {
	if file == "" {
		return nil, nil
	}
	source := &chartapi.Source{File: file}
	opened, err := os.Open(file)
	if err == nil {
		source.Text, err = io.ReadAll(io.LimitReader(opened, eventscript.MaxBytes+1))
		_ = opened.Close() // it was only read
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &verdict.InputError{Text: fmt.Sprintf("cannot read the script %s: %v.\nCheck the file's path.", text.Escape(file), failure.Err)}
	}
	return source, err
}

// Name lists the states that a flag or a key gives.
func Name(states []string, by string) (named []chartapi.Named) {
	for _, state := range states {
		named = append(named, chartapi.Named{State: state, By: by})
	}
	return named
}
