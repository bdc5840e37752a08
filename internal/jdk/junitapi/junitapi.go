// Package junitapi implements the natives of the test driver, sojourner.driver.Host.
package junitapi

import (
	"time"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The driver's package and main class, as Java writes them.
const (
	Package = "sojourner.driver."
	Main    = Package + "Driver"
)

const folder = "sojourner/driver"

// Register adds this area to a library.
func Register(l *vm.Library) {
	host.AddSources(l, folder)
	host.AddSources(l, "gov/nasa/jpf/util/test")
	l.Class(folder+"/Host").
		Native("classes", classes).
		Native("announce", announce).
		Native("select", selectTest).
		Native("invocation", invocation).
		Native("label", label).
		Native("finish", finish).
		Native("outlasts", outlasts).
		Native("blame", blame).
		Native("lack", func(c *vm.Call) { c.Unsupported(c.Text(0)) }).
		Native("isOutsideSearch", func(c *vm.Call) { c.ReturnBool(!driverOf(c.Machine).Selection.Searched) }).
		Native("leaveSearch", func(c *vm.Call) { vm.Assign(c.Machine, &host.Of(c.Machine).OutsideSearch, true) }).
		Native("searchedMethod", func(c *vm.Call) { c.ReturnString(driverOf(c.Machine).Selection.Method) }).
		Native("expect", expect)
}

func classes(c *vm.Call) {
	var names []vm.Ref
	for _, name := range driverOf(c.Machine).Classes {
		names = append(names, c.NewString(name))
	}
	c.ReturnRef(c.NewRefs("java/lang/String", names...))
}

func announce(c *vm.Call) {
	d := driverOf(c.Machine)
	var flags []string
	if c.Ref(7) != 0 {
		for _, flag := range c.Refs(c.Ref(7)) {
			flags = append(flags, c.String(flag))
		}
	}
	d.found = append(d.found, Test{
		Root: c.Text(0), Class: c.Text(1), Method: c.Text(2), Name: c.Text(3),
		Disabled: c.Ref(4) != 0, Reason: c.String(c.Ref(4)), Lacking: c.String(c.Ref(5)), Jupiter: c.Bool(6), Flags: flags,
	})
}

var frozen = &vm.Guard{
	Ways:  func(m *vm.Machine, _ *vm.Thread) int { return int(vm.Bool(m.Heap.Frozen())) },
	Doing: "waits for a test to run",
}

func selectTest(c *vm.Call) {
	d := driverOf(c.Machine)
	if c.Await(vm.Wait{Guard: frozen}) == vm.Stopped {
		d.update(func() {
			if !d.Listed {
				d.Tests, d.Listed = d.found, true
			}
		})
		return
	}
	if d.Selection.Test < 0 || d.Selection.Test >= len(d.found) {
		panic(&verdict.InputError{Text: "the saved test is no longer among those of its classes; run sojourner test again with --save"})
	}
	beginSearch(c, &d.Selection)
	c.ReturnInt(d.Selection.Test)
}

// invocation drops an execution whose source of arguments gave fewer than others did.
func invocation(c *vm.Call) {
	d := driverOf(c.Machine)
	d.update(func() { d.Tally.Invocations = max(d.Tally.Invocations, c.Int(0)) })
	if c.ReturnInt(d.Selection.Invocation); d.Selection.Invocation >= c.Int(0) {
		c.Prune()
	}
}

func label(c *vm.Call) {
	d, arguments := driverOf(c.Machine), c.Text(0)
	d.update(func() { d.Tally.Arguments = arguments })
}

func finish(c *vm.Call) {
	d, reason := driverOf(c.Machine), c.String(c.Ref(0))
	vm.Assign(c.Machine, &d.finished, true)
	d.update(func() {
		if c.Ref(0) == 0 {
			d.Tally.Passed = true
		} else if !d.Tally.GaveUp {
			d.Tally.GaveUp, d.Tally.Reason = true, reason
		}
	})
}

var watching = &vm.Guard{Ways: func(*vm.Machine, *vm.Thread) int { return 0 }, Doing: "times the test", Idle: true}

// outlasts is always a long wait, since any test would fail a timeout that could expire at any
// moment. It leaves a deadlock to be reported as one.
func outlasts(c *vm.Call) {
	timeout := max(c.Long(0), int64(time.Second))
	if c.Rules.AnyTimeout {
		timeout = 0
		c.Assume("The tests' own timeouts never expired, since --timeouts any would let them fail every test.")
	} else if timeout != c.Long(0) {
		c.Assume("A test's timeout of under a second counted as one second.")
	}
	outcome := c.Await(vm.Wait{Guard: watching, Timeout: timeout, Interruptible: true})
	c.ReturnBool(outcome == vm.TimedOut && !c.OthersStuck())
}

func blame(c *vm.Call) {
	if thread := c.ThreadOf(c.Ref(1)); thread != nil {
		c.SetRefField(c.Ref(0), "backtrace", c.NewBacktrace(c.TraceOf(thread, nil)))
	}
}
