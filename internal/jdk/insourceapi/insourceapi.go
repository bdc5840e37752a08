// Package insourceapi implements what in-source tests ask of the machine, in sojourner.insource.Checker.
package insourceapi

import (
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/jdk/reflection"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const folder = "sojourner/insource"

// Register adds this area to a library.
func Register(l *vm.Library) {
	host.AddSources(l, folder)
	l.Class("gov/nasa/jpf/aprop/tools/MethodTester")
	l.Class("gov/nasa/jpf/tools/MethodTester")
	l.Class(folder+"/Checker").
		Native("refuse", refuse).
		Native("placeOf", placeOf).
		Native("blame", blame).
		Native("watchAllocations", watchAllocations).
		Native("firstAllocation", firstAllocation)
}

func refuse(c *vm.Call) {
	if !c.Checking() {
		return
	}
	lines := strings.Split(c.Text(0), "\n")
	for i, line := range lines {
		lines[i] = text.Escape(line)
	}
	panic(&verdict.InputError{Text: strings.Join(lines, "\n")})
}

func placeOf(c *vm.Call) {
	method, place := reflection.MethodOf(c.Machine, c.Ref(0)), ""
	if body := method.File.Code(method.Member); body != nil && method.File.Line(body, 0) > 0 {
		place = fmt.Sprintf("%s:%d", method.File.SourceFile(), method.File.Line(body, 0))
	}
	c.ReturnString(place)
}

// blame points at the method's return if it has only one, and else at its start.
func blame(c *vm.Call) {
	frame := vm.Frame{Method: reflection.MethodOf(c.Machine, c.Ref(1))}
	var returns []int
	if body := frame.Method.File.Code(frame.Method.Member); body != nil && frame.Method.HasCode() {
		for at := 0; at < len(body.Bytecode); at += classfile.InstructionLength(body.Bytecode, at) {
			if opcode := body.Bytecode[at]; opcode >= classfile.Ireturn && opcode <= classfile.Return {
				returns = append(returns, at)
			}
		}
	}
	if len(returns) == 1 {
		frame.BCI = returns[0]
	}
	c.SetRefField(c.Ref(0), "backtrace", c.NewBacktrace([]vm.Frame{frame}))
}
