package host

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/text"
)

// Options change what natives do. The zero value is Java as the java command runs it.
type Options struct {
	// TrueFirst reverses the order of a choice between false and true.
	TrueFirst bool `json:"trueFirst,omitempty"`
	// IgnoreAtomic lets threads switch inside atomic sections, and KeepIgnored keeps the executions that a program drops.
	IgnoreAtomic bool `json:"ignoreAtomic,omitempty"`
	KeepIgnored  bool `json:"keepIgnored,omitempty"`
	// Processors, if not 0, makes the program's count of processors a choice from 1 to that.
	Processors int `json:"processors,omitempty"`
	// Assertions are on in the classes that match Enable, as all do if it is empty, and not Disable.
	EnableAssertions  []string `json:"enableAssertions,omitempty"`
	DisableAssertions []string `json:"disableAssertions,omitempty"`
	Handlers          Handling `json:"handlers,omitempty"`
	// RandomSeed, if set, seeds each Random that the program does not seed.
	RandomSeed *int64 `json:"randomSeed,omitempty"`
	// RandomValues lists what an unbounded random number may be, as registers hold it, by its type's letter.
	RandomValues map[string][]uint64 `json:"randomValues,omitempty"`
	// SharedBoxes gives the least and the greatest value whose box is cached, by its type's letter.
	SharedBoxes map[string][2]int64 `json:"sharedBoxes,omitempty"`
	// Finalizers is set if they must run, so that making an object that has one is unsupported.
	Finalizers bool `json:"finalizers,omitempty"`
	// SystemProperties lie beneath those of the command line.
	SystemProperties map[string]string `json:"systemProperties,omitempty"`
	// Entry is the name and descriptor of the static method that runs in place of main.
	Entry string `json:"entry,omitempty"`
	// Configured lists the classes whose annotations have been read for settings.
	Configured []string `json:"configured,omitempty"`
	// Stateless is set if equal states are not matched.
	Stateless bool `json:"stateless,omitempty"`
}

// Asserts reports whether assertions are on in one of the program's classes.
func (o *Options) Asserts(class string) bool {
	admits := func(pattern string) bool {
		pattern, negated := strings.CutPrefix(pattern, "!")
		return text.Matches(pattern, class) != negated
	}
	return (len(o.EnableAssertions) == 0 || slices.ContainsFunc(o.EnableAssertions, admits)) && !slices.ContainsFunc(o.DisableAssertions, admits)
}

// Handling is what a search makes of the handlers that a program sets for uncaught exceptions.
type Handling string

// An uncaught exception is a violation unless a handler is trusted, and returns.
const (
	IgnoreHandlers Handling = ""
	RunHandlers    Handling = "run"
	TrustHandlers  Handling = "trust"
)
