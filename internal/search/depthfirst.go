package search

import "slices"

// recruitAfter is the number of transitions after which more workers are worth their start-up.
const recruitAfter = 1 << 15

// frame is a state on the depth-first path that has, or had, choices left.
type frame struct {
	expansion
	// depth is the length of the path to the state, and sleepers where its sleep set begins.
	depth, sleepers int
}

// sleeper is a transition that need not be taken until something that it depends on has been: the
// states that it leads to are reached by way of an earlier one (Godefroid's sleep sets).
type sleeper struct {
	seat          int
	reads, writes uint64
}

type depthFirst struct {
	worker
	frames []frame
	// sleepers holds the sleep set of each frame in turn.
	sleepers []sleeper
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
	p.jobs.add(root)
	for more := true; more; more = p.addReleases(&d.worker, func(j job) { p.jobs.add(j) }) {
		d.work(true)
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
		if !p.Stop.Load() && d.goTo(j.path) {
			p.visited.RLock()
			d.explore(j)
			d.report()
			p.visited.RUnlock()
		}
		p.jobs.done()
	}
}

func (d *depthFirst) explore(j job) {
	d.frames, d.sleepers = append(d.frames[:0], frame{j.expansion, len(d.path), 0}), append(d.sleepers[:0], j.sleepers...)
	d.given, d.trails = 0, d.trails[:0]
	d.Mark()
	for len(d.frames) > 0 {
		if d.transitions >= pollEvery && !d.poll() {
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
		for first := sleepers; next.left() == 1 && next.stall == nil && d.transitions < pollEvery; { // one choice needs no checkpoint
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
		d.sleepers = append(d.sleepers, sleeper{seat, touched[0], touched[1]})
	}
	var asleep uint16
	for _, s := range before {
		if s.writes&(touched[0]|touched[1])|s.reads&touched[1] == 0 && s.seat != seat {
			asleep |= 1 << s.seat
		}
	}
	next, asleep = d.arrive(outcome, from, asleep)
	sleepers = len(d.sleepers)
	for _, s := range before {
		if asleep>>s.seat&1 != 0 {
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

// poll does a worker's occasional duties, and reports whether the pass goes on.
func (d *depthFirst) poll() bool {
	p := d.pass
	if !d.report() {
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
		p.recruits.Go(func() {
			if system := p.Recruit(index); system != nil {
				(&depthFirst{worker: worker{System: system, pass: p}}).work(false)
			}
		})
	}
}

// giveAway hands over half of the shallowest choices that are left, which lead to the most work.
func (d *depthFirst) giveAway() {
	for ; d.given < len(d.frames)-1; d.given++ {
		if f := &d.frames[d.given]; f.left() > 0 {
			upper := f.expansion
			for range f.left() / 2 {
				upper.take()
			}
			f.end = upper.next
			d.pass.jobs.add(job{upper, slices.Clone(d.path[:f.depth]), slices.Clone(d.sleepers[f.sleepers:d.frames[d.given+1].sleepers])})
			return
		}
	}
}
