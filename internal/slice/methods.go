package slice

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// method is one of the program's, or the part of a selector that its callers see.
type method struct {
	class *class
	*cf.Member
	code *cf.Code
	// params has a node for each slot, the receiver's first.
	params              []node
	hasReceiver, isMain bool
	// called is needed if the method has an effect that is, and throws stands for why it might throw.
	result, called, throws node
	callees                []*method
	steps                  []step
	// hazard, if not "", says why the slice is void should the method ever run.
	hazard string
}

// selector is a virtual call's way to the methods that it may select.
type selector struct {
	*method
	signature
	bound map[*method]bool
}

type selection struct {
	class *class
	signature
	// exact is set for a call of a superclass's method.
	exact bool
}

func (a *analysis) newMethod(descriptor string, hasReceiver bool) *method {
	m := &method{hasReceiver: hasReceiver, result: a.variable(), called: a.node(), throws: a.node()}
	if hasReceiver {
		m.params = append(m.params, a.node())
		a.least[m.params[0]] = notNull
	}
	slots, _ := cf.MethodSlots(descriptor)
	for range slots {
		m.params = append(m.params, a.variable())
	}
	return m
}

func (a *analysis) reach(owner *class, member *cf.Member) *method {
	if m := a.methods[member]; m != nil {
		return m
	}
	m := a.newMethod(member.Descriptor, !is(member, cf.AccStatic))
	m.class, m.Member, m.code, a.methods[member] = owner, member, owner.Code(member), m
	if m.code == nil {
		a.makeOpaque(m)
	} else {
		a.reached = append(a.reached, m)
	}
	if is(member, cf.AccSynchronized) {
		a.root(m.called)
	}
	return m
}

// makeOpaque is for a method that may do anything with what it is given.
func (a *analysis) makeOpaque(m *method) {
	a.root(m.called)
	a.root(m.params...)
	a.link(m.result, m.params...)
	a.arrive(m.result)
	for _, param := range m.params {
		a.escape(param)
	}
}

// pass gives a parameter a value. A receiver is known not to be null, whatever is passed.
func (a *analysis) pass(value node, to *method, slot int) {
	if slot == 0 && to.hasReceiver {
		a.unite(value, to.params[0])
	} else {
		a.flow(value, to.params[slot])
	}
}

// callBack lets the library call a method, and supply its parameters from a slot on.
func (a *analysis) callBack(m *method, as signature, first int) {
	a.root(m.result)
	a.escape(m.result)
	for slot := first; slot < len(m.params); slot++ {
		a.pass(a.foreign(), m, slot)
	}
	if a.purpose == explaining {
		through := a.callback(as)
		a.link(through.result, m.result)
		for _, param := range m.params[first:] {
			a.link(param, through.params...)
		}
	}
}

func (a *analysis) foreign() node {
	value := a.node()
	a.arrive(value)
	return value
}

func (a *analysis) callback(s signature) *method {
	if a.callbacks[s] == nil {
		a.callbacks[s] = a.newMethod(s.descriptor, true)
	}
	return a.callbacks[s]
}

func (a *analysis) enter(owner *class, member *cf.Member) {
	a.callBack(a.reach(owner, member), signatureOf(member), 0)
}

func (a *analysis) launch() {
	main := a.class(strings.ReplaceAll(a.Main, ".", "/"))
	if main == nil || !main.program {
		a.obstruct("the main class is not the program's own")
		return
	}
	a.initialise(main)
	for _, descriptor := range [...]string{"([Ljava/lang/String;)V", "()V"} {
		if owner, member := main.declaration(signature{"main", descriptor}); member != nil && owner.program {
			a.enter(owner, member)
			a.methods[member].isMain = true
			if constructor := main.members[signature{"<init>", "()V"}]; constructor != nil && !is(member, cf.AccStatic) {
				a.instantiate(main)
				a.enter(main, constructor)
			}
		}
	}
}

func (a *analysis) initialise(c *class) {
	for _, super := range c.supertypes {
		if !super.program || super.initialised {
			continue
		}
		super.initialised = true
		if member := super.members[classInitialiser]; member != nil {
			a.reach(super, member)
		}
		if member := super.members[signature{"values", "()[L" + super.Name + ";"}]; member != nil && super.Access&cf.AccEnum != 0 {
			a.enter(super, member)
		}
	}
}

