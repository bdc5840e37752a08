package effects

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// frame is the state at an instruction. The second slot of a long or a double is nil.
type frame struct {
	locals, stack []*value
	when          *condition
	locks         []*scope
}

// activation is one call of a method.
type activation struct {
	*Method
	frame
	of     javasrc.Member
	code   *cf.Code
	at     int
	caller *activation
	depth  int
	// outer are the caller's scopes.
	outer   []*scope
	loops   []*loop
	waiting map[int]*frame
	end     *frame
}

type loop struct {
	*scope
	head, last int
	carried    map[int]*value
	repeated   *condition
}

// run gives the state at the method's return, with any result alone on the stack, or nil if it never returns.
func (a *activation) run(args []*value, entry frame) *frame {
	if a.code = a.of.Class.Code(a.of.Member); a.code == nil {
		a.work = -1
		return nil
	}
	for _, arg := range args {
		if entry.locals = append(entry.locals, arg); cf.Slots(arg.of) == 2 {
			entry.locals = append(entry.locals, nil)
		}
	}
	entry.locals = append(entry.locals, make([]*value, max(a.code.MaxLocals-len(entry.locals), 0))...)
	a.waiting = map[int]*frame{0: &entry}
	order, lasts := a.plan()
	for i, at := range order {
		if a.work -= 4; a.work < 0 {
			return nil
		}
		if state := a.waiting[at]; state != nil {
			a.frame, a.at = *state, at
			if last, isHead := lasts[at]; isHead {
				a.beginLoop(order[i:last+1], last)
			}
			a.execute()
		}
		for len(a.loops) > 0 && a.loops[len(a.loops)-1].last <= i {
			a.alive = a.and(a.alive, a.not(a.loops[len(a.loops)-1].repeated))
			a.loops = a.loops[:len(a.loops)-1]
		}
	}
	return a.end
}

func (a *activation) successors(at int) []int {
	bytecode := a.code.Bytecode
	next := cf.AppendTargets(nil, bytecode, at)
	if cf.FallsThrough(bytecode, at) {
		next = append(next, at+cf.InstructionLength(bytecode, at))
	}
	if op := bytecode[at]; op == cf.Athrow || op >= cf.Invokevirtual && op <= cf.Invokeinterface {
		for _, handler := range a.handlers(at) {
			next = append(next, handler.Target)
		}
	}
	return slices.DeleteFunc(next, func(to int) bool { return cf.InstructionLength(bytecode, to) == 0 })
}

// plan puts each instruction after those that lead to it, but for the jumps back of loops. For the head
// of each loop, lasts has the index in that order of its last jump back.
func (a *activation) plan() (order []int, lasts map[int]int) {
	forward, back := map[int][]int{}, map[int][]int{}
	entries, open := map[int]int{}, map[int]bool{}
	var visit func(at int)
	visit = func(at int) {
		open[at] = true
		for _, to := range a.successors(at) {
			if open[to] {
				back[at] = append(back[at], to)
				continue
			}
			forward[at] = append(forward[at], to)
			if entries[to]++; entries[to] == 1 {
				visit(to)
			}
		}
		open[at] = false
	}
	visit(0)
	lasts = map[int]int{}
	for ready := []int{0}; len(ready) > 0; slices.Sort(ready) {
		at := ready[0]
		for _, head := range back[at] {
			lasts[head] = len(order)
		}
		order, ready = append(order, at), ready[1:]
		for _, to := range forward[at] {
			if entries[to]--; entries[to] == 0 {
				ready = append(ready, to)
			}
		}
	}
	return order, lasts
}

