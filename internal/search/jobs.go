package search

import (
	"sync"
	"sync/atomic"
)

// job is a range of the choices of the state that a path leads to.
type job struct {
	expansion
	path     []int
	sleepers []sleeper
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
	for len(q.jobs) == 0 {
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
