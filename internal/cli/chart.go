package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/jdk/chartapi"
	"github.com/sojourner-mc/sojourner/internal/report"
	"github.com/sojourner-mc/sojourner/internal/statechart"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// shortestFirst is how long the search of a chart goes breadth first, for a failure of the fewest events.
const shortestFirst = 400 * time.Millisecond

// chartFlags are those that chart has beside check's.
type chartFlags struct {
	script, constraints, diagram    string
	never, always                   []string
	noUnhandled, noActive, simulate bool
}

func (a *app) chartCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "chart [flags] MODEL [-- ARGS]",
		Short: "Check a statechart",
		Long: "Check a statechart under every sequence of events, or those of a script.\n\n" +
			"MODEL is a .java file or the name of a class that extends gov.nasa.jpf.sc.State.\n\n" +
			"Exit status: 0 verified, 1 violation, 2 bad input, 3 incomplete, 4 internal fault.",
		Example: "  sojourner chart Mission.java --diagram mission.svg\n  sojourner chart Mission.java --script nominal.es\n  sojourner chart Mission.java --simulate --save tried.es",
		Args:    oneTarget,
		Run: a.action(func(command *cobra.Command, args []string) (int, error) {
			request, err := f.chart.request(&f)
			if err != nil {
				return 0, err
			}
			if statechart.Ask(&f.options, request); f.chart.simulate {
				return a.simulate(command, &f, request, args)
			}
			return a.check(command.Context(), &f, args)
		}),
	}
	f.chart.add(command.Flags())
	f.add(command.Flags())
	return command
}

func (f *chartFlags) add(flags *pflag.FlagSet) {
	flags.Var(parsed(&f.script, parseText), "script", "offer only the events of the script `FILE` (default: every event)")
	flags.Var(parsed(&f.constraints, parseText), "constraints", "leave out the runs that break a path constraint in `FILE`")
	flags.Var(parsed(&f.diagram, parseText), "diagram", "draw the chart, its coverage and any failing path as SVG in `FILE`")
	flags.BoolVar(&f.simulate, "simulate", false, "pick the events by hand, and save them as a script where --save says")
	flags.StringSliceVar(&f.never, "never", nil, "fail if a run enters one of these `STATES`")
	flags.StringSliceVar(&f.always, "always", nil, "fail if a run ends without having entered each of these `STATES`")
	flags.BoolVar(&f.noUnhandled, "no-unhandled", false, "fail if an event fires no transition")
	flags.BoolVar(&f.noActive, "no-active", false, "fail if a run ends with states still active")
}

func (f *chartFlags) request(all *checkFlags) (r statechart.Request, err error) {
	r.IsTarget, r.NoUnhandled, r.NoActive = true, f.noUnhandled, f.noActive
	r.Never, r.Always = statechart.Name(f.never, "--never"), statechart.Name(f.always, "--always")
	if r.Script, err = statechart.Read(f.script); err != nil {
		return r, err
	}
	if r.Constraints, err = statechart.Read(f.constraints); err != nil {
		return r, err
	}
	if _, err := chartapi.NewSession(r.Settings); err != nil { // a slip in a script need not wait for javac
		return r, err
	}
	scripts := []string{f.script, f.constraints}
	for _, err := range []error{
		checkOwnFile("--diagram", f.diagram, slices.Concat(scripts, all.report.files(), []string{all.save})),
		checkOwnFile("--save", all.save, scripts), all.report.checkFiles(scripts...),
	} {
		if err != nil {
			return r, err
		}
	}
	return r, nil
}

// searchChartOr is search, for a program that may be a chart.
func (a *app) searchChartOr(ctx context.Context, p engine.Program, o *engine.Options) (*verdict.Result, error) {
	if !statechart.IsTarget(o.Asked) {
		return a.search(ctx, p, o)
	}
	p = statechart.Driven(p, o.Asked)
	if o.Search != "auto" || o.Extensions != nil || o.TimeLimit != 0 && o.TimeLimit < 2*shortestFirst {
		return a.search(ctx, p, o)
	}
	if _, _, err := p.Path.Class(internalName(p.Main)); err != nil { // the API is compiled now, if need be, and not on the clock
		return nil, err
	}
	o.Began = time.Now()
	brief := *o
	brief.Search, brief.TimeLimit = "bfs", shortestFirst
	result, err := a.search(ctx, p, &brief)
	if o.Asked = brief.Asked; err != nil || !slices.ContainsFunc(result.Gaps, func(gap verdict.Gap) bool { return gap.Kind == verdict.TimeLimit }) {
		return result, err
	}
	return a.search(ctx, p, o)
}

// conclude tells of the chart that a search has run, if any, and draws it.
func (f *chartFlags) conclude(result *verdict.Result, flags *reportFlags) error {
	if statechart.Conclude(result, flags.layout == nil); f.diagram == "" {
		return nil
	}
	draw := statechart.Draw(result)
	if draw == nil {
		flags.Notes = append(flags.Notes, "There is no diagram, since the chart was not built.")
		return nil
	}
	err := writeReport("--diagram", f.diagram, draw)
	if err == nil {
		flags.Notes = append(flags.Notes, "The diagram is in "+f.diagram+".")
	}
	return err
}

// simulationFlags are those that mean something to a single execution.
var simulationFlags = []string{"simulate", "script", "save", "never", "always", "no-unhandled", "no-active", "classpath", "jdk", "model", "define"}

func (a *app) simulate(command *cobra.Command, f *checkFlags, request statechart.Request, args []string) (status int, err error) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains(simulationFlags, flag.Name) {
			err = inputErrorf("--%s needs a search, and --simulate makes none.\nSave the events, and give the flag with --script.", flag.Name)
		}
	})
	if err != nil {
		return 0, err
	}
	session, err := chartapi.NewSession(request.Settings)
	if err != nil {
		return 0, err
	}
	// Ctrl-C is not caught: each event is saved as it is taken.
	p, err := a.load(command.Context(), &f.program, args)
	if err != nil {
		return 0, err
	}
	defer p.close()
	script := &eventFile{name: f.save, model: trace.ShortClass(p.Main)}
	session.Record = script
	status, gap, err := engine.Run(command.Context(), statechart.Driven(p.Program, f.options.Asked), a.Streams, session)
	if script.file != nil {
		_, printErr := fmt.Fprintf(a.Out, "The events are saved. Check them with: sojourner chart %s --script %s\n", args[0], script.name)
		err = errors.Join(err, reportError(printErr), script.file.Close())
	}
	if gap != nil {
		return statusIncomplete, errors.Join(err, reportError(report.Gap(a.Err, *gap)))
	}
	return status, err
}

// eventFile is made at the first event. With no name it is named after the model, and overwrites nothing.
type eventFile struct {
	name, model string
	file        *os.File
}

func (e *eventFile) Write(line []byte) (n int, err error) {
	if e.file == nil && e.name != "" {
		e.file, err = os.Create(e.name)
	}
	for i := 1; e.file == nil && err == nil; i++ {
		e.name = fmt.Sprintf("%s-%d.es", e.model, i)
		if e.file, err = os.OpenFile(e.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644); errors.Is(err, fs.ErrExist) {
			err = nil
		}
	}
	if err != nil {
		return 0, err
	}
	return e.file.Write(line)
}
