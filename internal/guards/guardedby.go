package guards

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/guardapi"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

var guardedBy = guardapi.Mark{"Ljavax/annotation/concurrent/GuardedBy;"}

// resolveLocks finds the mistakes in a class's annotations, whether or not their members are ever used.
func (c *class) resolveLocks() error {
	for _, member := range slices.Concat(c.Fields, c.Methods) {
		if member.Descriptor[0] == '(' && (c.Code(&member) == nil || member.Access&cf.AccBridge != 0) {
			continue // the names of its parameters are not known
		}
		if _, err := c.lockOf(subject{c.Class.Class, &member}); err != nil {
			return err
		}
	}
	return nil
}

func guardMethod(m *method) error {
	if !m.isCalled() {
		return nil
	}
	l, err := m.class.lockOf(m.subject())
	if l != nil {
		m.onEntry(l.isHeld(m.subject(), "method"))
	}
	return err
}

func guardAccess(m *method, x *access) error {
	l, err := m.class.lockOf(x.subject)
	switch {
	case l == nil || x.counts:
	case strings.HasPrefix(m.Descriptor, "()") && slices.Contains(l.calls, m.Name): // the check would call itself
	case l.itself && (x.write || !m.usesAtOnce(x)): // the field must be read to be locked
	default:
		m.before(x, l.isHeld(x.subject, "field"))
	}
	return err
}

// usesAtOnce reports whether the expression that reads a field goes on to call a method of its value, or to use a part of it.
func (m *method) usesAtOnce(x *access) bool {
	above := 0
	for _, in := range m.Instructions()[x.position+1:] {
		pops, pushes := cf.StackEffect(&m.Class.Pool, m.Code.Bytecode, in.Offset)
		if op := in.Opcode; pops > above {
			return pops == above+1 && !strings.HasPrefix(in.Ref().Class, "java/util/concurrent/locks/") &&
				(op >= cf.Getfield && op <= cf.Invokevirtual || op == cf.Invokeinterface || op >= cf.Iaload && op <= cf.Saload || op >= cf.Iastore && op <= cf.Sastore)
		} else if !cf.FallsThrough(m.Code.Bytecode, in.Offset) {
			break
		}
		above += pushes - pops
	}
	return false
}

func (l *lock) isHeld(s subject, noun string) test {
	policy := `@GuardedBy("` + l.text + `") of ` + noun + ": " + s.String()
	return func(a *cf.Asm, object int, passed cf.Label) {
		if l.calls != nil || l.outOfReach { // the object may not be ready for a call
			s.excuse(a, object, passed)
		}
		if l.outOfReach {
			weave.Assume(a.String(policy + " was not checked, since nothing leads from the one to its lock."))
			return
		}
		found := a.Label()
		for i, step := range l.steps {
			if i > 0 {
				a.Op(cf.Dup).Jump(cf.Ifnull, found)
			}
			step(a, object)
		}
		ask(a.Bind(found).Bool(l.monitor), "holds", anObject+"Z", "Z").Jump(cf.Ifne, passed)
		s.excuse(a, object, passed)
		fail(a, "failed lock policy "+policy)
	}
}
