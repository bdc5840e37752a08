package ext

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Session joins listeners to one machine. The engine tells it of the search, and the machine of the rest.
type Session struct {
	m         *vm.Machine
	listeners []*Listener
	// Gaps says what the listeners have left unexplored.
	Gaps []verdict.Gap
	// Again is set while the search takes a transition once more.
	Again bool
	// stop ends the search.
	stop func(reason string)

	methods map[*vm.Method]*method
	marks   *vm.Shadow[frame, mark]
	// ran is set if a hook has seen the present instruction.
	ran    bool
	values *vm.Shadow[entry, int64]
	notes  map[entry]*any
	last   *trail
}

// entry is a listener's key.
type entry struct {
	listener *Listener
	key      string
}

// trail is the latest step of the present execution.
type trail struct {
	Step
	depth int
}

// NewSession makes the listeners for a machine that has yet to be made.
func NewSession(extensions []Extension, stop func(reason string)) *Session {
	s := &Session{stop: stop, methods: map[*vm.Method]*method{}, notes: map[entry]*any{}, last: &trail{}}
	for _, extension := range extensions {
		listener := extension()
		s.listeners = append(s.listeners, &listener)
	}
	return s
}

// Attach begins to listen to a machine that has booted. It must run under the machine's Guarded.
func (s *Session) Attach(m *vm.Machine) {
	s.m = m
	s.marks = vm.NewShadow(m, func(f frame, k mark) hash.Sum {
		return hash.Pair(hash.Derive(f.thread, uint64(f.depth)), hash.Derive(hash.Name(k.answers), uint64(k.done)<<2|vm.Bool(k.called)<<1|vm.Bool(k.looped)))
	})
	s.values = vm.NewShadow(m, func(e entry, value int64) hash.Sum {
		return hash.Pair(hash.Derive(hash.Name(e.key), uint64(slices.Index(s.listeners, e.listener))), uint64(value))
	})
	if s.has(func(l *Listener) bool { return l.Natives != nil || l.Choices != nil }) {
		m.Substitute = s.substitute
	}
	if s.SeesSteps() || s.has(func(l *Listener) bool { return l.Print != nil }) {
		m.Watch(s)
	}
}

func (s *Session) has(hook func(*Listener) bool) bool { return slices.ContainsFunc(s.listeners, hook) }

func (l *Listener) watchesCode() bool {
	return l.Call != nil || l.Return != nil || l.Instruction != nil || l.Executed != nil || l.Read != nil || l.Write != nil || l.Assign != nil
}

// SeesSteps reports whether a listener could tell apart what the program cannot: like threads, dead
// fields, and attempts that leave no trace.
func (s *Session) SeesSteps() bool { return s.has((*Listener).seesSteps) }

func (l *Listener) seesSteps() bool {
	return l.watchesCode() || l.Natives != nil || l.Choices != nil || l.Throw != nil || l.Sync != nil || l.State != nil || l.End != nil || l.EveryPath
}

// NeedsEveryStep is SeesSteps, for the listeners that may decide where the states lie.
func (s *Session) NeedsEveryStep() bool {
	return s.has(func(l *Listener) bool { return l.seesSteps() && !l.bystander })
}

// SeesValues reports whether a listener that is no bystander can look at the program's values, or change them.
func (s *Session) SeesValues() bool {
	return s.has(func(l *Listener) bool {
		return !l.bystander && (l.watchesCode() || l.Natives != nil || l.Choices != nil || l.Throw != nil || l.Sync != nil || l.State != nil || l.End != nil)
	})
}

// Steers reports whether a listener shapes the search, or follows it step by step.
func (s *Session) Steers() bool {
	return s.has(func(l *Listener) bool { return l.Order != nil || l.Transition != nil || l.Rank != nil || l.EveryPath })
}

// Orders reports whether a listener orders choices.
func (s *Session) Orders() bool { return s.has(func(l *Listener) bool { return l.Order != nil }) }

// Ranks reports whether the search is best-first, and the most states that it may keep, or 0.
func (s *Session) Ranks() (ranks bool, frontier int) {
	for _, l := range s.listeners {
		ranks, frontier = ranks || l.Rank != nil, max(frontier, l.Frontier)
	}
	return ranks, frontier
}

// SpreadsTags reports whether a listener wants that.
func (s *Session) SpreadsTags() bool { return s.has(func(l *Listener) bool { return l.SpreadTags }) }

// Leave notes that some executions go unexplored.
func (s *Session) Leave(reason string) {
	const most = 8
	if len(s.Gaps) < most && !slices.ContainsFunc(s.Gaps, func(gap verdict.Gap) bool { return gap.Detail == reason }) {
		s.Gaps = append(s.Gaps, verdict.Gap{Kind: verdict.Steered, Detail: reason})
	}
}

// Advancing is told of a choice before the machine takes it.
func (s *Session) Advancing(choice int) {
	if !s.Steers() && !s.SeesSteps() {
		return
	}
	next := &trail{Step{Choice: s.describeChoice(choice), Choices: s.m.Offered()}, s.last.depth + 1}
	if s.has(func(l *Listener) bool { return l.Transition != nil }) {
		next.From = identify(s.m.Fingerprint())
	}
	if vm.Assign(s.m, &s.last, next); s.has(func(l *Listener) bool { return l.EveryPath }) {
		s.m.Change(hash.Pair(uint64(next.depth), uint64(choice)+1), func() {})
	}
}

