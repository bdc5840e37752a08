package listeners

import (
	"fmt"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// mark is what has happened to an instruction, in any execution.
type mark uint8

const (
	begun mark = 1 << iota
	passed
	jumped
)

// marks are a method's, by offset. The instructions that the machine folds into others have none.
type marks map[int]mark

type ratio struct{ covered, of int }

func (r *ratio) count(covered bool) {
	if r.of++; covered {
		r.covered++
	}
}

func (r ratio) plus(other ratio) ratio { return ratio{r.covered + other.covered, r.of + other.of} }

func (r ratio) String() string {
	if r.of == 0 {
		return " -"
	}
	return fmt.Sprintf("%.2f (%d/%d)", float64(r.covered)/float64(r.of), r.covered, r.of)
}

type figures struct{ bytecodes, lines, blocks, branches, methods ratio }

func (f *figures) add(g figures) {
	*f = figures{f.bytecodes.plus(g.bytecodes), f.lines.plus(g.lines), f.blocks.plus(g.blocks), f.branches.plus(g.branches), f.methods.plus(g.methods)}
}

func isTest(opcode byte) bool {
	return opcode >= cf.Ifeq && opcode < cf.Goto || opcode == cf.Ifnull || opcode == cf.Ifnonnull
}

// measure counts a line or a block as covered if any of it ran, and a branch if it went both ways.
// It also lists the lines that have anything left to cover.
func measure(class *cf.Class, code *cf.Code, seen marks, withHandlers bool) (f figures, missed []int) {
	starts := blockStarts(code)
	ran, ordinary := executed(code, seen, starts), reachable(code)
	lines := map[int]bool{}
	for _, at := range offsets(code) {
		if !withHandlers && !ordinary[at] {
			continue
		}
		whole := ran[at]
		if f.bytecodes.count(ran[at]); starts[at] {
			f.blocks.count(ran[at])
		}
		if isTest(code.Bytecode[at]) {
			whole = seen[at]&(passed|jumped) == passed|jumped
			f.branches.count(whole)
		}
		if line := class.Line(code, at); line > 0 {
			if lines[line] = lines[line] || ran[at]; !whole {
				missed = append(missed, line)
			}
		}
	}
	for _, covered := range lines {
		f.lines.count(covered)
	}
	f.methods.count(len(seen) > 0)
	slices.Sort(missed)
	return f, slices.Compact(missed)
}

func blockStarts(code *cf.Code) map[int]bool {
	starts := map[int]bool{0: true}
	for _, handler := range code.Handlers {
		starts[handler.Target] = true
	}
	for _, at := range offsets(code) {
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

func successors(code *cf.Code, at int) []int {
	next := cf.AppendTargets(nil, code.Bytecode, at)
	if cf.FallsThrough(code.Bytecode, at) {
		next = append(next, at+cf.InstructionLength(code.Bytecode, at))
	}
	return next
}

// flood finds what follows from some instructions, by way of those that pass control on.
func flood(code *cf.Code, from []int, passes func(opcode byte) bool) map[int]bool {
	found := map[int]bool{}
	for len(from) > 0 {
		at := from[len(from)-1]
		if from = from[:len(from)-1]; at >= 0 && at < len(code.Bytecode) && !found[at] {
			if found[at] = true; passes(code.Bytecode[at]) {
				from = append(from, successors(code, at)...)
			}
		}
	}
	return found
}

// reachable finds the instructions that can run without an exception.
func reachable(code *cf.Code) map[int]bool {
	return flood(code, []int{0}, func(byte) bool { return true })
}

// executed restores the folded instructions: those before a marked one in its block, and the moves after one.
func executed(code *cf.Code, seen marks, starts map[int]bool) map[int]bool {
	var known []int
	later := false
	for _, at := range slices.Backward(offsets(code)) {
		if later = later || seen[at] != 0; later {
			known = append(known, at)
		}
		later = later && !starts[at]
		if seen[at]&jumped != 0 {
			known = cf.AppendTargets(known, code.Bytecode, at)
		}
		if seen[at]&passed != 0 && cf.FallsThrough(code.Bytecode, at) {
			known = append(known, at+cf.InstructionLength(code.Bytecode, at))
		}
	}
	return flood(code, known, func(opcode byte) bool { return onlyMoves(opcode) || opcode >= cf.I2l && opcode < cf.Lcmp })
}
