package publish

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jpf/history"
	"github.com/sojourner-mc/sojourner/internal/report"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// details describes a violation as its property would.
func details(v *verdict.Violation) []string {
	switch {
	case v.Exception != "":
		lines := thrown("", verdict.Cause{Exception: v.Exception, Message: v.Message, Stack: v.Stack})
		for _, cause := range v.Causes {
			lines = append(lines, thrown("Caused by: ", cause)...)
		}
		return lines
	case v.Kind == verdict.Deadlock:
		lines := []string{"deadlock encountered:"}
		if strings.Contains(v.Message, "atomic section") {
			lines[0] = "blocked in atomic section:"
		}
		for _, thread := range history.Threads(v) {
			lines = append(lines, "  "+threadLine(thread))
		}
		return lines
	case v.Kind == verdict.DataRace:
		return race(v)
	}
	return append([]string{text.Escape(v.Message)}, stackLines(v.Stack)...)
}

func thrown(prefix string, t verdict.Cause) []string {
	head := prefix + t.Exception
	if t.Message != "" {
		head += ": " + t.Message
	}
	if len(t.Stack) > 0 && t.Stack[0].Class == "gov.nasa.jpf.sc.StateMachine" { // its messages have several lines
		return append([]string{strings.ReplaceAll(escapeLines(head), "\n", "\n\t\t")}, stackLines(t.Stack)...)
	}
	return append([]string{text.Escape(head)}, stackLines(t.Stack)...)
}

func stackLines(stack []verdict.Frame) []string {
	var lines []string
	for _, frame := range stack {
		lines = append(lines, "\tat "+frameText(frame))
	}
	return lines
}

func frameText(f verdict.Frame) string {
	source := "Unknown Source"
	if f.File != "" && f.Line > 0 {
		source = fmt.Sprintf("%s:%d", f.File, f.Line)
	} else if f.File != "" {
		source = f.File
	}
	return text.Escape(fmt.Sprintf("%s.%s(%s)", f.Class, f.Method, source))
}

func threadLine(t history.Thread) string {
	id := ""
	if t.ID >= 0 {
		id = fmt.Sprintf("id:%d,", t.ID)
	}
	return fmt.Sprintf("thread java.lang.Thread:{%sname:%s,status:%s,isDaemon:%t}", id, text.Escape(t.Name), t.Status, t.Daemon)
}

func race(v *verdict.Violation) []string {
	lines := []string{"race for field " + text.Escape(v.Field)}
	for _, thread := range v.Threads {
		where := ""
		if len(thread.Stack) > 0 {
			where = " at " + frameText(thread.Stack[0])
		}
		lines = append(lines, "  "+text.Escape(thread.Name)+where)
		if e := nextAccess(v.Trace, thread.Name); e != nil {
			lines[0] = text.Escape(raceTitle(e))
			lines = append(lines, "\t\t"+text.Escape(`"`+history.Source(v.Trace, e.Place)+`"  `+access(e)))
		} else {
			lines = append(lines, "\t\t"+text.Escape(thread.Doing))
		}
	}
	return lines
}

func nextAccess(t *trace.Trace, thread string) *trace.Event {
	if t == nil {
		return nil
	}
	for i := range slices.Backward(t.Events) {
		if e := &t.Events[i]; e.Kind == trace.Next && e.Thread.Name == thread && (e.Object != nil || e.Member != nil) {
			return e
		}
	}
	return nil
}

func raceTitle(e *trace.Event) string {
	switch {
	case e.Member == nil:
		return fmt.Sprintf("race for array element %s[%d]", history.Reference(e.Object), e.Index)
	case e.Object == nil:
		return "race for field " + e.Member.Class + "." + e.Member.Name
	}
	return "race for field " + history.Reference(e.Object) + "." + e.Member.Name
}

func access(e *trace.Event) string {
	direction, verb := "READ:  ", "get"
	if e.Writes() {
		direction, verb = "WRITE: ", "put"
	}
	switch {
	case e.Member == nil:
		return direction + e.Location().String()
	case e.Object == nil:
		return direction + verb + "static " + e.Member.Class + "." + e.Member.Name
	}
	return direction + verb + "field " + e.Member.Class + "." + e.Member.Name
}

// constraint says what left executions unexplored.
func constraint(gap verdict.Gap) []string {
	cause, _ := report.DescribeGap(gap)
	if gap.Kind == verdict.Bounded && gap.Detail != "" {
		cause = text.Escape(gap.Detail)
	}
	return append([]string{cause}, stackLines(gap.Stack)...)
}

// assumptions lists what a clean result rests on, or should be read with.
func assumptions(result *verdict.Result) []string {
	var lines []string
	if result.NeverEnds {
		lines = append(lines, "No execution ever ends: the program runs for ever, or drops each one.")
	}
	for _, assumption := range result.Assumptions {
		lines = append(lines, text.Escape(assumption))
	}
	return lines
}
