package engine

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A real execution does not stop at quite the same places as an approximate one, so it cannot take the
// same choices. It imitates their moves: which thread went on, from where, and in which way.

// imitations is the number of passes that begin with one. The first few learn where threads must stop.
const imitations = 8

type move struct {
	thread, place uint64
	way           int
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
		if t, way := w.MoveOf(choice); t != nil && t.StandsBeforeStep() {
			moves = append(moves, move{t.Name(), w.placeOf(t), way})
		}
		w.step(choice)
	}
	for _, t := range w.Threads() {
		moves = append(moves, move{t.Name(), w.placeOf(t), vm.NoWay})
	}
	return moves
}

// imitate takes one execution, and reports whether the pass goes on.
func (w *worker) imitate(moves []move) (goesOn bool) {
	// ahead counts the moves that each thread has yet to make from each place.
	ahead := map[move]int{}
	for _, m := range moves {
		ahead[move{thread: m.thread, place: m.place}]++
	}
	var path []int
	w.Restart()
	for spare := 2*len(moves) + 64; spare > 0; {
		choice, ok, taken := w.nextMove(moves, ahead)
		if taken {
			ahead[move{thread: moves[0].thread, place: moves[0].place}]--
			moves = moves[1:]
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

// nextMove gives the choice to take, if any, and says whether that is the end of the first of the moves.
func (w *worker) nextMove(moves []move, ahead map[move]int) (choice int, ok, taken bool) {
	threads := w.Threads()
	if len(moves) > 0 && moves[0].way != vm.NoWay {
		if i := slices.IndexFunc(threads, func(t *vm.Thread) bool { return t.Name() == moves[0].thread }); i >= 0 {
			switch place := w.placeOf(threads[i]); {
			case place == moves[0].place:
				if choice, ok = w.ChoiceOf(threads[i], moves[0].way); ok {
					return choice, true, true
				}
			case ahead[move{thread: moves[0].thread, place: place}] > 0: // it has made this move unseen
				return 0, false, true
			default:
				threads = slices.Concat(threads[i:], threads[:i])
			}
		}
	}
	for _, t := range threads { // one that has stopped where the other execution did not
		if choice, ok = w.ChoiceOf(t, 0); ok && ahead[move{thread: t.Name(), place: w.placeOf(t)}] == 0 {
			return choice, true, false
		}
	}
	return 0, false, len(moves) > 0 && moves[0].way != vm.NoWay
}
