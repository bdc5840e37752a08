package fdlibm

import (
	"flag"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

var table = flag.String("table", "testdata/table.txt", "the output of testdata/Table.java")

var unary = map[string]func(float64) float64{
	"sin": Sin, "cos": Cos, "tan": Tan, "asin": Asin, "acos": Acos, "atan": Atan,
	"log": Log, "log10": Log10, "log1p": Log1p, "expm1": Expm1, "sinh": Sinh, "cosh": Cosh, "tanh": Tanh,
}

var binary = map[string]func(float64, float64) float64{"atan2": Atan2, "IEEEremainder": IEEEremainder}

func TestAgreesWithStrictMath(t *testing.T) {
	text, err := os.ReadFile(*table)
	if err != nil {
		t.Fatal(err)
	}
	failures := map[string]int{}
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		name, values := fields[0], make([]float64, len(fields)-1)
		for i, field := range fields[1:] {
			bits, err := strconv.ParseUint(field, 16, 64)
			if err != nil {
				t.Fatal(err)
			}
			values[i] = math.Float64frombits(bits)
		}
		var got float64
		args, want := values[:len(values)-1], values[len(values)-1]
		if len(args) == 1 {
			got = unary[name](args[0])
		} else {
			got = binary[name](args[0], args[1])
		}
		count := failures[name]
		if math.Float64bits(got) != math.Float64bits(want) && (!math.IsNaN(got) || !math.IsNaN(want)) {
			if count++; count <= 3 {
				t.Errorf("%s%x = %x, want %x", name, args, got, want)
			}
		}
		failures[name] = count
	}
	if len(failures) != len(unary)+len(binary) {
		t.Errorf("the table covers only %d functions", len(failures))
	}
}
