package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/jpf"
	"github.com/sojourner-mc/sojourner/internal/jpf/publish"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

func (a *app) jpfCommand() *cobra.Command {
	var f checkFlags
	flags := pflag.NewFlagSet("jpf", pflag.ContinueOnError)
	f.add(flags)
	f.ui.add(flags)
	f.options.Search, f.options.AnyTimeout, f.options.Extensions = "dfs", true, slices.Clone(a.extensions)
	return &cobra.Command{
		Use:   "jpf [+KEY=VALUE]... [FILE.jpf] [CLASS [ARGS]]",
		Short: "Check a program with Java PathFinder's command line, keys and report",
		Long: `Check a program with Java PathFinder's command line, keys and report.
"sojourner FILE.jpf" is short for "sojourner jpf FILE.jpf".

  +KEY=VALUE    set a key; +KEY+=VALUE appends, ++KEY=VALUE prepends, +KEY= unsets
  -show         list the keys that are set
  -log          list the files that were read
  -version      print Sojourner's version

The flags of "sojourner check", such as --jdk and --time-limit, work too, and
beat the keys. Every word after CLASS goes to the program.

Exit status: 0 verified, 1 violation, 2 bad input, 3 incomplete, 4 internal fault.`,
		Example:               "  sojourner Bank.jpf\n  sojourner jpf +classpath=build +search.multiple_errors shop.Main 3",
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		Run: a.action(func(command *cobra.Command, args []string) (int, error) {
			line, err := splitJPFLine(args, flags)
			switch {
			case err != nil:
				return 0, err
			case line.has("-help", "--help", "-h", "-?"):
				return statusSuccess, command.Help()
			}
			return a.jpf(command.Context(), &f, flags, line)
		}),
	}
}

func isJPFFile(word string) bool { return strings.HasSuffix(strings.ToLower(word), ".jpf") }

// isJPFLine reports whether a command line is Java PathFinder's, with or without the word jpf.
func isJPFLine(args []string) bool {
	return len(args) > 0 && (args[0] == "jpf" || isJPFFile(args[0]) || strings.HasPrefix(args[0], "+"))
}

// jpfLine is a command line, sorted by kind of word.
type jpfLine struct {
	jpf.Command
	// switches are Java PathFinder's flags, and flags those of check, with their values.
	switches, flags []string
}

func (l *jpfLine) has(switches ...string) bool {
	return slices.ContainsFunc(switches, func(name string) bool { return slices.Contains(l.switches, name) })
}

func splitJPFLine(args []string, flags *pflag.FlagSet) (l jpfLine, err error) {
	for i := 0; i < len(args); i++ {
		word := args[i]
		name, _, hasValue := strings.Cut(strings.Join(respellJavaFlags([]string{word}), ""), "=")
		switch flag := flags.Lookup(strings.TrimPrefix(name, "--")); {
		case word == "--":
			l.Words = args[i+1:]
			return l, nil
		case strings.HasPrefix(word, "+"):
			l.Settings = append(l.Settings, word)
		case strings.HasPrefix(name, "--") && flag != nil:
			if l.flags = append(l.flags, word); !hasValue && flag.NoOptDefVal == "" && i+1 < len(args) {
				i++
				l.flags = append(l.flags, args[i])
			}
		case strings.HasPrefix(word, "-D") && hasValue, strings.HasPrefix(word, "--") && word != "--help":
			l.flags = append(l.flags, word)
		case strings.HasPrefix(word, "-"):
			l.switches = append(l.switches, word)
		case isJPFFile(word) && l.File != "":
			return l, inputErrorf("jpf takes one .jpf file, and got %q and %q.\nRun them in turn, or @include one in the other.", l.File, word)
		case isJPFFile(word):
			l.File = word
		case word != "":
			l.Words = args[i:]
			return l, nil
		}
	}
	return l, nil
}

var jpfSwitches = []string{"-show", "-log", "-version", "-buildinfo", "-help", "-ea"}

