package search

import (
	"cmp"
	"errors"
	"slices"
)

// recruitAfter is the number of transitions after which more workers are worth their start-up.
const recruitAfter = 1 << 15

// frame is a state on the depth-first path that has, or had, choices left.
type frame struct {
	expansion
	// depth is the length of the path to the state, and sleepers where its sleep set begins.
	depth, sleepers int
}

// Sleeper is a transition that need not be taken until something that it depends on has been: the
// states that it leads to are reached by way of an earlier one (Godefroid's sleep sets).
type Sleeper struct {
	Seat          int
	Reads, Writes uint64
}

type depthFirst struct {
	worker
	frames []frame
	// sleepers holds the sleep set of each frame in turn.
	sleepers []Sleeper
	// given is the number of frames at the bottom that have no choices left to give away.
	given int
	// trails caches the trail of each prefix of the path.
	trails []*trail
	hunting
}

// DepthFirst explores every state, and reports whether it got to the end.
func (p *Pass) DepthFirst(first System) (complete bool) {
	d := &depthFirst{worker: worker{System: first, pass: p}, hunting: p.newHunting()}
	root, ok := p.begin(&d.worker)
	if !ok {
		return false
	}
	defer p.visited.release()
	p.jobs.init()
	if p.Resumed == nil {
		p.jobs.add(jobAt(nil, root, nil))
	} else if p.Err = d.resume(); p.Err != nil {
		return false
	}
	if p.Remote != nil { // they wait for answers, and so are needed at once
		p.recruit.Do(p.startRecruits)
	}
	for more := true; more; {
		if d.work(true); p.jobs.paused.Load() && !p.Stop.Load() {
			p.Paused()
			p.jobs.update(func() { p.jobs.paused.Store(false) })
		} else {
			more = p.Remote == nil && p.addReleases(&d.worker, p.jobs.add)
		}
	}
	p.jobs.close()
	p.recruits.Wait()
	return !p.Stop.Load()
}

// work does jobs until the queue is closed, or for the first worker until all workers are idle.
func (d *depthFirst) work(first bool) {
	p := d.pass
	for {
		j, ok := p.jobs.take(first)
		if !ok {
			return
		}
		if p.Remote != nil {
			p.Remote.Enter()
		}
		if !p.Stop.Load() && p.jobs.paused.Load() {
			p.jobs.add(j)
		} else if !p.Stop.Load() && d.climb(j) {
			p.visited.RLock()
			d.explore()
			d.report()
			p.visited.RUnlock()
		}
		if p.Remote != nil {
			p.Remote.Leave()
		}
		p.jobs.done()
	}
}

// ErrMisfit reports that a path from elsewhere does not lead to the states that it says.
var ErrMisfit = errors.New("the same choices led to other states")

// resume takes on a snapshot. If anyone asks, it first makes sure that each of its paths fits.
func (d *depthFirst) resume() error {
	p := d.pass
	held, err := p.visited.load(p.Resumed.Runs, p.MayGrow)
	if err = cmp.Or(err, p.Absorb(p.Resumed)); err != nil {
		return err
	}
	if p.recalled.Store(held - p.states.Load()); p.Fitted == nil {
		return nil
	}
	for _, j := range p.jobs.jobs {
		if !d.climb(j) {
			return p.Err
		}
	}
	p.Fitted()
	return nil
}

// climb takes a job's path, and makes a checkpoint at each of its frames.
func (d *depthFirst) climb(j job) bool {
	d.frames, d.sleepers = append(d.frames[:0], j.frames...), append(d.sleepers[:0], j.sleepers...)
	d.given, d.trails, d.path = 0, d.trails[:0], d.path[:0]
	d.Restart()
	for _, f := range j.frames {
		alive := true
		for alive && len(d.path) < f.depth {
			_, alive = d.retrace(j.path[len(d.path)])
		}
		if f.depth == 0 && f.state != 0 && d.pass.Resumed != nil {
			d.reached = d.Fingerprint().Hi
		}
		if d.pass.Resumed != nil && (d.astray || alive && f.state != 0 && f.state != d.reached) {
			d.pass.fail(ErrMisfit)
			return false
		} else if !alive {
			return false
		}
		d.Mark()
	}
	return true
}

func (d *depthFirst) isDue() bool { return d.transitions >= pollEvery || d.pass.jobs.paused.Load() }

