package sarif

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/sojourner-mc/sojourner/internal/report"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const (
	fingerprintKey      = "sojourner/v1"
	maxRelatedLocations = 100
	maxInputs           = 20
)

func (l *log) addViolation(subject string, v *verdict.Violation) {
	at := newLocator(v.Trace)
	if v.Trace != nil {
		subject = cmp.Or(v.Trace.Program, subject)
	}
	result := l.newResult(v.Kind, sarif.LevelError).WithMessage(describe(subject, v))
	failing := failingPlace(at, v)
	if failing != nil {
		result.AddLocation(at.location(failing))
	}
	relateThreads(result, at, v.Threads)
	for _, cause := range v.Causes {
		relate(result, at, at.ownPlace(cause.Stack), "Caused by "+joinKnown(cause.Exception, cause.Message))
	}
	for _, e := range namedEvents(v) {
		if e.Kind != trace.Stuck && e.Kind != trace.Next { // the threads have said that
			relate(result, at, e.Place, e.Thread.Name+": "+e.String())
		}
	}
	if flow := codeFlow(at, v.Explanation); flow != nil {
		result.AddCodeFlow(flow)
	}
	if v.Kind == verdict.DataRace {
		l.reportedRaces[v.Field] = true
		l.identify(result, v.Field)
		return
	}
	// Which thread of a deadlock comes first depends on the schedule, so all count alike.
	var lines []string
	for _, t := range v.Threads {
		lines = append(lines, identity(at, at.ownPlace(t.Stack)))
	}
	lines = append(lines, identity(at, failing))
	slices.Sort(lines)
	l.identify(result, append(slices.Compact(lines), subject, v.Exception)...)
}

// addRaces warns once of each racing field that is no violation.
func (l *log) addRaces(subject verdict.Subject) {
	var at locator
	if len(subject.Violations) > 0 {
		at = newLocator(subject.Violations[0].Trace)
	}
	for _, race := range subject.Races {
		if l.reportedRaces[race.Field] {
			continue
		}
		l.reportedRaces[race.Field] = true
		first, second := race.Accesses[0], race.Accesses[1]
		result := l.newResult(verdict.DataRace, sarif.LevelWarning).
			WithMessage(message("Data race on " + race.Field + ": " + doing(first) + " while " + doing(second) + "."))
		if p := cmp.Or(at.ownPlace(first.Stack), at.ownPlace(second.Stack)); p != nil {
			result.AddLocation(at.location(p))
		}
		relateThreads(result, at, race.Accesses[:])
		l.identify(result, race.Field)
	}
}

func describe(subject string, v *verdict.Violation) *sarif.Message {
	lines := []string{joinKnown(subject, report.Headline(v)), joinKnown(v.Exception, v.Message)}
	for _, input := range v.Schedule.Inputs[:min(len(v.Schedule.Inputs), maxInputs)] {
		lines = append(lines, "Input: "+input.Name+" = "+input.Text)
	}
	if v.Explanation != nil {
		for _, f := range v.Explanation.Findings {
			lines = append(append(lines, strings.Split(capitalize(f.Pattern)+": "+f.Text, "\n")...), f.Advice)
		}
	}
	return message(lines...)
}

func joinKnown(label, text string) string {
	if label == "" || text == "" {
		return label + text
	}
	return label + ": " + text
}

func doing(t verdict.ThreadState) string { return t.Name + " " + t.Doing }

// namedEvents lists those that the findings name.
func namedEvents(v *verdict.Violation) []*trace.Event {
	if v.Trace == nil || v.Explanation == nil {
		return nil
	}
	var events []*trace.Event
	for _, f := range v.Explanation.Findings {
		for _, id := range f.Events {
			if e := v.Trace.Event(id); e != nil {
				events = append(events, e)
			}
		}
	}
	return events
}

// failingPlace is the line of the program's own code to show first, or nil if none is known.
func failingPlace(at locator, v *verdict.Violation) *trace.Place {
	places := []*trace.Place{at.ownPlace(v.Stack)}
	for _, cause := range v.Causes {
		places = append(places, at.ownPlace(cause.Stack))
	}
	for _, e := range namedEvents(v) {
		if e.Kind == trace.Stuck {
			places = append(places, e.Place)
		}
	}
	var joiners []*trace.Place
	for _, t := range v.Threads {
		if slices.ContainsFunc(t.Stack, isJoin) { // it only waits for those that are really stuck
			joiners = append(joiners, at.ownPlace(t.Stack))
		} else {
			places = append(places, at.ownPlace(t.Stack))
		}
	}
	places = append(places, joiners...)
	if v.Trace != nil {
		for _, e := range slices.Backward(v.Trace.Events) {
			if e.Place != nil {
				return cmp.Or(append(places, e.Place)...)
			}
		}
	}
	return cmp.Or(places...)
}

func isJoin(f verdict.Frame) bool { return f.Class == "java.lang.Thread" && f.Method == "join" }

func relateThreads(result *sarif.Result, at locator, threads []verdict.ThreadState) {
	for _, t := range threads {
		text := doing(t)
		if len(t.Holds) > 0 {
			text += ", and holds " + strings.Join(t.Holds, ", ")
		}
		relate(result, at, at.ownPlace(t.Stack), text)
	}
}

func relate(result *sarif.Result, at locator, p *trace.Place, text string) {
	if n := len(result.RelatedLocations); p != nil && n < maxRelatedLocations {
		result.AddRelatedLocation(at.location(p).WithID(n + 1).WithMessage(message(text)))
	}
}

// identity names a line by its method and its text, which stay when lines are added above it.
func identity(at locator, p *trace.Place) string {
	if p == nil {
		return ""
	}
	return p.Class + "." + p.Method + " " + at.line(p)
}

// identify sets a result's fingerprint. Results that agree in all parts are numbered.
func (l *log) identify(result *sarif.Result, parts ...string) {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", *result.RuleID, parts))
	fingerprint := fmt.Sprintf("%x", sum[:12])
	l.fingerprints[fingerprint]++
	result.PartialFingerprints = map[string]string{fingerprintKey: fmt.Sprint(fingerprint, ":", l.fingerprints[fingerprint])}
}
