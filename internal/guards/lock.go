package guards

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// lock is what the expression of a @GuardedBy means.
type lock struct {
	text string
	// steps lead from the guarded object to the lock. The first pushes a reference, and each other replaces it.
	steps []step
	// calls names the methods that the steps call.
	calls []string
	// monitor is set if the expression ends in this or class, and itself if it is the guarded field.
	monitor, itself bool
	// outOfReach is set if it belongs to an object that the guarded one has no reference to.
	outOfReach bool
}

type step func(a *cf.Asm, object int)

// scope is the guarded member's class or one round it, and the steps to its instance: nil if there are none.
type scope struct {
	*cf.Class
	steps []step
}

// resolver reads an expression, one name after another.
type resolver struct {
	*class
	lock
	guarded subject
	scopes  []scope
	names   []string
	// descriptor is the type of what the steps so far give.
	descriptor string
}

// lockOf resolves a member's @GuardedBy. It is nil if there is none.
func (c *class) lockOf(s subject) (*lock, error) {
	annotation := s.annotation(guardedBy)
	if annotation == nil {
		return nil, nil
	}
	const mostNames, mostShown = 32, 80
	r := &resolver{class: c, lock: lock{text: annotation.First("value")}, guarded: s, scopes: c.scopesOf(s)}
	r.names = strings.Split(strings.Join(strings.Fields(r.text), ""), ".")
	var err error = problem(fmt.Sprintf("it has more than %d names.", mostNames))
	if len(r.names) <= mostNames {
		err = r.resolve()
	}
	if err == nil {
		return &r.lock, nil
	}
	return nil, errors.New(text.Escape(fmt.Sprintf(`%s: @GuardedBy("%s") on %s: %s`, cmp.Or(s.owner.SourceFile(), javaName(s.owner.Name)), text.Clip(r.text, mostShown), s, err)) +
		"\nA lock is this, field, method(), Class.this, Class.class, Class.field or Class.method().\n--annotations none leaves annotations unchecked.")
}

func (c *class) scopesOf(s subject) []scope {
	scopes := []scope{{Class: s.owner}}
	if !isStatic(s.Member) {
		scopes[0].steps = []step{func(a *cf.Asm, object int) { a.Load(anObject, object) }}
	}
	for {
		inner := scopes[len(scopes)-1]
		name, _, _ := inner.EnclosingMethod()
		for _, row := range inner.InnerClasses() {
			if row.Inner == inner.Name {
				name = cmp.Or(row.Outer, name)
			}
		}
		outer := scope{Class: c.file(name)}
		if outer.Class == nil || slices.ContainsFunc(scopes, func(s scope) bool { return s.Name == name }) {
			return scopes
		}
		for i, field := range inner.Fields {
			if inner.steps != nil && strings.HasPrefix(field.Name, "this$") && field.Descriptor == "L"+name+";" {
				outer.steps = append(slices.Clip(inner.steps), subject{inner.Class, &inner.Fields[i]}.get)
			}
		}
		scopes = append(scopes, outer)
	}
}

// file finds a class by a name that may be anything; nil if there is none.
func (c *class) file(name string) *cf.Class {
	if name == "" || strings.ContainsAny(name, "[;()\\") || slices.Contains(strings.Split(name, "/"), "") {
		return nil
	}
	file, _ := c.Find(name)
	return file
}

// get is the step that reads a field, or calls a method.
func (s subject) get(a *cf.Asm, _ int) {
	ref := cf.Ref{Class: s.owner.Name, Name: s.Name, Descriptor: s.Descriptor, Interface: s.owner.Access&cf.AccInterface != 0}
	switch method := s.Descriptor[0] == '('; {
	case method && isStatic(s.Member):
		a.InvokeRef(cf.Invokestatic, ref)
	case method && ref.Interface:
		a.InvokeRef(cf.Invokeinterface, ref)
	case method:
		a.InvokeRef(cf.Invokevirtual, ref)
	case isStatic(s.Member):
		a.Field(cf.Getstatic, ref.Class, ref.Name, ref.Descriptor)
	default:
		a.Field(cf.Getfield, ref.Class, ref.Name, ref.Descriptor)
	}
}

// members gives the fields of a class, its captured variables, and its methods that take nothing, as expressions name them.
func (c *class) members(class string) (names []string, members []subject) {
	for _, file := range c.Supertypes(class) {
		for i, field := range file.Fields {
			names, members = append(names, strings.TrimPrefix(field.Name, "val$")), append(members, subject{file, &file.Fields[i]})
		}
		for i, method := range file.Methods {
			if strings.HasPrefix(method.Descriptor, "()") && method.Name[0] != '<' && method.Access&cf.AccBridge == 0 {
				names, members = append(names, method.Name+"()"), append(members, subject{file, &file.Methods[i]})
			}
		}
	}
	return names, members
}

func (r *resolver) resolve() error {
	if err := r.begin(); err != nil {
		return err
	}
	for len(r.names) > 0 && isReference(r.descriptor) {
		names, members := r.members(strings.TrimSuffix(strings.TrimPrefix(r.descriptor, "L"), ";"))
		i := slices.Index(names, r.names[0])
		if i < 0 {
			return unknown(r.names[0], " in "+cf.JavaName(r.descriptor), names)
		}
		r.follow(members[i])
	}
	if !isReference(r.descriptor) {
		return problem("a value of the type " + cf.JavaName(r.descriptor) + " is no lock.")
	}
	return nil
}