func identify(sum hash.Sum) uint64 { return sum.Hi | 1 }

func (s *Session) describeChoice(index int) Choice {
	t := s.m.ThreadOfChoice(index)
	if t == nil {
		return Choice{Index: index}
	}
	return Choice{Index: index, Thread: s.describeThread(t), Data: t.IsChoosing(), Way: s.m.WayOfChoice(index)}
}

func (s *Session) describeThread(t *vm.Thread) Thread {
	name, _ := s.m.PlainName(t.Object())
	return Thread{Number: t.Number(), Name: name, Daemon: t.IsDaemon(), Blocked: s.m.IsBlocked(t)}
}

// tell calls one hook of each listener. Like all that follow, it must run under the machine's Guarded.
func (s *Session) tell(e Event, hook func(*Listener) func(*Event)) {
	for _, l := range s.listeners {
		if call := hook(l); call != nil {
			e := e
			s.run(l, &e, call)
		}
	}
}

// run calls a hook. What goes wrong in it is the extension's fault, and so is bad input.
func (s *Session) run(l *Listener, e *Event, hook func(*Event)) {
	defer func() {
		e.over = true
		switch fault := recover().(type) {
		case nil:
		case stopped:
			e.outcome = waits
		case *verdict.InputError, *vm.Fault:
			panic(fault)
		case string, error:
			if err, isError := fault.(error); isError && errors.Is(err, heap.ErrExhausted) {
				panic(fault)
			}
			panic(&verdict.InputError{Text: fmt.Sprintf("the listener %s failed in its hook for a %s event: %v.\nSee docs/extending.md for what each hook may do.", l.Name, e.kind, fault)})
		default: // the machine's own signals
			panic(fault)
		}
	}()
	e.s, e.listener = s, l
	hook(e)
}

// State shows the listeners a state that the search will go on from.
// Hiding a state could hide just the one that they look for.
func (s *Session) State() {
	if s.has(func(l *Listener) bool { return l.State != nil && !l.bystander }) {
		s.m.Observe(vm.EventOrder)
	}
	s.Glimpse()
}

// Glimpse shows them a state that the search does not store: one after a write, or the last of an execution.
func (s *Session) Glimpse() {
	s.tell(Event{kind: onState}, func(l *Listener) func(*Event) { return l.State })
}

// End shows them the end of an execution, which is the same in whatever order independent steps led to it,
// unless it can cut other threads short.
func (s *Session) End() {
	s.tell(Event{kind: "end", anyOrder: !s.m.CutThreadsShort()}, func(l *Listener) func(*Event) { return l.End })
}

// Violation shows them a new violation.
func (s *Session) Violation(v *verdict.Violation) {
	s.tell(Event{kind: string(v.Kind), text: v.Message, anyOrder: true, powerless: true}, func(l *Listener) func(*Event) { return l.Violation })
}

// Arrived tells them of a transition that led to a state, or else ended its execution.
func (s *Session) Arrived(state hash.Sum, alive, fresh bool) {
	step := s.last.Step
	if step.New = fresh; alive {
		step.To = identify(state)
	}
	s.tell(Event{kind: "transition", step: &step, anyOrder: true}, func(l *Listener) func(*Event) { return l.Transition })
}

// Rank ranks the present state.
func (s *Session) Rank() (rank int) {
	for _, l := range s.listeners {
		if l.Rank != nil {
			s.run(l, &Event{kind: "rank", anyOrder: true, powerless: true}, func(e *Event) { rank += l.Rank(e) })
		}
	}
	return rank
}

// Order gives the indices of the choices to try at the present state, which has count.
func (s *Session) Order(count int) []int {
	choices := make([]Choice, count)
	for i := range choices {
		choices[i] = s.describeChoice(i)
	}
	for _, l := range s.listeners {
		if l.Order == nil {
			continue
		}
		s.run(l, &Event{kind: "order", anyOrder: true, powerless: true}, func(e *Event) {
			offered := make(map[int]bool, len(choices))
			for _, choice := range choices {
				offered[choice.Index] = true
			}
			choices = slices.DeleteFunc(slices.Clone(l.Order(e, choices)), func(choice Choice) bool {
				defer delete(offered, choice.Index)
				return !offered[choice.Index]
			})
			if len(offered) > 0 {
				s.Leave(l.Name + " left choices out")
			}
		})
	}
	indices := make([]int, len(choices))
	for i, choice := range choices {
		indices[i] = choice.Index
	}
	return indices
}

// Finish gathers the listeners' sections.
func (s *Session) Finish(result *verdict.Result) {
	stats := result.Stats
	report := &Report{Verdict: string(result.Verdict), States: stats.States, Transitions: stats.Transitions, Instructions: stats.Instructions, session: s, result: result}
	for _, l := range s.listeners {
		if s.checkNatives(l); l.Finish != nil {
			s.run(l, &Event{kind: "finish"}, func(*Event) { l.Finish(report) })
		}
	}
	for _, section := range report.sections {
		result.Sections = append(result.Sections, verdict.Section(section))
	}
}

func (s *Session) classFile(class string) []byte {
	data, _, _ := s.m.Path.Class(internalName(class)) // an unreadable one is as good as none here
	return data
}

func internalName(class string) string { return strings.ReplaceAll(class, ".", "/") }
