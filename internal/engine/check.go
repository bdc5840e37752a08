package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/reduce"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/tags"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Searches names the orders in which a search can go.
var Searches = []string{"auto", "dfs", "bfs", "random", "pct", "pos", "guided"}

const (
	// A proof begins once so many samples in a row, or so many steps of them, have taught nothing.
	quietSamples     = 6
	quietTransitions = 1 << 12
	// samplingTime is how long a search that only samples goes on when it has no time limit.
	samplingTime = 10 * time.Second
	// At the depth plunge, a search with no samples takes lookAround steps breadth first.
	plunge, lookAround = 1 << 15, 1 << 16
	// bootObservations change how the program starts, so they need a new machine.
	bootObservations = vm.LockQueues | vm.Environment | vm.PoolStatistics | vm.DeadFields | vm.Locals | vm.Tags | vm.Writes
)

// check is one search, in passes. Each pass runs under what the earlier ones learned, and the
// first that learns nothing new is the proof.
type check struct {
	findings
	program Program
	options Options
	began   time.Time
	workers []*worker
	// settles, if set, is shown each execution that ends or fails, and reports whether it has dealt with it.
	settles func(*worker) bool
	// booted, if set, is shown each machine before the program starts.
	booted func(*vm.Machine)
	// retraces is set if listeners have been shown these executions before.
	retraces bool
	// fixed is set for a check that only follows a schedule, and learns nothing.
	fixed bool
	// all is set if the search goes on after a violation.
	all bool
	// imitated are the moves of an execution to try first.
	imitated []move
	// confirmed are the real violations behind the failures of an approximation.
	confirmed []verdict.Violation

	// What the present pass runs under.
	table       *reduce.Table
	hoist, dead []string
	honoured    vm.Observation

	// These were learned by other processes, or before a checkpoint. classes has their digests.
	hoistable []string
	withheld  bool
	classes   map[string]string
	// resumed is the pass to go on with, and pausable the present one if it is to be saved when it is stopped.
	resumed  *search.Snapshot
	pausable atomic.Pointer[search.Pass]

	sampler *search.Sampler
	pass    atomic.Pointer[search.Pass]
	passes  atomic.Int64
	// stopped ends the search, and passOver the present pass.
	stopped, passOver atomic.Bool
	instructions      atomic.Uint64
	plunged           atomic.Bool
	lookedAround      bool
}

func newCheck(p Program, o Options) *check {
	p.library = o.Library
	c := &check{program: p, options: o, all: o.All, began: cmp.Or(o.Began, time.Now()), table: reduce.NewTable(), workers: make([]*worker, max(o.Workers, 1))}
	if o.Exact || len(o.Extensions) > 0 || o.Approximation != nil { // the pools are one machine's, and so are listeners and symbols
		c.workers = c.workers[:1]
	}
	c.races, c.outcomes = map[string]verdict.Race{}, map[string]struct{}{}
	c.classes, c.sampler = map[string]string{}, newSampler(o.Search, o.Seed)
	return c
}

func newSampler(order string, seed uint64) *search.Sampler {
	switch order {
	case "random":
		return search.NewSampler(seed, &search.RandomWalk{})
	case "pct":
		return search.NewSampler(seed, &search.PCT{})
	case "pos":
		return search.NewSampler(seed, &search.POS{})
	}
	return search.NewSampler(seed, &search.POS{}, &search.Crowds{}, &search.PCT{}, &search.Crowds{}, &search.RandomWalk{}, &search.Crowds{})
}

// Check explores the executions of a program.
func Check(ctx context.Context, p Program, o Options) (result *verdict.Result, err error) {
	switch what := o.Unportable(); {
	case what != "" && o.Keeper != nil:
		return nil, refuse("--checkpoint", what)
	case what != "" && o.Spreader != nil:
		return nil, refuse("--cluster", what)
	case o.approximates():
		result, err = checkApproximately(ctx, p, o)
	default:
		if result, err = checkExactly(ctx, p, o); errors.Is(err, errMisfit) {
			o.Keeper.Resumed(false)
			result, err = checkExactly(ctx, p, o)
		}
	}
	if err == nil && o.Review != nil {
		err = o.Review(ctx, p, o, result)
	}
	return result, err
}

func checkExactly(ctx context.Context, p Program, o Options) (*verdict.Result, error) {
	c := newCheck(p, o)
	defer c.closeWorkers()
	if o.Keeper != nil && c.onlySamples() {
		return nil, refuse("--checkpoint", "a search that only samples")
	} else if o.Keeper != nil {
		c.resume()
	}
	return c.conclude(c.search(ctx))
}

// search reports whether its last pass was a proof, or else found every violation.
func (c *check) search(ctx context.Context) (complete bool) {
	defer c.watch(ctx)()
	if c.options.Search == "guided" && c.resumed == nil {
		c.searchWindow(ctx)
	}
	for !complete && c.goesOn() {
		complete = c.runPass()
		complete = !c.learn() && complete
	}
	return complete
}

