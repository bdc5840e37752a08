package lang

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/fdlibm"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/jdk/unsafe"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Serialization writes every NaN as one of these.
const (
	canonicalFloatNaN  = 0x7fc00000
	canonicalDoubleNaN = 0x7ff8000000000000
)

func registerNumbers(l *vm.Library) {
	sameBits := func(c *vm.Call) { c.Return(c.Arg(0)) }
	l.Class("java/lang/Float").Native("floatToRawIntBits intBitsToFloat", sameBits)
	l.Class("java/lang/Double").Native("doubleToRawLongBits longBitsToDouble", sameBits)
	l.Class("java/util/concurrent/atomic/AtomicLong").Native("VMSupportsCS8", host.Constant(1))
	l.Class("java/io/ObjectOutputStream").Native("floatsToBytes", swapFloats(4)).Native("doublesToBytes", swapFloats(8))
	l.Class("java/io/ObjectInputStream").Native("bytesToFloats", swapFloats(4)).Native("bytesToDoubles", swapFloats(8))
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

// swapFloats copies, in either direction, between floats or doubles and their serial form.
func swapFloats(size int) vm.Native {
	return func(c *vm.Call) {
		span := func(arg int, write bool) unsafe.Range {
			shift := vm.ElementShift(c.ClassOf(c.NotNull(c.Ref(arg))).Element.Primitive)
			return unsafe.Span(c, c.Ref(arg), unsafe.ArrayBase+int64(c.Int(arg+1))<<shift, int64(c.Int(4)*size), write)
		}
		source, target := span(0, false), span(2, true)
		if !c.Step() {
			return
		}
		data := slices.Clone(source.Read(c))
		for element := range slices.Chunk(data, size) {
			if c.Target.Name == "floatsToBytes" && math.IsNaN(float64(math.Float32frombits(binary.LittleEndian.Uint32(element)))) {
				binary.LittleEndian.PutUint32(element, canonicalFloatNaN)
			} else if c.Target.Name == "doublesToBytes" && math.IsNaN(math.Float64frombits(binary.LittleEndian.Uint64(element))) {
				binary.LittleEndian.PutUint64(element, canonicalDoubleNaN)
			}
			slices.Reverse(element)
		}
		target.Write(c, data)
	}
}
