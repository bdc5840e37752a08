package report

import (
	"bytes"
	"encoding/json"
	"io"
	"time"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

type (
	jsonSuite struct {
		jsonResult
		Tests []jsonTest `json:"tests"`
	}
	jsonTest struct {
		Class     string `json:"class"`
		Name      string `json:"name"`
		Arguments string `json:"arguments,omitempty"`
		Reason    string `json:"reason,omitempty"`
		jsonResult
	}
)

// SuiteJSON writes a suite as JSON writes one result, and each test in the same shape under "tests".
// The sections and the coverage of the suite as a whole come from summed.
func SuiteJSON(w io.Writer, tests []verdict.TestResult, summed verdict.Result, elapsed time.Duration) error {
	suite := jsonSuite{Tests: make([]jsonTest, len(tests))}
	all := merge(tests, elapsed)
	all.Sections, all.Coverage = summed.Sections, summed.Coverage
	if err := suite.fill(all); err != nil {
		return err
	}
	for i := range tests {
		test := &tests[i]
		suite.Tests[i] = jsonTest{Class: test.Class, Name: test.Name, Arguments: test.Arguments, Reason: test.Reason}
		if err := suite.Tests[i].fill(&test.Result); err != nil {
			return err
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(suite)
}

// fill goes through JSON itself, so that the two reports cannot drift apart.
func (r *jsonResult) fill(result *verdict.Result) error {
	var encoded bytes.Buffer
	if err := JSON(&encoded, result); err != nil {
		return err
	}
	return json.Unmarshal(encoded.Bytes(), r)
}
