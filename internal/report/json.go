package report

import (
	"cmp"
	"encoding/json"
	"io"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// The JSON shape is a promise to users, so it has types of its own that the engine cannot change.
type (
	jsonResult struct {
		Verdict     verdict.Verdict `json:"verdict"`
		Violations  []jsonViolation `json:"violations"`
		Incomplete  []jsonGap       `json:"incomplete"`
		Races       []jsonRace      `json:"races"`
		Outcomes    []string        `json:"outcomes"`
		Assumptions []string        `json:"assumptions"`
		Sections    []jsonSection   `json:"sections"`
		Coverage    json.RawMessage `json:"coverage,omitempty"`
		NeverEnds   bool            `json:"neverEnds"`
		Stats       jsonStats       `json:"stats"`
	}
	jsonSection struct {
		Title string `json:"title"`
		Text  string `json:"text"`
	}
	jsonStats struct {
		States       uint64  `json:"states"`
		Transitions  uint64  `json:"transitions"`
		Instructions uint64  `json:"instructions"`
		Depth        int     `json:"depth"`
		Passes       int     `json:"passes"`
		Seconds      float64 `json:"seconds"`
	}
	jsonViolation struct {
		Kind      verdict.Kind  `json:"kind"`
		Exception string        `json:"exception,omitempty"`
		Field     string        `json:"field,omitempty"`
		Message   string        `json:"message"`
		Thread    string        `json:"thread,omitempty"`
		Stack     []jsonFrame   `json:"stack"`
		Causes    []jsonCause   `json:"causes"`
		Threads   []jsonThread  `json:"threads"`
		Diagnosis []jsonFinding `json:"diagnosis"`
		Steps     []jsonStep    `json:"steps"`
		Inputs    []jsonInput   `json:"inputs,omitempty"`
		Actions   []string      `json:"actions,omitempty"`
		Replay    string        `json:"replay,omitempty"`
		Output    string        `json:"output"`
	}
	jsonInput struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	}
	jsonCause struct {
		Exception string      `json:"exception"`
		Message   string      `json:"message"`
		Stack     []jsonFrame `json:"stack"`
	}
	jsonThread struct {
		Name     string       `json:"name"`
		Daemon   bool         `json:"daemon"`
		Doing    string       `json:"doing"`
		WaitsFor string       `json:"waitsFor,omitempty"`
		Holds    []string     `json:"holds"`
		Fate     verdict.Fate `json:"fate,omitempty"`
		Stack    []jsonFrame  `json:"stack"`
	}
	jsonFinding struct {
		Pattern string `json:"pattern,omitempty"`
		Text    string `json:"text"`
		Advice  string `json:"advice,omitempty"`
	}
	jsonStep struct {
		Thread string     `json:"thread"`
		At     *jsonFrame `json:"at,omitempty"`
		Deeds  []string   `json:"deeds"`
		Key    bool       `json:"key,omitempty"`
		Loop   bool       `json:"loop,omitempty"`
	}
	jsonFrame struct {
		Class   string `json:"class"`
		Method  string `json:"method"`
		File    string `json:"file,omitempty"`
		Line    int    `json:"line,omitempty"`
		Library bool   `json:"library,omitempty"`
	}
	jsonGap struct {
		Kind   verdict.GapKind `json:"kind"`
		Detail string          `json:"detail"`
		Stack  []jsonFrame     `json:"stack"`
	}
	jsonRace struct {
		Field    string       `json:"field"`
		Accesses []jsonThread `json:"accesses"`
	}
)

// JSON writes the report for programs. An empty list is [], never null.
func JSON(w io.Writer, result *verdict.Result) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	stats := result.Stats
	return encoder.Encode(jsonResult{
		Verdict:     result.Verdict,
		Violations:  convert(result.Violations, violationJSON),
		Incomplete:  convert(result.Gaps, gapJSON),
		Races:       convert(result.Races, raceJSON),
		Outcomes:    append([]string{}, result.Outcomes...),
		Assumptions: append([]string{}, result.Assumptions...),
		Sections:    convert(result.Sections, func(s verdict.Section) jsonSection { return jsonSection(s) }),
		Coverage:    result.Coverage,
		NeverEnds:   result.NeverEnds,
		Stats: jsonStats{
			States: stats.States, Transitions: stats.Transitions, Instructions: stats.Instructions,
			Depth: stats.Depth, Passes: stats.Passes, Seconds: stats.Elapsed.Seconds(),
		},
	})
}

func convert[From, To any](items []From, one func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = one(item)
	}
	return converted
}

func violationJSON(v verdict.Violation) jsonViolation {
	explanation := cmp.Or(v.Explanation, &trace.Explanation{})
	return jsonViolation{
		Kind: v.Kind, Exception: v.Exception, Field: v.Field, Message: v.Message, Thread: v.Thread,
		Stack:     convert(v.Stack, frameJSON),
		Causes:    convert(v.Causes, causeJSON),
		Threads:   convert(v.Threads, threadJSON),
		Diagnosis: convert(explanation.Findings, func(f trace.Finding) jsonFinding { return jsonFinding{f.Pattern, f.Text, f.Advice} }),
		Steps:     convert(explanation.Steps, stepJSON),
		Inputs:    convert(v.Schedule.Inputs, func(i verdict.Input) jsonInput { return jsonInput{i.Name, i.Text} }),
		Actions:   v.Actions,
		Replay:    v.SavedAs,
		Output:    v.Output,
	}
}

func causeJSON(c verdict.Cause) jsonCause {
	return jsonCause{Exception: c.Exception, Message: c.Message, Stack: convert(c.Stack, frameJSON)}
}

func threadJSON(t verdict.ThreadState) jsonThread {
	return jsonThread{
		Name: t.Name, Daemon: t.Daemon, Doing: t.Doing, WaitsFor: t.WaitsFor, Fate: t.Fate,
		Holds: append([]string{}, t.Holds...), Stack: convert(t.Stack, frameJSON),
	}
}

func stepJSON(s trace.Step) jsonStep {
	step := jsonStep{Thread: s.Thread.Name, Deeds: s.Deeds, Key: s.Key, Loop: s.Loop}
	if p := s.Place; p != nil {
		step.At = &jsonFrame{Class: p.Class, Method: p.Method, File: p.File, Line: p.Line}
	}
	return step
}

func frameJSON(f verdict.Frame) jsonFrame {
	return jsonFrame{Class: f.Class, Method: f.Method, File: f.File, Line: f.Line, Library: f.Library}
}

func gapJSON(g verdict.Gap) jsonGap {
	return jsonGap{Kind: g.Kind, Detail: g.Detail, Stack: convert(g.Stack, frameJSON)}
}

func raceJSON(r verdict.Race) jsonRace {
	return jsonRace{Field: r.Field, Accesses: convert(r.Accesses[:], threadJSON)}
}
