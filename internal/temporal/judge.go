package temporal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/ltl"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// An execution is read as a word with a letter for its start, one for each change in the truth of
// the tests, and two for each call: one with the call, and one without. So no reduction can alter it.

// judge follows one machine.
type judge struct {
	*claim
	m        *vm.Machine
	readings []reading
	message  string
	// The monitor's state, with a bit once the word has begun, and the latest letter lie in cells of the heap.
	// They are masked if no prefix is bad, since they then need tell no states apart.
	state, latest vm.Ref
	stored        heap.Kind
	// word is the present path's, if the claim needs cycles.
	word []ltl.Letter
}

type reading struct {
	bit   ltl.Letter
	holds func() bool
}

func (j *judge) attach(fields []*vm.Field) {
	m, name := j.m, hash.Name(j.source.Place+j.formula.Text)
	if j.state, j.latest = m.Cell(name), m.Cell(hash.Derive(name, 1)); j.monitor.NeverBreaks() && j.NeedsCycles() {
		j.stored = heap.Masked
	}
	m.Extensions[j.claim] = j
	for _, field := range fields {
		m.HeedField(field, j.wrote)
	}
	entry, _, _ := strings.Cut(cmp.Or(host.Of(m).Entry, "main"), "(")
	m.HeedCalls(func(method *vm.Method) func() bool {
		atoms := j.atomsOf(method, nil)
		if j.concernsParticipants(method) {
			atoms = 0
		}
		if atoms == 0 && method.Name != entry {
			return nil
		}
		return func() bool {
			if method.Name == entry && !j.initialises(fields) {
				return false
			}
			j.called(atoms)
			return true
		}
	})
}

// initialises gives the fields their first values before the word begins, and reports whether they have them.
func (j *judge) initialises(fields []*vm.Field) bool {
	for _, field := range fields {
		if class := field.Class; !j.begun() && !j.m.IsInitialized(class) {
			if class.Program && class.Declared("<clinit>", "()V") != nil {
				j.m.Assume("The class " + class.JavaName() + ", which a formula names, was initialised before main began.")
			}
			if !j.m.Initialize(class) {
				return false
			}
		}
	}
	return true
}

func (j *judge) concernsParticipants(method *vm.Method) bool {
	return !method.IsStatic() && j.listens && slices.ContainsFunc(j.calls, func(c *call) bool { return c.ofParticipant && c.fits(method.Member) })
}

// atomsOf gives the atoms that hold at the entry to a method, whose receiver is some participants.
func (j *judge) atomsOf(method *vm.Method, participants []string) (atoms ltl.Letter) {
	for _, c := range j.calls {
		if c.fits(method.Member) && (slices.Contains(participants, c.qualifier) || !c.ofParticipant && method.Class.Program && c.declaredIn(method.Class)) {
			atoms |= c.bit
		}
	}
	return atoms
}

func (j *judge) read() (letter ltl.Letter) {
	for _, r := range j.readings {
		if r.holds() {
			letter |= r.bit
		}
	}
	return letter
}

func (j *judge) begun() bool          { return j.m.Heap.Word(j.state, vm.CellValue) != 0 }
func (j *judge) monitorState() uint32 { return uint32(j.m.Heap.Word(j.state, vm.CellValue)) &^ begun }
func (j *judge) last() ltl.Letter     { return ltl.Letter(j.m.Heap.Word(j.latest, vm.CellValue)) }

const begun = 1 << 31

// Begin implements engine.Judge.
func (j *judge) Begin() {
	if !j.begun() {
		j.say(j.read(), j.tested(), "at first ")
	}
}

func (j *judge) tested() (atoms ltl.Letter) {
	for _, r := range j.readings {
		atoms |= r.bit
	}
	return atoms
}

func (j *judge) wrote() {
	if letter := j.read(); j.begun() && letter != j.last() {
		j.say(letter, letter^j.last(), "now ")
		j.endTransition()
	}
}

