package jpf

import (
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// Command is a command line without its flags.
type Command struct {
	// File is the .jpf file, if there is one.
	File     string
	Settings []string
	// Words are the class, if there is one, and what follows it.
	Words []string
}

// Job is what a command asks for, beside the engine's options.
type Job struct {
	// Target is empty if nothing names one.
	Target                string
	Args                  []string
	ClassPath, SourcePath []string
	// TargetPlace says where the target was set, or is empty if that was the command line.
	TargetPlace string
	Reports
	// Files are those that the Entries were read from.
	Files    []string
	Entries  []config.Entry
	Warnings []string
	// Output is nil unless the program's output is to be shown.
	Output *TreeOutput
}

// Load reads a command's configuration and applies it to the options. Its error is a *verdict.InputError.
func Load(command Command, options *engine.Options) (*Job, error) {
	c := newConfig()
	files, err := c.Load(config.Layers{File: command.File, Settings: command.Settings, BuiltIn: projects})
	if err != nil {
		return nil, err
	}
	t, _ := translate(c, options, command.Words) // its mistake stays in the Config
	job := &Job{
		Target: c.String("target", ""), Args: command.Words, ClassPath: c.AllPaths("classpath"), SourcePath: c.AllPaths("sourcepath"),
		Reports: t.reports(), Files: files, Entries: c.Entries(),
	}
	if c.Has(uiTreeKey) { // Java PathFinder loads the tree outside the program
		job.ClassPath = append(job.ClassPath, c.Paths("native_classpath")...)
	}
	if job.Target == "" && len(job.Args) > 0 {
		job.Target, job.Args = job.Args[0], job.Args[1:]
	} else if place := c.Place("target"); place.Line > 0 {
		job.Target, job.TargetPlace = c.Path("target", ""), place.String()
	}
	if c.Has("target.args") {
		if len(job.Args) > 0 {
			t.warn("target.args", "target.args is set, so %s and any later words are not used.", config.Quote(job.Args[0]))
		}
		job.Args = c.Arguments("target.args")
	}
	if all := c.Bool("vm.tree_output", true); all || c.Bool("vm.path_output", false) {
		job.Output = &TreeOutput{reportsOnly: !all}
		options.Extensions = append(options.Extensions, job.Output.listener)
	}
	job.Warnings = t.warnings
	return job, c.Err()
}
