// Package sarif writes results as a SARIF 2.1.0 log, for code scanning services and editors.
package sarif

import (
	"io"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/sojourner-mc/sojourner/internal/report"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const homePage = "https://github.com/sojourner-mc/sojourner"

// log is the one run of a SARIF log, while it is built.
type log struct {
	*sarif.Run
	// reportedRaces holds the fields whose race has a result.
	reportedRaces map[string]bool
	// fingerprints counts the uses of each.
	fingerprints map[string]int
}

// Write writes the log. One with no results lets a service close its old findings.
func Write(w io.Writer, subjects []verdict.Subject, version string) error {
	l := &log{sarif.NewRunWithInformationURI("Sojourner", homePage), map[string]bool{}, map[string]int{}}
	l.Tool.Driver.WithVersion(version)
	l.addRules()
	invocation := sarif.NewInvocation().WithExecutionSuccessful(true)
	l.AddInvocation(invocation)
	for _, subject := range subjects {
		for i := range subject.Violations {
			l.addViolation(subject.Name, &subject.Violations[i])
		}
		for _, gap := range subject.Gaps {
			invocation.AddToolExecutionNotification(notification(subject.Name, gap))
			if gap.Kind == verdict.Interrupted {
				invocation.WithExecutionSuccessful(false)
			}
		}
	}
	for _, subject := range subjects {
		l.addRaces(subject)
	}
	return sarif.NewReport().AddRun(l.Run).PrettyWrite(w)
}

func notification(subject string, gap verdict.Gap) *sarif.Notification {
	cause, advice := report.DescribeGap(gap)
	title := "The search is incomplete."
	if subject != "" {
		title = "The search of " + subject + " is incomplete."
	}
	n := sarif.NewNotification().WithLevel(sarif.LevelWarning).WithMessage(message(title+" "+cause+".", advice))
	if at := (locator{}).ownPlace(gap.Stack); at != nil {
		n.AddLocation(locator{}.location(at))
	}
	return n
}
