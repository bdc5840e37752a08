package coverage

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Ratio is how many of some things are covered.
type Ratio struct {
	Covered int `json:"covered"`
	Total   int `json:"total"`
}

// Count takes in one more.
func (r *Ratio) Count(covered bool) {
	if r.Total++; covered {
		r.Covered++
	}
}

// Plus adds two.
func (r Ratio) Plus(other Ratio) Ratio {
	return Ratio{r.Covered + other.Covered, r.Total + other.Total}
}

// Figures count an instruction that has begun, a block, line or method of which any has, and a test that went both ways.
type Figures struct {
	Instructions Ratio `json:"instructions"`
	Blocks       Ratio `json:"blocks"`
	Branches     Ratio `json:"branches"`
	Lines        Ratio `json:"lines"`
	Methods      Ratio `json:"methods"`
}

// Sum adds up the figures of some methods. A line that several of them share counts once.
func Sum(methods []*Method) (f Figures) {
	for _, m := range methods {
		f.Instructions, f.Blocks = f.Instructions.Plus(m.Instructions), f.Blocks.Plus(m.Blocks)
		f.Branches, f.Methods = f.Branches.Plus(m.Branches), f.Methods.Plus(m.Methods)
	}
	for _, file := range byFile(methods) {
		for _, l := range file.lines {
			f.Lines.Count(l.ran)
		}
	}
	return f
}

// line is what has become of a line of source: whether any of it ran, and whether anything is left to cover.
type line struct{ ran, lacking bool }

func (l line) plus(other line) line { return line{l.ran || other.ran, l.lacking || other.lacking} }

type test struct {
	line int
	how  vm.Reach
}

func isTest(opcode byte) bool {
	return opcode >= cf.Ifeq && opcode < cf.Goto || opcode == cf.Ifnull || opcode == cf.Ifnonnull
}

// measure fills in a method's figures, lines and tests.
func (m *Method) measure(class *cf.Class, code *cf.Code, seen marks, skipsHandlers bool) {
	var offsets []int
	for at := 0; at < len(code.Bytecode); at += cf.InstructionLength(code.Bytecode, at) {
		offsets = append(offsets, at)
	}
	// A folded bytecode has run if a later one of its block has begun.
	starts, ran, later := blockStarts(code, offsets), make([]bool, len(code.Bytecode)), false
	for _, at := range slices.Backward(offsets) {
		ran[at] = later || seen[at] != 0
		later = ran[at] && !starts[at]
	}
	if skipsHandlers {
		ordinary := reachable(code)
		offsets = slices.DeleteFunc(offsets, func(at int) bool { return !ordinary[at] })
	}
	m.lines = map[int]line{}
	for _, at := range offsets {
		whole, number := ran[at], class.Line(code, at)
		if m.Instructions.Count(ran[at]); starts[at] {
			m.Blocks.Count(ran[at])
		}
		if isTest(code.Bytecode[at]) {
			whole = seen[at]&vm.Passed != 0 && seen[at]&vm.Jumped != 0
			m.Branches.Count(whole)
			m.tests = append(m.tests, test{number, seen[at]})
		}
		if number > 0 {
			m.lines[number] = m.lines[number].plus(line{ran[at], !whole})
		}
	}
	for _, l := range m.lines {
		m.Lines.Count(l.ran)
	}
	m.Methods.Count(len(seen) > 0)
	m.Line = class.Line(code, 0)
}

func blockStarts(code *cf.Code, offsets []int) map[int]bool {
	starts := map[int]bool{0: true}
	for _, handler := range code.Handlers {
		starts[handler.Target] = true
	}
	for _, at := range offsets {
		targets := cf.AppendTargets(nil, code.Bytecode, at)
		if len(targets) > 0 || !cf.FallsThrough(code.Bytecode, at) {
			targets = append(targets, at+cf.InstructionLength(code.Bytecode, at))
		}
		for _, target := range targets {
			starts[target] = true
		}
	}
	return starts
}

// reachable finds the instructions that can run without an exception.
func reachable(code *cf.Code) map[int]bool {
	found := map[int]bool{}
	for pending := []int{0}; len(pending) > 0; {
		at := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; at < 0 || at >= len(code.Bytecode) || found[at] {
			continue
		}
		found[at] = true
		if pending = cf.AppendTargets(pending, code.Bytecode, at); cf.FallsThrough(code.Bytecode, at) {
			pending = append(pending, at+cf.InstructionLength(code.Bytecode, at))
		}
	}
	return found
}
