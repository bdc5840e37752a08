package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const maxArgumentsWidth = 60

// Test writes the verdict of one test, and under it whatever more there is to say.
func Test(w io.Writer, test *verdict.TestResult, options Options) error {
	title := escape(test.Class + "#" + test.Name)
	if test.Arguments != "" {
		title += " " + shorten(escape(test.Arguments), maxArgumentsWidth)
	}
	if test.Reason != "" {
		title += ": " + shorten(escape(test.Reason), maxMessageWidth)
	}
	lines := []string{fmt.Sprintf("%-10s  %s", test.Verdict, reserveProofWord([]string{title})[0])}
	details := append(reserveProofWord(testDetails(test, options)), sectionLines(test.Sections)...)
	if len(test.Violations) == 1 {
		details = append(details, replayLine(&test.Violations[0])...)
	}
	for _, line := range details {
		lines = append(lines, strings.TrimRight("    "+line, " "))
	}
	if len(details) > 1 {
		lines = append(lines, "")
	}
	return writeLines(w, lines)
}

func testDetails(test *verdict.TestResult, options Options) []string {
	if test.Verdict == verdict.Violated {
		return failure(&test.Result, options)
	}
	var lines []string
	for _, gap := range test.Gaps {
		if gap.Kind == verdict.Unsupported && len(gap.Stack) == 0 { // there is no call to replace
			lines = append(lines, wrap("", "  ", "Not supported: "+escape(gap.Detail))...)
		} else {
			lines = append(lines, gapLines(gap)...)
		}
	}
	if test.NeverEnds {
		lines = append(lines, "No execution ever ends.")
	}
	// The summary lists the assumptions, once for all tests.
	rest := findings(&verdict.Result{Verdict: test.Verdict, Races: test.Races, Outcomes: test.Outcomes})
	if len(lines) == 0 && len(rest) > 0 {
		rest = rest[1:]
	}
	return append(lines, rest...)
}

// Summary writes the end of a suite's report.
func Summary(w io.Writer, tests []verdict.TestResult, elapsed time.Duration) error {
	counts := map[verdict.Verdict]int{}
	for i := range tests {
		counts[tests[i].Verdict]++
	}
	var parts []string
	for _, v := range []verdict.Verdict{verdict.Violated, verdict.Incomplete, verdict.Verified, verdict.Skipped} {
		if word := string(v); counts[v] > 0 {
			if v == verdict.Violated {
				word = "failed"
			}
			parts = append(parts, fmt.Sprint(counts[v], " ", word))
		}
	}
	lines := reserveProofWord(findings(&verdict.Result{Assumptions: merge(tests, elapsed).Assumptions}))
	total := fmt.Sprintf("%s: %s (%.2f s)", count(len(tests), "test"), strings.Join(parts, ", "), elapsed.Seconds())
	lines = append(lines, "", total)
	if len(tests) > 0 && len(testDetails(&tests[len(tests)-1], Options{})) > 1 {
		lines = lines[1:] // the last test's details end in a blank line
	}
	return writeLines(w, lines)
}

// merge sums up a suite as one result. Of assumptions that differ only in a figure after a
// semicolon, it keeps that of the largest search.
func merge(tests []verdict.TestResult, elapsed time.Duration) *verdict.Result {
	all := &verdict.Result{Verdict: verdict.SuiteVerdict(tests), Stats: verdict.Stats{Elapsed: elapsed}}
	assumptions, largest := map[string]string{}, map[string]uint64{}
	for i := range tests {
		test := &tests[i]
		all.Violations, all.Gaps = append(all.Violations, test.Violations...), append(all.Gaps, test.Gaps...)
		for _, race := range test.Races {
			if !slices.ContainsFunc(all.Races, func(other verdict.Race) bool { return other.Field == race.Field }) {
				all.Races = append(all.Races, race)
			}
		}
		for _, assumption := range test.Assumptions {
			if claim, _, _ := strings.Cut(assumption, ";"); test.Stats.States >= largest[claim] {
				assumptions[claim], largest[claim] = assumption, test.Stats.States
			}
		}
		all.Stats.States += test.Stats.States
		all.Stats.Transitions += test.Stats.Transitions
		all.Stats.Instructions += test.Stats.Instructions
		all.Stats.Passes += test.Stats.Passes
		all.Stats.Depth = max(all.Stats.Depth, test.Stats.Depth)
	}
	all.Assumptions = slices.Sorted(maps.Values(assumptions))
	return all
}
