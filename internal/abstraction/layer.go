package abstraction

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/symbolic"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A symbol's name is used again once nothing holds it, which is what makes the states finite. So it must be
// known what holds one: only registers and the fields that are treated may. Anywhere else it is stored as unknown.

// layer is an abstraction's part in one machine.
type layer struct {
	*Abstraction
	x *symbolic.Executor
	m *vm.Machine
	// methods has the program's that have run, and fields the treated ones that have been written.
	methods map[*vm.Method]*method
	fields  []*vm.Field
	// holders is a cell with an array of the objects that have treated fields.
	holders vm.Ref
	// removed has the fields whose markers have run. Until then they keep their values.
	removed *vm.Shadow[place, bool]
	// pending completes the write that Before has just seen.
	pending func()
}

type method struct {
	*reader
	// assignments are by position.
	assignments []*assignment
}

func newLayer(a *Abstraction, x *symbolic.Executor) *layer {
	m := x.Machine()
	removed := vm.NewShadow(m, func(p place, _ bool) hash.Sum { return hash.Pair(hash.Name(p.class+"."+p.member), 1) })
	return &layer{Abstraction: a, x: x, m: m, methods: map[*vm.Method]*method{}, holders: m.Cell(hash.Name("holders")), removed: removed}
}

// methodOf is nil for a method that has no source.
func (l *layer) methodOf(running *vm.Method) *method {
	known, seen := l.methods[running]
	if class := running.Class; !seen && class.Program && running.Slot >= 0 && running.IsFromFile() && running.HasCode() {
		known = &method{reader: l.newReader(class.File, &running.File.Pool, running.Member, running.Body())}
		for position := range known.body.Instrs {
			known.assignments = append(known.assignments, known.assignmentAt(position))
			if running.IsAdded(position) {
				known.assignments[position] = nil
			}
		}
		if l.methods[running] = known; !slices.Contains(l.run, class.Name) {
			l.run = append(l.run, class.Name)
		}
	}
	return known
}

// Before implements symbolic.Layer.
func (l *layer) Before(in *vm.Instruction) {
	l.pending = nil
	var statement *assignment
	if in.Method.Class.Program {
		if method := l.methodOf(in.Method); method != nil {
			if statement = method.assignments[in.Position]; in.Position > 0 {
				l.settleLocal(in, method, method.assignments[in.Position-1])
			}
		}
	}
	if in.Field != nil && !in.Defines() && !in.Field.IsRef() && symbolic.Holder(in) != 0 {
		l.prepareWrite(in, statement)
	}
}

// largestLocal bounds the term in a local that is not removed, which a loop could otherwise build up for ever.
const largestLocal = 12

// settleLocal abstracts what the instruction before may have assigned.
func (l *layer) settleLocal(in *vm.Instruction, method *method, statement *assignment) {
	if statement == nil || statement.local == "" {
		return
	}
	register, treatment := &in.Registers[statement.register], l.treatments[statement.place]
	word := *register
	value := l.x.Symbol(word)
	overgrown := l.isAbstract(value) && value.Size() > largestLocal
	if treatment == nil && !overgrown || l.isOwn(value, statement.place) || !method.isLive(in.Position, statement.register) {
		return
	}
	removed := treatment != nil && treatment.markers != nil && method.siteOf(in.Position-1).bci > treatment.markers[0].bci
	instances := func(next *smt.Term) []instance {
		*register = l.x.Word(next)
		defer func() { *register = word }()
		return l.instances(treatment, nil, 0, nil)
	}
	if step := l.decide(statement, l.x.Term(word, statement.sort), instances); overgrown || removed && !statement.isConstant() {
		l.commit(step, statement.place, 0, func(word uint64) { *register = word })
		in.Operands = [3]uint64{in.Registers[in.A], in.Registers[in.B], in.Registers[in.C]}
	}
}

func (l *layer) isOwn(value *smt.Term, p place) bool {
	if value == nil || len(value.Variables()) != 1 {
		return false
	}
	symbol := value.Variables()[0]
	return l.symbols[symbol] == p && symbol.As(value.Sort) == value
}

// isConstant assignments are kept as they are, since a program has few.
func (a *assignment) isConstant() bool {
	return a != nil && a.formula != nil && a.formula.Variables() == nil
}

func placeOf(field *vm.Field) place { return place{class: field.Class.Name, member: field.Name} }

