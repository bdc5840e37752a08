package symbolic

import (
	"errors"
	"fmt"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Executor runs one machine's instructions on symbolic values.
//
// An instruction that must choose stops its thread, and is tried again from the top with the choice among the
// facts. So until its last decision it must do nothing that it cannot do twice.
type Executor struct {
	// Terms makes those of the whole search.
	Terms *smt.Table

	m       *vm.Machine
	session *Session
	feeder  *feeder
	layer   Layer
	// facts is a cell that holds the ID of the path's condition.
	facts vm.Ref
	// trail is the latest event of the path. It tells no states apart.
	trail *Event
	// fixing holds, for each term whose values are being tried in turn, the facts when that began; plus one.
	fixing *vm.Shadow[*smt.Term, uint32]
	// own holds the methods whose natives take symbolic arguments.
	own      map[*vm.Method]bool
	calls    *activeCall
	unchosen *vm.Class
}

// Event is something that has happened on a path.
type Event struct {
	Before *Event
	// Condition is one that the path has taken on, and At the program's place at the time.
	Condition *smt.Term
	At        vm.Frame
	// Note is the layer's.
	Note any

	input  *madeInput
	length *smt.Term
}

func newExecutor(s *Session, m *vm.Machine) *Executor {
	x := &Executor{Terms: s.terms, m: m, session: s, facts: m.Cell(hash.Name("facts")), own: map[*vm.Method]bool{}}
	x.feeder = newFeeder(s, m, x)
	x.fixing = vm.NewShadow(m, func(t *smt.Term, since uint32) hash.Sum {
		return hash.Pair(hash.Derive(hash.Name("fixing"), uint64(t.ID)), uint64(since))
	})
	return x
}

// Machine is the one that it runs.
func (x *Executor) Machine() *vm.Machine { return x.m }

// Solver is the search's.
func (x *Executor) Solver() *smt.Solver { return x.session.solver }

// symbolMark is the upper half of a symbolic word. An int has none, and a long is as likely to be
// mistaken for a symbol as two states are to share 64 bits of a fingerprint.
const symbolMark = 0xa5c391e7

// Symbol is the term that a word stands for, or nil if it is concrete.
func (x *Executor) Symbol(word uint64) *smt.Term {
	if word>>32 != symbolMark {
		return nil
	}
	return x.Terms.ByID(uint32(word))
}

// Term is any word as a term of a sort. Registers are zero-extended, so that is exact whatever the word's own sort.
func (x *Executor) Term(word uint64, sort smt.Sort) *smt.Term {
	if t := x.Symbol(word); t != nil {
		return t.As(sort)
	}
	return x.Terms.Const(sort, word)
}

// Word is the opposite of Term.
func (x *Executor) Word(t *smt.Term) uint64 {
	if bits, constant := t.Constant(); constant {
		return bits
	} else if t.Sort == smt.Bool {
		t = t.As(smt.Int)
	}
	return symbolMark<<32 | uint64(t.ID)
}

// loaded is Word, for a register.
func (x *Executor) loaded(t *smt.Term) uint64 {
	if x.layer != nil {
		t = x.layer.Loaded(t)
	}
	return x.Word(t)
}

// stored is Word, for the heap.
func (x *Executor) stored(t *smt.Term) uint64 { return x.Word(x.blurred(t)) }

func (x *Executor) blurred(t *smt.Term) *smt.Term {
	if x.layer != nil {
		return x.layer.Stored(t)
	}
	return t
}

// SortOf is that of the registers that hold a primitive type, by its descriptor's letter.
func SortOf(letter byte) smt.Sort {
	switch letter {
	case 'J':
		return smt.Long
	case 'F':
		return smt.Float
	case 'D':
		return smt.Double
	}
	return smt.Int
}

// Facts are the path's condition.
func (x *Executor) Facts() *smt.Facts {
	return x.Solver().Facts(uint32(x.m.Heap.Word(x.facts, vm.CellValue)))
}

// SetFacts replaces them.
func (x *Executor) SetFacts(f *smt.Facts) { x.m.Heap.Set(x.facts, vm.CellValue, uint64(f.ID)) }

// Trail is the latest event of the path, or nil.
func (x *Executor) Trail() *Event { return x.trail }

// Note adds an event.
func (x *Executor) Note(e Event) {
	e.Before = x.trail
	vm.Assign(x.m, &x.trail, &e)
}

// Place is the running thread's innermost frame in the program's code, if it has one.
func (x *Executor) Place() vm.Frame {
	for frame := range x.m.Frames(x.m.Self()) {
		if frame.Method.Class.Program && frame.Listed() {
			return frame
		}
	}
	return vm.Frame{}
}

// stopped is the value of the panic with which a decision stops the thread.
type stopped struct{}

// attempt runs what may stop the thread, once it has taken the way that the thread was chosen for.
func (x *Executor) attempt(run func()) (finished bool) {
	defer func() {
		if value := recover(); value != nil && value != (stopped{}) {
			panic(value)
		}
	}()
	if subject, way, forked := x.m.Forked(); forked {
		condition := x.Terms.ByID(uint32(subject))
		if way != 0 {
			condition = condition.Not()
		}
		x.assume(condition)
	}
	run()
	return true
}

// with gives the facts with one more, or nil if they rule it out or the solver cannot tell.
func (x *Executor) with(f *smt.Facts, condition *smt.Term) (_ *smt.Facts, sure bool) {
	if unknown := condition.Unknown(); unknown != "" {
		x.m.GiveUp(verdict.Concretized, unknown)
	}
	x.Solver().Cancel = x.m.Cancel
	more, err := x.Solver().Assume(f, condition)
	if errors.Is(err, smt.ErrCancelled) {
		x.m.EndIfCancelled()
	} else if err != nil {
		x.m.Leave(verdict.Undecided, err.Error())
	}
	return more, err == nil
}

// assume drops the execution unless a condition can hold. Other threads lose nothing by that: under any one
// value of the inputs, it is only this way that does not exist.
func (x *Executor) assume(condition *smt.Term) {
	before := x.Facts()
	after, _ := x.with(before, condition)
	switch after {
	case nil:
		x.m.Abandon()
	case before:
		return
	}
	if most := x.session.settings.MostConditions; most > 0 && len(after.Conditions()) > most {
		x.m.GiveUp(verdict.Steered, fmt.Sprintf("a path has more than %d conditions", most))
	}
	x.SetFacts(after)
	x.Note(Event{Condition: condition, At: x.Place()})
}

// Decide reports whether a condition holds on this path. If it can go either way, the thread stops for both to be tried.
func (x *Executor) Decide(condition *smt.Term) bool {
	if bits, constant := condition.Constant(); constant {
		return bits != 0
	}
	facts := x.Facts()
	// The way that the present values take comes first: they are small, so it tends to leave a loop.
	first := condition
	if facts.Model.Value(condition) == 0 {
		first = condition.Not()
	}
	switch other, sure := x.with(facts, first.Not()); {
	case other == nil && !sure:
		x.assume(first)
	case other != nil:
		if same, _ := x.with(facts, first); same == nil {
			x.assume(first.Not())
			return first != condition
		}
		x.m.Fork(int64(first.ID))
		panic(stopped{})
	}
	return first == condition
}

// step takes the step that has been declared.
func (x *Executor) step() {
	if !x.m.Step() {
		panic(stopped{})
	}
}
