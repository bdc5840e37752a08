package jpf

import (
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/numeric"
)

const (
	factoryKey     = "jvm.insn_factory.class"
	plainFactory   = ".jvm.bytecode.InstructionFactory"
	numericFactory = ".numeric.NumericInstructionFactory"
)

var numericKeys = []keyRow{
	{name: "numeric.{check_cancellation,throw_on_cancellation,min_double_bits,min_float_bits}", note: "For `" + numericFactory + "`; see [numerics.md](numerics.md)."},
	{name: "numeric.exclude", note: "Patterns of the classes and methods whose arithmetic is not checked."},
}

// askNumeric checks the arithmetic if the instruction factory is jpf-numeric's, as using that project makes it.
func (t *translation) askNumeric() {
	fallback := plainFactory
	if _, used := t.Uses("jpf-numeric"); used {
		fallback = numericFactory
	}
	if t.Class(factoryKey, fallback) != config.ClassName(numericFactory) {
		return
	}
	bits := func(key string, usual, most int) int {
		n := t.Int(key, usual)
		if n < 0 || n > most {
			t.Reject(key, "%s is %d.\nGive it a number of bits from 0 to %d.", key, n, most)
		}
		return n
	}
	s := numeric.Settings{
		Ignore: t.List("numeric.exclude"), Throws: true, ThrowsOnCancellation: t.Bool("numeric.throw_on_cancellation", false),
		DoubleBits: bits("numeric.min_double_bits", numeric.DoubleBits, 53), FloatBits: bits("numeric.min_float_bits", numeric.FloatBits, 24),
	}
	if !t.Bool("numeric.check_cancellation", false) {
		s.DoubleBits, s.FloatBits = 0, 0
	}
	if _, byFlag := t.options.Asked[numeric.Feature]; !byFlag {
		t.options.Ask(numeric.Feature, s.String())
	}
}
