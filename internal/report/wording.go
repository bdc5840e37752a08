package report

import "github.com/sojourner-mc/sojourner/internal/verdict"

// These let the reports in other formats use the words of the text report.

// Headline is a phrase such as `assertion failed in thread "main"`.
func Headline(violation *verdict.Violation) string { return headline(violation) }

// ExplainGap says what left executions unexplored, and what to try.
func ExplainGap(gap verdict.Gap) (cause, advice string) {
	cause, advice = explainGap(gap.Kind)
	if gap.Detail != "" {
		cause += ": " + escape(gap.Detail)
	}
	return cause, advice
}
