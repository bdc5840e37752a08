package report

import (
	"cmp"
	"io"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Gap writes why a single execution could not go on.
func Gap(w io.Writer, gap verdict.Gap) error {
	return writeLines(w, reserveProofWord(append([]string{"sojourner: the run is incomplete."}, gapLines(gap)...)))
}

// DescribeGap says what left executions unexplored, and what to try.
func DescribeGap(gap verdict.Gap) (cause, advice string) {
	cause, advice = explainGap(gap.Kind)
	if gap.Detail != "" {
		cause += ": " + escape(gap.Detail)
	}
	return cause, advice
}

func gapLines(gap verdict.Gap) []string {
	cause, advice := DescribeGap(gap)
	lines := wrap("", "  ", cause)
	stack := gap.Stack
	// A native method of the program's has no line, so the line that calls it is shown.
	if len(stack) > 1 && !stack[0].Library && stack[0].Line <= 0 && stack[1].Line > 0 {
		stack = stack[1:]
	}
	if at := atPlace(stack); at != "" {
		lines = append(lines, " "+at)
	}
	if advice != "" {
		lines = append(lines, wrap("  ", "  ", advice)...)
	}
	return lines
}

func explainGap(kind verdict.GapKind) (cause, advice string) {
	const shrink = "or give the program fewer threads, shorter loops or counters that wrap around."
	switch kind {
	case verdict.TimeLimit:
		return "Stopped at the time limit", "Try a longer --time-limit, " + shrink
	case verdict.MemoryLimit:
		return "Stopped at the memory limit", "Try a larger --memory-limit, " + shrink
	case verdict.Interrupted:
		return "Interrupted", "Try letting it run for longer, " + shrink
	case verdict.Unsupported:
		return "Not supported", "Try giving that call a Java stand-in with --model."
	case verdict.Sampled:
		return "Only a sample of the executions was tried", "Try --search dfs to cover them all, or another --seed."
	case verdict.Bounded:
		return "The search was cut off at a bound", "Try a higher --preemptions, or none."
	case verdict.Steered:
		return "The search was steered away from some executions", ""
	case verdict.Concretized:
		return "A symbolic value had to be made concrete, so only some of its values were tried", "Try bounding it, or giving that call a Java stand-in with --model."
	case verdict.Undecided:
		return "The solver could not decide a condition", "Try a longer --solver-timeout, or another --solver."
	case verdict.Spurious:
		return "The abstraction has a counterexample that no real execution has", "Try a predicate that decides that step; --show-abstraction shows what each statement does."
	case verdict.Unreached:
		return "No execution calls a symbolic method", "Call it from main, with any arguments."
	case verdict.Unreachable:
		return "The cluster could not finish the search", ""
	case verdict.Unconfirmed:
		return "A failure could not be confirmed", "Try bounding the inputs, or a search with no --slice or abstraction."
	default:
		return cmp.Or(string(kind), "Stopped"), ""
	}
}