func (d *depthFirst) explore() {
	for len(d.frames) > 0 {
		if d.isDue() && !d.poll() {
			return
		}
		top := &d.frames[len(d.frames)-1]
		choice, ok := top.take()
		if !ok {
			if top.stall != nil {
				d.pass.stalls.simplify(top.stall)
			}
			d.Drop()
			d.frames, d.sleepers = d.frames[:len(d.frames)-1], d.sleepers[:top.sleepers]
			d.given = min(d.given, len(d.frames))
			continue
		}
		if len(d.path) > top.depth {
			d.Rewind()
			d.path, d.trails = d.path[:top.depth], d.trails[:min(len(d.trails), top.depth)]
		}
		next, sleepers := d.descend(choice, top.sleepers, top.stall)
		for first := sleepers; next.left() == 1 && next.stall == nil && !d.isDue(); { // one choice needs no checkpoint
			choice, _ = next.take()
			next, sleepers = d.descend(choice, first, nil)
			d.sleepers, sleepers = append(d.sleepers[:first], d.sleepers[sleepers:]...), first
		}
		if next.left() == 0 {
			if d.sleepers = d.sleepers[:sleepers]; d.pass.Stop.Load() {
				return
			}
			continue
		}
		if next.stall != nil {
			d.pass.stalls.locate(next.stall, d.trail())
		}
		d.frames = append(d.frames, frame{next, len(d.path), sleepers})
		d.Mark()
	}
}

// descend takes a choice of the state whose sleep set is the last and begins at first, and adds
// the choice to that set. The set of the state reached follows, from the index that it returns.
func (d *depthFirst) descend(choice, first int, stall *stallNode) (next expansion, sleepers int) {
	from, seat := d.originOf(choice, stall), -1
	if d.pass.SleepSets && stall == nil {
		seat = d.Seat(choice)
	}
	outcome := d.advance(choice)
	if first == len(d.sleepers) && seat < 0 || outcome != Alive {
		next, _ = d.arrive(outcome, from, 0)
		return next, len(d.sleepers)
	}
	touched, before := d.Touched(), d.sleepers[first:]
	if seat >= 0 {
		d.sleepers = append(d.sleepers, Sleeper{seat, touched[0], touched[1]})
	}
	var asleep uint16
	for _, s := range before {
		if s.Writes&(touched[0]|touched[1])|s.Reads&touched[1] == 0 && s.Seat != seat {
			asleep |= 1 << s.Seat
		}
	}
	next, asleep = d.arrive(outcome, from, asleep)
	sleepers = len(d.sleepers)
	for _, s := range before {
		if asleep>>s.Seat&1 != 0 {
			d.sleepers = append(d.sleepers, s)
		}
	}
	return next, sleepers
}

func (d *depthFirst) trail() *trail {
	last := &trail{}
	if len(d.trails) > 0 {
		last = d.trails[len(d.trails)-1]
	}
	for _, choice := range d.path[len(d.trails):] {
		last = last.then(choice)
		d.trails = append(d.trails, last)
	}
	return last
}

// poll does a worker's occasional duties, and reports whether it goes on with its job.
func (d *depthFirst) poll() bool {
	p := d.pass
	if !d.report() {
		return false
	}
	if p.jobs.paused.Load() {
		p.jobs.add(job{slices.Clone(d.path[:d.frames[len(d.frames)-1].depth]), slices.Clone(d.frames), slices.Clone(d.sleepers)})
		return false
	}
	if p.Workers > 1 && p.transitions.Load() >= recruitAfter && p.deadline.Load() == 0 {
		p.recruit.Do(p.startRecruits)
	}
	if p.jobs.hungry() {
		d.giveAway()
	}
	if !d.huntIsDue() {
		return true
	}
	d.trails = d.trails[:min(len(d.trails), d.frames[len(d.frames)-1].depth)]
	return d.hunt(&d.worker, len(d.frames), func(i int) int { return d.frames[i].depth })
}

func (p *Pass) startRecruits() {
	for index := 1; index < p.Workers; index++ {
		p.jobs.update(func() { p.jobs.busy++ }) // a pause waits for it to start
		p.recruits.Go(func() {
			system := p.Recruit(index)
			if p.jobs.done(); system != nil {
				(&depthFirst{worker: worker{System: system, pass: p}}).work(false)
			}
		})
	}
}

func (d *depthFirst) giveAway() {
	upper, at := job{d.path, d.frames, d.sleepers}.split(d.given, len(d.frames)-1)
	if d.given = max(d.given, len(d.frames)-1); at >= 0 {
		d.given = at
		d.pass.jobs.add(upper)
	}
}
