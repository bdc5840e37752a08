package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/identity"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// Leader is an engine.Spreader. It has the cluster to itself until it is closed.
type Leader struct {
	access  Access
	say     func(string)
	program []byte
	notices chan *nats.Msg
	// amended has a value while the plan is ahead of its copy on the server.
	amended chan struct{}
	stop    func()
	stopped chan struct{}
	// shipped is the link on which the program was last put.
	shipped *link
	// seeds counts the sampling jobs.
	seeds uint64
	// Held has the states of each worker, after a pass that was complete.
	Held map[string]uint64

	mutex sync.Mutex
	plan  plan
	// link is nil while there is none.
	link *link
	// heard is when each worker that fits last renewed its lease, and refused says why the others do not.
	heard   map[string]time.Time
	refused map[string]string
}

var errBusy = errors.New("another search has the cluster")

// Lead waits for the cluster to be free, and fails unless it has a worker. say is given news for the user.
func Lead(ctx context.Context, access Access, p engine.Program, say func(string)) (*Leader, error) {
	first, err := access.dial()
	if err != nil {
		return nil, err
	}
	b, err := bundleOf(p)
	if err != nil {
		first.conn.Close()
		return nil, err
	}
	l := &Leader{
		access: access, say: say, notices: make(chan *nats.Msg, 1024), amended: make(chan struct{}, 1), stopped: make(chan struct{}),
		plan: plan{lease: lease{identity.Build(), identity.JDK(p.JDK)}, Search: rand.Text()}, heard: map[string]time.Time{}, refused: map[string]string{},
	}
	l.plan.View = uint64(time.Now().UnixNano()) // so that a late claim of an earlier search fits no view of this one
	l.program, err = encode(b)
	var running context.Context
	running, l.stop = context.WithCancel(context.Background())
	go l.keepLease(running, first)
	if err = cmp.Or(err, l.awaitWorkers(ctx)); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

func (l *Leader) awaitWorkers(ctx context.Context) error {
	const startUp = 3 * time.Second
	for deadline := time.Now().Add(startUp); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if link, workers := l.look(); workers != nil || ctx.Err() != nil {
			return ctx.Err()
		} else if link == nil {
			deadline = time.Now().Add(startUp)
		}
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, reason := range l.refused {
		return mistake("no worker at %s fits this search. One was turned away, since %s.\nStart workers from this binary, with this JDK.", l.access, text.Escape(reason))
	}
	return mistake("the cluster at %s has no workers.\nStart some with sojourner worker --cluster %[1]s.", l.access)
}

// Close frees the cluster.
func (l *Leader) Close() {
	l.stop()
	<-l.stopped
}

func (l *Leader) look() (_ *link, workers []string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for worker, at := range l.heard {
		if time.Since(at) < leaseTime {
			workers = append(workers, worker)
		}
	}
	slices.Sort(workers)
	return l.link, workers
}

func (l *Leader) update(change func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	change()
}

func (l *Leader) amend(change func(*plan)) {
	l.update(func() { change(&l.plan) })
	select {
	case l.amended <- struct{}{}:
	default:
	}
}

// keepLease holds a session whenever the server can be reached.
func (l *Leader) keepLease(ctx context.Context, link *link) {
	defer close(l.stopped)
	for waited := false; ctx.Err() == nil; {
		if link != nil {
			err := l.session(ctx, link)
			l.update(func() { l.link = nil; clear(l.heard) })
			if link.conn.Close(); errors.Is(err, errBusy) && !waited {
				l.say("Another search has the cluster, so this one waits.")
				waited = true
			}
		}
		select {
		case <-ctx.Done():
		case <-time.After(heartbeat):
			link, _ = l.access.dial() // the pass gives up if this goes on failing
		}
	}
}

func (l *Leader) session(ctx context.Context, link *link) error {
	revision, err := l.takeLease(link)
	if err != nil {
		return err
	}
	workers, watchErr := link.leases.Watch(link.ctx, workerKeys+">")
	_, err = link.conn.ChanSubscribe(leaderSubjects+l.plan.Search, l.notices)
	if err = cmp.Or(watchErr, err, link.jobs.Purge(link.soon())); err != nil {
		return err
	}
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for err == nil {
		select {
		case <-ctx.Done():
			clearObjects(link)
			return link.leases.Delete(link.soon(), planKey, jetstream.LastRevision(revision))
		case <-link.ctx.Done():
			return link.ctx.Err()
		case entry, open := <-workers.Updates():
			if !open {
				return link.ctx.Err()
			}
			l.hear(link, entry)
			continue
		case <-ticker.C:
		case <-l.amended:
		}
		revision, err = link.leases.Update(link.soon(), planKey, l.encodePlan(), revision)
	}
	return err
}

func (l *Leader) encodePlan() (encoded []byte) {
	l.update(func() { encoded, _ = json.Marshal(l.plan) }) // strings and numbers always can be
	return encoded
}

func (l *Leader) takeLease(link *link) (revision uint64, err error) {
	var holder plan
	entry, err := link.leases.Get(link.soon(), planKey)
	if err != nil {
		if revision, err = link.leases.Create(link.soon(), planKey, l.encodePlan()); err == nil {
			clearObjects(link)
		}
		return revision, err
	} else if json.Unmarshal(entry.Value(), &holder) != nil || holder.Search != l.plan.Search {
		return 0, errBusy
	}
	return link.leases.Update(link.soon(), planKey, l.encodePlan(), entry.Revision())
}

// clearObjects leaves what it cannot remove for the next search.
func clearObjects(link *link) {
	if objects, err := link.js.Stream(link.soon(), "OBJ_"+bucket); err == nil {
		_ = objects.Purge(link.soon())
	}
}

// hear is given nil once it has had the leases that there already were.
func (l *Leader) hear(link *link, entry jetstream.KeyValueEntry) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if entry == nil {
		l.link = link
		return
	}
	var offered lease
	worker := strings.TrimPrefix(entry.Key(), workerKeys)
	if json.Unmarshal(entry.Value(), &offered) != nil { // it has left
		delete(l.heard, worker)
	} else if reason := l.plan.misfit(offered); reason == "" {
		l.heard[worker] = time.Now()
	} else if l.refused[worker] == "" {
		l.refused[worker] = reason
		l.say("The worker " + text.Escape(worker+" is turned away: "+reason) + ".")
	}
}
