// Package engine joins the machine, the reduction and the search into the three things that
// Sojourner does with a program: run it, check it, and replay a counterexample.
package engine

import (
	"context"
	"errors"
	"io"
	"maps"
	"time"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/model"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vfs"
	"github.com/sojourner-mc/sojourner/internal/vm"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// Program is a compiled Java program and the JDK that it runs on.
type Program struct {
	JDK        *classpath.JDK
	Path       *classpath.Path
	Main       string // a binary name such as "shop.Main"
	Args       []string
	Properties map[string]string
	// Models holds the user's stand-ins, or is nil.
	Models *model.Set
	// Gate, if set, is shown each real file that the program looks for.
	Gate vfs.Gate
	// library, if set, takes the place of the usual one.
	library *vm.Library
	// extend, if set, gives each machine what the test driver's natives need.
	extend func(*vm.Machine)
}

// Semantics are the options that decide which executions exist and which of them fail.
// A counterexample replays only under the semantics that it was found under.
type Semantics struct {
	Outcomes    bool     `json:"outcomes,omitempty"`
	Races       bool     `json:"races,omitempty"`
	IgnoreRaces []string `json:"ignoreRaces,omitempty"` // field patterns, with * as the wildcard
	// RacesIn and RacesNotIn pick, as text.Selects does, the methods whose accesses can make a race a violation.
	RacesIn         []string `json:"racesIn,omitempty"`
	RacesNotIn      []string `json:"racesNotIn,omitempty"`
	Spurious        bool     `json:"spurious,omitempty"`
	AnyTimeout      bool     `json:"anyTimeout,omitempty"`
	EnumerateRandom bool     `json:"enumerateRandom,omitempty"`
	NoReduction     bool     `json:"noReduction,omitempty"`
	// All goes on after a violation. An uncaught exception then lets the other threads run first.
	All   bool `json:"all,omitempty"`
	Exact bool `json:"exact,omitempty"`
	// Unchecked lists the built-in properties that are not checked: Deadlock, and Exception with its assertions.
	Unchecked []verdict.Kind `json:"unchecked,omitempty"`
	// Settings holds the keys of a configuration, for the program and the listeners to read.
	Settings    map[string]string `json:"settings,omitempty"`
	Natives     host.Options      `json:"natives,omitzero"`
	Preemptions *int              `json:"preemptions,omitempty"`
	Stdin       []byte            `json:"stdin,omitempty"`
	// Unfair lets an endless execution neglect a thread that is always ready.
	Unfair bool `json:"unfair,omitempty"`
	// Asked holds the setting of each further check that is wanted, by its name; package feature installs them.
	Asked map[string]string `json:"asked,omitempty"`
}

// Ask wants a further check.
func (s *Semantics) Ask(feature, setting string) {
	asked := map[string]string{}
	maps.Copy(asked, s.Asked)
	asked[feature], s.Asked = setting, asked
}

// Options steer a search.
type Options struct {
	Semantics
	Search      string // one of Searches; "" is "auto"
	Seed        uint64
	Workers     int
	TimeLimit   time.Duration // 0 is none
	MemoryLimit uint64        // bytes, for the whole process; 0 is none
	// Extensions listen to the search, which then has one worker and, unless Search says so, takes no samples.
	Extensions []ext.Extension
	// Weavers add checks to the program's code.
	Weavers []weave.Weaver
	// Slicer, if set, cuts out of the program's code what no property depends on. A failure is then sought again without it.
	Slicer weave.Weaver
	// Approximation, if set, gives the search one worker.
	Approximation Approximation
	// Fittings are given each machine before it boots, and are attached to the result.
	Fittings []Fitting
	// Prober, if set, is told what code of the program's is reached.
	Prober vm.Prober
	// Claims are properties of whole executions.
	Claims []Claim
	// Library, if set, takes the place of the usual treatment of the JDK.
	Library *vm.Library
	// Review, if set, may add to a search's result, or find from it that the input was bad.
	Review func(context.Context, Program, Options, *verdict.Result) error
	// Samples, if not 0, is the number of executions that a search by sampling takes.
	Samples uint64
	// AsFound leaves a counterexample as the search found it, rather than shrink it.
	AsFound bool
	// Suspects picks, from a scanned execution, the threads that a guided search starts from.
	Suspects func(*trace.Trace) []*trace.Thread
	// Keys gives meaning to the settings of a TestJPF test, and to those that a program makes as it runs.
	Keys Keys
	// testSettings are those of a TestJPF search. Machines are not shared between different ones.
	testSettings []string
	// WholeTrace records a long failing execution in full, rather than its start and its end.
	WholeTrace bool
	// Notices, if set, is shown each class of the program that a worker loads. If it returns true, Check ends with ErrNoticed.
	Notices func(*classfile.Class) bool
	// Keeper, if set, saves the search as it goes. Spreader, if set, has other processes do it.
	Keeper   Keeper
	Spreader Spreader
	// Began, if set, is when the time limit began to run.
	Began time.Time
	// Progress, when set, is called a few times a second from another goroutine.
	Progress func(verdict.Stats)
}

// Fitting is what the natives of a feature share among machines.
type Fitting interface{ Fit(*vm.Machine) }

func fit(m *vm.Machine, fittings []Fitting) {
	for _, fitting := range fittings {
		fitting.Fit(m)
	}
}

// ErrNoticed ends a search whose options must change.
var ErrNoticed = errors.New("a class asks for a check that the search lacks")

// Keys is what the engine needs to know of Java PathFinder's configuration.
type Keys interface {
	// Configure applies a test's settings. Its error is a *verdict.InputError.
	Configure(options *Options, settings []string) error
	// Steers reports whether a search would have to know of a key's value from its start.
	Steers(key string) bool
	// Property gives the class of the property that a kind of violation breaks, and Class a class's full name.
	Property(kind verdict.Kind) string
	Class(name string) string
}

// furnish tells a machine's natives of the options.
func (o *Options) furnish(h *host.Host) *host.Host {
	h.Stdin, h.EnumerateRandom, h.Options, h.Settings = o.Stdin, o.EnumerateRandom, o.Natives, o.Settings
	if o.Keys != nil {
		h.Steers = o.Keys.Steers
	}
	return h
}

// Streams are the standard streams of a program under Run.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}
