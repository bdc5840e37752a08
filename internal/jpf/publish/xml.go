package publish

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jpf/history"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// element is a node of the report. The encoder replaces any character that XML cannot hold.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []*element
}

// add appends a child, given its text and then its attributes' names and values in turn.
func (e *element) add(name string, text any, attributes ...any) *element {
	child := &element{XMLName: xml.Name{Local: name}, Text: fmt.Sprint(text)}
	for i := 0; i < len(attributes); i += 2 {
		child.Attributes = append(child.Attributes, xml.Attr{Name: xml.Name{Local: fmt.Sprint(attributes[i])}, Value: fmt.Sprint(attributes[i+1])})
	}
	e.Children = append(e.Children, child)
	return child
}

// XML writes the whole XML report.
func XML(w io.Writer, phases Phases, s *Search, result *verdict.Result) error {
	root := &element{XMLName: xml.Name{Local: "jpfreport"}}
	for _, topic := range phases["start"] {
		root.addStart(topic, s)
	}
	for i := range result.Violations {
		for _, topic := range phases["property_violation"] {
			root.addViolation(topic, s, result, i)
		}
	}
	for _, gap := range result.Gaps {
		root.add("search-constraint", strings.Join(constraint(gap), "\n"), "kind", gap.Kind)
	}
	for _, section := range result.Sections {
		root.add("section", section.Text, "title", section.Title)
	}
	for _, topic := range phases["finished"] {
		if topic == "statistics" {
			root.addStatistics(result.Stats)
		} else {
			root.addResult(s, result)
		}
	}
	body, err := xml.MarshalIndent(root, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, body)
	}
	return err
}

func (e *element) addStart(topic string, s *Search) {
	switch topic {
	case "jpf":
		e.add("jpf-version", s.banner())
	case "sut":
		e.add("sut", "").add("source", s.call())
	case "platform":
		platform := e.add("platform", "")
		for _, fact := range s.platform() {
			platform.add(fact[0], fact[1])
		}
	case "user":
		e.add("user", userName())
	case "dtg":
		e.add("started", date(s.Started))
	case "config":
		properties := e.add("jpf-properties", "")
		for _, file := range s.Files {
			properties.add("source", "", "value", file)
		}
		for _, entry := range s.settings() {
			properties.add("entry", "", "key", entry.Key, "value", entry.Value)
		}
	}
}

func (e *element) addViolation(topic string, s *Search, result *verdict.Result, index int) {
	switch v := &result.Violations[index]; topic {
	case "error":
		e.addError(s, v, index)
	case "snapshot":
		e.addThreads(history.Threads(v))
	case "trace":
		if v.Trace != nil {
			e.addTrace(v.Trace)
		}
	case "output":
		e.add("output", v.Output)
	case "statistics":
		e.addStatistics(result.Stats)
	}
}

func (e *element) addError(s *Search, v *verdict.Violation, index int) {
	found := e.add("error", "", "id", index)
	found.add("property", s.Property(v.Kind))
	found.add("details", strings.Join(details(v), "\n"))
}

func (e *element) addThreads(threads []history.Thread) {
	live := e.add("live-threads", "")
	for _, t := range threads {
		attributes := []any{"id", t.ID, "name", t.Name, "status", t.Status}
		if t.ID < 0 {
			attributes = attributes[2:]
		}
		thread := live.add("thread", "", attributes...)
		for _, lock := range t.Owned {
			thread.add("lock-owned", "", "object", lock)
		}
		if t.Wanted != "" {
			thread.add("lock-request", "", "object", t.Wanted)
		}
		for _, frame := range t.Stack {
			thread.add("frame", frameText(frame))
		}
	}
}

func (e *element) addTrace(t *trace.Trace) {
	all := e.add("trace", "")
	for i, transition := range history.Transitions(t) {
		step := all.add("transition", "", "id", i, "thread", transition.Thread)
		kind, choice := choiceOf(transition)
		step.add("cg", "", "class", kind, "value", choice)
		for _, line := range transition.Lines {
			step.add("insn", history.Source(t, line.Place), "src", line.Place)
		}
	}
}

func (e *element) addResult(s *Search, result *verdict.Result) {
	findings := "none"
	if len(result.Violations) > 0 {
		findings = "errors"
	}
	summary := e.add("result", "", "findings", findings, "verdict", result.Verdict)
	for i := range result.Violations {
		summary.addError(s, &result.Violations[i], i)
	}
	for _, assumption := range assumptions(result) {
		e.add("assumption", assumption)
	}
}

func (e *element) addStatistics(stats verdict.Stats) {
	statistics := e.add("statistics", "")
	statistics.add("elapsed-time", clock(stats.Elapsed))
	statistics.add("new-states", stats.States)
	statistics.add("transitions", stats.Transitions)
	statistics.add("instructions", stats.Instructions)
}
