package testgen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// expr is a Java expression. Its type is one that can be named, and is erased, so generics never stand in the way.
type expr struct {
	text, descriptor string
	// vague is set if a cast is needed to use the value as what it is.
	vague bool
}

var null = expr{text: "null", descriptor: javasrc.NullType}

// body is the statements of one test.
type body struct {
	*scope
	statements []string
	variables  javasrc.Names
	hints      map[string]int
	// throws is the class that the test must declare, and obstacle the first reason why it cannot be written.
	throws, obstacle string
}

func (b *body) add(parts ...string) { b.statements = append(b.statements, strings.Join(parts, "")+";") }

// refuse lets the writing go on, to no purpose, so that callers need no checks.
func (b *body) refuse(format string, args ...any) expr {
	b.obstacle = cmp.Or(b.obstacle, fmt.Sprintf(format, args...))
	return null
}

func (b *body) mayThrow(class string) {
	if class == exception || b.extends(class, exception) {
		b.throws = cmp.Or(b.throws, exception)
	} else {
		b.throws = throwable
	}
}

// reflective writes a call that may throw a ReflectiveOperationException.
func (b *body) reflective(method string, args ...string) string {
	b.mayThrow(exception)
	return invocation(method, args...)
}

func invocation(method string, args ...string) string {
	return method + "(" + strings.Join(args, ", ") + ")"
}

// declare keeps a value in a new variable.
func (b *body) declare(hint string, value expr) expr {
	// Counting here keeps Fresh from trying every number in turn.
	if b.hints[hint]++; b.hints[hint] > 1 {
		hint += strconv.Itoa(b.hints[hint])
	}
	name := b.variables.Fresh(hint)
	for b.roots[name] {
		name = b.variables.Fresh(hint)
	}
	b.add(b.typeName(value.descriptor), " ", name, " = ", value.text)
	value.text = name
	return value
}

// typed is an expression whose value is of exactly a type.
func (b *body) typed(text, descriptor string) expr {
	nameable := b.nameable(descriptor)
	return expr{text, nameable, nameable != descriptor}
}

func (b *body) cast(e expr, descriptor string) string {
	if e.descriptor == descriptor {
		return e.text
	}
	return "(" + b.typeName(descriptor) + ") " + e.text
}

// narrowed casts an expression to the type that its value is known to have.
func (b *body) narrowed(e expr, descriptor string) expr {
	return b.typed(b.cast(e, b.nameable(descriptor)), descriptor)
}

// fitted writes a value for a place of some type. If exact is set, a subtype will not do.
func (b *body) fitted(e expr, descriptor string, exact bool) string {
	if exact || e.vague && descriptor != javasrc.ObjectType {
		return b.cast(e, descriptor)
	}
	return e.text
}

func (b *body) classOf(descriptor string) string {
	if b.canName(descriptor) {
		return b.typeName(descriptor) + ".class"
	}
	return b.reflective(b.name("java/lang/Class")+".forName", quoteClass(cmp.Or(javasrc.ClassOf(descriptor), descriptor)))
}

// selected writes a member of an object, through the class that declares it unless it is plainly inherited.
func (b *body) selected(target expr, m javasrc.Member) string {
	class, owner := javasrc.ClassOf(target.descriptor), m.Class.Name
	if class == owner {
		return target.text + "." + cf.Text(m.Name)
	}
	abroad := func(super *cf.Class) bool { return javasrc.Package(super.Name) != b.pkg && !inJDK(super.Name) }
	if target.vague || b.hasNamesake(class, m) || isGeneric(m) || !m.Is(cf.AccPublic) && slices.ContainsFunc(b.supertypes(class), abroad) {
		return "(" + b.cast(target, javasrc.TypeOf(owner)) + ")." + cf.Text(m.Name)
	}
	return target.text + "." + cf.Text(m.Name)
}

func isGeneric(m javasrc.Member) bool { return m.Class.Signature(m.Attributes) != "" }

func (b *body) resolve(f Field) (m javasrc.Member, ok bool) {
	if m = b.declared(f.Class, f.Name, f.Descriptor); m.Class == nil {
		b.refuse("the field %s.%s cannot be found", javasrc.Dotted(f.Class), cf.Text(f.Name))
	}
	return m, m.Class != nil
}

// accessed writes a reflective get or set of a field of an object of some class.
func (b *body) accessed(verb string, target expr, class string, field javasrc.Member, value ...string) string {
	if class != field.Class.Name && b.hasNamesake(class, field) {
		found := b.reflective("field", b.classOf(javasrc.TypeOf(field.Class.Name)), quoteName(field.Name))
		return invocation(found+"."+verb, append([]string{target.text}, value...)...)
	}
	return b.reflective(verb, append([]string{target.text, quoteName(field.Name)}, value...)...)
}

func (b *body) read(target expr, class string, field javasrc.Member) expr {
	if b.canUse(field) {
		return expr{text: b.selected(target, field), descriptor: field.Descriptor}
	}
	return expr{text: b.accessed("get", target, class, field), descriptor: javasrc.ObjectType}
}

func (b *body) write(target expr, class string, field javasrc.Member, value expr) {
	if b.canUse(field) && !field.Is(cf.AccFinal) {
		b.add(b.selected(target, field), " = ", b.fitted(value, field.Descriptor, isGeneric(field) && value != null && field.Descriptor != javasrc.ObjectType))
	} else {
		b.add(b.accessed("set", target, class, field, value.text))
	}
}

// call writes a call of a method or a constructor. The receiver is null if there is none.
func (b *body) call(m javasrc.Member, receiver expr, args []expr) expr {
	if !b.canUse(m) {
		return expr{text: b.callByReflection(m, receiver, args), descriptor: javasrc.ObjectType}
	}
	for _, class := range m.Throws() {
		b.mayThrow(class)
	}
	params, result := m.Types()
	exact := b.hasNamesake(m.Class.Name, m) || m.Is(cf.AccVarargs) || m.Signature().Variables != nil
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = b.fitted(arg, params[i], exact || isGeneric(m) && arg != null && params[i] != javasrc.ObjectType)
	}
	switch {
	case m.Name == javasrc.Constructor:
		return b.typed(invocation("new "+b.name(m.Class.Name), texts...), javasrc.TypeOf(m.Class.Name))
	case m.Is(cf.AccStatic):
		return b.typed(invocation(b.name(m.Class.Name)+"."+cf.Text(m.Name), texts...), result)
	}
	return b.typed(invocation(b.selected(receiver, m), texts...), result)
}

func (b *body) callByReflection(m javasrc.Member, receiver expr, args []expr) string {
	b.mayThrow(throwable)
	params, _ := m.Types()
	var types, texts []string
	for i, arg := range args {
		// A lone array or null would be taken for all of the arguments.
		spreads := len(args) == 1 && (arg == null || arg.descriptor[0] == '[')
		types, texts = append(types, b.classOf(params[i])), append(texts, b.fitted(arg, javasrc.ObjectType, spreads))
	}
	owner := b.classOf(javasrc.TypeOf(m.Class.Name))
	if m.Name == javasrc.Constructor {
		return invocation("construct", slices.Insert(texts, 0, invocation(owner+".getDeclaredConstructor", types...))...)
	}
	method := invocation(owner+".getDeclaredMethod", slices.Insert(types, 0, quoteName(m.Name))...)
	return invocation("invoke", slices.Insert(texts, 0, method, receiver.text)...)
}
