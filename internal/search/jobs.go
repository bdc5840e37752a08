package search

import (
	"slices"
	"sync"
	"sync/atomic"
)

// job is a stack of states, each with choices to explore. Its path leads to the last.
type job struct {
	path     []int
	frames   []frame
	sleepers []Sleeper
}

func jobAt(path []int, e expansion, sleepers []Sleeper) job {
	return job{path, []frame{{e, len(path), 0}}, sleepers}
}

// split takes half the choices of the shallowest frame in a range that has any, since they lead to the most work.
// It gives that frame's index, or -1.
func (j job) split(from, to int) (upper job, at int) {
	for at = from; at < to; at++ {
		if f := &j.frames[at]; f.left() > 0 {
			e, sleepers := f.expansion, j.sleepers[f.sleepers:]
			for range f.left() / 2 {
				e.take()
			}
			if f.end = e.next; at+1 < len(j.frames) {
				sleepers = j.sleepers[f.sleepers:j.frames[at+1].sleepers]
			}
			return jobAt(slices.Clone(j.path[:f.depth]), e, slices.Clone(sleepers)), at
		}
	}
	return upper, -1
}

func (j job) isDone() bool {
	return !slices.ContainsFunc(j.frames, func(f frame) bool { return f.left() > 0 })
}

// jobQueue shares work among workers.
type jobQueue struct {
	mutex   sync.Mutex
	changed sync.Cond
	jobs    []job
	busy    int
	closed  bool
	// wanted is the number of idle workers less the jobs that wait for them.
	wanted atomic.Int32
	// paused is set while no job may be taken.
	paused atomic.Bool
}

func (q *jobQueue) init() { q.changed.L = &q.mutex }

func (q *jobQueue) hungry() bool { return q.wanted.Load() > 0 }

func (q *jobQueue) update(change func()) {
	q.mutex.Lock()
	change()
	q.mutex.Unlock()
	q.changed.Broadcast()
}

func (q *jobQueue) add(j job) {
	q.wanted.Add(-1)
	q.update(func() { q.jobs = append(q.jobs, j) })
}

func (q *jobQueue) done()  { q.update(func() { q.busy-- }) }
func (q *jobQueue) close() { q.update(func() { q.closed = true }) }

// take waits for a job. It gives up when the queue is closed, or with untilIdle when no worker has one.
func (q *jobQueue) take(untilIdle bool) (job, bool) {
	q.wanted.Add(1)
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for len(q.jobs) == 0 || q.paused.Load() {
		if q.closed || untilIdle && q.busy == 0 {
			q.wanted.Add(-1)
			return job{}, false
		}
		q.changed.Wait()
	}
	j := q.jobs[len(q.jobs)-1]
	q.jobs = q.jobs[:len(q.jobs)-1]
	q.busy++
	return j, true
}
