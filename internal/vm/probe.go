package vm

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
)

// A probe is a trap that is lifted once it has nothing more to tell: when its instruction first begins,
// or when a test has gone both ways. Probes are no part of the state, and leave the reductions alone.

// Reach is what has happened to an instruction.
type Reach uint8

// An instruction has begun, and a test has fallen through or jumped.
const (
	Begun Reach = 1 << iota
	Passed
	Jumped
)

// Prober hears what the machines of a search have reached, and so must be safe for concurrent use.
type Prober interface {
	// Probe gives the function to tell of a method of the program's, by offsets in its class file, or nil.
	Probe(*Method) func(offset int, how Reach)
}

// probes are a method's.
type probes struct {
	tell func(offset int, how Reach)
	// awaited is what is yet to be told of each instruction.
	awaited []Reach
}

func (m *Machine) addProbes(method *Method) {
	tell := m.Prober.Probe(method)
	if tell == nil {
		return
	}
	instrs := method.body.Instrs
	method.probes = &probes{tell, make([]Reach, len(instrs))}
	for i, instr := range instrs {
		switch {
		case method.source.Access&cf.AccSynchronized != 0 && (i < 2 || i >= len(instrs)-2): // the monitor's, which have no bytecode
		case method.IsAdded(i) && method.body.Origins[i].BCI == 0: // a weaver's, before or after the whole method
		case instr.Tests() && instr.Op != code.Switch && !method.IsAdded(i):
			method.probes.awaited[i] = Begun | Passed | Jumped
		default:
			method.probes.awaited[i] = Begun
		}
	}
	m.setProbes(method)
}

// setProbes traps the instructions of an unwatched method that have something to tell.
func (m *Machine) setProbes(method *Method) {
	if method.probes == nil || method.watched || !slices.ContainsFunc(method.probes.awaited, func(r Reach) bool { return r != 0 }) {
		return
	}
	m.reserveTraps()
	for i, awaited := range method.probes.awaited {
		at := int(method.start/code.InstrSize) + i
		if m.instrs[at] = unfused(m.instrs[at]); awaited != 0 {
			m.trapped[at], m.instrs[at].Op = m.instrs[at], opWatched
		}
	}
}

// probe tells of the instruction at pc, and reports whether there is more to tell and whether it will jump.
func (m *Machine) probe(method *Method, instr *code.Instr) (more, jumps bool) {
	position := (m.pc - uint64(method.start)) / code.InstrSize
	awaited, how := &method.probes.awaited[position], Begun
	if *awaited&(Passed|Jumped) != 0 {
		if jumps, how = instr.Jumps(m.stack[m.fp:]), Begun|Passed; jumps {
			how = Begun | Jumped
		}
	}
	m.tell(method, position, how)
	return *awaited != 0, jumps
}

func (m *Machine) tell(method *Method, position uint64, how Reach) {
	if awaited := &method.probes.awaited[position]; *awaited&how != 0 {
		*awaited &^= how
		method.probes.tell(int(method.body.Origins[position].BCI), how)
	}
}

// stepProbed deals with a trap in a method that nobody watches. The budget must run out just where it
// would without the probe, since another machine may have lifted it.
func (m *Machine) stepProbed(method *Method, instr *code.Instr) {
	here := m.pc / code.InstrSize
	switch more, jumps := m.probe(method, instr); {
	case !more:
		m.instrs[here] = *instr
		fuse(m.instrs[here-1 : min(here+2, uint64(len(m.instrs)))])
		m.executed--
	case !jumps:
		m.pc += code.InstrSize
	default:
		m.pc += uint64(int64(int32(instr.K)))
		if m.budget--; m.budget < 0 {
			m.checkProgress()
		}
	}
}