// problem is a sentence for the user.
type problem string

func (p problem) Error() string { return string(p) }

func unknown(name, where string, known []string) error {
	message := `"` + text.Clip(name, 80) + `" names nothing` + where + "."
	if near := text.Nearest(name, known); near != "" {
		message += " Did you mean " + near + "?"
	}
	return problem(message)
}

// follow takes a name, which is that of a member.
func (r *resolver) follow(member subject) {
	if isStatic(member.Member) {
		r.steps, r.outOfReach = nil, false
	}
	r.itself = len(r.steps) <= 1 && len(r.names) == 1 && member.String() == r.guarded.String()
	r.steps, r.descriptor, r.monitor, r.names = append(r.steps, member.get), member.Descriptor, false, r.names[1:]
	if result, isMethod := strings.CutPrefix(member.Descriptor, "()"); isMethod {
		r.descriptor, r.calls = result, append(r.calls, member.Name)
	}
}

// enter begins at the instance of a scope.
func (r *resolver) enter(s scope) error {
	r.steps, r.outOfReach, r.descriptor, r.monitor = slices.Clip(s.steps), s.steps == nil, "L"+s.Name+";", true
	if isStatic(r.guarded.Member) && s.Name == r.guarded.owner.Name {
		return problem("a static member has no object whose lock it could use. Did you mean " + simpleName(s.Name) + ".class?")
	}
	return nil
}

// start begins at a member of a scope.
func (r *resolver) start(s scope, member subject) (err error) {
	if !isStatic(member.Member) {
		err = r.enter(s)
	}
	r.follow(member)
	return err
}

// begin takes the names up to the first that gives a value.
func (r *resolver) begin() error {
	first, known := r.names[0], []string{"this"}
	if first == "this" {
		r.names = r.names[1:]
		return r.enter(r.scopes[0])
	}
	if code := r.guarded.owner.Code(r.guarded.Member); code != nil {
		slots, _ := cf.MethodSlots(r.guarded.Descriptor)
		for slot := range slots + 1 {
			name, descriptor := r.guarded.owner.Local(code, slot, 0, 0)
			if known = append(known, name); name == first && name != "" {
				r.steps, r.descriptor, r.names = []step{func(a *cf.Asm, _ int) { a.Load(anObject, slot) }}, descriptor, r.names[1:]
				return nil
			}
		}
	}
	for _, s := range r.scopes {
		names, members := r.members(s.Name)
		if i := slices.Index(names, first); i >= 0 {
			return r.start(s, members[i])
		}
		known = append(append(known, names...), simpleName(s.Name))
	}
	if first == "itself" && r.guarded.Descriptor[0] != '(' {
		return r.start(r.scopes[0], r.guarded)
	}
	if class := r.takeClass(); class != nil {
		return r.beginIn(class)
	}
	return unknown(first, "", slices.DeleteFunc(known, func(name string) bool { return name == "" }))
}

func simpleName(class string) string { return class[strings.LastIndexAny(class, "/$")+1:] }

// takeClass takes the names of a class, simple or qualified, or returns nil.
func (r *resolver) takeClass() (class *cf.Class) {
	// Imports leave no trace, but for the classes that the code uses.
	owner, first := r.guarded.owner, r.names[0]
	var candidates []string
	for _, s := range r.scopes {
		candidates = append(candidates, s.Name, s.Name+"$"+first)
	}
	for i := range owner.Pool.Len() {
		candidates = append(candidates, owner.Pool.ClassName(uint16(i)))
	}
	for _, name := range append(candidates, path.Join(path.Dir(owner.Name), first), "java/lang/"+first) {
		if class == nil && (simpleName(name) == first || path.Base(name) == first) {
			class = r.file(name)
		}
	}
	taken := 1
	for class == nil && taken < len(r.names) {
		taken++
		class = r.file(strings.Join(r.names[:taken], "/"))
	}
	for ; class != nil && taken < len(r.names) && r.file(class.Name+"$"+r.names[taken]) != nil; taken++ {
		class = r.file(class.Name + "$" + r.names[taken])
	}
	r.names = r.names[taken:]
	return class
}

// beginIn takes the name that follows a class's.
func (r *resolver) beginIn(class *cf.Class) error {
	if len(r.names) == 0 {
		return problem("a class is no lock. Did you mean " + simpleName(class.Name) + ".class?")
	}
	within := scope{Class: class}
	for _, s := range slices.Backward(r.scopes) {
		if slices.ContainsFunc(r.Supertypes(s.Name), func(file *cf.Class) bool { return file.Name == class.Name }) && (within.steps == nil || within.Name != class.Name) {
			within = s
		}
	}
	names, members := r.members(class.Name)
	switch i := slices.Index(names, r.names[0]); {
	case r.names[0] == "class":
		r.steps, r.descriptor, r.monitor, r.names = []step{func(a *cf.Asm, _ int) { a.Class(class.Name) }}, aClass, true, r.names[1:]
		return nil
	case r.names[0] == "this":
		r.names = r.names[1:]
		return r.enter(within)
	case i >= 0:
		return r.start(within, members[i])
	}
	return unknown(r.names[0], " in "+javaName(class.Name), append(names, "class", "this"))
}
