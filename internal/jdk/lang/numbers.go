package lang

import (
	"math"

	"github.com/sojourner-mc/sojourner/internal/fdlibm"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

func registerNumbers(l *vm.Library) {
	sameBits := func(c *vm.Call) { c.Return(c.Arg(0)) }
	l.Class("java/lang/Float").Native("floatToRawIntBits intBitsToFloat", sameBits)
	l.Class("java/lang/Double").Native("doubleToRawLongBits longBitsToDouble", sameBits)
	l.Class("java/util/concurrent/atomic/AtomicLong").Native("VMSupportsCS8", host.Constant(1))
	strict := l.Class("java/lang/StrictMath")
	for name, f := range map[string]func(float64) float64{
		"sqrt": math.Sqrt, "sin": fdlibm.Sin, "cos": fdlibm.Cos, "tan": fdlibm.Tan, "asin": fdlibm.Asin, "acos": fdlibm.Acos, "atan": fdlibm.Atan,
		"log": fdlibm.Log, "log10": fdlibm.Log10, "sinh": fdlibm.Sinh, "cosh": fdlibm.Cosh, "tanh": fdlibm.Tanh, "expm1": fdlibm.Expm1, "log1p": fdlibm.Log1p,
	} {
		strict.Native(name, func(c *vm.Call) { c.ReturnDouble(f(c.Double(0))) })
	}
	for name, f := range map[string]func(x, y float64) float64{"atan2": fdlibm.Atan2, "IEEEremainder": fdlibm.IEEEremainder} {
		strict.Native(name, func(c *vm.Call) { c.ReturnDouble(f(c.Double(0), c.Double(1))) })
	}
}
