package listeners

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

const timeTag = "time"

// jumps says whether each test of a comparison's result jumps on less, equal and greater.
var jumps = map[string][3]bool{
	"ifeq": {false, true, false}, "ifne": {true, false, true},
	"iflt": {true, false, false}, "ifge": {false, true, true},
	"ifgt": {false, false, true}, "ifle": {true, true, false},
}

// StopWatchFuzzer tries each outcome of a comparison with a time, or with a difference of times.
func StopWatchFuzzer(*config.Config) ext.Extension {
	// The operands of a subtraction may be overwritten by the time that its result can be tagged.
	subtracts := func(e *ext.Event) string { return strconv.Itoa(e.Thread().Number) }
	l := ext.Listener{Name: fullName("StopWatchFuzzer")}
	l.Instruction = func(e *ext.Event) {
		switch op := e.Op(); {
		case op == "lsub":
			e.Remember(subtracts(e), hasTime(e))
		case op == "lcmp" && hasTime(e):
			e.Replace(e.Choose(3) - 1)
		case strings.HasPrefix(op, "if") && hasTime(e):
			e.Replace(jumps[op][e.Choose(3)])
		}
	}
	l.Executed = func(e *ext.Event) {
		if op := e.Op(); op == "lsub" && e.Recall(subtracts(e)) == true || op == "invokestatic" && e.Name() == "java.lang.System.currentTimeMillis" {
			e.Value().Tag(timeTag)
		}
	}
	return func() ext.Listener { return l }
}

func hasTime(e *ext.Event) bool {
	return slices.ContainsFunc(e.Args(), func(v ext.Value) bool { return v.Type() == "long" && slices.Contains(v.Tags(), timeTag) })
}
