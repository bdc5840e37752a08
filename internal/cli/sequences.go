package cli

import (
	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/sequence"
	"github.com/sojourner-mc/sojourner/internal/source"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// sequenceFlags say where sequence diagrams go.
type sequenceFlags struct{ file string }

func (f *sequenceFlags) add(flags *pflag.FlagSet) {
	flags.Var(parsed(&f.file, parseText), "sequence", "write the Mermaid diagram of each @Sequence to `FILE`")
}

func (f *sequenceFlags) prepare(o *engine.Options, others []string) error {
	if _, asked := o.Asked[sequence.Feature]; f.file != "" && !asked {
		o.Ask(sequence.Feature, sequence.ByFlag)
	}
	return checkOwnFile("--sequence", f.file, others)
}

// checkOwnFile is checkOutputFile, and also spares the sources and classes of any program.
func checkOwnFile(flag, path string, others []string) error {
	if source.IsProgramFile(path) {
		return inputErrorf("%s %s would overwrite a program's file.\nGive %s a file of its own.", flag, path, flag)
	}
	return checkOutputFile(flag, path, others...)
}

// conclude writes the diagrams of some searches, and tells of them in a section of a result.
func (f *sequenceFlags) conclude(o *engine.Options, into *verdict.Result, results ...*verdict.Result) error {
	found := verdict.Attached[*sequence.Diagrams](results...)
	if f.file == "" && (found == nil || o.Asked[sequence.Feature] == sequence.ByKeys) {
		return nil
	}
	var all sequence.Diagrams
	for _, diagrams := range found {
		all.Add(diagrams)
	}
	var file func(int) string
	if f.file != "" {
		file = sequence.Numbered(f.file)
	}
	text, err := all.Mermaid(file)
	if err == nil {
		into.Sections = append(into.Sections, verdict.Section{Title: "Sequences", Text: text})
	}
	return err
}
