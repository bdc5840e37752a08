package ext

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/tags"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// method is what the listeners want of one.
type method struct {
	listeners []*Listener
	// hooks are those that come before an instruction, in order.
	hooks []hook
	// showsWrites is set if State hooks must see each write, and ordersThrows if threads must be able to
	// switch before each instruction that can throw.
	showsWrites, ordersThrows bool
}

type hook struct {
	listener *Listener
	kind     string
	call     func(*Event)
}

// The kinds of hook that come before an instruction.
const (
	onCall        = "call"
	onNative      = "native"
	onInstruction = "instruction"
	onReturn      = "return"
)

const onState = "state"

type frame struct {
	thread uint64
	depth  int
}

// mark is how far a frame's present instruction has got through its hooks, since it may be tried many times.
type mark struct {
	done int
	// answers holds the choices that the next hook has made so far.
	answers string
	// looped is set when a branch, rather than a call, has led to the method's first instruction.
	looped bool
	// called is set while the instruction before this one is a call whose end is yet to be told.
	called bool
}

func (s *Session) method(of *vm.Method) *method {
	if m := s.methods[of]; m != nil {
		return m
	}
	m, class := &method{}, of.Class.JavaName()
	own := of.Class.Program && !vm.IsTestFramework(class)
	for _, l := range s.listeners {
		m.showsWrites = m.showsWrites || own && l.State != nil && !strings.HasPrefix(of.Name, "<")
		m.ordersThrows = m.ordersThrows || own && l.Throw != nil && !l.bystander && s.m.Observes(vm.EventOrder)
		if l.watchesCode() && (vm.Frame{Method: of}).Listed() && of.HasCode() && s.wants(l, of, own) {
			m.listeners = append(m.listeners, l)
		}
	}
	add := func(listeners []*Listener, kind string, pick func(*Listener) func(*Event)) {
		for _, l := range listeners {
			if call := pick(l); call != nil {
				m.hooks = append(m.hooks, hook{l, kind, call})
			}
		}
	}
	add(m.listeners, onCall, func(l *Listener) func(*Event) { return l.Call })
	add(s.listeners, onNative, func(l *Listener) func(*Event) { return l.nativeFor(class, of) })
	add(m.listeners, onInstruction, func(l *Listener) func(*Event) { return l.Instruction })
	add(m.listeners, onReturn, func(l *Listener) func(*Event) { return l.Return })
	s.methods[of] = m
	return m
}

func (s *Session) wants(l *Listener, of *vm.Method, own bool) (watches bool) {
	if l.pick != nil {
		return l.pick(s.m, of)
	} else if l.Watch == nil {
		return own
	}
	s.run(l, &Event{kind: "watch"}, func(*Event) { watches = l.Watch(of.Class.JavaName(), of.Name) })
	return watches
}

// namedChoices are the methods of Verify that take the name of a choice.
var namedChoices = []string{"getInt", "getDouble", "getObject"}

func (l *Listener) nativeFor(class string, of *vm.Method) func(*Event) {
	if native := l.Natives[class+"."+of.Name+of.Descriptor]; native != nil {
		return native
	}
	return l.Natives[class+"."+of.Name]
}

// generator gives the body of a call of Verify that names one of the listeners' choices, or nil.
func (s *Session) generator(name string) *hook {
	for _, l := range s.listeners {
		if list := l.Choices[name]; list != nil {
			return &hook{l, onNative, func(e *Event) {
				values := list(e)
				if len(values) == 0 {
					s.m.Abandon()
				}
				e.Replace(values[e.Choose(len(values))])
			}}
		}
	}
	return nil
}

// substitute gives the body of a method that has no code.
func (s *Session) substitute(of *vm.Method) vm.Native {
	if m := s.method(of); len(m.hooks) > 0 && !of.Is(cf.AccAbstract) {
		return func(c *vm.Call) { s.runNative(c, &m.hooks[0]) }
	} else if of.Class.Name != "gov/nasa/jpf/vm/Verify" || !slices.Contains(namedChoices, of.Name) || !strings.HasPrefix(of.Descriptor, "(Ljava/lang/String;)") {
		return nil
	}
	return func(c *vm.Call) {
		if h := s.generator(c.String(c.NotNull(c.Ref(0)))); h != nil {
			s.runNative(c, h)
		} else {
			c.RunOwn()
		}
	}
}

