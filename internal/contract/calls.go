package contract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

const mathClass = "java/lang/Math"

func (c *compiler) call(r *reference) operand {
	label := c.between(r.Pos, r.EndPos)
	if r.Name == "old" {
		if c.kind != ensures || c.onEntry || len(r.Args) != 1 {
			c.refuse(r.Pos, "", "old takes one value, in @Ensures and outside any other old")
		}
		return c.remembered(label, func() operand { return c.sum(r.Args[0]) })
	}
	names := strings.Split(r.Name, ".")
	name, qualifier := names[len(names)-1], names[:len(names)-1]
	class, receiver := c.callee(r, name, qualifier)
	var args []operand
	for _, arg := range r.Args {
		args = append(args, c.sum(arg))
	}
	method, args := c.overload(r, class, name, args)
	if method.Access&cf.AccStatic == 0 {
		args = slices.Insert(args, 0, through(receiver()))
	}
	if _, result := cf.SplitDescriptor(method.Descriptor); result == "V" {
		c.refuse(r.Pos, "", "%s has no result", name)
	} else if class == mathClass && (name == "log" || name == "log10") {
		return combine(result, func(e *emitter) { e.Invoke(cf.Invokestatic, class, name, method.Descriptor) }, args...)
	}
	return c.shown(c.scopeKey()+label, label, c.invocation(class, method, args, label))
}

// scopeKey tells apart equal texts that may mean different things.
func (c *compiler) scopeKey() string { return c.declared.class.Name + " " }

// callee finds the class in which to look for a method, and the object to call it on if it needs one.
func (c *compiler) callee(r *reference, name string, qualifier []string) (class string, receiver func() operand) {
	needsObject := func() operand {
		panic(&mistake{offset: r.Pos.Offset, cause: name + " is not static"})
	}
	if len(qualifier) > 0 {
		value, named := c.path(qualifier, r.Pos)
		if named != nil {
			return named.Name, needsObject
		} else if !isReference(value.typ) || value.typ == null {
			c.refuse(r.Pos, "", "%s has no methods", describe(value.typ))
		}
		return className(value.typ), func() operand { return value }
	}
	if name == "log" || name == "log10" {
		return mathClass, needsObject
	}
	for depth, scope := range c.scopes() {
		if len(c.methodsNamed(scope.Name, name)) > 0 {
			return scope.Name, func() operand { return c.enclosingInstance(depth, name, r.Pos) }
		}
	}
	if len(c.methodsNamed(mathClass, name)) > 0 {
		return mathClass, needsObject
	}
	return c.declared.class.Name, needsObject
}

// methodsNamed lists the methods of a class that a contract may call, the nearest first; for "", all of them.
func (c *compiler) methodsNamed(class, name string) (all []*cf.Member) {
	for _, super := range c.Supertypes(class) {
		for i := range super.Methods {
			if m := &super.Methods[i]; cmp.Or(name, m.Name) == m.Name && m.Name[0] != '<' && c.inherits(nil, super, m) &&
				(m.Access&cf.AccSynthetic == 0 || m.Access&cf.AccBridge != 0) {
				all = append(all, m)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *cf.Member) int { return int(a.Access&cf.AccBridge) - int(b.Access&cf.AccBridge) })
	return all
}

// overload picks the method whose parameters are nearest to the arguments, and converts those.
func (c *compiler) overload(r *reference, class, name string, args []operand) (best *cf.Member, converted []operand) {
	candidates := c.methodsNamed(class, name)
	if len(candidates) == 0 {
		names := []string{"old", "log", "log10"}
		for _, m := range c.methodsNamed(class, "") {
			names = append(names, m.Name)
		}
		c.refuse(r.Pos, suggestion(name, names), "%s has no method %s", shortName(class), name)
	}
	least := impossible
	for _, m := range candidates {
		params, _ := cf.SplitDescriptor(m.Descriptor)
		if len(params) != len(args) {
			continue
		}
		total, passed := 0, slices.Clone(args)
		for i, param := range params {
			var cost int
			passed[i], cost = c.convert(args[i], param)
			total += cost
		}
		if total < least {
			best, converted, least = m, passed, total
		}
	}
	if best == nil {
		types := make([]string, len(args))
		for i, arg := range args {
			types[i] = cf.JavaName(arg.typ)
		}
		c.refuse(r.Pos, "", "no method %s of %s takes (%s)", name, shortName(class), strings.Join(types, ", "))
	}
	return best, converted
}

// The costs of conversions, beyond which a wider type costs more than a narrower.
const (
	boxing     = 1 << 8
	guessing   = 1 << 16
	impossible = 1 << 24
)

func (c *compiler) convert(o operand, to string) (converted operand, cost int) {
	switch plain := o.unboxed(); {
	case o.typ == to:
		return o, 0
	case c.assignable(o.typ, to):
		return o, 1 + boxing/2/max(len(c.Supertypes(className(to))), 1)
	case !isReference(plain.typ) && (plain.typ == to || plain.typ != "Z" && strings.Contains(numbers, to) && rank(plain.typ) <= rank(to)):
		if cost = 1 + rank(to); isReference(o.typ) {
			cost += boxing
		}
		return plain.widened(to), cost
	case to == "C" && o.literal != nil && asCharacter(o, operand{typ: to}).typ == to:
		return asCharacter(o, operand{typ: to}), boxing
	case isOpen(o.typ) && to == "D":
		return c.number(o, lexer.Position{}), guessing
	}
	for box, primitive := range boxes {
		if primitive == o.typ && c.assignable(box, to) {
			return o.boxed(), boxing
		}
	}
	return o, impossible
}

// invocation calls a method. If that throws an exception, there is no value, and a violation shows the exception.
func (c *compiler) invocation(class string, method *cf.Member, args []operand, label string) operand {
	file, _ := c.Find(class)
	ref := cf.Ref{Class: class, Name: method.Name, Descriptor: method.Descriptor, Interface: file.Access&cf.AccInterface != 0}
	opcode := byte(cf.Invokevirtual)
	if method.Access&cf.AccStatic != 0 {
		opcode = cf.Invokestatic
	} else if ref.Interface {
		opcode = cf.Invokeinterface
	}
	_, result := cf.SplitDescriptor(method.Descriptor)
	thrown := &term{key: c.scopeKey() + label + " threw", label: label, typ: str}
	c.terms, c.calls = append(c.terms, thrown), true
	return operand{typ: result, eval: func(e *emitter) func() {
		call, start, handler, done := combine(result, func(e *emitter) { e.InvokeRef(opcode, ref) }, args...).eval(e), e.Label(), e.Label(), e.Label()
		e.Bind(start)
		call()
		push := e.keep(thrown, result)
		e.Jump(cf.Goto, done).Bind(handler).Catch(start, handler, handler, "java/lang/Exception")
		e.call("threw", "("+object+")"+str)
		e.set(thrown.key, str)
		e.Jump(cf.Goto, e.fails).Bind(done)
		return push
	}}
}
