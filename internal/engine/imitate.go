package engine

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A real execution does not stop at quite the same places as an approximate one, so it cannot take the
// same choices. It imitates their moves: which thread went on, from where, and in which way.

const (
	// imitations is the number of passes that begin with one. The first few learn where threads must stop.
	imitations = 8
	// longestTurns bounds the extra turns of a thread that loops unseen, each of which is longer than the last.
	longestTurns = 2
)

type move struct {
	thread, place uint64
	way           int
	deadlock      bool
}

// placeOf stands for where a thread is, whatever has been woven into its code or cut out.
func (w *worker) placeOf(t *vm.Thread) (place uint64) {
	for _, frame := range w.TraceOf(t, nil) {
		place = hash.Derive(place^hash.Name(frame.Method.Class.Name)+hash.Name(frame.Method.Name), uint64(frame.BCI))
	}
	return place
}

// movesOf takes a path from the root. Its last moves, which have no way, say where each thread stands in the end.
func (w *worker) movesOf(path []int) (moves []move) {
	w.NewPass()
	for _, choice := range path {
		t, way := w.MoveOf(choice)
		if t != nil && t.StandsBeforeStep() {
			moves = append(moves, move{thread: t.Name(), place: w.placeOf(t), way: way})
		}
		stuck := t == nil
		if w.Advance(choice) == search.Alive {
			w.Fingerprint()
			_, outcome := w.Choices()
			stuck = outcome == search.Halt && w.Failed() && !w.Races()
		}
		if stuck {
			moves = append(moves, move{deadlock: true})
		}
	}
	for _, t := range w.Threads() {
		moves = append(moves, move{thread: t.Name(), place: w.placeOf(t), way: vm.NoWay})
	}
	return moves
}

type imitation struct {
	*worker
	moves []move
	// ahead counts the moves that each thread has yet to make from each place, and extra its turns that were none of them.
	ahead map[move]int
	extra map[uint64]int
	// missed is set once a move could not be made. The daemons may then be able to do more than they could there.
	missed bool
}

// imitate takes one execution, and reports whether the pass goes on.
func (w *worker) imitate(moves []move) (goesOn bool) {
	i := &imitation{worker: w, moves: moves, ahead: map[move]int{}, extra: map[uint64]int{}}
	for _, m := range moves {
		i.ahead[move{thread: m.thread, place: m.place}]++
	}
	var path []int
	w.Restart()
	for spare := 16*len(moves) + 64; spare > 0; {
		choice, ok, taken := i.next()
		if taken {
			i.ahead[move{thread: i.moves[0].thread, place: i.moves[0].place}]--
			i.moves = i.moves[1:]
		} else if spare--; !ok {
			break
		}
		if !ok {
			continue
		}
		path = append(path, choice)
		outcome := w.Advance(choice)
		if outcome == search.Alive {
			w.Fingerprint()
			_, outcome = w.Choices()
		}
		if outcome == search.Halt {
			w.Halted(path)
			return false
		} else if outcome == search.Over {
			break
		}
	}
	stale := w.Table.Stale()
	w.NewPass()
	return !stale
}

func (i *imitation) isExpected(t *vm.Thread) bool {
	return i.ahead[move{thread: t.Name(), place: i.placeOf(t)}] > 0
}

// next gives the choice to take, if any, and says whether that is the end of the first of the moves.
func (i *imitation) next() (choice int, ok, taken bool) {
	if len(i.moves) == 0 || i.moves[0].way == vm.NoWay {
		choice, ok = i.extraTurn(nil)
		return choice, ok, false
	}
	m, threads := i.moves[0], i.Threads()
	var mover *vm.Thread
	if index := slices.IndexFunc(threads, func(t *vm.Thread) bool { return t.Name() == m.thread }); index >= 0 {
		mover = threads[index]
	}
	arrived := mover != nil && i.placeOf(mover) == m.place
	switch {
	case m.deadlock && (i.missed || i.Table.Stale()): // threads may have passed where they should have stopped
		return 0, false, false
	case m.deadlock:
		if !slices.ContainsFunc(threads, func(t *vm.Thread) bool { return !t.IsDaemon() && !i.isExpected(t) }) {
			choice, ok = i.release(nil, 0)
		}
	case arrived:
		if choice, ok = i.ChoiceOf(mover, m.way); !ok {
			choice, ok = i.release(mover, m.way)
		}
	case mover != nil && i.isExpected(mover): // it has made this move unseen
		return 0, false, true
	}
	if ok {
		return choice, true, true
	} else if choice, ok = i.extraTurn(mover); ok || m.deadlock {
		return choice, ok, false
	}
	i.missed = true
	return 0, false, true
}

// release gives the choice that lets a thread's long wait expire, or for nil declares a deadlock. The other search
// has shown that the threads which still run can only cycle. A real one could not, if their states never repeat.
func (i *imitation) release(waiter *vm.Thread, way int) (choice int, ok bool) {
	if !i.Stalled() {
		return 0, false
	}
	var movers []uint64
	first := 0
	i.EachOption(func(_, _, _ uint64, count int) {
		if thread, lazy := i.Mover(first); !lazy {
			movers = append(movers, thread)
		}
		first += count
	})
	releases, _ := i.Releases(movers)
	for _, choice := range releases {
		if t, its := i.MoveOf(choice); t == waiter && its == way {
			return choice, true
		}
	}
	return 0, false
}

// extraTurn moves a thread that has stopped where the other execution did not: the one that is due if it can,
// and last of all the daemons and those that loop unseen, which may go on so for ever.
func (i *imitation) extraTurn(due *vm.Thread) (choice int, ok bool) {
	var best *vm.Thread
	var bestRank []int
	for _, t := range i.Threads() {
		own, can := i.ChoiceOf(t, 0)
		if !can || i.isExpected(t) || !t.IsPoised() && t != due && i.extra[t.Name()] >= longestTurns {
			continue
		}
		rank := []int{int(vm.Bool(t != due)), int(vm.Bool(!t.IsPoised())), int(vm.Bool(t.IsDaemon())), i.extra[t.Name()]}
		if best == nil || slices.Compare(rank, bestRank) < 0 {
			best, bestRank, choice = t, rank, own
		}
	}
	if best != nil {
		i.extra[best.Name()]++
	}
	return choice, best != nil
}