func (j *judge) called(atoms ltl.Letter) {
	if j.Begin(); atoms != 0 {
		j.say(j.last()|atoms, atoms, "call ")
		j.say(j.last()&^atoms, 0, "")
		j.endTransition()
	}
}

// endTransition keeps a lone thread's loop from spelling an endless word in one transition.
func (j *judge) endTransition() {
	if j.NeedsCycles() {
		j.m.YieldIfAlone()
	}
}

// say adds a letter to the word. A trace is told of some of its atoms, after a lead.
func (j *judge) say(letter, told ltl.Letter, lead string) {
	m, state := j.m, j.monitor.Step(j.monitorState(), letter)
	m.Heap.Store(j.state, vm.CellValue, uint64(state|begun), j.stored)
	m.Heap.Store(j.latest, vm.CellValue, uint64(letter), heap.Masked)
	if uint64(letter)&^j.held.Load() != 0 || ^uint64(letter)&^j.failed.Load() != 0 {
		j.held.Or(uint64(letter))
		j.failed.Or(^uint64(letter))
	}
	if j.NeedsCycles() {
		vm.Assign(m, &j.word, append(j.word, letter))
	}
	if told != 0 && m.Watched() && m.Self() != nil {
		m.Note(vm.Deed{Kind: trace.Atom, Value: lead + j.describe(letter, told)})
	}
	if state == ltl.Broken {
		m.Fail(Kind, j.message)
	}
}

func (j *judge) describe(letter, told ltl.Letter) string {
	var parts []string
	for i, atom := range j.formula.Atoms {
		if told>>i&1 != 0 && j.tests[i] == nil {
			parts = append(parts, atom.Text)
		} else if told>>i&1 != 0 {
			parts = append(parts, fmt.Sprintf(`"%s" is %v`, atom.Text, letter>>i&1 != 0))
		}
	}
	return strings.Join(parts, " and ")
}

// Heard implements engine.Judge.
func (j *judge) Heard() int { return len(j.word) }

// resting is the automaton's state once it has guessed that the word has no more letters. Until then,
// a transition with no letter puts off every promise, so that only a loop with letters is accepted.
const resting = 1 << 30

// Follow implements engine.Judge.
func (j *judge) Follow(edges []search.Edge, from uint32, since int) []search.Edge {
	letters := j.word[since:]
	if from == resting && len(letters) == 0 {
		return append(edges, search.Edge{To: resting})
	} else if from == resting {
		return edges
	}
	first := len(edges)
	edges = append(edges, search.Edge{To: from, Debts: search.Debts{Postponed: ^uint64(0)}})
	for _, letter := range letters {
		end := len(edges)
		for _, before := range edges[first:end] {
			j.counterexamples.Follow(before.To, letter, func(to uint32, postponed uint64) {
				// Two ways to one state count as one: a loop that is taken twice can take both.
				if i := slices.IndexFunc(edges[end:], func(e search.Edge) bool { return e.To == to }); i >= 0 {
					edges[end+i].Postponed &= before.Postponed & postponed
				} else {
					edges = append(edges, search.Edge{To: to, Debts: search.Debts{Postponed: before.Postponed & postponed}})
				}
			})
		}
		edges = slices.Delete(edges, first, end)
	}
	if len(letters) > 0 && slices.ContainsFunc(edges[first:], func(e search.Edge) bool { return j.counterexamples.Rests(e.To, j.last()) }) {
		edges = slices.Insert(edges, first, search.Edge{To: resting})
	}
	return edges
}

// Rests implements engine.Judge.
func (j *judge) Rests(bool) string {
	if j.monitor.Rests(j.monitorState(), j.last()) {
		return ""
	}
	return j.message
}

// Repeats implements engine.Judge.
func (j *judge) Repeats(since int) string {
	if !j.NeedsCycles() || j.formula.Holds(j.word, min(since, len(j.word)-1)) {
		return ""
	}
	return j.message
}