func (s *Session) runNative(c *vm.Call, h *hook) {
	at := frame{s.m.Self().Name(), s.m.Depth()}
	k := s.marks.Get(at)
	if k.done == 0 && s.m.InOrder() && !s.m.Pause() {
		return
	}
	e := &Event{kind: onNative, method: c.Target, before: true, effects: effects{answers: k.answers}}
	if s.run(h.listener, e, h.call); e.outcome == waits {
		s.marks.Set(at, mark{done: 1, answers: e.answers})
		return
	}
	s.marks.Set(at, mark{})
	if c.Return(e.result); e.outcome == invokes {
		panic(misuseIn(h.listener, "Invoke in a native method"))
	}
}

// Watches implements vm.Watcher.
func (s *Session) Watches(of *vm.Method) bool {
	if !s.SeesSteps() {
		return false
	}
	m := s.method(of)
	return len(m.listeners)+len(m.hooks) > 0 || m.showsWrites || m.ordersThrows
}

func returns(in *vm.Instruction) bool { return in.Op >= code.Return && in.Op <= code.ReturnVoid }

func (h *hook) applies(in *vm.Instruction, k mark) bool {
	switch h.kind {
	case onCall, onNative:
		return in.Position == 0 && !k.looped
	case onReturn:
		return returns(in)
	}
	return !in.Method.IsAdded(in.Position)
}

// Before implements vm.Watcher. Each hook takes two steps of a mark: in the first, other threads may go
// first if order matters. After those comes one such step for the hooks that follow the instruction.
func (s *Session) Before(in *vm.Instruction) bool {
	m, at := s.method(in.Method), frame{s.m.Self().Name(), in.Depth}
	if m.showsWrites && !s.m.InOrder() && !s.m.IsAtomic() && in.Position > 0 && in.Method.Body().Instrs[in.Position-1].Op.IsCall() {
		s.Glimpse() // the library may have written
	}
	k := s.marks.Get(at)
	if k.called {
		if s.m.InOrder() && !s.m.Pause() {
			return false
		}
		k = mark{}
		s.marks.Set(at, k)
		s.returnedTo(in)
	}
	for s.ran = k.done > 0; k.done <= 2*len(m.hooks); k.done++ {
		last := k.done == 2*len(m.hooks)
		if last && (!s.m.InOrder() || !m.hearsAfter(in)) || !last && !m.hooks[k.done/2].applies(in, k) {
			continue
		}
		if s.ran = true; k.done%2 == 0 {
			if s.m.InOrder() && (last || !m.hooks[k.done/2].listener.bystander) && !s.m.Pause() {
				s.marks.Set(at, k)
				return false
			}
			continue
		}
		h := &m.hooks[k.done/2]
		e := &Event{kind: h.kind, method: in.Method, in: in, before: true, effects: effects{answers: k.answers}}
		s.run(h.listener, e, h.call)
		switch k.answers = ""; {
		case e.outcome == waits:
			s.marks.Set(at, mark{done: k.done, answers: e.answers, looped: k.looped})
		case e.outcome == invokes:
			s.marks.Set(at, mark{done: k.done + 1, looped: k.looped})
			s.m.Interpose(e.invoked, e.invokedArgs...)
		case e.outcome == replaces || h.kind == onNative:
			s.marks.Set(at, mark{})
			s.replace(e)
		default:
			continue
		}
		return false
	}
	return true
}

func (s *Session) replace(e *Event) {
	switch in := e.in; {
	case e.kind != onInstruction:
		s.m.ReturnEarly(e.result)
	case in.Tests():
		s.m.Skip(in, e.result != 0 != in.Negated())
	default:
		if in.Defines() {
			in.Registers[in.A] = e.result
		}
		s.m.Skip(in, false)
	}
}

