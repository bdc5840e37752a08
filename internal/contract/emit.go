package contract

import (
	"slices"
	"unicode/utf16"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

const (
	object  = "Ljava/lang/Object;"
	str     = "Ljava/lang/String;"
	support = weave.Support + "Contracts"
)

// operand is a compiled value. Its eval runs on an empty stack, and jumps to the emitter's label if there is
// no value, as of a field of null. What that returns pushes the value, with no other effect.
type operand struct {
	// typ is a descriptor.
	typ  string
	eval func(*emitter) (push func())
	// term is set for a value that a violation shows, and literal for a string in quotes.
	term    *term
	literal *string
}

// term is a value that a violation shows. It is computed at most once in a check, so what is shown is what was tested.
type term struct {
	// key is the same for terms that mean the same.
	key, label, typ string
	// onTheWay is set for a term that only leads to another, and is shown only if it is null.
	onTheWay bool
	// remark is set for one that is shown only if it is not.
	remark bool
}

// old is a value that a postcondition needs from the method's entry.
type old struct {
	operand
	terms []*term
}

// emitter writes the checks of one method.
type emitter struct {
	*cf.Asm
	method *weave.Method
	slots  map[slotKey]int
	// fails is where to go if the test at hand does not hold.
	fails cf.Label
	// result is the slot of the method's result, and offset the place of the return instruction.
	result, offset int
}

type slotKey struct {
	owner any
	typ   string
}

// flag is the type of the slot that says whether another has a value.
const flag = "I flag"

func (e *emitter) slot(owner any, typ string) int {
	key := slotKey{owner, typ}
	if _, made := e.slots[key]; !made {
		e.slots[key] = e.method.Local(typ)
	}
	return e.slots[key]
}

// keep pops a value into an owner's slot.
func (e *emitter) keep(owner any, typ string) (push func()) {
	e.Store(typ, e.slot(owner, typ))
	return func() { e.Load(typ, e.slot(owner, typ)) }
}

// reset gives slots values, since the collector reads any that some path may use.
func (e *emitter) reset(owner any, typ string) {
	if isReference(typ) {
		e.Op(cf.AconstNull)
	} else {
		e.Int(0).Widen("I", typ)
	}
	e.keep(owner, typ)
	e.Int(0).Store(flag, e.slot(owner, flag))
}

func (e *emitter) set(owner any, typ string) {
	e.keep(owner, typ)
	e.Int(1).Store(flag, e.slot(owner, flag))
}

// attempt emits code whose failure leads to the code after it.
func (e *emitter) attempt(emit func()) {
	outer := e.fails
	e.fails = e.Label()
	emit()
	e.Bind(e.fails)
	e.fails = outer
}

func (e *emitter) text(s string) *cf.Asm { return e.String(cf.EncodeString(utf16.Encode([]rune(s)))) }

func (e *emitter) call(name, descriptor string) *cf.Asm {
	return e.Invoke(cf.Invokestatic, support, name, descriptor)
}

// shown makes a term of a value.
func (c *compiler) shown(key, label string, value operand) operand {
	t := &term{key: key, label: label, typ: value.typ}
	c.terms = append(c.terms, t)
	return operand{typ: t.typ, term: t, eval: func(e *emitter) func() {
		known := e.Label()
		e.Load(flag, e.slot(key, flag)).Jump(cf.Ifne, known)
		value.eval(e)()
		e.set(key, t.typ)
		e.Bind(known)
		return func() { e.Load(t.typ, e.slot(key, t.typ)) }
	}}
}

// remembered compiles a value as of the method's entry.
func (c *compiler) remembered(label string, compile func() operand) operand {
	terms := c.terms
	c.terms, c.onEntry = nil, true
	value := &old{operand: compile()}
	value.terms, c.terms, c.onEntry = c.terms, terms, false
	c.olds = append(c.olds, value)
	return c.shown(c.scopeKey()+label, label, operand{typ: value.typ, eval: func(e *emitter) func() {
		e.Load(flag, e.slot(value, flag)).Jump(cf.Ifeq, e.fails)
		return func() { e.Load(value.typ, e.slot(value, value.typ)) }
	}})
}

// check is all of a method's contracts of one kind.
type check struct {
	kind *kind
	*condition
}

func newCheck(k *kind, parts []*condition) *check {
	switch {
	case len(parts) == 0:
		return nil
	case k == requires:
		return &check{k, anyOf(parts, " OR ")}
	}
	return &check{k, allOf(parts, " AND ")}
}

// excuse skips a check that is not due: one in a method that a contract calls, or an invariant during construction.
func (e *emitter) excuse(c *check, done cf.Label) {
	switch {
	case c.kind != invariant:
		e.call("isNested", "()Z")
	case e.method.Access&cf.AccStatic != 0:
		e.Op(cf.AconstNull)
		e.call("isUnfinished", "("+object+")Z")
	default:
		e.Load(object, 0)
		e.call("isUnfinished", "("+object+")Z")
	}
	e.Jump(cf.Ifne, done)
}

func (e *emitter) remember(c *check) {
	if c == nil || len(c.olds) == 0 {
		return
	}
	for _, value := range c.olds {
		e.reset(value, value.typ)
		for _, t := range value.terms {
			e.reset(t.key, t.typ)
		}
	}
	done := e.Label()
	if c.calls {
		e.excuse(c, done)
	}
	for _, value := range c.olds {
		e.attempt(func() {
			value.eval(e)()
			e.set(value, value.typ)
		})
	}
	e.Bind(done)
}

// check asks for an excuse, which walks the stack, only when it must: before running code, or else on failing.
func (e *emitter) check(c *check) {
	if c == nil {
		return
	}
	done, terms := e.Label(), distinct(c.terms)
	if c.calls {
		e.excuse(c, done)
	}
	for _, t := range terms {
		e.reset(t.key, t.typ)
	}
	e.attempt(func() {
		c.emit(e)
		e.Jump(cf.Goto, done)
	})
	if !c.calls {
		e.excuse(c, done)
	}
	e.text(c.kind.noun + ` violated: "` + c.text + `"`).String("")
	for _, t := range terms {
		e.show(t)
	}
	weave.Assert(e.call("message", "("+str+str+")"+str))
	e.Bind(done)
}

// show adds a term, if it was computed, to the list on the stack.
func (e *emitter) show(t term) {
	next, slot := e.Label(), e.slot(t.key, t.typ)
	e.Load(flag, e.slot(t.key, flag)).Jump(cf.Ifeq, next)
	if t.onTheWay {
		e.Load(t.typ, slot).Jump(cf.Ifnonnull, next)
	} else if t.remark {
		e.Load(t.typ, slot).Jump(cf.Ifnull, next)
	}
	e.text(t.label).Load(t.typ, slot).Box(t.typ)
	e.call("show", "("+str+str+object+")"+str).Bind(next)
}

func distinct(terms []*term) (all []term) {
	for _, t := range terms {
		if i := slices.IndexFunc(all, func(other term) bool { return other.key == t.key }); i < 0 {
			all = append(all, *t)
		} else if !t.onTheWay {
			all[i].onTheWay = false
		}
	}
	return all
}
