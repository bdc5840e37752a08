package junitapi

import (
	"maps"
	"reflect"

	"github.com/sojourner-mc/sojourner/internal/jdk/files"
	"github.com/sojourner-mc/sojourner/internal/vfs"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Counters are the numbers that Verify keeps outside the state, by name.
type Counters = map[string]int32

// Start is what a TestJPF test hands to its search.
type Start struct {
	// Method, as CLASS#METHOD, runs in place of the test method unless it is empty.
	Method   string   `json:"method,omitempty"`
	Counters Counters `json:"counters,omitempty"`
	// Files is what the test has done to the files so far.
	Files []vfs.Edit `json:"files,omitempty"`
}

// Expectation is how a TestJPF test says that its search must end.
type Expectation struct {
	Start
	// Property is the class that Java PathFinder has for what is violated, or "" for nothing.
	Property string
	// Exception is the class of an uncaught throwable, and Details the end of its message.
	// With no Property, it is the class of the error with which the search must refuse to go on.
	Exception, Details string
	Settings           []string
}

func beginSearch(c *vm.Call, selection *Selection) {
	maps.Copy(c.PathCounters(), selection.Counters)
	if selection.Files != nil {
		files.Apply(c, selection.Files)
		c.Path = c.Path.Through(files.Edited(c, selection.Files))
	}
}

// expect goes on with the counters that its search left, or else asks for that search and drops
// the execution. The test is then run again.
func expect(c *vm.Call) {
	d, counters := driverOf(c.Machine), c.PathCounters()
	if d.answered < len(d.Selection.Answers) {
		clear(counters)
		maps.Copy(counters, d.Selection.Answers[d.answered])
		vm.Assign(c.Machine, &d.answered, d.answered+1)
		return
	}
	expectation := &Expectation{
		Start:    Start{Method: c.Text(0), Counters: maps.Clone(counters), Files: files.Edits(c)},
		Property: c.Text(1), Exception: c.Text(2), Details: c.Text(3),
	}
	for _, setting := range c.Refs(c.NotNull(c.Ref(4))) {
		expectation.Settings = append(expectation.Settings, c.String(setting))
	}
	var earlier *Expectation
	d.update(func() { earlier, d.Tally.Expectation = d.Tally.Expectation, expectation })
	if earlier != nil && !reflect.DeepEqual(earlier, expectation) {
		c.Unsupported("a TestJPF test that asks for different searches on different paths")
	}
	c.Prune()
}
