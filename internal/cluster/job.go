package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/feature"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// machinesPerThread bounds those that wait for their claims.
const machinesPerThread = 32

// run reports whether the job is off the queue for good. If not, it will be delivered again.
func (w *worker) run(ctx context.Context, link *link, j *job, message jetstream.Msg) bool {
	p := w.holding.await(j.View)
	if j.Search != p.Search || j.View < p.View {
		return true
	} else if j.View > p.View || !slices.Contains(p.Members, w.name) {
		return false
	}
	n := notice{Worker: w.name, Job: j.Number}
	if granted, err := tell(link, p.Search, n); !granted {
		return err == nil
	}
	done, watched := make(chan struct{}), make(chan struct{})
	ready := make(chan *engine.Share, 1)
	go func() {
		defer close(watched)
		w.oversee(ctx, link, j, message, ready, done)
	}()
	w.do(ctx, link, j, p, &n, ready)
	close(done)
	<-watched
	taken, err := tell(link, p.Search, n)
	if w.share != nil {
		w.share.Told(taken)
	}
	if !taken { // whatever was claimed for it will be void
		w.recentView = 0
	}
	return err == nil
}

func tell(link *link, search string, n notice) (agreed bool, err error) {
	request, err := link.pack(leaderSubjects+search, n)
	if err != nil {
		return false, err
	}
	reply, err := link.conn.RequestMsgWithContext(link.soon(), request)
	return err == nil && string(reply.Data) == yes, err
}

// oversee keeps a job from being delivered again, and ends it early if the plan asks for that or the worker is leaving.
func (w *worker) oversee(ctx context.Context, link *link, j *job, message jetstream.Msg, ready <-chan *engine.Share, done <-chan struct{}) {
	ticker := time.NewTicker(5 * time.Millisecond)
	defer ticker.Stop()
	var share *engine.Share
	began, renewed := time.Now(), time.Now()
	for {
		select {
		case <-done:
			return
		case share = <-ready:
			began = time.Now()
		case <-ticker.C:
		}
		if time.Since(renewed) > heartbeat {
			_, renewed = message.InProgress(), time.Now() // or else the leader gives it to another
		}
		switch p, _ := w.holding.look(); {
		case share == nil:
		case p.View != j.View || p.Pass == "" || link.ctx.Err() != nil:
			share.Abandon()
		case ctx.Err() != nil || p.Hungry && time.Since(began) > j.Task.Time/8:
			share.Pause()
		}
	}
}

// do fills in how the job went.
func (w *worker) do(ctx context.Context, link *link, j *job, p plan, n *notice, ready chan<- *engine.Share) {
	if err := w.prepare(ctx, link, p); err != nil {
		n.Failure = "could not take up the program: " + err.Error()
		return
	}
	wanted := w.machines
	if len(p.Members) == 1 || j.Task.Samples {
		wanted = w.Threads
	}
	machines := w.share.Boot(wanted)
	claims, began := w.newClaimer(link, j, p.Members, machines), time.Now()
	ready <- w.share
	report := w.share.Do(j.Task, machines, claims)
	switch {
	case errors.Is(claims.err, errFull):
		n.Report = &engine.Report{Limit: &verdict.Gap{Kind: verdict.MemoryLimit, Detail: "a share of the visited set"}}
	case claims.err != nil:
		n.Failure, n.Silent = claims.err.Error(), claims.silent
	case report == nil:
		n.Failure = "was cut off"
	default:
		n.Report = report
	}
	const tolerableIdling = 0.1
	if elapsed := time.Since(began); machines == w.machines && elapsed > shortestJob && claims.idle.Seconds() > tolerableIdling*elapsed.Seconds() {
		w.machines = min(2*w.machines, machinesPerThread*w.Threads)
	}
}

func (w *worker) prepare(ctx context.Context, link *link, p plan) error {
	if w.search != p.Search {
		w.endSearch()
		var b bundle
		if err := link.get(p.Search, &b); err != nil {
			return err
		}
		folder, err := b.unpack()
		entries, pathErr := b.classPath(folder)
		if err = cmp.Or(err, pathErr); err != nil {
			return err
		}
		path, err := classpath.OpenSealed(entries, w.WorkerConfig.JDK.Release)
		if err != nil {
			return err
		}
		w.compiler.AddAPI(ctx, path)
		jdk := w.WorkerConfig.JDK
		w.search, w.machines = p.Search, 2*w.Threads
		w.program = engine.Program{JDK: jdk, Path: path, Main: b.Main, Args: b.Args, Properties: b.Properties, Gate: newFence(&b, folder, jdk.Home)}
		w.Say(fmt.Sprintf("Searching %q.", b.Main))
	}
	if w.pass == p.Pass {
		return nil
	}
	w.endPass()
	var brief engine.Brief
	if err := link.get(p.Pass, &brief); err != nil {
		return err
	}
	options, err := feature.EquipShare(engine.Options{Semantics: brief.Semantics, Search: brief.Search, MemoryLimit: w.MemoryLimit})
	if err == nil {
		w.share, err = engine.NewShare(w.program, options, brief.Premises, machinesPerThread*w.Threads)
	}
	if err == nil {
		w.pass = p.Pass
	}
	return err
}

func (w *worker) endPass() {
	if w.share != nil {
		w.share.Close()
	}
	w.share, w.pass, w.recentView = nil, "", 0
}

func (w *worker) endSearch() {
	if w.endPass(); w.program.Path != nil {
		_ = w.program.Path.Close() // it was only read
		go debug.FreeOSMemory()
	}
	w.search, w.program = "", engine.Program{}
}