func (c *check) goesOn() bool {
	return (c.failures == nil || c.all) && c.err == nil && !c.stopped.Load()
}

func (c *check) isViolation(field string) bool {
	return c.options.Races && !c.options.ignores(field) && !slices.Contains(c.passed, field)
}

func (c *check) closeWorkers() {
	for i, w := range c.workers {
		if w != nil {
			w.Obsolete()
			maps.Copy(c.classes, w.Digests)
			w.Close()
			c.workers[i] = nil
		}
	}
}

// ready brings a worker, which it boots if need be, to the root.
func (c *check) ready(index int) (*worker, search.Outcome) {
	if c.workers[index] == nil {
		o := &c.options
		rules := &vm.Rules{Outcomes: o.Outcomes, Spurious: o.Spurious, AnyTimeout: o.AnyTimeout, NoReduction: o.NoReduction, All: o.All, Unchecked: o.Unchecked, Exact: o.Exact, Dead: c.dead, Preemptions: o.Preemptions, Weavers: o.Weavers}
		if rules.Cycles = o.needsCycles(); o.Slicer != nil {
			rules.Weavers = append(slices.Clip(o.Weavers), o.Slicer)
		}
		if rules.IsViolation = c.isViolation; o.RacesIn != nil || o.RacesNotIn != nil {
			rules.CountsAccess = func(method string) bool { return text.Selects(o.RacesIn, o.RacesNotIn, method) }
		}
		var listeners *ext.Session
		if len(o.Extensions) > 0 {
			listeners = ext.NewSession(o.Extensions, func(reason string) { c.stop(verdict.Steered, reason) })
			rules.EveryStep, listeners.Again = listeners.NeedsEveryStep(), c.retraces
		}
		heapBytes := uint64(maxHeapBytes)
		if o.MemoryLimit != 0 {
			heapBytes = min(heapBytes, max(o.MemoryLimit/2, leastHeapBytes))
		}
		m, err := boot(c.program, o.furnish(&host.Host{}), rules, heapBytes, &c.passOver, func(m *vm.Machine) {
			fit(m, o.Fittings)
			m.Findings, m.Table, m.Prober = &c.findings, c.table, o.Prober
			if m.SetObserved(c.honoured); o.Notices != nil {
				m.OnLoad = c.notice
			}
			if o.Approximation != nil {
				o.Approximation.Fit(m)
			}
		})
		if err != nil {
			c.fail(err)
			return nil, search.Halt
		}
		if c.honoured&vm.Tags != 0 {
			tags.Attach(m, listeners != nil && listeners.SpreadsTags())
		}
		w := &worker{Machine: m, check: c, listeners: listeners}
		if err := m.Guarded(w.attach); err != nil {
			m.Close()
			c.fail(err)
			return nil, search.Halt
		}
		if c.workers[index] = w; c.booted != nil {
			c.booted(m)
		}
	}
	w := c.workers[index]
	if !w.Heap.Frozen() && w.Status() != vm.Running {
		return w, w.judge()
	}
	return w, w.prepare()
}

func (c *check) notice(class *classfile.Class) {
	if c.options.Notices(class) {
		c.fail(ErrNoticed)
		c.stopped.Store(true)
		c.passOver.Store(true)
	}
}

// runPass reports whether the pass covered every execution that it could see.
func (c *check) runPass() (complete bool) {
	c.passes.Add(1)
	c.withheld = c.withheld && c.resumed != nil
	if c.passOver.Store(false); c.stopped.Load() {
		return false
	}
	first, outcome := c.fresh()
	var system search.System = first
	if outcome == search.Alive && first.listeners != nil && first.listeners.Orders() {
		system, outcome = steer(first, first.listeners.Order)
	}
	if outcome != search.Alive {
		return outcome == search.Over || first != nil && !first.Halted(nil)
	}
	if c.imitated != nil && c.passes.Load() <= imitations && !first.imitate(c.imitated) {
		return false
	}
	// Whatever counts paths or listens to them must see each just once.
	counting := c.honoured&vm.Paths != 0
	once := counting || first.listeners != nil
	samples := c.onlySamples() && (!counting || c.options.Samples > 0) || !once && c.options.Search != "dfs" && c.options.Search != "bfs"
	// A sample takes a symbolic branch blindly, and can sink into hard queries, so there the proof has the first turn.
	opens := c.resumed == nil && (c.options.Approximation == nil || c.options.Approximation.Forgets() || c.onlySamples())
	if samples && opens && !c.sample(first, system) {
		return false
	}
	var hunter *search.Sampler
	if samples && !once {
		hunter = c.sampler
	}
	if c.options.needsCycles() {
		if goesOn, whole := c.searchCycles(first, hunter); !goesOn || whole && !once {
			return goesOn
		}
		first.NewPass()
	}
	pass := c.newPass()
	pass.SleepSets = c.honoured&(vm.Paths|vm.EventOrder) == 0 && !c.options.NoReduction && c.options.Preemptions == nil && !c.table.HasTwins() &&
		c.options.Approximation == nil // what a thread learns of its symbols, every other does
	if c.options.Approximation != nil {
		pass.Guesses = first.Forks
	}
	if pass.Hunter = hunter; once {
		pass.Workers = 1
	}
	if c.pass.Store(pass); first.listeners != nil && first.listeners.Steers() {
		pass.SleepSets, pass.Arrived = false, first.arrived
		if ranks, frontier := first.listeners.Ranks(); ranks {
			pass.Rank, pass.Frontier = first.rank, frontier
		}
	}
	if first.listeners != nil {
		pass.Retracing = &first.listeners.Again
	}
	switch {
	case c.options.Spreader != nil:
		return c.spread(pass)
	case c.options.Keeper != nil:
		return c.searchKeeping(pass, system)
	case counting || pass.Hunter != nil:
		return pass.DepthFirst(system)
	case c.options.Search != "bfs" && pass.Rank == nil:
		return c.depthFirstAlone(pass, system)
	}
	if complete = pass.BreadthFirst(system); pass.Dropped {
		first.listeners.Leave(fmt.Sprint("queue limit reached: ", pass.Frontier))
	}
	return complete
}

