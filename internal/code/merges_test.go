package code

import (
	"slices"
	"testing"
)

func TestMerges(t *testing.T) {
	jump := func(op Op, distance int32) Instr { return Instr{Op: op, K: uint64(uint32(distance * InstrSize))} }
	work, end := Instr{Op: Move}, Instr{Op: ReturnVoid}
	for name, c := range map[string]struct {
		instrs []Instr
		// want is where the ways from the first instruction merge, or -1.
		want int
	}{
		"a straight line":     {[]Instr{work, work, end}, 1},
		"if and else":         {[]Instr{jump(IfEq, 3), work, jump(Goto, 2), work, end}, 4},
		"a loop":              {[]Instr{jump(IfEq, 3), work, jump(Goto, -2), work, end}, 3},
		"a loop with a break": {[]Instr{jump(IfEq, 3), jump(IfEq, 3), jump(Goto, -2), work, end}, 4},
		"an assertion":        {[]Instr{jump(IfEq, 2), {Op: Throw}, work, end}, 2},
		"an endless loop":     {[]Instr{jump(IfEq, 1), jump(Goto, -1)}, -1},
	} {
		if got := (&Body{Instrs: c.instrs}).Merges(); got[0] != c.want {
			t.Errorf("%s: %v, want %d first", name, got, c.want)
		}
	}
	early := []Instr{jump(IfEq, 2), end, work, end}
	if got := (&Body{Instrs: early}).Merges(); slices.Contains([]int{0, 1, 2, 3}, got[0]) {
		t.Errorf("the ways to two returns merge at %d", got[0])
	}
}
