package symbolic

import (
	"fmt"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/vm"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

const (
	symbolsClass = weave.Support + "Symbols"
	symbolicMark = "Lgov/nasa/jpf/symbc/Symbolic;"
)

// input is a place at which the program takes one.
type input struct {
	// key is the same in a symbolic execution and in the real one that follows it.
	key, name, descriptor string
	notNull               bool
}

func (in input) field(field *vm.Field) input {
	return input{key: in.key + "/" + field.Class.Name + "." + field.Name, name: in.name + "." + field.Name, descriptor: field.Descriptor}
}

func (in input) element(i int, class *vm.Class) input {
	index := "[" + strconv.Itoa(i) + "]"
	return input{key: in.key + index, name: in.name + index, descriptor: class.Descriptor()}
}

// source gives inputs their values. Asked again for the same, it gives the same.
type source interface {
	value(input) uint64
	// fieldValue may put off the choice of a reference until it is read.
	fieldValue(input) uint64
	// entered is told of a call whose inputs are in place.
	entered(c *vm.Call, args []input)
}

// feeder knows where a program takes inputs, whatever their source.
type feeder struct {
	m       *vm.Machine
	session *Session
	source  source
	// taken counts the inputs that each thread has taken under each name.
	taken *vm.Shadow[string, int]
	// objects is a cell with an array of the references that are inputs, and places has the index of each by its key, plus one.
	objects vm.Ref
	places  *vm.Shadow[string, int]
}

func newFeeder(s *Session, m *vm.Machine, from source) *feeder {
	numbers := func(name string) *vm.Shadow[string, int] {
		return vm.NewShadow(m, func(key string, n int) hash.Sum { return hash.Pair(hash.Name(name+key), uint64(n)) })
	}
	return &feeder{m: m, session: s, source: from, taken: numbers("taken"), objects: m.Cell(hash.Name("inputs")), places: numbers("places")}
}

// next gives the key and the suffix of the name of the running thread's next input of a kind. Use counts it.
func (f *feeder) next(kind string) (key, suffix string, use func()) {
	if self := f.m.Self(); self.Number() != 0 {
		kind = fmt.Sprintf("%x:%s", self.Name(), kind)
	}
	ordinal := f.taken.Get(kind) + 1
	if ordinal > 1 {
		suffix = "#" + strconv.Itoa(ordinal)
	}
	return kind + suffix, suffix, func() { f.taken.Set(kind, ordinal) }
}

func (f *feeder) known() []vm.Ref { return f.m.Refs(f.m.CellRef(f.objects)) }

func (f *feeder) find(key string) (object vm.Ref, found bool) {
	if place := f.places.Get(key); place != 0 {
		return vm.Ref(f.m.Element(f.m.CellRef(f.objects), place-1)), true
	}
	return 0, false
}

func (f *feeder) keep(key string, object vm.Ref) vm.Ref {
	all := append(f.known(), object)
	f.m.SetCellRef(f.objects, f.m.NewRefs("java/lang/Object", all...))
	f.places.Set(key, len(all))
	return object
}

func (f *feeder) intercept(method *vm.Method) vm.Native {
	switch {
	case method.Class.Name != symbolsClass:
		for _, t := range f.session.targets {
			if method.Class.Program && t.namesClass(method.Class.Name) && t.namesMethod(method.Member) {
				return func(c *vm.Call) { f.enter(c, t) }
			}
		}
	case method.Name == "markedFields":
		return func(c *vm.Call) { f.fillMarked(c.Ref(0), c.Lookup(c.Text(1)), false) }
	case strings.HasPrefix(method.Name, "any"):
		return f.any
	}
	return nil
}

func (f *feeder) any(c *vm.Call) {
	name := c.String(c.Ref(0))
	_, descriptor := cf.SplitDescriptor(c.Target.Descriptor)
	if name == "" {
		name = c.Caller(1).Name + "()"
		if frames := c.TraceOf(c.Self(), func(m *vm.Method) bool { return !m.Class.Program }); frames != nil {
			name += fmt.Sprintf("@%s:%d", frames[0].Method.Class.File.SourceFile(), frames[0].Line())
		}
	}
	key, suffix, use := f.next(name + ":" + descriptor)
	in := input{key: key, name: name + suffix, descriptor: descriptor, notNull: true}
	switch c.Target.Name {
	case "anyFields":
		f.fill(c.NotNull(c.Ref(1)), in, func(*vm.Field) bool { return true })
	case "anyObject":
		in.descriptor, in.notNull = c.ClassOf(c.NotNull(c.Ref(1))).Descriptor(), false
		fallthrough
	default:
		c.Return(f.source.value(in))
	}
	use()
}

// fill makes inputs of some of the program's fields of an instance, or of a class's Statics.
func (f *feeder) fill(object vm.Ref, of input, wanted func(*vm.Field) bool) {
	own := f.m.ClassOf(object)
	static := object == own.Statics()
	for class := own; class != nil && class.Program && (class == own || !static); class = class.Super {
		for i := range class.Fields {
			field := &class.Fields[i]
			if field.IsStatic() == static && i < len(class.File.Fields) && (!static || field.Access&(cf.AccFinal|cf.AccSynthetic) == 0) && wanted(field) {
				in := of.field(field)
				in.notNull = field.Access&cf.AccSynthetic != 0 // the outer instance
				f.m.SetField(object, field, f.source.fieldValue(in))
			}
		}
	}
}

func isMarked(file *cf.Class, field *cf.Member) bool {
	return file.HasAnnotation(field.Attributes, symbolicMark) && !strings.EqualFold(file.Annotation(field.Attributes, symbolicMark).First("value"), "false")
}

// fillMarked fills the fields that are marked, or all. With an owner, only its own count.
func (f *feeder) fillMarked(object vm.Ref, owner *vm.Class, all bool) {
	class := f.m.ClassOf(object)
	name := class.ShortName()
	if object != class.Statics() {
		name = "this"
	}
	key, suffix, use := f.next(class.Name + ":" + name)
	f.fill(object, input{key: key, name: name + suffix}, func(field *vm.Field) bool {
		return all || (owner == nil || field.Class == owner) && isMarked(field.Class.File, field.Member)
	})
	use()
}

// With no method to start from, marked fields are inputs once their class or their object has been initialised.
func (f *feeder) initialized(class *vm.Class) {
	if f.session.targets == nil && weave.Mentions(class.File, symbolicMark) {
		f.fillMarked(class.Statics(), nil, false)
	}
}

func weaveMarkedFields(class *weave.Class) (weave.Adviser, error) {
	if !weave.Mentions(class.Class, symbolicMark) {
		return nil, nil
	}
	return func(m *weave.Method) error {
		if m.Name == "<init>" {
			m.OnReturn(func(a *cf.Asm, _, _ int) {
				a.Load("L", 0).String(class.Name).Invoke(cf.Invokestatic, symbolsClass, "markedFields", "(Ljava/lang/Object;Ljava/lang/String;)V")
			})
		}
		return nil
	}, nil
}

// enter gives a target its inputs, unless it is only calling itself.
func (f *feeder) enter(c *vm.Call, t *target) {
	method, depth := c.Target, 0
	for frame := range c.Frames(c.Self()) {
		if depth++; depth > 1 && frame.Method.Member == method.Member {
			c.Proceed()
			return
		}
	}
	key, suffix, use := f.next(method.Class.Name + "." + method.Name + method.Descriptor)
	params, first := method.Parameters(), int(vm.Bool(!method.IsStatic()))
	args, slot := make([]input, len(params)-first), first
	for i := range args {
		name := method.File.LocalName(method.File.Code(method.Member), slot, 0)
		if name == "" {
			name = "arg" + strconv.Itoa(i)
		}
		if args[i] = (input{name: name, descriptor: params[first+i]}); t.method == "" || t.symbolic[i] {
			args[i].key, args[i].name = key+"/"+strconv.Itoa(i), name+suffix
			c.SetArg(first+i, f.source.value(args[i]))
		}
		slot += cf.Slots(params[first+i])
	}
	use()
	settings := &f.session.settings
	if f.fillMarked(method.Class.Statics(), nil, settings.StaticFields); first > 0 && method.Name != "<init>" {
		f.fillMarked(c.Ref(0), nil, settings.InstanceFields)
	}
	f.session.reached[t] = true
	f.source.entered(c, args)
	c.Proceed()
}
