package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/checkpoint"
	"github.com/sojourner-mc/sojourner/internal/cluster"
	"github.com/sojourner-mc/sojourner/internal/feature"
	"github.com/sojourner-mc/sojourner/internal/identity"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// longFlags let a search outlive its process, or spread over others.
type longFlags struct {
	checkpoint string
	every      time.Duration
	cluster    cluster.Access
}

func (f *longFlags) add(flags *pflag.FlagSet) {
	flags.Var(parsed(&f.checkpoint, parseText), "checkpoint", "save the search in `DIR`, resume it from there, and spill states there at the memory limit")
	flags.Var(parsed(&f.every, parseDuration), "checkpoint-every", "save it after each `TIME` (default: growing from 1s to 1m)")
	addClusterFlags(flags, &f.cluster, "have the workers of the NATS server at `URL` do the search")
}

// checkLong refuses what it can before anything is compiled.
func (f *checkFlags) checkLong() error {
	flag := "--cluster"
	switch long := f.long; {
	case long.checkpoint == "" && long.every != 0:
		return inputErrorf("--checkpoint-every has no effect by itself.\nAdd --checkpoint DIR.")
	case long.checkpoint != "" && long.cluster.URL != "":
		return inputErrorf("--checkpoint cannot be used with --cluster, whose states lie on its workers.\nGive one of them.")
	case long.cluster.URL != "" && f.program.models != nil:
		return inputErrorf("--cluster cannot be used with --model.\nSearch without it.")
	case long.checkpoint != "":
		flag = "--checkpoint"
	case long.cluster.URL == "":
		return nil
	}
	options, err := feature.Equip(f.options)
	what := options.Unportable()
	if f.slice.on {
		what = "slicing"
	}
	if err == nil && what != "" {
		err = inputErrorf("%s cannot be used with %s.\nSearch without it.", flag, what)
	}
	return err
}

func (a *app) say(news string) {
	if isTerminal(a.Err) {
		news = eraseLine + news
	}
	_, _ = fmt.Fprintln(a.Err, news) // there is nowhere left to report a failure
}

func (a *app) searchLongOr(ctx context.Context, p *program, f *checkFlags) (*verdict.Result, error) {
	switch {
	case f.long.checkpoint != "":
		return a.searchKeeping(ctx, p, f)
	case f.long.cluster.URL != "":
		return a.searchOnCluster(ctx, p, f)
	}
	return a.searchSliceOr(ctx, p, f)
}

func (a *app) searchKeeping(ctx context.Context, p *program, f *checkFlags) (*verdict.Result, error) {
	folder, err := checkpoint.Open(f.long.checkpoint, p.binding(f), p.Path, a.say)
	if err != nil {
		return nil, err
	}
	folder.Every, f.options.Keeper, p.Gate = f.long.every, folder, folder
	result, err := a.search(ctx, p.Program, &f.options)
	folder.Close(err == nil && !slices.ContainsFunc(result.Gaps, func(gap verdict.Gap) bool {
		return gap.Kind == verdict.TimeLimit || gap.Kind == verdict.MemoryLimit || gap.Kind == verdict.Interrupted
	}))
	return result, err
}

// binding leaves out the limits, the workers and the order, which do not change what states there are.
func (p *program) binding(f *checkFlags) checkpoint.Binding {
	var semantics map[string]json.RawMessage
	encoded, _ := json.Marshal(f.options.Semantics) // a counterexample holds the same
	_ = json.Unmarshal(encoded, &semantics)
	options := map[string]string{"classpath": joinEntries(p.classPath), "model": p.Models.Digest()}
	for name, value := range semantics {
		options[name] = string(value)
	}
	for name, value := range p.Properties {
		options["-D"+name] = "=" + value
	}
	return checkpoint.Binding{Program: p.Main, Args: p.Args, Options: options, JDK: identity.JDK(p.JDK), Build: identity.Build()}
}

func (a *app) searchOnCluster(ctx context.Context, p *program, f *checkFlags) (*verdict.Result, error) {
	leader, err := cluster.Lead(ctx, withToken(f.long.cluster), p.Program, a.say)
	if err != nil {
		return nil, err
	}
	defer leader.Close()
	f.options.Spreader, f.options.Workers = leader, 1
	result, err := a.search(ctx, p.Program, &f.options)
	if err == nil && result.Verdict == verdict.Verified && len(leader.Held) > 0 {
		var lines []string
		for _, worker := range slices.Sorted(maps.Keys(leader.Held)) {
			lines = append(lines, worker+": "+humanize.Comma(int64(leader.Held[worker])))
		}
		result.Sections = append(result.Sections, verdict.Section{Title: "States held by each worker", Text: strings.Join(lines, "\n")})
	}
	return result, err
}
