package symbolic

import (
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/testgen"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A call's inputs are photographed when it begins, and developed when its path has settled what they were.

// shot is a value as it was: a primitive, an object, or a reference that had yet to be chosen.
type shot struct {
	descriptor string
	term       *smt.Term
	object     *picture
	unchosen   string
}

type fieldShot struct {
	field *vm.Field
	shot
}

type picture struct {
	class    *vm.Class
	kind     testgen.Kind
	constant string
	sequence *smt.Term
	fields   []fieldShot
	elements []shot
}

type album map[vm.Ref]*picture

// largestAlbum and longestPictured bound what a test builds.
const largestAlbum, longestPictured = 1000, 1 << 16

func (x *Executor) shoot(a album, word uint64, descriptor string) shot {
	object := vm.Ref(word)
	switch {
	case !isReference(descriptor):
		return shot{descriptor: descriptor, term: x.Term(word, SortOf(descriptor[0]))}
	case x.isUnchosen(object):
		return shot{descriptor: descriptor, unchosen: x.inputOf(object).key}
	case object != 0 && a[object] == nil:
		a[object] = &picture{class: x.m.ClassOf(object), kind: testgen.Opaque}
		if len(a) <= largestAlbum && x.m.Heap.Len(object) <= longestPictured {
			x.photograph(a, object, a[object])
		}
	}
	return shot{descriptor: descriptor, object: a[object]}
}

func (x *Executor) photograph(a album, object vm.Ref, p *picture) {
	m, class := x.m, p.class
	switch p.kind = kindOf(m, class); p.kind {
	case testgen.String:
		if p.sequence = x.textOf(object, true); p.sequence == nil || p.sequence.Unknown() != "" {
			p.kind = testgen.Opaque
		}
	case testgen.Enum:
		if p.constant = m.String(m.RefField(object, "name")); !isEnum(class) {
			p.class = class.Super
		}
	case testgen.Array:
		if class.Element.Primitive != 0 {
			p.sequence = x.contents(object)
			break
		}
		for _, element := range m.Refs(object) {
			p.elements = append(p.elements, x.shoot(a, uint64(element), class.Element.Descriptor()))
		}
	case testgen.Box, testgen.Instance:
		for _, field := range fieldsOf(class) {
			p.fields = append(p.fields, fieldShot{field, x.shoot(a, m.Heap.Word(object, field.Word), field.Descriptor)})
		}
	}
}

func kindOf(m *vm.Machine, class *vm.Class) testgen.Kind {
	root := class
	for root.Program {
		root = root.Super
	}
	switch {
	case class == m.Known.String:
		return testgen.String
	case class.IsArray():
		return testgen.Array
	case boxedField(class) != nil:
		return testgen.Box
	case isEnum(class) || class.Super != nil && isEnum(class.Super):
		return testgen.Enum
	case class == m.Known.Object || class.Program && !class.Hidden && (root == m.Known.Object || root.Name == "java/lang/Record"):
		return testgen.Instance
	}
	return testgen.Opaque
}

// fieldsOf lists an instance's, those of its superclasses first.
func fieldsOf(class *vm.Class) (fields []*vm.Field) {
	if !class.Program {
		return append(fields, boxedField(class))[:vm.Bool(boxedField(class) != nil)]
	}
	fields = fieldsOf(class.Super)
	for i := range class.File.Fields {
		if !class.Fields[i].IsStatic() {
			fields = append(fields, &class.Fields[i])
		}
	}
	return fields
}

// developer turns shots into values, by a model.
type developer struct {
	x     *Executor
	model *smt.Model
	album album
	given map[string]*verdict.Input
	// objects are by their pictures, and inputs by the keys of those that have none.
	objects map[*picture]*testgen.Object
	inputs  map[string]*testgen.Object
	// before is the developer of the call's inputs, if this is that of its result.
	before *developer
}

func (x *Executor) newDeveloper(model *smt.Model, a album) *developer {
	return &developer{x: x, model: model, album: a, given: byKey(x.inputsIn(model)), objects: map[*picture]*testgen.Object{}, inputs: map[string]*testgen.Object{}}
}

func (d *developer) then(a album) *developer {
	after := *d
	after.album, after.objects, after.inputs, after.before = a, map[*picture]*testgen.Object{}, map[string]*testgen.Object{}, d
	return &after
}

func (d *developer) field(f fieldShot) testgen.Field {
	return testgen.Field{Class: f.field.Class.Name, Name: f.field.Name, Value: d.value(f.shot)}
}

func (d *developer) value(s shot) testgen.Value {
	value := testgen.Value{Descriptor: s.descriptor}
	switch {
	case s.term != nil:
		value.Bits = d.model.Value(s.term)
	case s.object != nil:
		value.Object = d.object(s.object)
	case s.unchosen != "":
		value.Object = d.input(s.unchosen)
	}
	return value
}

func (d *developer) object(p *picture) *testgen.Object {
	if d.objects[p] != nil {
		return d.objects[p]
	}
	o := &testgen.Object{Class: p.class.Name, Kind: p.kind, Constant: p.constant}
	if d.objects[p] = o; d.before != nil {
		o.Input = d.before.counterpart(d.refOf(p))
	}
	switch {
	case p.sequence != nil && d.model.Value(p.sequence.Length()) > longestPictured:
		o.Kind = testgen.Opaque
	case p.kind == testgen.String:
		o.Text = unitsIn(d.model, p.sequence, longestPictured)
	case p.sequence != nil:
		for i := range d.model.Value(p.sequence.Length()) {
			o.Elements = append(o.Elements, d.value(shot{descriptor: p.class.Element.Descriptor(), term: p.sequence.At(d.x.Terms.Int(int(i)))}))
		}
	}
	for _, element := range p.elements {
		o.Elements = append(o.Elements, d.value(element))
	}
	for _, f := range p.fields {
		if p.kind == testgen.Box {
			o.Elements = append(o.Elements, d.value(f.shot))
		} else {
			o.Fields = append(o.Fields, d.field(f))
		}
	}
	return o
}

func (d *developer) refOf(p *picture) vm.Ref {
	for object, other := range d.album {
		if other == p {
			return object
		}
	}
	return 0
}

// counterpart is the object of the inputs that a reference is, or nil.
func (d *developer) counterpart(object vm.Ref) *testgen.Object {
	if p := d.album[object]; p != nil {
		return d.objects[p]
	}
	for key, developed := range d.inputs {
		if found, _ := d.x.feeder.find(key); found == object {
			return developed
		}
	}
	return nil
}

// input develops a reference that was chosen after its holder was photographed, as it was when it was chosen.
func (d *developer) input(key string) *testgen.Object {
	given := d.given[key]
	if given != nil && given.Same != "" {
		given = d.given[given.Same]
	}
	if given == nil || given.Class == "" {
		return nil
	}
	object, _ := d.x.feeder.find(given.Key)
	if p := d.album[object]; p != nil {
		return d.object(p)
	} else if d.before != nil {
		return d.value(d.x.shoot(d.album, uint64(object), "L")).Object
	} else if d.inputs[given.Key] != nil {
		return d.inputs[given.Key]
	}
	m, in := d.x.m, input{key: given.Key}
	class := m.Lookup(given.Class)
	o := &testgen.Object{Class: class.Name, Kind: kindOf(m, class)}
	part := func(in input) testgen.Value {
		if isReference(in.descriptor) {
			return testgen.Value{Descriptor: in.descriptor, Object: d.input(in.key)}
		}
		return testgen.Value{Descriptor: in.descriptor, Bits: d.given[in.key].Bits}
	}
	switch d.inputs[given.Key] = o; {
	case given.Length > longestPictured:
		o.Kind = testgen.Opaque
	case o.Kind == testgen.String:
		o.Text = unitsOf(given)
	case o.Kind == testgen.Enum:
		o.Constant = given.Text
	case o.Kind == testgen.Box:
		o.Elements = []testgen.Value{part(in.field(boxedField(class)))}
	case o.Kind == testgen.Instance:
		for _, field := range fieldsOf(class) {
			o.Fields = append(o.Fields, testgen.Field{Class: field.Class.Name, Name: field.Name, Value: part(in.field(field))})
		}
	}
	for i := 0; i < given.Length && o.Kind == testgen.Array; i++ {
		if class.Element.Primitive == 0 {
			o.Elements = append(o.Elements, part(in.element(i, class.Element)))
		} else {
			o.Elements = append(o.Elements, testgen.Value{Descriptor: class.Element.Descriptor(), Bits: elementOf(given, i)})
		}
	}
	return o
}
