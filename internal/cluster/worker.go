package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/identity"
	"github.com/sojourner-mc/sojourner/internal/javac"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// WorkerConfig describes a worker.
type WorkerConfig struct {
	Access
	JDK         *classpath.JDK
	Threads     int
	MemoryLimit uint64
	// Say is given news for the user.
	Say func(string)
}

// recentBits sizes a cache of the latest states that were claimed from other workers.
const recentBits = 17

type worker struct {
	WorkerConfig
	lease
	name     string
	holding  holding
	compiler *javac.Compiler

	// The rest is for the goroutine that runs jobs. program is that of search, and share its part in pass.
	search, pass string
	program      engine.Program
	share        *engine.Share
	// machines is how many keep the threads busy while claims travel.
	machines   int
	recent     []hash.Sum
	recentView uint64
}

var unfitForSubjects = regexp.MustCompile(`[^A-Za-z0-9]+`)

func newName() string {
	host, _ := os.Hostname()
	return unfitForSubjects.ReplaceAllString(host, "-") + "-" + strings.ToLower(rand.Text()[:8])
}

// Work serves searches until the context ends. It fails only if it cannot reach the server at first.
func Work(ctx context.Context, config WorkerConfig) error {
	w := &worker{WorkerConfig: config, lease: lease{identity.Build(), identity.JDK(config.JDK)}, name: newName(), compiler: javac.New(config.JDK), recent: make([]hash.Sum, 1<<recentBits)}
	w.holding = holding{changed: make(chan struct{}), mayGrow: func(bytes uint64) bool { return engine.Fits(bytes, config.MemoryLimit) }}
	defer func() {
		w.endSearch()
		_ = w.compiler.Close() // a leftover does no harm
	}()
	link, err := w.dial()
	if err != nil {
		return err
	}
	for ctx.Err() == nil {
		if link != nil {
			err := w.session(ctx, link)
			if link.conn.Close(); ctx.Err() == nil {
				w.Say("Lost the cluster (" + text.Escape(err.Error()) + "), and trying again.")
			}
		}
		select {
		case <-ctx.Done():
		case <-time.After(heartbeat):
			link, _ = w.dial()
		}
	}
	return nil
}

func (w *worker) session(ctx context.Context, link *link) error {
	if w.holding.isForsaken() { // whoever forgets its states must not pass for the one that held them
		w.holding.follow(plan{})
		w.name = newName()
	}
	plans, watchErr := link.leases.Watch(link.ctx, planKey)
	_, claimsErr := link.conn.Subscribe(claimSubject+w.name, w.holding.serveClaims)
	queue, err := link.jobs.CreateOrUpdateConsumer(link.soon(), jetstream.ConsumerConfig{Durable: jobConsumer, AckPolicy: jetstream.AckExplicitPolicy, AckWait: leaseTime})
	if err = cmp.Or(watchErr, claimsErr, err); err != nil {
		return err
	}
	renewing, stopRenewing := context.WithCancel(link.ctx)
	renewed, key := make(chan struct{}), workerKeys+w.name
	defer func() {
		stopRenewing()
		<-renewed
		_ = link.leases.Delete(link.soon(), key) // or else it expires
	}()
	go func() {
		defer close(renewed)
		w.renew(renewing, link, key)
	}()
	go w.followPlans(plans)
	w.Say("The worker " + w.name + " has joined " + w.String() + ", with " + w.lease.JDK + ".")
	for ctx.Err() == nil && link.ctx.Err() == nil {
		if w.holding.isForsaken() {
			return errors.New("its search has no leader")
		}
		w.takeJob(ctx, link, queue)
	}
	return errors.New("the link broke")
}

func (w *worker) renew(ctx context.Context, link *link, key string) {
	offer, _ := json.Marshal(w.lease) // strings always can be
	for ctx.Err() == nil {
		if _, err := link.leases.Put(link.soon(), key, offer); err != nil {
			link.conn.Close()
		}
		select {
		case <-ctx.Done():
		case <-time.After(heartbeat):
		}
	}
}

func (w *worker) followPlans(plans jetstream.KeyWatcher) {
	var refusedBy string
	for entry := range plans.Updates() {
		var p plan
		if entry == nil {
			continue
		} else if json.Unmarshal(entry.Value(), &p) != nil { // the search is over
			w.holding.follow(plan{})
		} else if reason := p.misfit(w.lease); reason == "" {
			w.holding.follow(p)
		} else if refusedBy != p.Search {
			refusedBy = p.Search
			w.Say("A search has turned this worker away: " + text.Escape(reason) + ".")
		}
	}
}

// takeJob returns after a short wait if there is none.
func (w *worker) takeJob(ctx context.Context, link *link, queue jetstream.Consumer) {
	p, changed := w.holding.look()
	if p.Search != w.search {
		w.endSearch()
	}
	if slices.Contains(p.Members, w.name) {
		var j job
		if message, err := queue.Next(jetstream.FetchMaxWait(heartbeat)); err == nil {
			if link.unpack(message.Headers(), message.Data(), &j) != nil || w.run(ctx, link, &j, message) {
				_ = message.Ack() // or else the leader turns it down the next time
			}
			return
		}
	}
	select {
	case <-changed:
	case <-ctx.Done():
	case <-time.After(heartbeat / 50):
	}
}
