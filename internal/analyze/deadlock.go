package analyze

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/diagnose"
	"github.com/sojourner-mc/sojourner/internal/page"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

var deadlock = &Analyzer{
	Name:    "deadlock",
	Summary: "what each stuck thread waits for, who holds that, and the signals that it missed",
	Needs: trace.Filter{
		Kinds:   []trace.Kind{trace.Lock, trace.Unlock, trace.Wait, trace.Notify, trace.NotifyAll, trace.Wake, trace.Stuck},
		Awaited: true,
		Latest:  true,
	},
	Run: listing(listDeadlock),
}

// mostColumns is how many threads can have a column and leave room for the text.
const mostColumns = 20

// use is a thread's dealings with an object, and hold its hold of a lock in one mode.
type (
	use struct {
		thread *trace.Thread
		object *trace.Object
	}
	hold struct {
		use
		mode string
	}
)

func holdOf(e *trace.Event) hold { return hold{use{e.Thread, e.Object}, e.Value} }

// remarks are the events of the table, each with what to add to its words.
type remarks map[*trace.Event]string

const missedSignal = "missed signal"

func listDeadlock(p *page.Page, t *trace.Trace, o Options) {
	if t.Failure.Kind != "deadlock" {
		p.Paragraph(0, "The execution did not end in a deadlock. The slice analyzer explains other failures.")
		return
	}
	rows := essentials(t, o.Selector())
	if len(rows) == 0 {
		o.nothing(p, "No thread is stuck")
		return
	}
	missed := diagnose.MissedSignals(t)
	rows.markMissed(t, missed)
	for _, finding := range slices.Concat(missed, diagnose.LockCycles(t)) {
		if slices.ContainsFunc(finding.Events, func(id int32) bool { _, shown := rows[t.Event(id)]; return shown }) {
			writeFinding(p, finding)
		}
	}
	rows.write(p)
}

func writeFinding(p *page.Page, finding trace.Finding) {
	parts := strings.Split(finding.Text, trace.ItemSeparator)
	p.Paragraph(0, finding.Pattern+": "+parts[0])
	for _, item := range parts[1:] {
		p.Row("  - ", item, "")
	}
	p.Blank()
}

// essentials are the stuck threads' last waits, and the holds and latest notifies of what they wait for.
func essentials(t *trace.Trace, included func(*trace.Event) bool) remarks {
	rows, awaited := remarks{}, map[*trace.Object]bool{}
	waits, holds := map[use]*trace.Event{}, map[hold]*trace.Event{}
	// For each object, the last notifies of the last two threads to notify: one is not the waiter's own.
	notifies := map[*trace.Object][2]*trace.Event{}
	for i := range t.Events {
		switch e := &t.Events[i]; e.Kind {
		case trace.Lock:
			holds[holdOf(e)] = e
		case trace.Unlock:
			delete(holds, holdOf(e))
		case trace.Wait:
			waits[use{e.Thread, e.Object}] = e
		case trace.Wake:
			delete(waits, use{e.Thread, e.Object})
		case trace.Notify, trace.NotifyAll:
			latest := notifies[e.Object]
			if latest[0] != nil && latest[0].Thread != e.Thread {
				latest[1] = latest[0]
			}
			notifies[e.Object] = [2]*trace.Event{e, latest[1]}
		case trace.Stuck:
			if included(e) {
				awaited[e.Object] = true
				rows.addStuck(e, waits[use{e.Thread, e.Object}], notifies[e.Object])
			}
		}
	}
	for _, lock := range holds {
		if awaited[lock.Object] {
			rows[lock] = ", and still holds it"
		}
	}
	return rows
}

func (r remarks) addStuck(stuck, wait *trace.Event, notifies [2]*trace.Event) {
	r[stuck] = ""
	if stuck.Peer != nil && stuck.Object != nil && strings.Contains(stuck.Value, "lock ") {
		r[stuck] = ", held by " + stuck.Peer.Name
	}
	// A wait that timed out has no Wake, and the thread may since have blocked on the lock instead.
	if wait == nil || !strings.Contains(stuck.Value, "notified") {
		return
	}
	r[wait] = ""
	notify := notifies[0]
	if notify != nil && notify.Thread == stuck.Thread {
		notify = notifies[1]
	}
	if notify != nil {
		r[notify] = ""
	}
}

// markMissed labels the notify of each missed signal whose wait is in the table.
func (r remarks) markMissed(t *trace.Trace, missed []trace.Finding) {
	for _, finding := range missed {
		notify, wait := t.Event(finding.Events[0]), t.Event(finding.Events[1])
		if _, shown := r[wait]; shown {
			r[notify] = missedSignal
		}
	}
}

// write gives each thread a column, and each event a row with a star in its thread's.
func (r remarks) write(p *page.Page) {
	events := slices.SortedFunc(maps.Keys(r), func(a, b *trace.Event) int { return cmp.Compare(a.ID, b.ID) })
	columns := map[*trace.Thread]int{}
	var threads []*trace.Thread
	for _, e := range events {
		if _, known := columns[e.Thread]; !known {
			columns[e.Thread] = len(threads)
			threads = append(threads, e.Thread)
		}
	}
	if len(threads) > mostColumns {
		threads = nil
	}
	for i, thread := range threads {
		p.Row(strings.Repeat("| ", i), thread.Name, "")
	}
	for i, e := range events {
		if e.Kind == trace.Stuck && i > 0 && events[i-1].Kind != trace.Stuck {
			p.Rule("at the end")
		}
		margin := ""
		if column := columns[e.Thread]; threads != nil {
			margin = strings.Repeat("| ", column) + "* " + strings.Repeat("| ", len(threads)-column-1) + " "
		}
		separator := ": "
		if e.Kind == trace.Stuck {
			separator = " "
		}
		if words := e.Thread.Name + separator + e.String(); r[e] == missedSignal {
			p.Row(margin, words, e.Place.String())
			p.Row(strings.ReplaceAll(margin, "*", "|")+"  ^ ", missedSignal, "")
		} else {
			p.Row(margin, words+r[e], e.Place.String())
		}
	}
}