func (c *check) newPass() *search.Pass {
	return &search.Pass{Workers: len(c.workers), Recruit: c.recruit, Stop: &c.passOver, MayGrow: c.mayGrow, OutOfMemory: c.outOfMemory}
}

// depthFirstAlone is a depth-first pass with no samples beside it. A counter that only grows would draw
// it down one path for ever, past bugs near the root. So the first time that it gets very deep it
// gives way to a short breadth-first pass, and then starts again.
func (c *check) depthFirstAlone(pass *search.Pass, system search.System) (complete bool) {
	switch {
	case !c.plunged.Load():
		pass.Enough = func(_ uint64, depth int) bool { return depth > plunge && !c.plunged.Swap(true) }
	case !c.lookedAround:
		pass.Enough = func(transitions uint64, _ int) bool {
			c.lookedAround = transitions > lookAround
			return c.lookedAround
		}
		return pass.BreadthFirst(system)
	}
	return pass.DepthFirst(system)
}

// fresh is ready, for the first worker. Listeners hear each pass from the start of the program.
func (c *check) fresh() (*worker, search.Outcome) {
	if len(c.options.Extensions) > 0 {
		c.closeWorkers()
	}
	return c.ready(0)
}

func (c *check) recruit(index int) search.System {
	if w, outcome := c.ready(index); outcome == search.Alive {
		return w
	}
	return nil
}

func (c *check) onlySamples() bool {
	return slices.Contains([]string{"random", "pct", "pos"}, c.options.Search)
}

// sample hunts until the samples teach nothing more, and reports whether a proof should begin.
func (c *check) sample(w *worker, system search.System) bool {
	quiet, taken, since := 0, uint64(0), c.sampler.Transitions.Load()
	for c.onlySamples() && c.options.Spreader == nil || quiet < quietSamples && c.sampler.Transitions.Load()-since < quietTransitions {
		if !c.sampler.Sample(system, &c.passOver) || w.WantsHoisting() || w.listeners != nil && w.Table.Stale() {
			return false
		}
		if taken++; taken == c.options.Samples {
			c.stop(verdict.Sampled, fmt.Sprintf("%d sampled executions, which cannot cover them all", taken))
			return false
		}
		if quiet++; w.Obsolete() {
			c.table.NextPass()
			w.NewPass()
			quiet, since = 0, c.sampler.Transitions.Load()
		}
	}
	return true
}

// learn readies the next pass, and reports whether what this one found makes it necessary.
func (c *check) learn() (necessary bool) {
	if !c.goesOn() {
		return c.table.Stale()
	}
	news := c.observed &^ c.honoured
	necessary = c.table.Stale() || news != 0
	for _, f := range c.failures {
		if field := f.found.Field; field != "" && !slices.Contains(c.passed, field) {
			c.passed = append(c.passed, field)
		}
	}
	c.honoured = c.observed
	c.table.NextPass()
	for _, w := range c.workers {
		if w != nil {
			c.hoistable = addNew(c.hoistable, w.Hoistable()...)
		}
	}
	if c.honoured&vm.Environment == 0 {
		c.hoist = addNew(c.hoist, c.hoistable...)
	}
	c.hoistable, c.resumed = nil, nil
	if news&vm.Environment != 0 {
		c.hoist = nil
	}
	dying := len(c.unread) > 0
	if c.dead, c.unread = append(c.dead, c.unread...), nil; c.honoured&vm.DeadFields != 0 {
		c.dead = nil
	}
	if dying || news&bootObservations != 0 || news != 0 && !c.workers[0].Heap.Frozen() {
		c.closeWorkers()
		c.table, c.growth = reduce.NewTable(), growth{}
	}
	for i, w := range c.workers[1:] {
		if w != nil && !w.Heap.Frozen() { // the pass ended while it was starting
			w.Close()
			c.workers[1+i] = nil
		}
	}
	return necessary
}
