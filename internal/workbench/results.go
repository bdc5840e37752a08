package workbench

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/sojourner-mc/sojourner/internal/analyze"
	"github.com/sojourner-mc/sojourner/internal/report/page"
	"github.com/sojourner-mc/sojourner/internal/source"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// keptResults is how many stay open to further questions, across tabs.
const keptResults = 3

type results struct {
	mutex  sync.Mutex
	latest int
	// failures are by the result's number, in the order in which a page numbers them.
	failures map[int][]*verdict.Violation
}

// view is a result as the page gets it. web/types.js describes it.
type view struct {
	ID        int             `json:"id"`
	Status    int             `json:"status"`
	Text      string          `json:"text"`
	Results   any             `json:"results"`
	Coverage  json.RawMessage `json:"coverage"`
	Covered   sourceFiles     `json:"covered"`
	Graph     *graph          `json:"graph"`
	Analyzers [][2]string     `json:"analyzers"`
}

type sourceFiles map[string][]string

func (r *results) add(outcome Outcome) *view {
	v := &view{Status: outcome.Status, Text: outcome.Text, Results: page.Data(outcome.Subjects), Coverage: outcome.Coverage, Covered: coveredFiles(outcome.Coverage)}
	for _, analyzer := range analyze.All {
		v.Analyzers = append(v.Analyzers, [2]string{analyzer.Name, analyzer.Summary})
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.latest++; r.failures == nil {
		r.failures = map[int][]*verdict.Violation{}
	}
	delete(r.failures, r.latest-keptResults)
	for _, subject := range outcome.Subjects {
		for i := range subject.Violations {
			r.failures[r.latest] = append(r.failures[r.latest], &subject.Violations[i])
		}
	}
	v.ID = r.latest
	return v
}

// coveredFiles reads the sources of the classes that were measured. No request ever names a source.
func coveredFiles(coverage []byte) sourceFiles {
	var report struct{ Classes []struct{ File string } }
	_ = json.Unmarshal(coverage, &report) // there may be none
	files := sourceFiles{}
	for _, class := range report.Classes {
		if _, known := files[class.File]; !known && class.File != "" {
			files[class.File] = source.Read(class.File)
			for i, line := range files[class.File] {
				files[class.File][i] = text.Escape(strings.ReplaceAll(line, "\t", "    "))
			}
		}
	}
	return files
}

// failureID names a failure of a result.
type failureID struct{ Result, Failure int }

func (r *results) find(id failureID) (*verdict.Violation, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if failures := r.failures[id.Result]; id.Failure >= 0 && id.Failure < len(failures) && failures[id.Failure].Explanation != nil {
		return failures[id.Failure], nil
	}
	return nil, mistake("That trace is no longer kept. Search again, or open it again.")
}

type stepsRequest struct {
	failureID
	page.Window
}

func (r *results) steps(_ context.Context, request stepsRequest) (any, error) {
	v, err := r.find(request.failureID)
	if err != nil {
		return nil, err
	}
	return page.Steps(v, request.Window), nil
}

type analyzeRequest struct {
	failureID
	Name    string
	Include []string
}

const longestAnalysis = 2 << 20

func (r *results) analyze(_ context.Context, request analyzeRequest) (any, error) {
	v, err := r.find(request.failureID)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(analyze.All, func(a *analyze.Analyzer) bool { return a.Name == request.Name })
	if i < 0 {
		return nil, mistake("There is no analyzer %q.", request.Name)
	}
	var out strings.Builder
	if err := analyze.All[i].Run(&out, v.Trace, analyze.Options{Include: request.Include}); err != nil || out.Len() <= longestAnalysis {
		return out.String(), err
	}
	return strings.ToValidUTF8(out.String()[:longestAnalysis], "") + "\n… The rest is left out. Name the classes to include.", nil
}
