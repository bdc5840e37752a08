package tracetest

import (
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// Million is a trace for benchmarks: 16 threads take turns at nested locks for a million events, and then one is stuck.
func Million() *trace.Trace {
	const turn = `t%[1]d call bank Bank.move @1 = 5
		t%[1]d lock from%[2]d @2
		t%[1]d lock to%[3]d @3
		t%[1]d read from%[2]d Account.balance @4 <%[4]d = 7
		t%[1]d write from%[2]d Account.balance @4 <%[5]d = 2
		t%[1]d read Bank.moves +volatile @5 = 1
		t%[1]d write Bank.moves @5 = 2
		t%[1]d unlock to%[3]d @6
		t%[1]d unlock from%[2]d @7
		t%[1]d return @8 = true
`
	var lines strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&lines, turn, i%16, i%7, i%11, max(10*i-5, 0), 10*i+4)
	}
	lines.WriteString("t0 lock from0 @2\nt1 stuck from0 >t0 @2 <999995 = waits to lock from0")
	return Parse("deadlock", lines.String())
}
