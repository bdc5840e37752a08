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

// longestList is the most elements that an array lists if most of them are one value.
const longestList = 16

// inputs builds a graph in two stages, so that it may have cycles: an object is made with what is at hand,
// and gets the rest later.
type inputs struct {
	*body
	references map[*Object]int
	made       map[*Object]expr
	making     map[*Object]bool
	// literals are the strings and boxes so far, which the JVM would share with an equal one.
	literals   map[string]bool
	unfinished []func()
}

func newInputs(b *body, call *Call) *inputs {
	in := &inputs{body: b, references: map[*Object]int{}, made: map[*Object]expr{}, making: map[*Object]bool{}, literals: map[string]bool{}}
	for _, root := range []*Value{call.Receiver, call.Result} {
		if root != nil {
			in.count(root.Object)
		}
	}
	for _, arg := range call.Args {
		in.count(arg.Object)
	}
	for _, static := range call.Statics {
		in.count(static.Object)
	}
	return in
}

// count finds which objects are used twice, and so need a variable.
func (in *inputs) count(o *Object) {
	if o == nil {
		return
	}
	if in.references[o]++; in.references[o] > 1 {
		return
	}
	if !o.isLeaf() {
		in.count(o.Input)
	}
	for _, field := range o.Fields {
		in.count(field.Object)
	}
	for _, element := range o.Elements {
		in.count(element.Object)
	}
}

// isLeaf reports whether one expression says all about a reference.
func (o *Object) isLeaf() bool {
	return o == nil || o.Kind == String || o.Kind == Box || o.Kind == Enum
}

func (o *Object) holdsOnlyLeaves() bool {
	return !slices.ContainsFunc(o.Elements, func(v Value) bool { return !v.Object.isLeaf() })
}

func (in *inputs) finish() {
	for i := 0; i < len(in.unfinished); i++ {
		in.unfinished[i]()
	}
	in.unfinished = nil
}

// value makes an input. The hint names its variable, if it needs one.
func (in *inputs) value(v Value, hint string) expr {
	o := v.Object
	if o == nil || o.Kind == Enum {
		return in.leaf(v)
	} else if made, ok := in.made[o]; ok {
		return made
	} else if in.making[o] {
		return in.refuse("records among its inputs form a cycle")
	}
	in.making[o] = true
	switch o.Kind {
	case Instance:
		in.made[o] = in.instance(o, hint)
	case Array:
		in.made[o] = in.array(o, hint, in.value)
	case Opaque:
		in.made[o] = in.refuse("an input of type %s cannot be built", cf.Text(cf.JavaName(javasrc.TypeOf(o.Class))))
	default:
		in.made[o] = in.keptIfShared(o, hint, in.distinct(v))
	}
	delete(in.making, o)
	return in.made[o]
}

// isAtHand reports whether a value can be made before what refers to it. A record cannot wait for its
// components, so it waits until nothing else is half made.
func (in *inputs) isAtHand(v Value) bool {
	_, made := in.made[v.Object]
	return made || v.Object.isLeaf() || !in.making[v.Object] && !isRecord(in.Classes(v.Object.Class))
}

func (in *inputs) keptIfShared(o *Object, hint string, e expr) expr {
	if in.references[o] > 1 {
		return in.declare(hint, e)
	}
	return e
}

// leaf writes a primitive, null, a string, a box or an enum's constant.
func (b *body) leaf(v Value) expr {
	switch o := v.Object; {
	case v.isPrimitive():
		return expr{text: b.primitive(v), descriptor: v.Descriptor}
	case o == nil:
		return null
	case o.Kind == String:
		return expr{text: b.stringOf(o.Text), descriptor: javasrc.StringType}
	case o.Kind == Box:
		return expr{text: invocation(b.name(o.Class)+".valueOf", b.primitive(o.Elements[0])), descriptor: javasrc.TypeOf(o.Class)}
	}
	class := v.Object.Class
	if file := b.Classes(class); file != nil && file.Super != "java/lang/Enum" {
		class = file.Super // the constant has a body
	}
	descriptor := javasrc.TypeOf(class)
	if constant := b.declared(class, v.Object.Constant, descriptor); constant.Class != nil && b.canUse(constant) {
		return b.typed(b.name(class)+"."+cf.Text(constant.Name), descriptor)
	}
	return expr{invocation("constant", b.classOf(descriptor), quoteName(v.Object.Constant)), javasrc.ObjectType, true}
}

// distinct writes a string or a box that is not the same object as an equal one before it.
func (in *inputs) distinct(v Value) expr {
	e := in.leaf(v)
	if !in.literals[e.text] {
		in.literals[e.text] = true
	} else if v.Object.Kind == String {
		e.text = invocation("new "+in.typeName(e.descriptor), e.text)
	} else if boxed := v.Object.Elements[0]; !boxed.isReal() && boxed.whole() == int64(int8(boxed.whole())) {
		e.text = invocation("new "+in.typeName(e.descriptor), in.primitive(boxed))
	}
	return e
}

