package listeners

import (
	"math"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

var widths = map[string]int{"boolean": 1, "byte": 8, "char": 16, "short": 16, "int": 32, "float": 32, "long": 64, "double": 64}

// BitFlipListener tries each way to invert so many bits of the parameters that are marked @BitFlip.
func BitFlipListener(*config.Config) ext.Extension {
	return func() ext.Listener {
		files := classFiles{}
		return ext.Listener{Name: fullName("BitFlipListener"), Call: func(e *ext.Event) {
			class, method := files.method(e, e.Place())
			if method == nil {
				return
			}
			args := e.Args()
			masks := make([]uint64, len(args))
			for i, marked := range class.ParameterAnnotations(method, "Lgov/nasa/jpf/annotation/BitFlip;") {
				if marked != nil && i < len(args) {
					masks[i] = chooseBits(e, widths[args[i].Type()], number(marked.First("value"), 1))
				}
			}
			for i, mask := range masks { // only now, since each choice runs the hook again
				if mask != 0 {
					args[i].Set(flipped(args[i], mask))
				}
			}
		}}
	}
}

// chooseBits picks count of the low width bits, or all if there are fewer.
func chooseBits(e *ext.Event, width, count int) (mask uint64) {
	next := 0
	for left := min(count, width); left > 0; left-- {
		next += e.Choose(width - next - left + 1)
		mask |= 1 << next
		next++
	}
	return mask
}

func flipped(v ext.Value, mask uint64) any {
	switch v.Type() {
	case "float":
		return float64(math.Float32frombits(math.Float32bits(float32(v.Float())) ^ uint32(mask)))
	case "double":
		return math.Float64frombits(math.Float64bits(v.Float()) ^ mask)
	}
	return v.Int() ^ int64(mask)
}
