package verdict

// Skipped is the verdict of a test that is disabled, or whose assumptions never hold.
const Skipped Verdict = "skipped"

// TestResult is the result of one test, with one set of arguments.
type TestResult struct {
	Class string
	// Name is the method's, and ends in "[N]" for the Nth run of a parameterized or repeated test.
	Name string
	// Arguments describes those of a parameterized test.
	Arguments string
	// Reason says why the test was skipped, if that is known.
	Reason string
	Result
}

// SuiteVerdict is Violated if any test fails, else Incomplete if any is.
func SuiteVerdict(tests []TestResult) Verdict {
	overall := Verified
	for i := range tests {
		switch tests[i].Verdict {
		case Violated:
			return Violated
		case Incomplete:
			overall = Incomplete
		}
	}
	return overall
}
