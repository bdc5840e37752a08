package effects

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// slice is the steps that a stub keeps.
type slice struct {
	*Method
	*Stub
	kept    map[*step]bool
	visited map[any]bool
	// used has the steps whose results are read.
	used map[*step]bool
}

func (m *Method) slice(stub *Stub) *slice {
	s := &slice{m, stub, map[*step]bool{}, map[any]bool{}, map[*step]bool{}}
	m.work = maxWork
	s.keepValue(m.result)
	for count := -1; count != len(s.kept); {
		count = len(s.kept)
		for _, t := range m.steps {
			if !s.kept[t] && t.kind != lost && s.matters(t) && (stub.KeepsMay || s.isCertain(t) || s.isBookkeeping(t)) {
				s.keep(t)
			}
		}
	}
	return s
}

// matters reports whether the unit could notice a step.
func (s *slice) matters(t *step) bool {
	switch {
	case t.kind == throw:
		// The JDK's tests of its arguments would draw in most of a toolkit's state.
		return !s.world.InJDK(s.member.Class.Name)
	case t.vital:
		return true
	case t.kind == write || t.kind == lost && t.member.Class != nil:
		if !s.world.isStub(t.member.Class.Name) {
			return slices.ContainsFunc(t.changes, s.isNoticed) || t.member.Is(cf.AccStatic) && !s.world.InJDK(t.member.Class.Name)
		}
		return s.Needs(t.member) && (t.changes == nil || t.changes[0].step == nil || t.changes[0].step.kind != create || s.isNoticed(t.changes[0]))
	}
	return slices.ContainsFunc(t.changes, s.isNoticed)
}

// isNoticed reports whether the unit, or a step that is kept, may see an object.
func (s *slice) isNoticed(v *value) bool {
	t := v.step
	switch s.work--; {
	case s.work < 0 || isData(v.of) || v.isConstant():
		return false
	case t == nil:
		return v.args == nil || slices.ContainsFunc(v.args, s.isNoticed)
	case t.kind == guess:
		return s.world.Role(javasrc.ElementClass(v.of)) == Unit
	case t.kind == read:
		return !s.world.isStub(t.member.Class.Name) && (t.args != nil || !s.world.InJDK(t.member.Class.Name)) || s.Needs(t.member) ||
			s.world.Role(javasrc.ElementClass(v.of)) == Unit
	case t.kind == create || t.kind == compute && t.args[0].operator == "new[]":
		return s.kept[t]
	}
	return t.kind == variable || t.vital || s.kept[t] || len(t.args) > 0 && s.isNoticed(t.args[0])
}

// isBookkeeping reports whether a step sets a stub's own field. To drop one could break another stub.
func (s *slice) isBookkeeping(t *step) bool {
	return t.kind == write && s.world.isStub(t.member.Class.Name) && (t.changes == nil || !t.changes[0].vague)
}

// isCertain reports whether no guess decides if a step is taken. Writes to one place count together, so
// that a write on each side of an unknown test is a must effect.
func (s *slice) isCertain(t *step) bool {
	if !t.when.vague || t.kind != write {
		return !t.when.vague
	}
	some := never
	for _, other := range s.steps {
		if other.kind == write && other.member == t.member && slices.EqualFunc(other.changes, t.changes, isSamePath) {
			some = s.or(some, other.when)
		}
	}
	return !some.vague && s.and(some, t.when) == t.when
}

func isSamePath(x, y *value) bool {
	return x == y || x.step != nil && y.step != nil && x.step.kind == read && y.step.kind == read &&
		x.step.member == y.step.member && slices.EqualFunc(x.step.args, y.step.args, isSamePath)
}

func (s *slice) keep(t *step) {
	if s.kept[t] {
		return
	}
	s.kept[t] = true
	for _, assignment := range t.assignments {
		s.keep(assignment)
	}
	if t.kind == variable {
		return
	}
	s.keepCondition(t.when)
	for _, v := range append(slices.Clip(t.args), t.caught) {
		s.keepValue(v)
	}
	for _, scope := range t.scopes {
		s.keepValue(scope.again)
		if s.keepValue(scope.lock); scope.lock != nil {
			s.keepCondition(scope.when)
		}
	}
}

func (s *slice) keepValue(v *value) {
	if v == nil || s.visited[v] {
		return
	}
	if s.visited[v] = true; v.step != nil {
		s.used[v.step] = true
		s.keep(v.step)
	}
	s.keepCondition(v.when)
	for _, arg := range v.args {
		s.keepValue(arg)
	}
}

func (s *slice) keepCondition(c *condition) {
	if c != nil && !s.visited[c] {
		s.visited[c] = true
		s.keepValue(c.test)
		s.keepCondition(c.yes)
		s.keepCondition(c.no)
	}
}

// omissions describes the may effects that are left out, and the effects that could not be followed.
func (s *slice) omissions() (may, unknown []string) {
	for _, t := range s.steps {
		if s.kept[t] || !s.matters(t) {
			continue
		}
		switch t.kind {
		case lost:
			unknown = append(unknown, t.note)
		case write:
			may = append(may, "a write to "+t.member.String())
		case store:
			may = append(may, "a write to an array")
		case throw:
			may = append(may, "throwing "+javasrc.Simple(t.args[0].of))
		default:
			may = append(may, "a call of "+t.member.String())
		}
	}
	return may, unknown
}
