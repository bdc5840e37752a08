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

	"github.com/zeebo/xxh3"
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
	digest  string
	syntax  *syntax.File
	program *starlark.Program
}

// Compile reads a script.
func Compile(path string) (*Script, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return nil, Fault(path, "cannot read the script: "+err.Error())
	}
	if bytes.IndexByte(source, 0) >= 0 {
		return nil, Fault(path, "this is not UTF-8 text; save the script as UTF-8")
	}
	source = bytes.ReplaceAll(bytes.TrimPrefix(source, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	tree, program, err := starlark.SourceProgramOptions(dialect, path, source, builtins.Has)
	if err != nil {
		return nil, placed(err, path)
	}
	if program.NumLoads() > 0 {
		_, position := program.Load(0)
		return nil, Fault(position.String(), "load is not available; a script is one file")
	}
	return &Script{path, fmt.Sprintf("%032x", xxh3.Hash128(source).Bytes()), tree, program}, nil
}

// Digest identifies the script's text, whatever its line ends.
func (s *Script) Digest() string { return s.digest }

// Global is a name that a script's top level binds.
type Global struct {
	Name, Place string
	// Used is set if the script names it anywhere else.
	Used bool
}

// Globals lists them in the script's order.
func (s *Script) Globals() []Global {
	uses := map[*resolve.Binding]int{}
	syntax.Walk(s.syntax, func(node syntax.Node) bool {
		if name, is := node.(*syntax.Ident); is && name.Binding != nil {
			uses[name.Binding.(*resolve.Binding)]++
		}
		return true
	})
	var globals []Global
	for _, binding := range s.syntax.Module.(*resolve.Module).Globals {
		globals = append(globals, Global{binding.First.Name, binding.First.NamePos.String(), uses[binding] > 1})
	}
	return globals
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
		return nil, Fault(i.path, "the script defines no function named "+name)
	}
	return i.call(function, args)
}

// Freeze makes the globals constant, and returns them.
func (i *Instance) Freeze() starlark.StringDict {
	i.globals.Freeze()
	return i.globals
}

// CallAfresh runs a function with all of the steps that Start was given, unless another is still running.
func (i *Instance) CallAfresh(function *starlark.Function, args ...starlark.Value) (starlark.Value, error) {
	if i.thread.CallStackDepth() == 0 {
		i.thread.Steps = 0
	}
	return i.call(function, args)
}

func (i *Instance) call(function *starlark.Function, args starlark.Tuple) (starlark.Value, error) {
	result, err := starlark.Call(i.thread, function, args, nil)
	if err != nil {
		return nil, placed(err, function.Position().String())
	}
	return result, nil
}

// placed words an error at its own place in the script, or else at the fallback.
func placed(err error, fallback string) error {
	if e, ok := errors.AsType[syntax.Error](err); ok {
		return Fault(e.Pos.String(), e.Msg)
	}
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		return Fault(list[0].Pos.String(), list[0].Msg)
	}
	if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		// The frames of built-in functions have no line.
		for _, frame := range e.CallStack {
			if frame.Pos.Line > 0 {
				fallback = frame.Pos.String()
			}
		}
	}
	return Fault(fallback, strings.TrimPrefix(err.Error(), "Starlark computation cancelled: "))
}

// Fault is an error at a place in a script.
func Fault(place, message string) error {
	return &verdict.InputError{Text: text.Escape(place + ": " + message)}
}
