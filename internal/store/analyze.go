package store

import (
	"fmt"
	"io"

	"github.com/sojourner-mc/sojourner/internal/analyze"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// Analyze runs an analyzer on the trace of that number, or for 0 on each, under a heading if there are several.
func (f *File) Analyze(w io.Writer, analyzer *analyze.Analyzer, options analyze.Options, number int) error {
	summaries, err := f.Summaries()
	switch {
	case err != nil:
		return err
	case number < 0 || number > len(summaries):
		return inputErrorf("%s has no trace %d: it holds %d.\nLeave the number out to see them all.", f.name, number, len(summaries))
	case len(summaries) == 0:
		_, err := fmt.Fprintf(w, "%s holds no trace: its search found no violation.\n", f.name)
		return err
	case number > 0:
		summaries = summaries[number-1 : number]
	}
	gap := ""
	for _, s := range summaries {
		t, err := f.Read(s, analyzer.Needs)
		if err != nil {
			return err
		}
		if len(summaries) > 1 {
			if _, err := fmt.Fprintf(w, "%s== Trace %d of %d, %s\n", gap, s.Number, len(summaries), text.Escape(s.String())); err != nil {
				return err
			}
			gap = "\n"
		}
		if err := analyzer.Run(w, t, options); err != nil {
			return err
		}
	}
	return nil
}
