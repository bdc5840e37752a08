package history

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// ThreadOps is the layout of DeadlockAnalyzer.
type ThreadOps struct {
	// Format is essential, column or raw.
	Format string
	// History is how many of the latest operations are shown.
	History int
}

// threadOp is an event that has a letter. A start is the started thread's.
type threadOp struct {
	*trace.Event
	letter byte
	thread *trace.Thread
}

var letters = map[trace.Kind]byte{
	trace.Lock: 'L', trace.Acquire: 'L', trace.Unlock: 'U', trace.Release: 'U', trace.Wait: 'W',
	trace.Notify: 'N', trace.NotifyAll: 'A', trace.Start: 'S', trace.End: 'T',
}

// threadOps lists the operations, and gives the index of each stuck thread's last.
func threadOps(t *trace.Trace) (ops []threadOp, stuck []int) {
	waiting := map[*trace.Thread]int{}
	for i := range t.Events {
		e := &t.Events[i]
		op := threadOp{e, letters[e.Kind], e.Thread}
		switch wait, waits := waiting[e.Thread]; {
		case e.Kind == trace.Start && e.Peer != nil:
			op.thread = e.Peer
		case e.Kind == trace.Wait:
			waiting[e.Thread] = len(ops)
		case e.Kind == trace.Stuck && wantsLock(e.Value):
			op.letter, stuck = 'B', append(stuck, len(ops))
		case e.Kind == trace.Stuck && waits:
			stuck = append(stuck, wait)
		case e.Kind == trace.Stuck:
			op.letter, stuck = 'W', append(stuck, len(ops))
		case e.Kind == trace.Lock:
			delete(waiting, e.Thread)
		}
		if op.letter != 0 {
			ops = append(ops, op)
		}
	}
	return ops, stuck
}

// essential keeps what each stuck thread is stuck at, what another thread last did to cause or to end
// such a wait, and the starts and ends of those threads.
func essential(ops []threadOp, stuck []int) []threadOp {
	kept, involved := map[int]bool{}, map[*trace.Thread]bool{}
	for _, i := range stuck {
		kept[i], involved[ops[i].thread] = true, true
		counterparts := map[byte]string{'B': "L", 'W': "NA"}[ops[i].letter]
		for j, other := range slices.Backward(ops) {
			if other.Object == ops[i].Object && other.thread != ops[i].thread && strings.IndexByte(counterparts, other.letter) >= 0 {
				kept[j], involved[other.thread] = true, true
				break
			}
		}
	}
	var result []threadOp
	for i, op := range ops {
		if kept[i] || involved[op.thread] && (op.letter == 'S' || op.letter == 'T') {
			result = append(result, op)
		}
	}
	return result
}

func (op threadOp) cell() string {
	if op.Object == nil || op.letter == 'S' || op.letter == 'T' {
		return fmt.Sprintf("   %c", op.letter)
	}
	return fmt.Sprintf("%c:%x", op.letter, op.Object.ID)
}

// Text lists the operations on locks and threads, newest first.
func (o ThreadOps) Text(t *trace.Trace) string {
	ops, stuck := threadOps(t)
	if o.Format == "essential" {
		ops = essential(ops, stuck)
	}
	if ops = last(ops, o.History); len(ops) == 0 {
		return ""
	}
	slices.Reverse(ops)
	l, numbers := start(t), numbered(t)
	if o.Format != "raw" {
		writeColumns(l, t, ops, numbers)
		return l.String()
	}
	for _, op := range ops {
		object := ""
		if op.Object != nil {
			object = Reference(op.Object)
		}
		l.add("%d : %s : %s : %s", numbers[op.Event], op.thread.Name, op.Kind, object)
	}
	return l.String()
}

func writeColumns(l *listing, t *trace.Trace, ops []threadOp, numbers map[*trace.Event]int) {
	var threads []*trace.Thread
	var head strings.Builder
	for _, op := range ops {
		if !slices.Contains(threads, op.thread) {
			threads = append(threads, op.thread)
			fmt.Fprintf(&head, "%4d    ", threadID(op.thread))
		}
	}
	l.add("%s  trans  event      loc : stmt", &head)
	l.add("%s%s", strings.Repeat("------- ", len(threads)), strings.Repeat("-", 51))
	for _, op := range ops {
		var cells strings.Builder
		for _, thread := range threads {
			cell := "   |"
			if thread == op.thread {
				cell = op.cell()
			}
			fmt.Fprintf(&cells, "%-8s", cell)
		}
		l.add("%s%7d  %-10s %s", &cells, numbers[op.Event], op.Kind, located(t, op.Place))
	}
}
