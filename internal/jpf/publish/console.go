package publish

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sojourner-mc/sojourner/internal/jpf/history"
	"github.com/sojourner-mc/sojourner/internal/report"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const (
	ruleWidth     = 54
	summaryLength = 50
)

// Console writes the text report.
type Console struct {
	Phases Phases
	Show   Show
	// Added follow each violation that has a trace.
	Added []Topic

	// mutex keeps a probe, which comes from another goroutine, out of the other phases.
	mutex sync.Mutex
	out   io.Writer
	ended bool
	err   error
}

// Show picks the parts of a trace topic, and whether a diagnosis follows an error.
type Show struct{ Choices, Steps, Location, Source, Method, Code, Diagnosis bool }

// Topic is what a listener says about a violation. Text returns escaped lines, or "" to say nothing.
type Topic struct {
	Title string
	Text  func(*verdict.Violation) string
}

func (c *Console) write(text string) {
	if c.err == nil {
		_, c.err = io.WriteString(c.out, text)
	}
}

func (c *Console) topic(title string, lines ...string) {
	c.write("\n" + strings.Repeat("=", ruleWidth) + " " + title + "\n")
	for _, line := range lines {
		c.write(line + "\n")
	}
}

func (c *Console) textTopic(title, text string) {
	if text != "" {
		c.topic(title, strings.TrimSuffix(text, "\n"))
	}
}

// Start writes what precedes the search.
func (c *Console) Start(out io.Writer, s *Search) {
	c.out = out
	for _, topic := range c.Phases["start"] {
		switch topic {
		case "jpf":
			c.write(s.banner() + "\n\n")
		case "sut":
			c.topic("system under test", s.call())
		case "platform":
			c.topic("platform")
			for _, fact := range s.platform() {
				c.write(fact[0] + ": " + text.Escape(fact[1]) + "\n")
			}
		case "user":
			c.write("user: " + text.Escape(userName()) + "\n")
		case "dtg":
			c.write("started: " + date(s.Started) + "\n")
		case "config":
			c.topic("JPF configuration", ConfigLines(s)...)
		}
	}
	if len(c.Phases["start"]) > 0 {
		c.topic("search started: " + date(s.Started))
	}
}

// ConfigLines lists the files that were read, and the keys that are set.
func ConfigLines(s *Search) []string {
	var lines []string
	for _, file := range s.Files {
		lines = append(lines, "# "+text.Escape(file))
	}
	for _, entry := range s.settings() {
		lines = append(lines, text.Escape(entry.Key+" = "+entry.Value))
	}
	return lines
}

// Probe reports on a search that is under way.
func (c *Console) Probe(stats verdict.Stats) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.ended && len(c.Phases["probe"]) > 0 {
		c.statistics(&verdict.Result{Stats: stats})
	}
}

// Finish writes the rest, and returns the first error in writing.
func (c *Console) Finish(s *Search, result *verdict.Result) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.ended = true
	for i := range result.Violations {
		c.violation(s, result, i)
	}
	for _, gap := range result.Gaps { // whatever the topics, a search that is no proof must say so
		c.topic("search constraint", constraint(gap)...)
	}
	if len(result.Gaps) > 0 && slices.Contains(c.Phases["constraint"], "statistics") {
		c.statistics(result)
	}
	for _, section := range result.Sections {
		c.textTopic(text.Escape(section.Title), escapeLines(section.Text))
	}
	for _, topic := range c.Phases["finished"] {
		if topic == "statistics" {
			c.statistics(result)
			continue
		}
		c.textTopic("assumptions", strings.Join(assumptions(result), "\n"))
		c.topic("results", results(s, result)...)
	}
	if len(c.Phases["finished"]) > 0 {
		c.topic("search finished: " + date(time.Now()))
	}
	return c.err
}

func escapeLines(lines string) string {
	var escaped []string
	for line := range strings.SplitSeq(lines, "\n") {
		escaped = append(escaped, text.Escape(strings.ReplaceAll(line, "\t", "    ")))
	}
	return strings.Join(escaped, "\n")
}

func (c *Console) violation(s *Search, result *verdict.Result, index int) {
	v, number := &result.Violations[index], fmt.Sprint(" #", index+1)
	for _, topic := range c.Phases["property_violation"] {
		switch topic {
		case "error":
			c.topic(fmt.Sprint("error ", index+1), append([]string{text.Escape(s.Property(v.Kind))}, details(v)...)...)
			c.textTopic("inputs"+number, inputs(v))
			c.textTopic("user actions"+number, strings.Join(v.Actions, "\n"))
			if c.Show.Diagnosis {
				c.textTopic("diagnosis"+number, diagnosis(v))
			}
		case "snapshot":
			c.textTopic("snapshot"+number, snapshot(history.Threads(v)))
		case "trace":
			if v.Trace != nil {
				c.topic("trace"+number, c.Show.trace(v.Trace)...)
			}
		case "output":
			c.textTopic("output"+number, v.Output)
		case "statistics":
			c.statistics(result)
		}
	}
	for _, topic := range c.Added {
		if v.Trace != nil {
			c.textTopic(topic.Title+number, topic.Text(v))
		}
	}
}

