package cluster

import (
	"encoding/binary"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// A batch of claims is the view and the job, and then each fingerprint with its sleepers in its last 16 bits.
// Its answer is a status, and then for each claim whether it is fresh, and who slept. All is little-endian.
const batchHeader, claimBytes, verdictBytes, seatMask = 16, 16, 3, 1<<16 - 1

const (
	answered byte = iota
	otherView
	full
)

var errFull = errors.New("the visited set is full")

// claimer is the search.Remote of one job. A machine that asks about a state waits, and another runs in its place,
// so that many claims travel together and no state has to be reached a second time.
type claimer struct {
	worker    *worker
	link      *link
	job, view uint64
	members   []string
	owners    [sectors]int
	self      int
	machines  int
	// threads has a value for each machine that runs.
	threads chan struct{}
	abort   func()

	mutex sync.Mutex
	// awake counts the machines that run or could, queued the claims in batches, and sent the batches under way.
	awake, queued, sent int
	batches             []*batch
	// idle is the time for which none was awake, but for the present spell.
	idle      time.Duration
	idleSince time.Time
	err       error
	silent    string
}

type batch struct {
	request, answer []byte
	done            chan struct{}
}

func (c *claimer) Enter() {
	c.mutex.Lock()
	if c.awake++; !c.idleSince.IsZero() {
		c.idle, c.idleSince = c.idle+time.Since(c.idleSince), time.Time{}
	}
	c.mutex.Unlock()
	c.threads <- struct{}{}
}

func (c *claimer) Leave() {
	<-c.threads
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.awake--; c.awake == 0 {
		c.idleSince = time.Now()
	}
	// Half the machines run while the others' claims are on their way. Fewer wait for those, or batches would only shrink.
	if c.awake == 0 && c.sent == 0 || 2*c.queued >= c.machines {
		for owner, b := range c.batches {
			if b != nil {
				c.sent++
				go c.send(c.members[owner], b)
			}
		}
		c.queued = 0
		clear(c.batches)
	}
}

func (c *claimer) fail(err error, silent string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.err == nil {
		c.err, c.silent = err, silent
	}
	c.abort()
}

func (c *claimer) Claim(sum hash.Sum, asleep uint16) (fresh bool, slept uint16) {
	owner := c.owners[sum.Hi%sectors]
	if owner == c.self {
		fresh, slept, status := c.worker.holding.claim(c.view, c.job, sum, asleep)
		c.check(status)
		return fresh, slept
	}
	c.mutex.Lock()
	recent := &c.worker.recent[sum.Hi>>(64-recentBits)]
	if recent.Hi == sum.Hi && (recent.Lo^sum.Lo)&^seatMask == 0 && uint16(recent.Lo)&^asleep == 0 {
		defer c.mutex.Unlock()
		return false, uint16(recent.Lo)
	}
	if c.batches[owner] == nil {
		request := make([]byte, 0, batchHeader+c.machines*claimBytes)
		c.batches[owner] = &batch{request: binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(request, c.view), c.job), done: make(chan struct{})}
	}
	b := c.batches[owner]
	at := 1 + (len(b.request)-batchHeader)/claimBytes*verdictBytes
	sum.Lo = sum.Lo&^seatMask | uint64(asleep)
	b.request, c.queued, *recent = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(b.request, sum.Hi), sum.Lo), c.queued+1, sum
	c.mutex.Unlock()
	c.Leave()
	<-b.done
	if c.Enter(); b.answer == nil {
		return false, 0
	}
	return b.answer[at] != 0, binary.LittleEndian.Uint16(b.answer[at+1:])
}

func (c *claimer) check(status byte) bool {
	if status == full {
		c.fail(errFull, "")
	} else if status != answered {
		c.fail(errors.New("met a worker of another view"), "")
	}
	return status == answered
}

func (c *claimer) send(member string, b *batch) {
	defer close(b.done)
	reply, err := c.link.conn.Request(claimSubject+member, b.request, leaseTime)
	if err != nil || len(reply.Data) == 0 || reply.Data[0] == answered && len(reply.Data) != 1+(len(b.request)-batchHeader)/claimBytes*verdictBytes {
		c.fail(errors.New("got no answer from "+member), member)
	} else if c.check(reply.Data[0]) {
		b.answer = reply.Data
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.sent--
}

func (w *worker) newClaimer(link *link, j *job, members []string, machines int) *claimer {
	if w.recentView != j.View { // it may have claims that are now void
		w.recentView = j.View
		clear(w.recent)
	}
	return &claimer{
		worker: w, link: link, job: j.Number, view: j.View, members: members, owners: ownersOf(members), self: slices.Index(members, w.name),
		machines: machines, threads: make(chan struct{}, w.Threads), abort: w.share.Abandon, batches: make([]*batch, len(members)),
	}
}

// serveClaims answers an empty request with the number of states held.
func (h *holding) serveClaims(message *nats.Msg) {
	request, answer := message.Data, []byte{answered}
	if len(request) < batchHeader {
		_ = message.Respond(binary.LittleEndian.AppendUint64(nil, h.held())) // it is only for a report
		return
	}
	view, job := binary.LittleEndian.Uint64(request), binary.LittleEndian.Uint64(request[8:])
	h.await(view)
	for request = request[batchHeader:]; len(request) >= claimBytes && answer[0] == answered; request = request[claimBytes:] {
		sum := hash.Sum{Hi: binary.LittleEndian.Uint64(request), Lo: binary.LittleEndian.Uint64(request[8:])}
		fresh, slept, status := h.claim(view, job, sum, uint16(sum.Lo))
		if answer = append(answer, 0, byte(slept), byte(slept>>8)); fresh {
			answer[len(answer)-verdictBytes] = 1
		}
		answer[0] = status
	}
	_ = message.Respond(answer) // or else its job fails, and is void
}