// hearsAfter reports whether any hook will be told that an instruction has completed, or has thrown.
func (m *method) hearsAfter(in *vm.Instruction) bool {
	_, accesses := tags.Accessed(in)
	return m.ordersThrows && mayThrow(in) || slices.ContainsFunc(m.listeners, func(l *Listener) bool {
		hears := l.Executed != nil || accesses && (in.Defines() && l.Read != nil || !in.Defines() && l.Write != nil) || l.Assign != nil && setsLocal(in)
		return hears && !l.bystander
	})
}

func mayThrow(in *vm.Instruction) bool {
	op := (&Event{method: in.Method, in: in}).Op()
	return op != "move" && !in.Tests() && !returns(in) && (!computes(in) || strings.HasSuffix(op, "div") || strings.HasSuffix(op, "rem"))
}

func setsLocal(in *vm.Instruction) bool { return in.Defines() && in.A < in.Method.Body().Caught-1 }

// Paused implements vm.Watcher.
func (s *Session) Paused(in *vm.Instruction) {
	if m := s.method(in.Method); s.ran {
		s.marks.Set(frame{s.m.Self().Name(), in.Depth}, mark{done: 2*len(m.hooks) + 1})
	}
}

// After implements vm.Watcher.
func (s *Session) After(in *vm.Instruction) {
	if in.Op.IsCall() && s.m.Depth() > in.Depth { // it has only begun
		told := slices.ContainsFunc(s.method(in.Method).listeners, func(l *Listener) bool { return l.Executed != nil })
		s.marks.Set(frame{s.m.Self().Name(), in.Depth}, mark{called: told && !in.Method.IsAdded(in.Position)})
		return
	}
	target, branches := in.Target(in.Position)
	jumped := branches && s.m.Position() == target
	s.marks.Set(frame{s.m.Self().Name(), in.Depth}, mark{looped: (jumped || in.Op == code.Switch) && s.m.Position() == 0})
	_, accesses := tags.Accessed(in)
	for _, l := range s.method(in.Method).listeners {
		tell := func(kind string, call func(*Event)) {
			if call != nil {
				s.run(l, &Event{kind: kind, method: in.Method, in: in, jumped: jumped}, call)
			}
		}
		if accesses && in.Defines() {
			tell("read", l.Read)
		} else if accesses {
			tell("write", l.Write)
		}
		if name, _ := in.Method.LocalSetBy(in.Position); l.Assign != nil && name != "" {
			tell("assign", l.Assign)
		}
		if !in.Method.IsAdded(in.Position) {
			tell("executed", l.Executed)
		}
	}
	if accesses && !in.Defines() && s.method(in.Method).showsWrites && !s.m.IsAtomic() {
		s.Glimpse()
	}
}

// returnedTo tells of the call that comes before an instruction, now that it has its result.
func (s *Session) returnedTo(next *vm.Instruction) {
	call := *next
	call.Position--
	call.Instr, call.Field = call.Method.Body().Instrs[call.Position], nil
	for _, l := range s.method(call.Method).listeners {
		if l.Executed != nil {
			s.run(l, &Event{kind: "executed", method: call.Method, in: &call}, l.Executed)
		}
	}
}

// Caught implements vm.Watcher.
func (s *Session) Caught(throwable vm.Ref, depth int) {
	for at := range s.marks.Entries() {
		if at.thread == s.m.Self().Name() && at.depth >= depth {
			s.marks.Set(at, mark{})
		}
	}
	if !s.m.IsSilent() {
		s.tell(Event{kind: "throw", throwable: throwable}, func(l *Listener) func(*Event) { return l.Throw })
	}
}

// Did implements vm.Watcher.
func (s *Session) Did(d *vm.Deed) {
	switch d.Kind {
	case 0, trace.Read, trace.Write, trace.Atom, trace.Loop:
	case trace.Print:
		s.tell(Event{kind: [...]string{"print", "error", "report"}[d.Element], text: d.Value}, func(l *Listener) func(*Event) { return l.Print })
	default:
		s.tell(Event{kind: d.Kind.String(), text: d.Value, deed: d}, func(l *Listener) func(*Event) { return l.Sync })
	}
}

// Moved implements vm.Watcher.
func (s *Session) Moved(func(vm.Ref) vm.Ref) {}