func (a *app) jpf(ctx context.Context, f *checkFlags, flags *pflag.FlagSet, line jpfLine) (int, error) {
	if line.has("-version", "-buildinfo") {
		_, err := fmt.Fprintln(a.Out, "sojourner", version())
		if err != nil || line.File == "" && line.Words == nil {
			return statusSuccess, reportError(err)
		}
	}
	defaults := f.options
	job, err := configureJPF(f, flags, line)
	if err != nil {
		return 0, err
	}
	run := &jpfRun{Job: job, out: a.Out, search: publish.Search{
		Version: version(), Main: job.Target, Args: job.Args, Files: job.Files, Entries: job.Entries, Property: jpf.PropertyOf,
	}}
	a.describeConfiguration(line, run)
	if job.Target == "" && line.has("-show", "-log") {
		return statusSuccess, nil
	} else if job.Target == "" {
		return 0, inputErrorf("there is no program to check.\nName a .jpf file that sets target, or a class: sojourner jpf +classpath=build shop.Main")
	}
	needed := slices.Concat(job.Files, f.report.files(), []string{f.save})
	if err := cmp.Or(checkOutputFile("report.console.file", job.ConsoleFile, needed...),
		checkOutputFile("report.xml.file", job.XMLFile, append(needed, job.ConsoleFile)...), f.report.checkFiles(job.Files...)); err != nil {
		return 0, err
	}
	if job.Console != nil && job.ProbeSeconds > 0 {
		f.options.Progress = run.probe
	}
	f.report.layout = run
	// The main class's annotation is the last layer, and can be read only once that class is found.
	run.reconfigure = func(p *program) (err error) {
		annotated := engine.AnnotatedSettings(p.Path, p.Main)
		if annotated == nil {
			return nil
		}
		defaults.Progress, defaults.Natives.Configured = f.options.Progress, []string{p.Main}
		f.options, line.Settings = defaults, append(line.Settings, annotated...)
		if run.Job, err = configureJPF(f, flags, line); err != nil {
			return err
		}
		for _, warning := range run.Warnings {
			if !slices.Contains(job.Warnings, warning) {
				a.complain("warning: " + warning)
			}
		}
		return f.prepare(job.Target)
	}
	status, err := a.check(ctx, f, append([]string{job.Target}, job.Args...))
	if mistake, ok := errors.AsType[*verdict.InputError](err); ok && !run.started && job.TargetPlace != "" && strings.Contains(mistake.Text, job.Target) {
		mistake.Text = job.TargetPlace + ": " + mistake.Text
	}
	return status, err
}

// configureJPF applies the keys, and then the flags, which beat them.
func configureJPF(f *checkFlags, flags *pflag.FlagSet, line jpfLine) (*jpf.Job, error) {
	job, err := jpf.Load(line.Command, &f.options)
	if err != nil {
		return nil, err
	}
	f.program.classPath, f.report.sourcePath = joinEntries(job.ClassPath), joinEntries(job.SourcePath)
	if err := flags.Parse(respellJavaFlags(line.flags)); err != nil {
		known := &cobra.Command{}
		known.Flags().AddFlagSet(flags)
		return nil, inputErrorf("%v\nSee 'sojourner jpf --help'.", explainFlagError(known, err))
	}
	return job, nil
}

func (a *app) describeConfiguration(line jpfLine, run *jpfRun) {
	for _, word := range line.switches {
		if !slices.Contains(jpfSwitches, word) {
			a.complain("warning: " + text.Escape(word) + " has no effect. See 'sojourner jpf --help'.")
		}
	}
	for _, warning := range run.Warnings {
		a.complain("warning: " + warning)
	}
	for _, file := range run.Files {
		if line.has("-log") {
			_, _ = fmt.Fprintln(a.Out, "loading property file:", text.Escape(file)) // the report will meet the same error
		}
	}
	if line.has("-show") {
		_, _ = fmt.Fprintln(a.Out, strings.Join(publish.ConfigLines(&run.search), "\n"))
	}
}

// jpfRun is the layout of a check's report as Java PathFinder's publishers would have it.
type jpfRun struct {
	*jpf.Job
	search      publish.Search
	out         io.Writer
	file        *os.File
	started     bool
	probed      time.Duration
	reconfigure func(*program) error
}

func (r *jpfRun) begin(p *program) (err error) {
	if p != nil {
		if err := r.reconfigure(p); err != nil {
			return err
		}
		r.search.Main, r.search.Java = p.Main, fmt.Sprint(p.JDK.Release)
	}
	if r.started, r.search.Started = true, time.Now(); r.Console == nil {
		return nil
	}
	if r.ConsoleFile == "" {
		r.Console.Start(r.out, &r.search)
		return nil
	}
	if r.file, err = os.Create(r.ConsoleFile); err != nil {
		return unwritable("report.console.file", r.ConsoleFile, err)
	}
	r.Console.Start(r.file, &r.search)
	return nil
}

func (r *jpfRun) probe(stats verdict.Stats) {
	if (stats.Elapsed - r.probed).Seconds() >= float64(r.ProbeSeconds) {
		r.probed = stats.Elapsed
		r.Console.Probe(stats)
	}
}

func (r *jpfRun) end(result *verdict.Result) error {
	if !r.started { // it was interrupted while compiling
		if err := r.begin(nil); err != nil {
			return err
		}
	}
	_, err := io.WriteString(r.out, r.Output.String())
	if r.Console != nil {
		err = cmp.Or(err, r.Console.Finish(&r.search, result))
	}
	if r.file != nil {
		err = cmp.Or(err, r.file.Close())
	}
	return errors.Join(reportError(err),
		writeReport("report.xml.file", r.XMLFile, func(w io.Writer) error { return publish.XML(w, r.XML, &r.search, result) }))
}
