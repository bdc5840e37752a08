package report

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Diagnosis gives the cause of a violation and the steps to it, in a screenful, for a report that has
// described the violation itself in another layout.
func Diagnosis(violation *verdict.Violation) []string {
	if violation.Explanation == nil {
		return nil
	}
	const room = maxLines * 2 / 3
	lines := causeLines(violation.Explanation.Findings, Options{})
	steps := laneLines(violation.Trace, violation.Explanation.Steps, room-len(lines), Options{})
	if lines != nil && steps != nil {
		lines = append(lines, "")
	}
	return reserveProofWord(slices.Concat(lines, steps, replayLine(violation)))
}
