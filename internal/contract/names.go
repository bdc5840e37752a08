package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// null is the type of null.
const null = "Lnull;"

const epsilon = 1e-6

var constants = map[string]operand{
	"null":  pure(null, func(e *emitter) { e.Op(cf.AconstNull) }),
	"true":  pure("Z", func(e *emitter) { e.Int(1) }),
	"false": pure("Z", func(e *emitter) { e.Int(0) }),
	"EPS":   pure("D", func(e *emitter) { e.Double(epsilon) }),
}

func className(typ string) string {
	if typ[0] == '[' {
		return "java/lang/Object"
	}
	return typ[1 : len(typ)-1]
}

func (c *compiler) reference(r *reference) operand {
	if r.Called {
		return c.call(r)
	}
	value, class := c.path(strings.Split(r.Name, "."), r.Pos)
	if class != nil {
		c.refuse(r.Pos, "Name one of its static fields.", "%s is a class, and no value", r.Name)
	}
	return value
}

// path resolves a dotted name to a value or else to a class.
func (c *compiler) path(names []string, at lexer.Position) (value operand, class *cf.Class) {
	value, found := c.variable(names[0], at)
	used := 1
	if !found {
		if class, used = c.leadingClass(names); class == nil {
			c.unknown(names[0], len(names) > 1, at)
		}
	}
	for ; used < len(names); used++ {
		here, name, label := at, names[used], strings.Join(names[:used+1], ".")
		here.Offset += len(label) - len(name)
		if class == nil {
			value = c.member(value, name, label, here)
		} else if owner, field := c.Field(cf.Ref{Class: class.Name, Name: name}); field != nil && field.Access&cf.AccStatic != 0 {
			value, class = c.field(operand{}, owner, field, label), nil
		} else if nested, _ := c.Find(class.Name + "$" + name); nested != nil {
			class = nested
		} else {
			c.refuse(here, suggestion(name, c.fieldNames(class.Name)), "%s has no static field %s", shortName(class.Name), name)
		}
	}
	return value, class
}

func (c *compiler) member(of operand, name, label string, at lexer.Position) operand {
	if of.typ[0] == '[' && name == "length" {
		return c.shown(keyOf(of)+".length", label, through(of).then("I", func(e *emitter) { e.Op(cf.Arraylength) }))
	} else if of.typ[0] != 'L' || of.typ == null {
		c.refuse(at, suggestion(name, []string{"length"}), "%s has no field %s", describe(of.typ), name)
	}
	owner, field := c.Field(cf.Ref{Class: className(of.typ), Name: name})
	if field == nil {
		cure := suggestion(name, c.fieldNames(className(of.typ)))
		if len(c.methodsNamed(className(of.typ), name)) > 0 {
			cure = "Did you mean " + name + "()?"
		}
		c.refuse(at, cure, "%s has no field %s", cf.JavaName(of.typ), name)
	}
	return c.field(of, owner, field, label)
}

// through is an object that only leads to one of its members.
func through(o operand) operand {
	if o.term == nil {
		return o
	}
	o.term.onTheWay = true
	return o.notNull()
}

func keyOf(o operand) string {
	if o.term == nil {
		return "this"
	}
	return o.term.key
}

func (c *compiler) field(of operand, owner *cf.Class, field *cf.Member, label string) operand {
	key := "." + owner.Name + "." + field.Name
	if field.Access&cf.AccStatic != 0 {
		return c.shown(key, label, pure(field.Descriptor, func(e *emitter) { e.Field(cf.Getstatic, owner.Name, field.Name, field.Descriptor) }))
	}
	return c.shown(keyOf(of)+key, label, through(of).then(field.Descriptor, func(e *emitter) { e.Field(cf.Getfield, owner.Name, field.Name, field.Descriptor) }))
}

func (c *compiler) variable(name string, at lexer.Position) (_ operand, found bool) {
	if constant, ok := constants[name]; ok {
		return constant, true
	} else if name == "this" {
		return c.this(name, at), true
	} else if name == "Result" || name == "return" {
		return c.result(name, at), true
	}
	depth, owner, field := c.visibleField(name)
	index := slices.Index(c.names, name)
	if field != nil && c.method != nil && (c.names == nil || c.borrowed && index >= 0) {
		qualifier := "this"
		if field.Access&cf.AccStatic != 0 {
			qualifier = shortName(owner.Name)
		}
		c.refuse(at, c.namingCure()+" For the field, write "+qualifier+"."+name+".", "%s may be a field or a parameter, as the class file does not name the parameters", name)
	}
	if index >= 0 {
		return c.parameter(name, index), true
	} else if local, everywhere := c.local(name); everywhere || field == nil {
		return local, local.typ != ""
	} else if field.Access&cf.AccStatic != 0 {
		return c.field(operand{}, owner, field, name), true
	}
	return c.field(c.enclosingInstance(depth, name, at), owner, field, name), true
}

func (c *compiler) namingCure() string {
	if c.borrowed {
		return "Compile " + shortName(c.declared.class.Name) + " with javac -parameters, or its implementations with -g and the same names."
	}
	return "Compile with javac -g."
}

