package search

import (
	"slices"
	"time"
)

const (
	// recruitAfter is the number of transitions after which more workers are worth their start-up.
	recruitAfter = 1 << 15
	// A long search hunts for huntFor after each huntEvery.
	huntEvery = 250 * time.Millisecond
	huntFor   = 25 * time.Millisecond
)

// frame is a state on the depth-first path that has, or had, choices left.
type frame struct {
	next, end int
	// depth is the length of the path to the state.
	depth int
	stall *stallNode
}

type depthFirst struct {
	worker
	frames []frame
	// given is the number of frames at the bottom that have no choices left to give away.
	given int
	// trails caches the trail of each prefix of the path.
	trails   []*trail
	hunter   *Sampler
	nextHunt time.Time
}

// DepthFirst explores every state, and reports whether it got to the end.
func (p *Pass) DepthFirst(first System) (complete bool) {
	d := &depthFirst{worker: worker{System: first, pass: p}, hunter: p.Hunter, nextHunt: time.Now().Add(huntEvery)}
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
	d.frames, d.given, d.trails = append(d.frames[:0], frame{j.next, j.end, len(d.path), j.stall}), 0, d.trails[:0]
	d.Mark()
	for len(d.frames) > 0 {
		top := &d.frames[len(d.frames)-1]
		if top.next == top.end {
			if top.stall != nil {
				d.pass.stalls.simplify(top.stall)
			}
			d.Drop()
			d.frames = d.frames[:len(d.frames)-1]
			d.given = min(d.given, len(d.frames))
			continue
		}
		if d.transitions >= pollEvery && !d.poll() {
			return
		}
		if len(d.path) > top.depth {
			d.Rewind()
			d.path, d.trails = d.path[:top.depth], d.trails[:min(len(d.trails), top.depth)]
		}
		if top.next == top.end { // given away
			continue
		}
		top.next++
		count, stall := d.step(top.next-1, top.stall)
		for count == 1 && stall == nil && d.transitions < pollEvery { // a state with one choice needs no checkpoint
			count, stall = d.step(0, nil)
		}
		if count > 0 {
			if stall != nil {
				d.pass.stalls.locate(stall, d.trail())
			}
			d.frames = append(d.frames, frame{0, count, len(d.path), stall})
			d.Mark()
		} else if d.pass.Stop.Load() {
			return
		}
	}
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
	if d.hunter != nil && time.Now().After(d.nextHunt) {
		return d.hunt()
	}
	return true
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
		if f := &d.frames[d.given]; f.next < f.end {
			half := (f.next + f.end) / 2
			d.pass.jobs.add(job{slices.Clone(d.path[:f.depth]), half, f.end, f.stall})
			f.end = half
			return
		}
	}
}

// hunt samples for a while, and then finds its way back to where the search stood.
func (d *depthFirst) hunt() bool {
	began := time.Now()
	path := slices.Clone(d.path[:d.frames[len(d.frames)-1].depth])
	d.pass.visited.RUnlock()
	defer d.pass.visited.RLock()
	for time.Since(began) < huntFor {
		if !d.hunter.Sample(d.System, d.pass.Stop) {
			return false
		}
	}
	d.Restart()
	d.path, d.trails = d.path[:0], d.trails[:min(len(d.trails), len(path))]
	for _, f := range d.frames {
		for len(d.path) < f.depth {
			if _, ok := d.retrace(path[len(d.path)]); !ok {
				return false
			}
		}
		d.Mark()
	}
	d.nextHunt = time.Now().Add(time.Since(began) * (huntEvery / huntFor))
	return true
}
