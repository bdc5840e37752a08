package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
)

var oneWorker = []string{"--workers", "1"}

func (w *workspace) speed(ctx context.Context, programs []program) error {
	columns := []string{"Program", "Seconds", "Peak MB", "States"}
	if w.jpf != "" {
		columns = append(columns, "JPF seconds", "JPF peak MB", "JPF states", "JPF time / ours")
	}
	printHeader(columns...)
	var speedups []float64
	for _, p := range programs {
		trials := []trial{w.sojourner(p, oneWorker...)}
		if w.jpf != "" {
			trials = append(trials, w.pathFinder(p))
		}
		outcomes, err := w.compare(ctx, trials...)
		if err != nil {
			return err
		}
		ours := outcomes[0]
		row := append([]string{p.String()}, ours.cells()...)
		for _, peer := range outcomes[1:] {
			row = append(append(row, peer.cells()...), timeRatio(peer, ours))
			// How soon a bug is met is partly luck, so only proofs count.
			if p.expect == "verified" && ours.missing == "" && peer.missing == "" {
				speedups = append(speedups, peer.seconds/ours.seconds)
			}
		}
		printRow(row...)
	}
	if len(speedups) > 0 {
		fmt.Printf("\nOn the %d programs that both verify, Java PathFinder takes %.1f times as long (geometric mean; least %.1f).\n",
			len(speedups), geometricMean(speedups), slices.Min(speedups))
	}
	if w.spin {
		return w.besideSpin(ctx, programs)
	}
	return nil
}

func geometricMean(values []float64) float64 {
	var logs float64
	for _, value := range values {
		logs += math.Log(value)
	}
	return math.Exp(logs / float64(len(values)))
}

func (w *workspace) besideSpin(ctx context.Context, programs []program) error {
	fmt.Println()
	printHeader("Program", "Seconds", "Peak MB", "States", "Spin seconds", "Spin peak MB", "Spin states", "Our time / Spin's")
	for _, p := range programs {
		if twinMacros[p.name] == nil {
			continue
		}
		verifier, err := w.spinVerifier(ctx, p)
		if err != nil {
			return err
		}
		o, err := w.compare(ctx, w.sojourner(p, oneWorker...), verifier)
		if err != nil {
			return err
		}
		printRow(slices.Concat([]string{p.String()}, o[0].cells(), o[1].cells(), []string{timeRatio(o[0], o[1])})...)
	}
	return nil
}

func (w *workspace) workers(ctx context.Context, programs []program) error {
	printHeader("Program", "1 worker: seconds", "Peak MB", "States", "2 workers: seconds", "Peak MB", "States", "Speed-up")
	for _, p := range programs {
		o, err := w.compare(ctx, w.sojourner(p, oneWorker...), w.sojourner(p, "--workers", "2"))
		if err != nil {
			return err
		}
		printRow(slices.Concat([]string{p.String()}, o[0].cells(), o[1].cells(), []string{timeRatio(o[0], o[1])})...)
	}
	return nil
}

func (w *workspace) hunts(ctx context.Context, programs []program) error {
	const seeds = 10
	columns := []string{"Seconds to the bug, by seed"}
	for seed := 1; seed <= seeds; seed++ {
		columns = append(columns, strconv.Itoa(seed))
	}
	printHeader(columns...)
	for _, p := range programs {
		row := []string{p.String()}
		for _, seed := range columns[1:] {
			m, err := w.sojourner(p, "--seed", seed)(ctx)
			if missing, ok := errors.AsType[noAnswer](err); ok {
				row = append(row, string(missing))
				continue
			} else if err != nil {
				return err
			}
			row = append(row, fmt.Sprintf("%.2f", m.seconds))
		}
		printRow(row...)
	}
	return nil
}

func (w *workspace) scaling(ctx context.Context, programs []program) error {
	printHeader("Program", "Seconds", "Peak MB", "States", "Bytes a state")
	var points []measurement
	for _, p := range programs {
		outcomes, err := w.compare(ctx, w.sojourner(p, oneWorker...))
		if err != nil {
			return err
		}
		o := outcomes[0]
		if o.missing != "" {
			return fmt.Errorf("%s: %w; raise -limit", p, o.missing)
		}
		printRow(slices.Concat([]string{p.String()}, o.cells(), []string{fmt.Sprintf("%.0f", o.megabytes*1e6/float64(o.states))})...)
		points = append(points, o.measurement)
	}
	return os.WriteFile(w.plot, []byte(plot(programs[0].name+", one worker", points)), 0o644)
}
