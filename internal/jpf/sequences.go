package jpf

import (
	"fmt"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/sequence"
	"github.com/sojourner-mc/sojourner/internal/source"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

var sequenceListeners = []classRow{{
	name: ".aprop.listener.SequenceAnalyzer", old: []string{".tools.SequenceAnalyzer"}, role: listenerRole, install: installSequences,
	note: "Writes each distinct run of a `@Sequence` to a `.seq` file; see [sequences.md](sequences.md).",
}}

var sequenceKeys = []keyRow{{name: "sequence.out", note: "The file of the first diagram; the others are numbered beside it. By default, `TARGET-N.seq`."}}

func installSequences(t *translation) {
	main := t.mainClass()
	file := func(n int) string { return fmt.Sprintf("%s-%d.seq", main, n) }
	if out := t.String("sequence.out", ""); source.IsProgramFile(out) {
		t.Reject("sequence.out", "sequence.out would overwrite %s, which is part of a program.\nGive the diagram a file of its own.", out)
	} else if out != "" {
		file = sequence.Numbered(out)
	}
	t.options.Ask(sequence.Feature, sequence.ByKeys)
	t.extend(sequence.Recorder(t.options.Asked))
	t.extend(func() ext.Listener {
		return ext.Listener{Name: "SequenceAnalyzer", Finish: func(r *ext.Report) {
			for _, diagrams := range verdict.Attached[*sequence.Diagrams](ext.Reported(r)) {
				topic, err := diagrams.Seq(file)
				if err != nil {
					panic(err)
				}
				r.Add("sequence analyzer", topic)
			}
		}}
	})
}
