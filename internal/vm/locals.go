package vm

import (
	"maps"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// Local is a variable of a frame.
type Local struct {
	Descriptor string
	Value      uint64
	// Depth is the frame's, and Register the variable's place in it.
	Depth, Register int
}

// Local finds a variable by name in the running thread's innermost frame of the program's own code.
func (m *Machine) Local(name string) (local Local, found bool) {
	m.Observe(Locals)
	depth := m.Depth()
	m.eachFrame(func(record uint64, read func(register uint16) uint64) bool {
		method, instr := m.place(record)
		if depth--; method == nil || !method.Class.Program || method.unlisted || !method.HasCode() {
			return true
		}
		for register := range method.body.Caught - 1 {
			if own, descriptor := method.localAt(register, instr); own == name {
				local, found = Local{descriptor, read(register), depth + 1, int(register)}, true
			}
		}
		return false
	})
	return local, found
}

func (m *Method) localAt(register uint16, instr int) (name, descriptor string) {
	bci := int(m.body.Origins[instr].BCI)
	return m.File.Local(m.File.Code(m.source), int(register), bci, bci)
}

// LocalSetBy finds the named variable that an instruction of the body sets, if any.
func (m *Method) LocalSetBy(position int) (name, descriptor string) {
	instr, bci := m.body.Instrs[position], m.body.Origins[position].BCI
	if !instr.Defines() || instr.A >= m.body.Caught-1 {
		return "", ""
	}
	// A variable's scope begins after the store that first sets it.
	source := m.File.Code(m.source)
	end := int(bci)
	for stored := false; !stored && end < len(source.Bytecode); end += cf.InstructionLength(source.Bytecode, end) {
		opcode := source.Bytecode[end]
		stored = opcode >= cf.Istore && opcode < cf.Iastore || opcode == cf.Iinc || opcode == cf.Wide
	}
	return m.File.Local(source, int(instr.A), int(bci), end)
}

// eachFrame visits the running thread's frames, innermost first, for as long as visit returns true.
func (m *Machine) eachFrame(visit func(record uint64, read func(register uint16) uint64) bool) {
	fp := m.fp
	loaded := func(register uint16) uint64 { return m.stack[fp+uint64(register)] }
	if !visit(m.pc|again, loaded) {
		return
	}
	for _, record := range slices.Backward(m.calls[1:m.depth]) {
		if fp -= record >> 32; !visit(record, loaded) {
			return
		}
	}
	for chunk := m.below; chunk != 0; chunk = m.chunkBelow(chunk) {
		var sites []*site
		var saved [][]uint64
		m.eachSavedFrame(chunk, func(s *site, refs []uint64) {
			sites, saved = append(sites, s), append(saved, refs[:len(refs)+len(s.prims)])
		})
		for i, s := range slices.Backward(sites) {
			if !visit(s.record, func(register uint16) uint64 { return saved[i][slices.Index(slices.Concat(s.refs, s.prims), register)] }) {
				return
			}
		}
	}
}

// keepVisible adds to a site the registers that a listener may look at though the code has done with them.
func (m *Machine) keepVisible(s *site, method *Method, instr int) {
	keep := func(register uint16, descriptor string) {
		switch {
		case descriptor == "" || slices.Contains(s.refs, register) || slices.Contains(s.prims, register):
		case isRef(descriptor):
			s.refs = append(s.refs, register)
		default:
			s.prims = append(s.prims, register)
		}
	}
	if instr == 0 && m.Rules.EveryStep && method.HasCode() {
		for i, descriptor := range method.Parameters() {
			keep(argSlots(method)[i], descriptor)
		}
	}
	if m.Observes(Locals) && method.Class.Program && method.HasCode() {
		for register := range method.body.Caught - 1 {
			_, descriptor := method.localAt(register, instr)
			keep(register, descriptor)
		}
	}
}

// Parameters lists the descriptors of a method's arguments, the receiver first.
func (m *Method) Parameters() []string {
	params, _ := cf.SplitDescriptor(m.Descriptor)
	if m.IsStatic() {
		return params
	}
	return append([]string{m.Class.Descriptor()}, params...)
}

// Instances lists the objects of a class that a thread or a static field of the program's can reach,
// in an order that follows the object graph.
func (m *Machine) Instances(of *Class) []Ref {
	var pending, found []Ref
	seen := map[Ref]bool{0: true}
	reach := func(r Ref) {
		if !seen[r] {
			seen[r], pending = true, append(pending, r)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.classes)) {
		if class := m.classes[name]; class != nil && class.Program {
			reach(class.statics)
		}
	}
	if m.self != nil {
		m.EachThreadRoot(reach)
	} else {
		m.eachRoot(reach)
	}
	for i := 0; i < len(pending); i++ {
		r := pending[i]
		if class := m.ClassOf(r); class != nil && r != class.statics && class.Extends(of) {
			found = append(found, r)
		}
		m.Heap.EachRef(r, func(at uint64) { reach(Ref(m.Heap.Mem[at])) })
	}
	return found
}
