// Package cluster spreads the passes of a search over processes, through NATS. The process that was given the search
// leads it, and keeps the work that is left. Each worker explores some of that, and holds a part of the visited set.
//
// A state is explored by the job that claims it first. So if a job is lost, its claims must be void, and whoever then
// runs it must find them so. Both hold because jobs and the parting of the visited set belong to a view: the leader
// ends a view by declaring void every job of it that has not reported, and workers answer only claims of their own view.
package cluster

import (
	"slices"
	"time"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/hash"
)

const (
	jobStream, jobSubject, jobConsumer = "SOJOURNER_JOBS", "sojourner.jobs", "workers"
	// bucket is both that of the leases and that of the objects.
	bucket = "sojourner"
	// The leader's lease is its plan.
	planKey, workerKeys          = "plan", "worker."
	leaderSubjects, claimSubject = "sojourner.leader.", "sojourner.claims."
)

const (
	heartbeat = 500 * time.Millisecond
	// leaseTime is the silence after which a process is taken for dead, and its job is delivered again.
	leaseTime = 4 * time.Second
	// patience is how long a search goes without a server or workers before it is given up.
	patience = 30 * time.Second
)

// Plans and leases are JSON, so that any two builds can tell each other that they differ.

// lease is a worker's word that it is there.
type lease struct{ Build, JDK string }

// plan is the leader's word on the search.
type plan struct {
	lease
	// Search names the program's object, and Pass the brief's. Pass is "" between passes.
	Search, Pass string
	View         uint64
	Members      []string
	// Jobs are numbered up to Issued. One that is neither Open nor Void has reported.
	Issued     uint64
	Open, Void []uint64
	// Hungry asks the running jobs to hand their work back soon.
	Hungry bool
}

func (p *plan) fate(job uint64) (over, lost bool) {
	return job <= p.Issued && !slices.Contains(p.Open, job), slices.Contains(p.Void, job)
}

// misfit says why a worker cannot take part, or is "".
func (needed lease) misfit(l lease) string {
	switch {
	case l.Build != needed.Build:
		return "it runs " + l.Build + " of Sojourner, and the search needs " + needed.Build
	case l.JDK != needed.JDK:
		return "it has " + l.JDK + ", and the search needs " + needed.JDK
	}
	return ""
}

type job struct {
	Search       string
	Number, View uint64
	Task         engine.Task
}

// notice is a worker's request to the leader: to begin a job, or with a Report or a Failure to end it. The answer is yes or nothing.
type notice struct {
	Worker  string
	Job     uint64
	Report  *engine.Report
	Failure string
	// Silent is a worker that did not answer claims.
	Silent string
}

const yes = "yes"

const sectors = 1024

// ownersOf parts the fingerprints by rendezvous hashing, so a change of members moves only the share that it must.
func ownersOf(members []string) (owners [sectors]int) {
	for sector := range owners {
		var best uint64
		for i, member := range members {
			if weight := hash.Derive(hash.Name(member), uint64(sector)); weight >= best {
				best, owners[sector] = weight, i
			}
		}
	}
	return owners
}