// beginLoop turns the locals that a loop changes into variables.
func (a *activation) beginLoop(body []int, last int) {
	l := &loop{scope: &scope{again: a.variable("Z", "again")}, head: a.at, last: last, carried: map[int]*value{}, repeated: never}
	var slots []int
	for _, at := range body {
		op, slot, ok := cf.LocalOperand(a.code.Bytecode, at)
		if ok && op >= cf.Istore && slot < len(a.locals) && a.locals[slot] != nil && l.carried[slot] == nil {
			l.carried[slot], slots = a.variable(sort(a.locals[slot].of), "next"), append(slots, slot)
			l.carried[slot].vague = a.locals[slot].vague
			a.assign(l.carried[slot], a.locals[slot])
		}
	}
	l.begins, a.loops = len(a.steps), append(a.loops, l)
	for _, slot := range slots {
		if javasrc.IsReference(a.locals[slot].of) && a.locals[slot].isGuess() {
			a.locals[slot] = a.guess(javasrc.ObjectType, "")
		} else {
			a.locals[slot] = a.compute(l.carried[slot])
			a.locals[slot].step.note = a.of.Class.LocalName(a.code, slot, a.at)
		}
	}
}

// jump sends the executions in which a condition holds to an instruction.
func (a *activation) jump(to int, state frame, when *condition) {
	if state.when = when; when == never {
		return
	}
	i := slices.IndexFunc(a.loops, func(l *loop) bool { return l.head == to })
	if i < 0 {
		a.waiting[to] = a.merge(a.waiting[to], state)
		return
	}
	l, present := a.loops[i], a.frame
	a.frame = state
	for slot, v := range state.locals {
		if next := l.carried[slot]; next != nil && v != nil && sort(v.of) == next.of {
			a.assign(next, v)
		}
	}
	a.assign(l.again, integer(1))
	a.frame, l.repeated = present, a.or(l.repeated, when)
}

func (a *activation) merge(old *frame, state frame) *frame {
	state.locals, state.stack = slices.Clone(state.locals), slices.Clone(state.stack)
	if old == nil {
		return &state
	}
	old.when = a.or(old.when, state.when)
	latter := a.given(state.when, a.and(old.when, a.alive))
	for _, pair := range [][2][]*value{{old.locals, state.locals}, {old.stack, state.stack}} {
		for i := range min(len(pair[0]), len(pair[1])) {
			pair[0][i] = a.either(latter, pair[1][i], pair[0][i])
		}
	}
	return old
}

// either is "when ? yes : no".
func (a *activation) either(when *condition, yes, no *value) *value {
	switch {
	case yes == nil || no == nil || sort(yes.of) != sort(no.of):
		return nil
	case when == always || yes == no || yes.isConstant() && yes.constant == no.constant:
		return yes
	case when == never:
		return no
	}
	a.work -= 4
	v := operation(sort(yes.of), "?", yes, no)
	v.when, v.vague, v.depth = when, v.vague || when.vague, max(yes.depth, no.depth)
	if a.world.Assignable(no.of, yes.of) {
		v.of = yes.of
	} else if a.world.Assignable(yes.of, no.of) {
		v.of = no.of
	}
	return v
}

// scopes puts a lock inside the loops that were open when it was taken, and outside the others.
func (a *activation) scopes() []*scope {
	all := slices.Clone(a.locks)
	for _, l := range a.loops {
		all = append(all, l.scope)
	}
	slices.SortStableFunc(all, func(x, y *scope) int { return x.begins - y.begins })
	return slices.Concat(a.outer, all)
}

// add takes a step. If it has a type, it gives the result.
func (a *activation) add(s *step, of string) *value {
	s.when, s.scopes, a.steps = a.given(a.when, a.alive), a.scopes(), append(a.steps, s)
	if of != "V" {
		s.result = operation(a.nameable(of), "", s.args...)
		s.result.step, s.result.args = s, nil
	}
	return s.result
}

func (a *activation) guess(of, origin string) *value {
	v := a.add(&step{kind: guess, note: origin}, of)
	if v != nil {
		v.vague = true
	}
	return v
}

func (a *activation) compute(v *value) *value {
	return a.add(&step{kind: compute, args: []*value{v}}, v.of)
}

func (a *activation) variable(of, name string) *value {
	return a.add(&step{kind: variable, note: name}, of)
}

func (a *activation) assign(to, v *value) {
	s := &step{kind: assign, args: []*value{to, v}}
	a.add(s, "V")
	to.step.assignments = append(to.step.assignments, s)
}

// lose notes an effect on some objects that the stub will not have.
func (a *activation) lose(note string, objects ...*value) {
	a.add(&step{kind: lost, note: note, changes: objects, vital: objects == nil}, "V")
}