func (c *compiler) unknown(name string, dotted bool, at lexer.Position) {
	candidates := slices.Concat(c.names, []string{"Result", "null", "true", "false", "this", "EPS"})
	for _, class := range c.scopes() {
		candidates = append(candidates, c.fieldNames(class.Name)...)
	}
	if dotted {
		candidates = append(candidates, c.classNames()...)
	}
	cure := suggestion(name, candidates)
	if len(c.methodsNamed(c.declared.class.Name, name)) > 0 {
		cure = "Did you mean " + name + "()?"
	}
	if c.method != nil && (c.names == nil || c.borrowed || c.kind == ensures && !c.hasLocalNames()) {
		c.refuse(at, strings.TrimSpace(cure+" "+c.namingCure()), "%s is no field, and the class file does not name the method's variables", name)
	}
	c.refuse(at, cmp.Or(cure, "Name a parameter or a field."), "%s is unknown", name)
}

func (c *compiler) this(name string, at lexer.Position) operand {
	if c.method != nil && c.method.Access&cf.AccStatic != 0 {
		c.refuse(at, "", "%s needs an object, and the method is static", name)
	} else if c.method != nil && c.method.Name == "<init>" && (c.kind == requires || c.onEntry) {
		c.refuse(at, "Name a parameter.", "%s needs an object, which is yet to be constructed", name)
	}
	c.usesThis = true
	return pure("L"+c.declared.class.Name+";", func(e *emitter) { e.Load(object, 0) })
}

// enclosingInstance is this, or the instance of the class so many levels out.
func (c *compiler) enclosingInstance(depth int, name string, at lexer.Position) operand {
	value := c.this(name, at)
	for _, class := range c.scopes()[:depth] {
		i := slices.IndexFunc(class.Fields, func(field cf.Member) bool { return strings.HasPrefix(field.Name, "this$") })
		if i < 0 {
			c.refuse(at, "Its code must be inner, and use the enclosing object.", "%s needs an enclosing object, which %s does not keep", name, shortName(class.Name))
		}
		value = c.field(value, class, &class.Fields[i], class.Fields[i].Name)
	}
	return value
}

func (c *compiler) result(name string, at lexer.Position) operand {
	if c.kind != ensures || c.onEntry {
		c.refuse(at, "Use it in @Ensures, outside old().", "%s has no value before the method returns", name)
	}
	_, typ := cf.SplitDescriptor(c.method.Descriptor)
	if typ == "V" {
		c.refuse(at, "", "the method has no result")
	}
	return c.shown("Result", name, pure(typ, func(e *emitter) { e.Load(typ, e.result) }))
}

func (c *compiler) parameter(name string, index int) operand {
	params, _ := cf.SplitDescriptor(c.method.Descriptor)
	present := func() operand {
		return c.shown(fmt.Sprint(name, " ", index), name, pure(params[index], func(e *emitter) { e.Load(params[index], parameterSlot(c.method, index)) }))
	}
	if c.kind == ensures && !c.onEntry && c.declared.method != c.method { // its author cannot know what an override assigns
		return c.remembered(name, present)
	}
	return present()
}

func (c *compiler) hasLocalNames() bool {
	code := c.declared.class.Code(c.declared.method)
	return code == nil || code.MaxLocals == 0 || c.declared.class.Attribute(code.Attributes, "LocalVariableTable") != nil
}

// local finds a variable of the method's body, and says whether it is in scope at every return.
func (c *compiler) local(name string) (value operand, everywhere bool) {
	if c.kind != ensures || c.onEntry || c.declared.method != c.method || c.Code(c.method) == nil {
		return operand{}, false
	}
	code, typ, slots, returns := c.Code(c.method), "", map[int]int{}, 0
	for at := 0; at < len(code.Bytecode); at += cf.InstructionLength(code.Bytecode, at) {
		if op := code.Bytecode[at]; op < cf.Ireturn || op > cf.Return {
			continue
		}
		returns++
		for slot := range code.MaxLocals {
			if own, descriptor := c.Local(code, slot, at, at); own == name && cmp.Or(typ, descriptor) == descriptor {
				typ, slots[at] = descriptor, slot
			}
		}
	}
	if typ == "" {
		return operand{}, false
	}
	return c.shown("local "+name, name, operand{typ: typ, eval: func(e *emitter) func() {
		slot, inScope := slots[e.offset]
		if !inScope {
			e.Jump(cf.Goto, e.fails)
		}
		return func() { e.Load(typ, slot) }
	}}), len(slots) == returns
}

func (c *compiler) visibleField(name string) (depth int, owner *cf.Class, field *cf.Member) {
	for depth, class := range c.scopes() {
		if owner, field = c.Field(cf.Ref{Class: class.Name, Name: name}); field != nil && c.inherits(class, owner, field) {
			return depth, owner, field
		}
	}
	return 0, nil, nil
}

// inherits keeps the private members of a library's superclass, such as a thread's name, from hiding the program's.
func (c *compiler) inherits(class, owner *cf.Class, member *cf.Member) bool {
	_, program := c.Find(owner.Name)
	return program || owner == class || member.Access&(cf.AccPublic|cf.AccProtected) != 0
}

func (c *compiler) fieldNames(class string) (names []string) {
	for _, super := range c.Supertypes(class) {
		for _, field := range super.Fields {
			names = append(names, field.Name)
		}
	}
	return names
}
