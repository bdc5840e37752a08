// Package numeric weaves in checks of the program's arithmetic: overflow, NaN, infinities and cancellation.
// The tests themselves are in the Java class sojourner.api.Arithmetic.
package numeric

import (
	"encoding/binary"
	"encoding/json"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// Feature is the name under which a search is asked for the checks, and the kind of their violations.
const Feature = "numeric"

// The fewest bits that a difference may keep, by default.
const (
	DoubleBits = 10
	FloatBits  = 4
)

// Settings are saved in counterexamples, as JSON.
type Settings struct {
	// Ignore holds patterns of the classes and methods to leave alone.
	Ignore []string `json:"ignore,omitempty"`
	// DoubleBits and FloatBits are the fewest that a difference may keep; 0 is no check.
	DoubleBits int `json:"doubleBits,omitempty"`
	FloatBits  int `json:"floatBits,omitempty"`
	// Throws throws an ArithmeticException in place of a violation, and ThrowsOnCancellation in place of that warning.
	Throws               bool `json:"throws,omitempty"`
	ThrowsOnCancellation bool `json:"throwsOnCancellation,omitempty"`
}

// String is the setting of the feature.
func (s Settings) String() string {
	setting, _ := json.Marshal(s) // it holds only strings and numbers
	return string(setting)
}

// Weaver returns the weaver for what Settings.String gave.
func Weaver(setting string) (weave.Weaver, error) {
	var s Settings
	err := json.Unmarshal([]byte(setting), &s)
	return func(c *weave.Class) (weave.Adviser, error) {
		if c.Generated {
			return nil, nil
		}
		return s.advise, nil
	}, err
}

// ignores lets a lambda go by the method that holds it.
func (s Settings) ignores(m *weave.Method) bool {
	class, method := strings.ReplaceAll(m.Class.Name, "/", "."), m.Name
	if rest, isLambda := strings.CutPrefix(method, "lambda$"); isLambda {
		method, _, _ = strings.Cut(rest, "$")
	}
	short := trace.ShortClass(class)
	return slices.ContainsFunc([]string{class, short, class + "." + method, short + "." + method}, func(name string) bool {
		return slices.ContainsFunc(s.Ignore, func(pattern string) bool { return text.Matches(pattern, name) })
	})
}

// types are in the order of each operation's opcodes.
var types = [...]string{"I", "J", "F", "D"}

// operationOf names the test of an instruction and the type of its operands; "" if it can do no harm.
func operationOf(opcode byte) (name, operand string) {
	switch {
	case opcode >= cf.Fcmpl && opcode <= cf.Dcmpg:
		return "compare", types[2+(opcode-cf.Fcmpl)/2]
	case opcode < cf.Iadd || opcode > cf.Lneg || opcode == cf.Irem || opcode == cf.Lrem:
		return "", ""
	}
	return [...]string{"add", "sub", "mul", "div", "rem", "neg"}[(opcode-cf.Iadd)/4], types[(opcode-cf.Iadd)%4]
}

func (s Settings) advise(m *weave.Method) error {
	if s.ignores(m) {
		return nil
	}
	left, right, code := m.Local("J"), m.Local("J"), m.Instructions()
	for i, in := range code {
		if opcode, slot, _ := cf.LocalOperand(m.Code.Bytecode, in.Offset); opcode == cf.Iinc {
			in.Before(func(a *cf.Asm) {
				test(a.Load("I", slot).Int(increment(m.Code.Bytecode[in.Offset:])), "add", "II", s.violate)
			})
		}
		switch name, operand := operationOf(in.Opcode); name {
		case "":
		case "neg":
			in.Before(func(a *cf.Asm) {
				test(a.Store(operand, left).Load(operand, left).Load(operand, left), name, operand, s.violate)
			})
		default:
			in.Before(func(a *cf.Asm) {
				operands := func() *cf.Asm { return a.Load(operand, left).Load(operand, right) }
				a.Store(operand, right).Store(operand, left)
				test(operands(), name, operand+operand, s.violate)
				if bits := s.leastBits(operand); bits > 0 && (name == "add" || name == "sub") {
					test(operands().Bool(name == "add").Int(int32(bits)), "cancels", operand+operand+"ZI", s.cancel)
				}
				operands()
			})
			adviseNarrowing(code[i+1:], operand, left)
		}
	}
	return nil
}

func increment(iinc []byte) int32 {
	if iinc[0] == cf.Wide {
		return int32(int16(binary.BigEndian.Uint16(iinc[4:])))
	}
	return int32(int8(iinc[2]))
}

func (s Settings) leastBits(operand string) int {
	switch operand {
	case "F":
		return s.FloatBits
	case "D":
		return s.DoubleBits
	}
	return 0
}

var narrowings = map[byte]string{cf.I2b: "a byte", cf.I2s: "a short", cf.I2c: "a char", cf.L2i: "an int"}

// adviseNarrowing is given the code after an operation, and warns if that cuts the result down to store it, as b += 1
// does. Bytecode does not tell this from a cast that was meant, so it is no violation.
func adviseNarrowing(next []*weave.Instruction, operand string, scratch int) {
	target, narrows := narrowings[next[0].Opcode]
	if !narrows {
		return
	}
	op := next[1].Opcode
	if op >= cf.Istore && op <= cf.Sastore || op >= cf.Dup && op <= cf.DupX2 || op == cf.Putfield || op == cf.Putstatic {
		next[0].Before(func(a *cf.Asm) {
			a.Store(operand, scratch).Load(operand, scratch).Widen(operand, "J").Load(operand, scratch).Op(next[0].Opcode, cf.I2l).String(target)
			test(a, "narrows", "JJLjava/lang/String;", func(a *cf.Asm) { weave.Warn(a, "narrowing") })
			a.Load(operand, scratch)
		})
	}
}

// test calls a method of Arithmetic, and hands any message that it returns to report.
func test(a *cf.Asm, name, params string, report func(*cf.Asm)) {
	weave.IfMessage(a.Invoke(cf.Invokestatic, weave.Support+"Arithmetic", name, "("+params+")Ljava/lang/String;"), report)
}

func (s Settings) violate(a *cf.Asm) {
	if s.Throws {
		throw(a)
	} else {
		weave.Fail(a, Feature)
	}
}

func (s Settings) cancel(a *cf.Asm) {
	if s.ThrowsOnCancellation {
		throw(a.String("cancellation: ").Op(cf.Swap).Invoke(cf.Invokevirtual, "java/lang/String", "concat", "(Ljava/lang/String;)Ljava/lang/String;"))
	} else {
		weave.Warn(a, "cancellation")
	}
}

func throw(a *cf.Asm) {
	const class = "java/lang/ArithmeticException"
	a.Type(cf.New, class).Op(cf.DupX1, cf.Swap).Invoke(cf.Invokespecial, class, "<init>", "(Ljava/lang/String;)V").Op(cf.Athrow)
}
