package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

type (
	xmlSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		xmlTotals
		Suites []*xmlSuite `xml:"testsuite"`
	}
	xmlSuite struct {
		Name string `xml:"name,attr"`
		xmlTotals
		Cases []xmlCase `xml:"testcase"`
	}
	xmlTotals struct {
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Errors   int        `xml:"errors,attr"`
		Skipped  int        `xml:"skipped,attr"`
		Time     xmlSeconds `xml:"time,attr"`
	}
	xmlCase struct {
		Class   string     `xml:"classname,attr"`
		Name    string     `xml:"name,attr"`
		Time    xmlSeconds `xml:"time,attr"`
		Failure *xmlDetail `xml:"failure"`
		Error   *xmlDetail `xml:"error"`
		Skipped *xmlDetail `xml:"skipped"`
		Output  string     `xml:"system-out,omitempty"`
		Stacks  string     `xml:"system-err,omitempty"`
	}
	xmlDetail struct {
		Type    string `xml:"type,attr,omitempty"`
		Message string `xml:"message,attr,omitempty"`
		Text    string `xml:",chardata"`
	}
	xmlSeconds time.Duration
)

// MarshalText avoids exponents, which some readers of these reports reject.
func (s xmlSeconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

// JUnitXML writes a suite for CI servers. A violation is a failure, and an incomplete test an
// error. The encoder replaces whatever characters XML cannot hold.
func JUnitXML(w io.Writer, tests []verdict.TestResult, options Options) error {
	var document xmlSuites
	byClass := map[string]*xmlSuite{}
	for i := range tests {
		test := &tests[i]
		if byClass[test.Class] == nil {
			byClass[test.Class] = &xmlSuite{Name: test.Class}
			document.Suites = append(document.Suites, byClass[test.Class])
		}
		suite := byClass[test.Class]
		suite.Cases = append(suite.Cases, caseXML(test, options))
		suite.add(test)
		document.add(test)
	}
	encoded, err := xml.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, encoded)
	return err
}

func (t *xmlTotals) add(test *verdict.TestResult) {
	t.Tests++
	t.Time += xmlSeconds(test.Stats.Elapsed)
	switch test.Verdict {
	case verdict.Violated:
		t.Failures++
	case verdict.Incomplete:
		t.Errors++
	case verdict.Skipped:
		t.Skipped++
	}
}

func caseXML(test *verdict.TestResult, options Options) xmlCase {
	c := xmlCase{Class: test.Class, Name: test.Name, Time: xmlSeconds(test.Stats.Elapsed)}
	if test.Arguments != "" {
		c.Name += " " + shorten(escape(test.Arguments), maxArgumentsWidth)
	}
	details := strings.Join(testDetails(test, options), "\n")
	switch test.Verdict {
	case verdict.Violated:
		first := &test.Violations[0]
		c.Failure = &xmlDetail{Type: cmp.Or(first.Exception, string(first.Kind)), Message: first.Message, Text: details}
		if len(test.Violations) == 1 && first.SavedAs != "" {
			c.Failure.Text += "\n" + replayLine(first)[0]
		}
		c.Output, c.Stacks = first.Output, linkedStacks(first)
	case verdict.Incomplete:
		cause, _ := explainGap(test.Gaps[0].Kind)
		c.Error = &xmlDetail{Type: string(verdict.Incomplete), Message: joinKnown(": ", cause, test.Gaps[0].Detail), Text: details}
	case verdict.Skipped:
		c.Skipped = &xmlDetail{Message: test.Reason}
	}
	return c
}

func joinKnown(separator, text, detail string) string {
	if detail == "" {
		return text
	}
	return text + separator + detail
}
