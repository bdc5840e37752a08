package junitapi

import (
	"sync"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Test is a test method that the driver has found.
type Test struct {
	// Root is the class through which it was found: its own, an enclosing one or a suite.
	Root, Class string
	// Method is "" for what stands for a class whose tests cannot be listed.
	Method string
	// Name is Method, with the parameter types of an overloaded one.
	Name string
	// Disabled tests are not run, and may give a Reason.
	Disabled bool
	Reason   string
	// Lacking names a feature that the test needs and we do not honour.
	Lacking string
	// Jupiter is set for a test of JUnit 5.
	Jupiter bool
	// Flags are those of the search that its @ModelCheck asks for.
	Flags []string
}

// Selection says what the driver runs after the freeze.
type Selection struct {
	// Test is an index into the tests found, and Invocation one into its sets of arguments.
	Test       int `json:"test"`
	Invocation int `json:"invocation,omitempty"`
	// Searched selects the search that a TestJPF test asks for.
	Searched bool `json:"searched,omitempty"`
	Start
	// Answers holds the counters after each search that the test has asked for so far.
	Answers []Counters `json:"answers,omitempty"`
}

// Tally is what the executions of one search have told us.
type Tally struct {
	// Invocations is the number of sets of arguments, or 0 for a plain test.
	Invocations int
	Arguments   string
	// Passed and GaveUp are set if any execution did so. Reason is that of one that gave up.
	Passed, GaveUp bool
	Reason         string
	// Expectation is set if the test stopped to wait for a search.
	Expectation *Expectation
}

// Session is what all the machines of a suite share. Its fields may be used between searches.
type Session struct {
	// Classes are the binary names of those in which to look for tests.
	Classes []string
	// Tests is complete once Listed is set.
	Tests     []Test
	Listed    bool
	Selection Selection
	Tally     Tally

	mutex sync.Mutex
}

// driver is one machine's part in a session.
type driver struct {
	*Session
	found []Test
	// These follow the present execution. The main thread's stack determines both.
	finished bool
	answered int
}

type key struct{}

// Attach makes a machine serve the session.
func (s *Session) Attach(m *vm.Machine) { m.Extensions[key{}] = &driver{Session: s} }

func (s *Session) update(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
}

func driverOf(m *vm.Machine) *driver {
	d, attached := m.Extensions[key{}].(*driver)
	if !attached {
		m.Unsupported("running tests other than with sojourner test")
	}
	return d
}

// Finished reports whether the test has returned, in a machine's present execution.
func Finished(m *vm.Machine) bool { return driverOf(m).finished }
