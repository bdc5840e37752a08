// Package star runs the user's Starlark scripts. A script sees only the values that it is given,
// and each of its faults is a *verdict.InputError that names the place.
package star

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// The step limit ends a script, so it may have the loops that plain Starlark forbids.
var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// Script is a compiled script. It may be started many times, and from many goroutines.
type Script struct {
	path    string
	program *starlark.Program
}

// Compile reads a script.
func Compile(path string) (*Script, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return nil, fault(path, "cannot read the script: "+err.Error())
	}
	if bytes.IndexByte(source, 0) >= 0 {
		return nil, fault(path, "this is not UTF-8 text; save the script as UTF-8")
	}
	_, program, err := starlark.SourceProgramOptions(dialect, path, bytes.TrimPrefix(source, []byte("\ufeff")), builtins.Has)
	if err != nil {
		return nil, placed(err, path)
	}
	if program.NumLoads() > 0 {
		_, position := program.Load(0)
		return nil, fault(position.String(), "load is not available; a script is one file")
	}
	return &Script{path, program}, nil
}

// Instance is a script that has run its top level. Its globals stay mutable from call to call.
type Instance struct {
	path    string
	thread  *starlark.Thread
	globals starlark.StringDict
}

// Start runs the top level. The steps are shared by that and all later calls. Each print is passed
// on as one escaped line, and an error from it stops the script.
func (s *Script) Start(steps uint64, printLine func(string) error) (*Instance, error) {
	thread := &starlark.Thread{
		Print: func(thread *starlark.Thread, line string) {
			if err := printLine(text.Escape(line)); err != nil {
				thread.Cancel(err.Error())
			}
		},
		OnMaxSteps: func(thread *starlark.Thread) {
			thread.Cancel(fmt.Sprintf("the script reached its limit of %d steps; look for a loop that does not end", steps))
		},
	}
	thread.SetMaxExecutionSteps(steps)
	globals, err := s.program.Init(thread, builtins)
	if err != nil {
		return nil, placed(err, s.path)
	}
	return &Instance{s.path, thread, globals}, nil
}

// Call runs one of the script's functions.
func (i *Instance) Call(name string, args ...starlark.Value) (starlark.Value, error) {
	function, ok := i.globals[name].(*starlark.Function)
	if !ok {
		return nil, fault(i.path, "the script defines no function named "+name)
	}
	result, err := starlark.Call(i.thread, function, args, nil)
	if err != nil {
		return nil, placed(err, function.Position().String())
	}
	return result, nil
}

// placed words an error at its own place in the script, or else at the fallback.
func placed(err error, fallback string) error {
	if e, ok := errors.AsType[syntax.Error](err); ok {
		return fault(e.Pos.String(), e.Msg)
	}
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		return fault(list[0].Pos.String(), list[0].Msg)
	}
	if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		// The frames of built-in functions have no line.
		for _, frame := range e.CallStack {
			if frame.Pos.Line > 0 {
				fallback = frame.Pos.String()
			}
		}
	}
	return fault(fallback, strings.TrimPrefix(err.Error(), "Starlark computation cancelled: "))
}

func fault(place, message string) error {
	return &verdict.InputError{Text: text.Escape(place + ": " + message)}
}
