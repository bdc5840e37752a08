// Package script makes a listener of the user's Starlark script. The names that a script sees are a
// released interface: add to them, and change none.
package script

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/star"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// stepsPerCall bounds the top level, and each call of a hook.
const stepsPerCall = 10_000_000

// Script is a listener's source.
type Script struct {
	*star.Script
	Path   string
	prints io.Writer
}

// Load compiles a script and checks its hooks. Its errors are *verdict.InputError.
func Load(path string, prints io.Writer) (*Script, error) {
	compiled, err := star.Compile(path)
	if err != nil {
		return nil, err
	}
	s := &Script{compiled, path, prints}
	_, err = s.start(false)
	return s, err
}

// Listener runs the script afresh. It is an ext.Extension.
func (s *Script) Listener() ext.Listener {
	r, err := s.start(true)
	if err != nil {
		panic(err) // Load has run the same steps
	}
	return r.listener
}

// run is one run of a script.
type run struct {
	instance *star.Instance
	listener ext.Listener
	// quiet drops what the script prints.
	quiet bool
	figures
}

func (s *Script) start(quiet bool) (r *run, err error) {
	r = &run{listener: ext.Listener{Name: filepath.Base(s.Path)}, quiet: quiet}
	r.instance, err = s.Start(stepsPerCall, func(line string) (err error) {
		if !r.quiet {
			_, err = fmt.Fprintln(s.prints, line)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	// Backtracking cannot undo a change to a global, so a hook that judged by one would be wrong.
	values, hooked := r.instance.Freeze(), false
	for _, global := range s.Globals() {
		value, bind := values[global.Name], hooks[global.Name]
		if bind == nil {
			bind = settings[global.Name]
		}
		switch {
		case value == nil: // its statement did not run
		case bind != nil:
			err = bind(r, value)
			hooked = hooked || !slices.Contains(noHooks, global.Name)
		default:
			err = checkStray(global, value)
		}
		if err != nil {
			return nil, star.Fault(global.Place, global.Name+" "+err.Error())
		}
	}
	if !hooked {
		return nil, star.Fault(s.Path, "the script defines no hook, such as on_call or on_state; see docs/extending.md")
	}
	r.quiet = false
	return r, nil
}

// checkStray refuses what looks like a misspelt hook or setting. To ignore it could turn a violation into a proof.
func checkStray(global star.Global, value starlark.Value) error {
	names := slices.Concat(slices.Sorted(maps.Keys(hooks)), slices.Sorted(maps.Keys(settings)))
	near := text.Nearest(global.Name, names)
	if hooks["on_"+global.Name] != nil {
		near = "on_" + global.Name
	}
	_, callable := value.(starlark.Callable)
	switch {
	case global.Used && (!callable || !strings.HasPrefix(global.Name, "on_")), !callable && settings[near] == nil:
		return nil
	case !callable:
		return fmt.Errorf("is no setting, and nothing uses it (did you mean %s?)", near)
	case near != "":
		return fmt.Errorf("is no hook (did you mean %s?)", near)
	case global.Used:
		return errors.New("is no hook, and only a hook's name may begin with on_")
	}
	return fmt.Errorf("is no hook, and nothing calls it; the hooks are %s", strings.Join(names[:len(hooks)], ", "))
}

// call runs a function of the script's. An error leaves by a panic, as the machine's own signals do.
func (r *run) call(function *starlark.Function, args ...starlark.Value) starlark.Value {
	result, err := r.instance.CallAfresh(function, args...)
	if input, ok := errors.AsType[*verdict.InputError](err); ok && strings.Contains(input.Text, "frozen") {
		input.Text += "\nA hook cannot change a global. Keep state with e.set or e.remember, and figures with e.count or e.collect."
	}
	if err != nil {
		panic(err)
	}
	return result
}

// tell calls a function with an event, and lets use read the result while that is still valid.
func (r *run) tell(function *starlark.Function, e *ext.Event, use func(starlark.Value) error, more ...starlark.Value) {
	defer func(quiet bool) { r.quiet = quiet }(r.quiet)
	r.quiet = e.Again()
	if err := use(r.call(function, append(starlark.Tuple{&event{e, r}}, more...)...)); err != nil {
		panic(star.Fault(function.Position().String(), function.Name()+" "+err.Error()))
	}
}
