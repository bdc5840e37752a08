package cluster

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/text"
)

const (
	// A job's time grows with the pass. It is the most that a lost job costs.
	shortestJob, longestJob = 50 * time.Millisecond, 2 * time.Second
	// Each worker samples for huntTime in every huntEvery.
	huntTime, huntEvery = 100 * time.Millisecond, 3 * time.Second
	// mostFailures is how many views in a row may end with no job done.
	mostFailures = 12
)

// round is the leading of one pass.
type round struct {
	*engine.Round
	leader *Leader
	name   string
	// link and members are those of the view.
	link    *link
	members []string
	open    map[uint64]*openJob
	// waiting are the tasks that must be issued as they are: the root, and those that were lost.
	waiting []engine.Task
	// failure, unless it is "", is why the view must end.
	failure  string
	failures int
	// stretch lengthens the jobs while they spend their time on finding their way back to their states.
	stretch                        time.Duration
	began, healthy, active, hunted time.Time
}

type openJob struct {
	engine.Task
	// runner is the one worker that has been let begin it.
	runner string
}

// Spread implements engine.Spreader.
func (l *Leader) Spread(pass *engine.Round) (complete bool) {
	now := time.Now()
	r := &round{Round: pass, leader: l, name: rand.Text(), open: map[uint64]*openJob{}, stretch: 1, began: now, healthy: now, active: now, hunted: now}
	if !r.OnlySamples {
		r.waiting = []engine.Task{{}}
	}
	defer l.amend(func(p *plan) { p.Pass, p.Members, p.Open, p.Void, p.Hungry = "", nil, nil, nil, false })
	ticker := time.NewTicker(20 * time.Millisecond)
	defer ticker.Stop()
	for !r.Over() {
		if r.isDone() {
			r.countHeld()
			return true
		}
		r.attend()
		select {
		case message := <-l.notices:
			r.answer(message)
		case <-ticker.C:
		}
	}
	return false
}

func (r *round) exploring() (jobs int) {
	for _, j := range r.open {
		if !j.Samples {
			jobs++
		}
	}
	return jobs
}

func (r *round) isDone() bool {
	return !r.OnlySamples && r.exploring() == 0 && r.waiting == nil && !r.HasWork() && !r.Release()
}

// attend keeps the view true to the workers that there are, and keeps those busy.
func (r *round) attend() {
	link, workers := r.leader.look()
	switch {
	case link == nil && time.Since(r.healthy) > patience:
		r.GiveUp("the server at " + r.leader.access.String() + " has been out of reach for " + patience.String())
	case workers == nil && time.Since(r.healthy) > patience:
		r.GiveUp("there has been no worker for " + patience.String())
	}
	if link == nil || workers == nil {
		return
	}
	r.healthy = time.Now()
	isRunning := slices.ContainsFunc(slices.Collect(maps.Values(r.open)), func(j *openJob) bool { return j.runner != "" })
	switch gone := slices.IndexFunc(r.members, func(member string) bool { return !slices.Contains(workers, member) }); {
	case r.link != nil && r.link != link:
		r.failure = "the link to the server broke"
	case gone >= 0:
		r.failure = "the worker " + r.members[gone] + " has gone"
	case len(r.open) > 0 && !isRunning && time.Since(r.active) > 2*leaseTime:
		r.failure = "no worker took a job"
	}
	// A new worker waits for the jobs to end, so that none is lost for its sake.
	joining := !slices.Equal(workers, r.members)
	if r.failure != "" || joining && len(r.open) == 0 {
		r.regroup(link, workers)
	} else if !joining {
		r.issueAll()
	}
	hungry := !r.OnlySamples && (joining || len(r.open) < len(r.members))
	r.leader.mutex.Lock()
	changed := hungry != r.leader.plan.Hungry
	r.leader.mutex.Unlock()
	if changed {
		r.leader.amend(func(p *plan) { p.Hungry = hungry })
	}
}

