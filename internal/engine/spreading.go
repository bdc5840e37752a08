package engine

import (
	"cmp"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/sojourner-mc/sojourner/internal/reduce"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Spreader has other processes do the work of a pass.
type Spreader interface {
	// Spread reports whether all of it was done.
	Spread(*Round) (complete bool)
}

// Brief is what another process needs, beside the program, to share a pass.
type Brief struct {
	Semantics Semantics
	Search    string
	Premises  Premises
}

// Task is some stacks to explore, or with none the root; or else a seed to sample with.
type Task struct {
	Stacks    []search.Stack
	SleepSets bool
	Samples   bool
	Seed      uint64
	// Time is how long it may take. What is left then comes back in its report.
	Time time.Duration
}

// Report is what came of a task.
type Report struct {
	Snapshot  search.Snapshot
	Lessons   reduce.Journal
	Knowledge Knowledge
	// EndsPass is set if the task was cut short by what it found.
	EndsPass              bool
	Limit                 *verdict.Gap
	Err                   string
	IsMistake             bool
	Instructions, Samples uint64
}

// Round is a pass, as the process that leads it sees it.
type Round struct {
	Brief
	// SleepSets is set if tasks may use them. Hunts is set if some should sample, and OnlySamples if all should.
	SleepSets, Hunts, OnlySamples bool
	Seed                          uint64

	check *check
	pass  *search.Pass
}

func (c *check) spread(pass *search.Pass) bool {
	if c.honoured&vm.Paths != 0 {
		c.fail(refuse("--cluster", countsPaths))
		return false
	}
	round := &Round{Brief{c.options.Semantics, c.options.Search, c.premises()}, pass.SleepSets, pass.Hunter != nil, c.onlySamples(), c.options.Seed, c, pass}
	return c.options.Spreader.Spread(round) && !round.Over()
}

// Over reports whether there is no use in going on.
func (r *Round) Over() bool { return r.check.passOver.Load() }

// GiveUp ends the search, as incomplete.
func (r *Round) GiveUp(reason string) { r.check.stop(verdict.Unreachable, reason) }

// Absorb takes a report for true.
func (r *Round) Absorb(report *Report) {
	c := r.check
	c.know(report.Knowledge)
	c.instructions.Add(report.Instructions)
	c.sampler.Samples.Add(report.Samples)
	switch {
	case report.IsMistake:
		c.fail(&verdict.InputError{Text: report.Err})
	case report.Err != "":
		c.fail(errors.New("on a worker: " + report.Err))
	case report.Limit != nil:
		c.stop(report.Limit.Kind, report.Limit.Detail+", on a worker")
	case !c.table.Learn(report.Lessons) || r.pass.Absorb(&report.Snapshot) != nil:
		c.fail(search.ErrDamaged)
	}
	if report.EndsPass || !c.goesOn() || c.table.Stale() {
		c.passOver.Store(true)
	}
}

// Deal parts the work that reports have left into at most so many tasks.
func (r *Round) Deal(hands int) [][]search.Stack { return r.pass.Deal(hands) }

// HasWork reports whether there is any to deal.
func (r *Round) HasWork() bool { return r.pass.HasWork() }

// Release is for when no work is left anywhere. It reports whether the pass's cycles give some more.
func (r *Round) Release() bool { return r.pass.Release(r.check.workers[0]) }

// Share is another process's part in a pass.
type Share struct {
	check *check
	// told counts the lessons that the leader is known to have, and telling those of the latest report too.
	premised, told, telling int
	running                 atomic.Pointer[search.Pass]
	abandoned               atomic.Bool
}

// NewShare returns one with room for so many machines. It must be closed.
func NewShare(p Program, o Options, premises Premises, machines int) (*Share, error) {
	if what := o.Unportable(); what != "" {
		return nil, refuse("--cluster", what)
	}
	o.Workers = machines
	s := &Share{check: newCheck(p, o)}
	err := s.check.assume(premises)
	s.premised = s.check.table.Lessons()
	s.told = s.premised
	return s, err
}

// Close releases its machines.
func (s *Share) Close() { s.check.closeWorkers() }

// Told notes whether the leader has taken the latest report. If not, the next has all that was learned.
func (s *Share) Told(taken bool) {
	if s.told = s.premised; taken {
		s.told = s.telling
	}
}

// Pause makes the present task report what is left of it. Any goroutine may call it.
func (s *Share) Pause() {
	if pass := s.running.Load(); pass != nil {
		pass.Pause()
	}
}

// Abandon stops the present task, which then has no report. Any goroutine may call it.
func (s *Share) Abandon() {
	s.abandoned.Store(true)
	s.check.passOver.Store(true)
}

// Boot readies up to so many machines, and says how many there are. It comes before each task.
func (s *Share) Boot(machines int) (booted int) {
	const machineBytes = 64 << 20
	c := s.check
	c.passOver.Store(false)
	s.abandoned.Store(false)
	for i, w := range c.workers[:machines] {
		if w != nil && w.Heap.Frozen() {
			continue
		} else if w != nil {
			w.Close()
			c.workers[i] = nil
		}
		if i > 0 && !c.mayGrow(machineBytes+c.options.MemoryLimit/2) {
			return i
		} else if _, outcome := c.ready(i); outcome != search.Alive {
			return i
		}
	}
	return machines
}

// Do takes a task on the machines that Boot has readied.
func (s *Share) Do(task Task, machines int, visited search.Remote) *Report {
	c, report := s.check, &Report{EndsPass: true}
	switch {
	case machines == 0 && c.err == nil:
		report.Limit = &verdict.Gap{Kind: verdict.Unreachable, Detail: "the program did not start as it does here"}
	case machines == 0:
	case task.Samples:
		s.sample(task, report)
	default:
		s.explore(task, machines, visited, report)
	}
	if s.abandoned.Load() {
		return nil
	} else if c.err != nil {
		_, report.IsMistake = errors.AsType[*verdict.InputError](c.err)
		report.Err = c.err.Error()
	}
	if c.stopped.Load() {
		report.Limit = cmp.Or(c.limit, &verdict.Gap{Kind: verdict.MemoryLimit, Detail: c.memoryLimit()})
	}
	report.Lessons, report.Knowledge, report.Instructions = c.table.Journal(s.told), c.knowledge(), c.instructions.Swap(0)
	s.telling = s.told + len(report.Lessons.Lessons)
	return report
}

func (s *Share) explore(task Task, machines int, visited search.Remote, report *Report) {
	c, paused := s.check, false
	pass := c.newPass()
	pass.Workers, pass.SleepSets, pass.Remote = machines, task.SleepSets, visited
	pass.Recruit = func(index int) search.System { return c.workers[index] }
	pass.Paused = func() {
		paused, report.Snapshot = true, *pass.Snapshot()
		c.passOver.Store(true)
	}
	if task.Stacks != nil {
		pass.Resumed = &search.Snapshot{Stacks: task.Stacks}
	}
	defer time.AfterFunc(task.Time, pass.Pause).Stop()
	s.running.Store(pass)
	complete := pass.DepthFirst(c.workers[0])
	if s.running.Store(nil); complete {
		report.Snapshot = *pass.Snapshot()
	}
	if report.EndsPass = !complete && !paused; pass.Err != nil {
		c.update(func() { c.err = nil }) // which a path that went astray will have caused
		report.Limit = &verdict.Gap{Kind: verdict.Unreachable, Detail: fmt.Sprint(pass.Err, "; the program may depend on where its class path or JDK lies")}
	}
	for _, w := range c.workers[:machines] {
		report.EndsPass = w.Obsolete() || report.EndsPass
	}
}

func (s *Share) sample(task Task, report *Report) {
	c, sampler := s.check, newSampler(s.check.options.Search, task.Seed)
	for began := time.Now(); time.Since(began) < task.Time && sampler.Sample(c.workers[0], &c.passOver); {
	}
	report.Samples, report.EndsPass = sampler.Samples.Load(), c.workers[0].Obsolete() || c.passOver.Load()
	if c.onlySamples() {
		report.Snapshot.States, report.Snapshot.Transitions = sampler.Transitions.Load(), sampler.Transitions.Load()
	}
}
