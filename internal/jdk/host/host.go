// Package host holds what a machine's natives know of the world outside it.
package host

import (
	"io"

	"github.com/sojourner-mc/sojourner/internal/vfs"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Host is the surroundings of one machine.
type Host struct {
	// Properties are the system properties that the program starts with.
	Properties map[string]string
	// In, Out and Err are the real streams. A search has none: it reads Stdin, and prints in the model.
	In       io.Reader
	Out, Err io.Writer
	Stdin    []byte
	// Gate, if set, stands between a search and the real files and variables.
	Gate vfs.Gate
	// EnumerateRandom makes choices of bounded random numbers.
	EnumerateRandom bool
	Options
	// Settings are the keys that the program can read. Steers, if set, reports whether a search
	// would have had to know of a key's value from its start.
	Settings map[string]string
	Steers   func(key string) bool
	// OutsideSearch is set in the part of a test that only asks for searches.
	OutsideSearch bool
}

type key struct{}

// Attach gives a machine its host.
func Attach(m *vm.Machine, h *Host) { m.Extensions[key{}] = h }

// Of is a machine's host.
func Of(m *vm.Machine) *Host { return m.Extensions[key{}].(*Host) }

// Nothing is a native with no effect and a zero result.
func Nothing(*vm.Call) {}

// Constant is a native that always gives the same number.
func Constant(value uint64) vm.Native { return func(c *vm.Call) { c.Return(value) } }

// Refuse is a native that ends the execution as incomplete, because of what a phrase names.
func Refuse(what string) vm.Native { return func(c *vm.Call) { c.Unsupported(what) } }