// regroup begins a view.
func (r *round) regroup(link *link, workers []string) {
	var void []uint64
	for number, j := range r.open {
		if !j.Samples {
			r.waiting = append(r.waiting, j.Task)
		}
		if j.runner != "" && !j.Samples {
			// Others may have skipped what it would have woken. Without sleep sets, all that it claimed is explored in full.
			void, r.SleepSets = append(void, number), false
		}
	}
	clear(r.open)
	if r.failure != "" {
		if r.failures++; r.failures == mostFailures {
			r.GiveUp("no job gets done: " + r.failure)
		} else if r.failures == 1 {
			r.leader.say("Some work is done again, since " + text.Escape(r.failure) + ".")
		}
	}
	var err error
	if r.leader.shipped != link {
		err = link.put(r.leader.plan.Search, r.leader.program)
	}
	if brief, encodeErr := encode(r.Brief); err == nil && r.link != link {
		err = cmp.Or(encodeErr, link.put(r.name, brief))
	}
	if r.failure, r.members, r.active = "", workers, time.Now(); err != nil {
		r.failure = "the program could not be shipped: " + err.Error()
	} else {
		r.link, r.leader.shipped = link, link
	}
	r.leader.amend(func(p *plan) {
		p.Pass, p.View, p.Members, p.Open, p.Void, p.Hungry = r.name, p.View+1, workers, nil, append(p.Void, void...), false
	})
	if err == nil {
		r.issueAll()
	}
}

func (r *round) issueAll() {
	tasks := r.waiting
	r.waiting = nil
	hands := len(r.members) - len(r.open) - len(tasks)
	for ; r.OnlySamples && hands > 0; hands-- {
		tasks = append(tasks, engine.Task{Samples: true})
	}
	if hands > 0 && r.Hunts && time.Since(r.hunted) > huntEvery/time.Duration(len(r.members)) {
		r.hunted, tasks = time.Now(), append(tasks, engine.Task{Samples: true})
	}
	if hands > 0 && r.HasWork() {
		for _, stacks := range r.Deal(hands) {
			tasks = append(tasks, engine.Task{Stacks: stacks})
		}
	}
	for _, task := range tasks {
		r.issue(task)
	}
}

func (r *round) issue(task engine.Task) {
	task.SleepSets, task.Time = r.SleepSets, r.stretch*min(max(time.Since(r.began)/4, shortestJob), longestJob)
	if task.Samples {
		r.leader.seeds++
		task.Seed, task.Time = hash.Derive(r.Seed, r.leader.seeds), huntTime
	}
	var j job
	r.leader.amend(func(p *plan) {
		p.Issued++
		j, r.open[p.Issued], r.active = job{p.Search, p.Issued, p.View, task}, &openJob{Task: task}, time.Now()
		p.Open = slices.Collect(maps.Keys(r.open))
	})
	if r.failure != "" {
		return
	}
	message, err := r.link.pack(jobSubject, j)
	if err == nil {
		_, err = r.link.js.PublishMsg(r.link.soon(), message)
	}
	if err != nil {
		r.failure = "a job could not be queued: " + err.Error()
	}
}

// answer is the one place at which a job is begun or done, so each is at most once.
func (r *round) answer(message *nats.Msg) {
	var n notice
	var reply []byte
	if r.link != nil {
		if err := r.link.unpack(message.Header, message.Data, &n); err != nil {
			r.failure = "a report could not be read: " + err.Error()
		} else if j := r.open[n.Job]; j != nil && r.heed(j, &n) {
			reply = []byte(yes)
		}
	}
	_ = message.Respond(reply) // or else its job is delivered again
}

func (r *round) heed(j *openJob, n *notice) bool {
	switch r.active = time.Now(); {
	case n.Failure != "":
		r.failure = "the worker " + n.Worker + " " + n.Failure
		r.leader.update(func() { delete(r.leader.heard, n.Silent) })
		return false
	case n.Report == nil && j.runner != "":
		r.failure = "the worker " + j.runner + " dropped a job"
		return false
	case n.Report == nil:
		j.runner = n.Worker
		return true
	}
	retraced := uint64(0)
	for _, stack := range j.Stacks {
		retraced += uint64(len(stack.Path))
	}
	if left := n.Report.Snapshot; left.Stacks != nil && left.Transitions <= 4*retraced {
		r.stretch = min(2*r.stretch, 256)
	} else if !j.Samples && left.Transitions > 32*retraced {
		r.stretch = max(r.stretch/2, 1)
	}
	delete(r.open, n.Job)
	r.leader.amend(func(p *plan) { p.Open = slices.Collect(maps.Keys(r.open)) })
	r.failures = 0
	r.Absorb(n.Report)
	return true
}

// countHeld is only for the report, so it does without a worker that is silent.
func (r *round) countHeld() {
	r.leader.Held = map[string]uint64{}
	for _, member := range r.members {
		if reply, err := r.link.conn.Request(claimSubject+member, nil, heartbeat); err == nil && len(reply.Data) == 8 {
			r.leader.Held[member] = binary.LittleEndian.Uint64(reply.Data)
		}
	}
}