// smallRange is the most values that are all tried, where a field that is not treated gets an abstract one.
var smallRange = symbolic.Effort{Whole: 16}

func (l *layer) prepareWrite(in *vm.Instruction, statement *assignment) {
	field, holder, value := in.Field, symbolic.Holder(in), l.x.Term(in.Operands[0], symbolic.SortOf(in.Field.Descriptor[0]))
	treatment := l.treatments[placeOf(field)]
	write := func(word uint64) { l.m.SetField(holder, field, word) }
	switch {
	case treatment == nil && !l.isAbstract(value) || field.IsDead():
		return
	case treatment == nil:
		word := l.x.Word(l.Stored(value))
		if _, few := l.x.Values(l.x.Facts(), value, smallRange); few {
			word = l.x.Fix(value, smallRange, "the field "+field.String())
		}
		l.pending = func() { write(word) }
		return
	case !slices.Contains(l.fields, field):
		l.fields = append(l.fields, field)
	}
	ordinal := l.hold(holder)
	step := l.decide(statement, value, func(next *smt.Term) []instance { return l.instances(treatment, field, holder, next) })
	if l.isAbstract(value) || l.removed.Get(placeOf(field)) && !statement.isConstant() && in.Method.Name != "<init>" {
		l.pending = func() { l.commit(step, placeOf(field), ordinal, write) }
	}
}

// hold numbers an object among the holders, or gives 0 for a class's Statics.
func (l *layer) hold(object vm.Ref) int {
	holders := l.m.Refs(l.m.CellRef(l.holders))
	if i := slices.Index(holders, object); i >= 0 || object == l.m.ClassOf(object).Statics() {
		return i + 1
	}
	l.m.SetCellRef(l.holders, l.m.NewRefs("java/lang/Object", append(holders, object)...))
	return len(holders) + 1
}

func (l *layer) hasTreatedFields(class *vm.Class) bool {
	for ; class != nil && class.Program; class = class.Super {
		for i := range class.Fields {
			if field := &class.Fields[i]; !field.IsStatic() && l.treatments[placeOf(field)] != nil {
				return true
			}
		}
	}
	return false
}

// After implements symbolic.Layer.
func (l *layer) After(in *vm.Instruction) {
	switch {
	case l.pending != nil:
		l.pending()
		l.pending = nil
	case in.Op == code.New:
		if object := vm.Ref(in.Registers[in.A]); l.hasTreatedFields(l.m.ClassOf(object)) {
			l.hold(object)
		}
	case in.Op == code.GetField || in.Op == code.GetStatic:
		if t := l.x.Symbol(in.Registers[in.A]); t != nil && t.Sort != smt.Sequence {
			in.Registers[in.A] = l.x.Word(l.Loaded(t))
		}
	case in.Op == code.InvokeStatic && l.m.Running().Class.Name == markerClass && l.methodOf(in.Method) != nil:
		at := l.methodOf(in.Method).siteOf(in.Position)
		for p, treatment := range l.treatments {
			if p.local == "" && slices.Contains(treatment.markers, at) {
				l.removed.Set(p, true)
			}
		}
	}
}

// Native implements symbolic.Layer.
func (l *layer) Native(c *vm.Call) {
	if c.Target.Name == "clone" && !c.Target.IsStatic() && l.hasTreatedFields(c.ClassOf(c.Ref(0))) {
		c.Unsupported("cloning a " + c.ClassOf(c.Ref(0)).JavaName() + ", whose fields are abstracted")
	}
}

// Stored implements symbolic.Layer.
func (l *layer) Stored(t *smt.Term) *smt.Term {
	if l.isAbstract(t) {
		return l.terms.Unknown(t.Sort, "a value that depends on a removed variable")
	}
	return t
}

// Loaded implements symbolic.Layer.
func (l *layer) Loaded(t *smt.Term) *smt.Term {
	if t.Unknown() == "" {
		return t
	} else if t.Sort == smt.Bool {
		return l.Loaded(t.As(smt.Int)).Apply(smt.BitAnd, l.terms.Int(1))
	}
	var symbol uint64
	l.commit(step{value: l.terms.Const(t.Sort, 0), unknown: true}, place{local: "a forgotten value"}, 0, func(word uint64) { symbol = word })
	return l.x.Symbol(symbol)
}
