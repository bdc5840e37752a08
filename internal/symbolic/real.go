package symbolic

import (
	"encoding/binary"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// realInputs fits a machine that runs on given inputs, with no symbol and no solver.
type realInputs struct {
	session *Session
	given   []verdict.Input
}

// Fit implements engine.Fitting.
func (r realInputs) Fit(m *vm.Machine) {
	source := &realSource{m: m, given: byKey(r.given)}
	source.feeder = newFeeder(r.session, m, source)
	m.Interceptor, m.OnInitialized = source.feeder.intercept, source.feeder.initialized
}

func byKey(inputs []verdict.Input) map[string]*verdict.Input {
	all := map[string]*verdict.Input{}
	for i := range inputs {
		all[inputs[i].Key] = &inputs[i]
	}
	return all
}

type realSource struct {
	m      *vm.Machine
	feeder *feeder
	given  map[string]*verdict.Input
}

func (r *realSource) entered(*vm.Call, []input) {}

// value gives a plain value to an input that the symbolic execution did not take.
func (r *realSource) value(in input) uint64 {
	if r.given[in.key] == nil {
		if r.m.Leave(verdict.Concretized, in.name); in.notNull && in.descriptor == r.m.Known.String.Descriptor() {
			return uint64(r.m.NewString(""))
		}
	}
	return r.fieldValue(in)
}

func (r *realSource) fieldValue(in input) uint64 {
	switch given := r.given[in.key]; {
	case given == nil:
		r.m.Leave(verdict.Concretized, in.name)
		return 0
	case !isReference(in.descriptor):
		return vm.Decode(in.descriptor[0], binary.LittleEndian.AppendUint64(nil, given.Bits))
	default:
		return uint64(r.object(in, given))
	}
}

// object builds the whole of what the symbolic execution chose bit by bit. A saved file may say anything, so that is checked.
func (r *realSource) object(in input, given *verdict.Input) (object vm.Ref) {
	m := r.m
	if given.Same != "" && r.given[given.Same] != nil {
		given = r.given[given.Same]
	}
	if in.key = given.Key; given.Class == "" {
		return 0
	}
	class := m.Lookup(given.Class)
	if class == nil || !class.Extends(m.ClassFor(m.Loader(vm.AppLoader), in.descriptor)) || given.Length < 0 || given.Length > modestLengths[len(modestLengths)-1] {
		panic(engine.ErrStale)
	} else if object, found := r.feeder.find(in.key); found {
		return object
	} else if !class.IsArray() {
		m.EnsureInitialized(class)
	}
	switch constants := constantsOf(class); {
	case isEnum(class) && given.Bits < uint64(len(constants)):
		return vm.Ref(m.Heap.Word(class.Statics(), constants[given.Bits].Word))
	case class == m.Known.String:
		object = m.NewString(cf.EncodeString(unitsOf(given)))
	case class.IsArray():
		object = m.NewArray(class, given.Length)
		for i, element := range given.Elements {
			if i >= 0 && i < given.Length && class.Element.Primitive != 0 {
				m.SetElement(object, i, element)
			}
		}
	case isEnum(class) || !class.Program && boxedField(class) == nil:
		panic(engine.ErrStale)
	default:
		object = m.New(class)
	}
	r.feeder.furnish(r.feeder.keep(in.key, object), in)
	return object
}

func unitsOf(given *verdict.Input) []uint16 {
	units := make([]uint16, given.Length)
	for i := range units {
		units[i] = uint16(elementOf(given, i))
	}
	return units
}