func (in *inputs) instance(o *Object, hint string) expr {
	class, descriptor := in.Classes(o.Class), javasrc.TypeOf(o.Class)
	if class == nil {
		return in.refuse("the class of an input, %s, has no class file", javasrc.Dotted(o.Class))
	}
	for _, super := range in.supertypes(o.Class) {
		if inJDK(super.Name) && slices.ContainsFunc(super.Fields, func(f cf.Member) bool { return f.Access&cf.AccStatic == 0 }) {
			return in.refuse("an input inherits fields from %s, which a test cannot set", javasrc.Dotted(super.Name))
		}
	}
	var creation expr
	// A field is left alone if it was passed to the constructor, or if it is to stay zero.
	var passed, stored map[fieldID]bool
	switch maker := in.makerOf(class); {
	case maker != nil:
		creation, passed = in.construct(o, maker)
		stored = maker.stored
	case isRecord(class):
		return in.refuse("the constructor of the record %s does more than store its components", javasrc.Dotted(o.Class))
	default:
		creation = in.typed(in.reflective("allocate", in.classOf(descriptor)), descriptor)
	}
	variable := in.declare(hint, in.narrowed(creation, descriptor))
	in.unfinished = append(in.unfinished, func() {
		for _, f := range o.Fields {
			if passed[f.id()] || f.isDefault() && !stored[f.id()] {
				continue
			}
			if field, ok := in.resolve(f); ok {
				in.write(variable, o.Class, field, in.value(f.Value, field.Identifier()))
			}
		}
	})
	return variable
}

func (in *inputs) construct(o *Object, m *maker) (creation expr, passed map[fieldID]bool) {
	params, _ := m.Types()
	args, passed := make([]expr, len(params)), map[fieldID]bool{}
	for i, id := range m.params {
		v := Value{Descriptor: params[i]}
		if at := slices.IndexFunc(o.Fields, func(f Field) bool { return f.id() == id }); at >= 0 && (isRecord(m.Class) || in.isAtHand(o.Fields[at].Value)) {
			v, passed[id] = o.Fields[at].Value, true
		}
		args[i] = in.value(v, cf.Text(id.name))
	}
	return in.call(m.Member, null, args), passed
}

// array lists the elements, or else fills in the commonest and assigns the others.
func (in *inputs) array(o *Object, hint string, element func(Value, string) expr) expr {
	descriptor, length := in.nameable(o.Class), strconv.Itoa(len(o.Elements))
	written := func(v Value) string {
		if v.Descriptor == "B" || v.Descriptor == "S" {
			return v.bare()
		}
		return in.fitted(element(v, "element"), descriptor[1:], false)
	}
	common, others := commonest(o.Elements)
	isSparse := len(o.Elements) > longestList && others < len(o.Elements)/4
	if descriptor == o.Class && !isSparse && o.holdsOnlyLeaves() {
		texts := make([]string, len(o.Elements))
		for i, v := range o.Elements {
			texts[i] = written(v)
		}
		return in.keptIfShared(o, hint, in.typed("new "+in.typeName(descriptor)+" {"+wrapped(texts)+"}", descriptor))
	}
	creation := "new " + strings.Replace(in.typeName(descriptor), "[]", "["+length+"]", 1)
	if descriptor != o.Class {
		creation = fmt.Sprintf("(%s) %s.newInstance(%s, %s)", in.typeName(descriptor), in.name("java/lang/reflect/Array"), in.classOf(o.Class[1:]), length)
	}
	variable := in.declare(hint, in.typed(creation, o.Class))
	in.unfinished = append(in.unfinished, func() {
		filled := isSparse && !common.isDefault()
		if filled {
			in.add(invocation(in.name("java/util/Arrays")+".fill", variable.text, element(common, "element").text))
		}
		for i, v := range o.Elements {
			if filled && v != common || !filled && !v.isDefault() {
				in.add(variable.text, "[", strconv.Itoa(i), "] = ", written(v))
			}
		}
	})
	return variable
}

// commonest finds the value that most elements have, if there is one, by Boyer and Moore's vote.
func commonest(elements []Value) (common Value, others int) {
	lead := 0
	for _, v := range elements {
		if lead == 0 {
			common = v
		}
		if lead--; v == common {
			lead += 2
		}
	}
	for _, v := range elements {
		if v != common {
			others++
		}
	}
	return common, others
}

func wrapped(elements []string) string {
	var rows []string
	for row := range slices.Chunk(elements, longestList) {
		rows = append(rows, strings.Join(row, ", "))
	}
	return strings.Join(rows, ",\n        ")
}

// build makes all that a call needs. The statics come last, since making an object may initialise a class that writes them.
func (in *inputs) build(call *Call) (receiver expr, args []expr) {
	receiver = null
	if call.Receiver != nil {
		receiver = in.value(*call.Receiver, cf.Text(javasrc.Simple(javasrc.TypeOf(call.Class))))
	}
	for _, arg := range call.Args {
		args = append(args, in.value(arg.Value, cmp.Or(arg.Name, "argument")))
	}
	var settings []string
	for _, static := range call.Statics {
		if _, ok := in.resolve(static); ok {
			value := in.value(static.Value, cf.Text(static.Name))
			settings = append(settings, in.reflective("setStatic", in.classOf(javasrc.TypeOf(static.Class)), quoteName(static.Name), value.text))
		}
	}
	in.finish()
	if call.Receiver == nil && len(call.Statics) > 0 && call.Statics[0].Class != call.Class && in.declared(call.Class, "<clinit>", "()V").Class != nil {
		in.add(in.reflective(in.name("java/lang/Class")+".forName", quoteClass(call.Class)))
	}
	for _, setting := range settings {
		in.add(setting)
	}
	return receiver, args
}
