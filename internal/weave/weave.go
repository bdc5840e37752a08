// Package weave adds the bytecode of checks to the program's methods.
//
// Added code is not verified, and is exempt from access checks. Unless it is said otherwise, a piece of it must
// leave the operand stack as it found it. It may branch within itself, and catch where the stack is empty.
// Every function that emits code may be called more than once, and must make its labels anew each time.
package weave

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// Weaver is shown each class of the program, before the first of its methods runs. It returns nil for one that
// it leaves alone. Each machine asks for itself, so several goroutines may do so at once. An error is the user's
// mistake, and its text names the cause and the cure.
type Weaver func(*Class) (Adviser, error)

// Adviser is shown each method of its class that has code, before that first runs.
type Adviser func(*Method) error

// Plan is what the weavers want of a class.
type Plan struct {
	class    *Class
	advisers []Adviser
}

// NewPlan shows a class to the weavers.
func NewPlan(weavers []Weaver, class *Class) (*Plan, error) {
	plan := &Plan{class: class}
	for _, weaver := range weavers {
		adviser, err := weaver(class)
		if err != nil {
			return nil, err
		} else if adviser != nil {
			plan.advisers = append(plan.advisers, adviser)
		}
	}
	return plan, nil
}

// Advises reports whether any weaver has an interest in the class.
func (p *Plan) Advises() bool { return len(p.advisers) > 0 }

// Weave returns a method with its advice, or nil if it has none. Its error is an adviser's, or classfile.ErrTooLarge.
func (p *Plan) Weave(member *cf.Member) (*Woven, error) {
	if !p.Advises() {
		return nil, nil
	}
	m := &Method{Member: member, Class: p.class, Code: p.class.Code(member)}
	m.locals = m.Code.MaxLocals
	for _, advise := range p.advisers {
		m.layers = append(m.layers, layer{})
		if err := advise(m); err != nil {
			return nil, err
		}
	}
	if !m.advised {
		return nil, nil
	}
	return m.assemble()
}

// Support is the package of the Java classes that added code may call. Reports count them as library code.
const Support = "sojourner/api/"

// Assert pops a message, and throws an AssertionError with it.
func Assert(a *cf.Asm) {
	const class = "java/lang/AssertionError"
	a.Type(cf.New, class).Op(cf.DupX1, cf.Swap).Invoke(cf.Invokespecial, class, "<init>", "(Ljava/lang/Object;)V").Op(cf.Athrow)
}

// Fail pops a message, and ends the execution as a violation of a kind. The program cannot catch that.
func Fail(a *cf.Asm, kind string) {
	a.String(kind).Invoke(cf.Invokestatic, Support+"Violations", "fail", "(Ljava/lang/String;Ljava/lang/String;)V")
}

// Warn pops a message, and adds it to a section of the report, unless the same line has added one.
func Warn(a *cf.Asm, topic string) {
	a.String(topic).Invoke(cf.Invokestatic, Support+"Violations", "warn", "(Ljava/lang/String;Ljava/lang/String;)V")
}

// Assume pops a sentence, which a proof must then admit to.
func Assume(a *cf.Asm) {
	a.Invoke(cf.Invokestatic, Support+"Violations", "assume", "(Ljava/lang/String;)V")
}

// IfMessage pops a message or null, and leaves a message for report to pop.
func IfMessage(a *cf.Asm, report func(*cf.Asm)) {
	none := a.Label()
	report(a.Op(cf.Dup).Jump(cf.Ifnull, none))
	a.Op(cf.AconstNull).Bind(none).Op(cf.Pop)
}