// diagnosis has a margin, so that none of its lines looks like one of the other topics'.
func diagnosis(v *verdict.Violation) string {
	var lines []string
	for _, line := range report.Diagnosis(v) {
		lines = append(lines, strings.TrimRight("| "+line, " "))
	}
	return strings.Join(lines, "\n")
}

func snapshot(threads []history.Thread) string {
	var paragraphs []string
	for _, thread := range threads {
		lines := []string{threadLine(thread)}
		if len(thread.Owned) > 0 {
			lines = append(lines, "  owned locks:"+text.Escape(strings.Join(thread.Owned, ",")))
		}
		if thread.Wanted != "" && thread.Status == "BLOCKED" {
			lines = append(lines, "  blocked on: "+text.Escape(thread.Wanted))
		} else if thread.Wanted != "" {
			lines = append(lines, "  waiting on: "+text.Escape(thread.Wanted))
		}
		lines = append(append(lines, "  call stack:"), stackLines(thread.Stack)...)
		paragraphs = append(paragraphs, strings.Join(lines, "\n"))
	}
	return strings.Join(paragraphs, "\n\n")
}

func (s Show) trace(t *trace.Trace) []string {
	var lines []string
	if t.Truncated {
		lines = append(lines, "(the execution is long, and only part of it was recorded)")
	}
	for i, transition := range history.Transitions(t) {
		lines = append(lines, fmt.Sprintf("%s transition #%d thread: %d", strings.Repeat("-", ruleWidth), i, transition.Thread))
		if kind, choice := choiceOf(transition); s.Choices {
			lines = append(lines, text.Escape(kind+" choice: "+choice))
		}
		if s.Steps {
			lines = append(lines, s.steps(t, transition)...)
		}
	}
	return lines
}

func choiceOf(t history.Transition) (kind, choice string) {
	if t.Chosen != "" {
		return "data", t.Chosen
	}
	return "thread", t.ThreadName
}

func (s Show) steps(t *trace.Trace, transition history.Transition) []string {
	var lines []string
	method := ""
	for _, line := range transition.Lines {
		source := history.Source(t, line.Place)
		switch {
		case s.Source && s.Location:
			lines = append(lines, strings.TrimRight(fmt.Sprintf("  %-30s : %s", line.Place, source), " "))
		case s.Source:
			lines = append(lines, "  "+source)
		case s.Location:
			lines = append(lines, "  "+line.Place.String())
		}
		if !s.Code {
			continue
		}
		if name := line.Place.Class + "." + line.Place.Method; s.Method && name != method {
			lines, method = append(lines, "    "+name), name
		}
		for _, e := range line.Events {
			lines = append(lines, "      "+e.String())
		}
	}
	for i, line := range lines {
		lines[i] = text.Escape(line)
	}
	return lines
}

func results(s *Search, result *verdict.Result) []string {
	if len(result.Violations) == 0 {
		return []string{"no errors detected"}
	}
	var lines []string
	for i := range result.Violations {
		v := &result.Violations[i]
		summary := text.Clip(strings.ReplaceAll(strings.Join(details(v), " "), "\t", " "), summaryLength)
		lines = append(lines, fmt.Sprintf(`error #%d: %s "%s"`, i+1, text.Escape(s.Property(v.Kind)), summary))
	}
	return lines
}

func (c *Console) statistics(result *verdict.Result) {
	stats := result.Stats
	c.topic("statistics",
		fmt.Sprintf("%-20s%s", "elapsed time:", clock(stats.Elapsed)),
		fmt.Sprintf("%-20snew=%d,transitions=%d", "states:", stats.States, stats.Transitions),
		fmt.Sprintf("%-20smaxDepth=%d,constraints=%d", "search:", stats.Depth, len(result.Gaps)),
		fmt.Sprintf("%-20s%d", "instructions:", stats.Instructions))
}

func inputs(v *verdict.Violation) string {
	var lines []string
	for _, input := range v.Schedule.Inputs {
		lines = append(lines, text.Escape(input.Name+" = "+input.Text))
	}
	return strings.Join(lines, "\n")
}
