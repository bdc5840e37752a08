package jpf

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/symbolic"
)

const symbolicFactory = ".symbc.SymbolicInstructionFactory"

var symbolicKeys = []keyRow{
	{name: "symbolic.{method,class}", note: "See [symbolic.md](symbolic.md). A method that calls itself gets inputs only in the outermost call."},
	{name: "symbolic.fields", note: "`instance`, `static` or both: all such fields of a symbolic method's class are inputs, marked or not."},
	{name: "symbolic.dp", note: "`cvc5` is that solver, `no_solver` is refused, and any other is Z3. Arithmetic is always Java's."},
	{name: "symbolic.max_pc_length", note: "A longer path makes the search `incomplete`."},
	{name: "symbolic.max_pc_msec", note: "The solver's time for each condition."},
	{name: "symbolic.{min,max}_*", apply: (*translation).bound, note: "Bounds the inputs of a type, or as `symbolic.min_int_NAME` one input. A proof lists them as assumptions."},
	{name: "symbolic.{lazy,arrays,strings,string_dp,string_dp_timeout_ms,optimizechoices,debug,undefined}", support: needless, note: "References, arrays and strings need no option."},
	{name: "symbolic.bvlength", support: ignored, usual: []string{"32", "64"}, note: "Each value has the width of its Java type."},
	{name: "symbolic.{concolic,collect_constraints}", support: refused, usual: []string{"false"}, note: "Every path is explored, and none is followed by itself."},
}

var symbolicListeners = []classRow{
	{name: ".symbc.SymbolicListener", old: []string{".symbc.heap.HeapSymbolicListener"}, role: listenerRole, install: func(t *translation) { t.symbolic.Summaries = true },
		note: "Prints `Method Summaries`, a line for each path. There is no copy in HTML."},
	{name: ".symbc.sequences.SymbolicSequenceListener", role: listenerRole, install: func(t *translation) { t.symbolic.Sequences = true },
		note: "Prints `Method Sequences` and a JUnit class. Each test builds the state that one call began in, and asserts its result."},
}

func (t *translation) bound(key string) {
	name, written := strings.TrimPrefix(key, "symbolic."), strings.TrimSpace(t.String(key, ""))
	kind := strings.Split(name, "_")[1]
	value, err := strconv.ParseFloat(written, 64)
	switch {
	case written == "":
		return
	case !slices.Contains([]string{"int", "long", "short", "byte", "char", "float", "double"}, kind):
		t.Reject(key, "%s names no type.\nUse int, long, short, byte, char, float or double.", key)
	case err != nil || math.IsNaN(value):
		t.Reject(key, "%s is %s.\nGive it a number.", key, config.Quote(written))
	case t.symbolic.Bounds == nil:
		t.symbolic.Bounds = map[string]string{name: written}
	default:
		t.symbolic.Bounds[name] = written
	}
}

// askSymbolic leaves a program that makes its own inputs to ask for them, if no key says anything.
func (t *translation) askSymbolic() {
	s, fields := &t.symbolic, strings.ToLower(t.String("symbolic.fields", ""))
	s.Methods, s.Classes = symbolic.SplitMethods(t.String("symbolic.method", "")), t.List("symbolic.class")
	s.InstanceFields, s.StaticFields = strings.Contains(fields, "instance") || fields == "both", strings.Contains(fields, "static") || fields == "both"
	s.MostConditions, s.Calls = t.Int("symbolic.max_pc_length", 0), s.Summaries || s.Sequences
	if s.String() != (symbolic.Settings{}).String() {
		t.options.Ask(symbolic.Feature, s.String())
	}
	solving := symbolic.Solving{Timeout: time.Duration(max(t.Int("symbolic.max_pc_msec", 0), 0)) * time.Millisecond}
	switch solver := strings.ToLower(t.String("symbolic.dp", "")); solver {
	case "cvc5":
		solving.Solver = solver
	case "no_solver":
		t.Reject("symbolic.dp", "symbolic.dp = no_solver is not supported.\nWith no solver, paths that no input takes would be reported.")
	}
	if solving != (symbolic.Solving{}) {
		t.options.Ask(symbolic.SolvingFeature, solving.String())
	}
}