// instantiate lets virtual calls, the library's too, reach a class's methods.
func (a *analysis) instantiate(c *class) {
	if c.instantiated {
		return
	}
	c.instantiated = true
	a.initialise(c)
	for _, super := range c.supertypes {
		if !super.program {
			continue
		}
		super.instances = append(super.instances, c)
		for _, s := range super.selectors {
			a.bind(s, c)
		}
		for i := range super.Methods {
			if member := &super.Methods[i]; c.showsLibrary(super, member) {
				a.enter(super, member)
			}
		}
	}
}

// showsLibrary reports whether the library can call one of the methods that a class has from an owner.
func (c *class) showsLibrary(owner *class, member *cf.Member) bool {
	if member.Name == "<init>" { // a ForkJoinTask makes a copy of what it has thrown
		return owner == c && c.extends("java/lang/Throwable") && (member.Descriptor == "()V" || member.Descriptor == "(Ljava/lang/Throwable;)V")
	}
	return isVirtual(member) && !is(member, cf.AccAbstract) && slices.ContainsFunc(c.supertypes, func(super *class) bool {
		return !super.program && isVirtual(super.members[signatureOf(member)])
	})
}

func isVirtual(member *cf.Member) bool {
	return member != nil && !is(member, cf.AccStatic|cf.AccPrivate)
}

// implement notes that a lambda may stand behind an interface.
func (a *analysis) implement(c *class) {
	if c == nil || !c.program {
		return
	}
	a.instantiate(c)
	for _, super := range c.supertypes {
		if super.program && !super.lambdas {
			super.lambdas = true
			for _, s := range super.selectors {
				a.admitLambdas(s)
			}
		}
	}
}

func (a *analysis) admitLambdas(s *selector) {
	if a.makeOpaque(s.method); a.purpose == explaining {
		a.forward(s, a.callback(s.signature))
	}
}

func (a *analysis) selector(key selection) *method {
	if s := a.selectors[key]; s != nil {
		return s.method
	}
	s := &selector{a.newMethod(key.descriptor, true), key.signature, map[*method]bool{}}
	if a.selectors[key] = s; key.exact {
		a.bind(s, key.class)
		return s.method
	}
	key.class.selectors = append(key.class.selectors, s)
	for _, c := range key.class.instances {
		a.bind(s, c)
	}
	if key.class.lambdas || key.class.Access&cf.AccAnnotation != 0 { // the library makes the instances of an annotation
		a.admitLambdas(s)
	}
	return s.method
}

// bind joins a selector to what it may select in a class. Where the rules are intricate, that is every candidate.
func (a *analysis) bind(s *selector, receiver *class) {
	for _, owner := range receiver.supertypes {
		member := owner.members[s.signature]
		switch {
		case !isVirtual(member), owner.isInterface() && is(member, cf.AccAbstract):
			continue
		case owner.program:
			a.forward(s, a.reach(owner, member))
		default:
			a.makeOpaque(s.method)
		}
		if !owner.isInterface() && !receiver.hidesAny(owner, s.signature) {
			return
		}
	}
	a.root(s.called) // there may be no method to select, or too many
}

// hidesAny reports whether a method may fail to override one of another package.
func (c *class) hidesAny(owner *class, s signature) bool {
	return slices.ContainsFunc(c.supertypes, func(super *class) bool {
		return super.members[s] != nil && !is(super.members[s], cf.AccPublic|cf.AccProtected) && !super.sharesPackage(owner)
	})
}

func (a *analysis) forward(s *selector, target *method) {
	if s.bound[target] {
		return
	}
	s.bound[target], s.callees = true, append(s.callees, target)
	for slot, param := range s.params {
		a.pass(param, target, slot)
		a.link(target.params[slot], param)
	}
	a.assign(target.result, s.result)
	a.link(target.called, s.called)
	a.link(s.throws, target.throws)
}

// keepRecursion keeps the calls of each cycle, which may never end.
func (a *analysis) keepRecursion() {
	done := map[*method]bool{}
	var visit func(*method)
	visit = func(m *method) {
		if finished, begun := done[m]; begun {
			if !finished {
				a.root(m.called)
			}
			return
		}
		done[m] = false
		for _, callee := range m.callees {
			visit(callee)
		}
		done[m] = true
	}
	for _, m := range a.reached {
		visit(m)
	}
}
