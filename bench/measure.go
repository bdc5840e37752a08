package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// noAnswer is why a run has no figures, in words that fit a table's cell.
type noAnswer string

func (n noAnswer) Error() string { return string(n) }

type measurement struct {
	seconds, megabytes float64
	states             uint64
}

// trial is one timed process.
type trial func(context.Context) (measurement, error)

// measure times a process. Its exit status is left alone, since a violation is an answer too.
func (w *workspace) measure(ctx context.Context, args ...string) (measurement, string, error) {
	limited, cancel := context.WithTimeout(ctx, w.limit)
	defer cancel()
	command := exec.CommandContext(limited, args[0], args[1:]...)
	command.Dir = w.folder
	// A peer may be started by a script, whose children must not go on taking a core.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	began := time.Now()
	output, err := command.CombinedOutput()
	seconds := time.Since(began).Seconds()
	switch {
	case ctx.Err() != nil:
		return measurement{}, "", errors.New("interrupted")
	case limited.Err() != nil:
		return measurement{}, "", noAnswer(fmt.Sprintf("over %g s", w.limit.Seconds()))
	case command.ProcessState == nil:
		return measurement{}, "", err
	}
	peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" { // which alone counts in bytes
		peak *= 1024
	}
	return measurement{seconds: seconds, megabytes: peak / 1e6}, string(output), nil
}

// outcome is the median of a trial's runs, or why there is none.
type outcome struct {
	measurement
	missing noAnswer
}

// compare runs the trials in turn, so that a change in the machine's load falls on all alike.
func (w *workspace) compare(ctx context.Context, trials ...trial) ([]outcome, error) {
	outcomes := make([]outcome, len(trials))
	runs := make([][]measurement, len(trials))
	for range w.runs {
		for i, run := range trials {
			if outcomes[i].missing != "" {
				continue
			}
			m, err := run(ctx)
			if err != nil && !errors.As(err, &outcomes[i].missing) {
				return nil, err
			}
			runs[i] = append(runs[i], m)
		}
	}
	for i, all := range runs {
		outcomes[i].measurement = measurement{
			seconds:   median(all, func(m measurement) float64 { return m.seconds }),
			megabytes: median(all, func(m measurement) float64 { return m.megabytes }),
			states:    uint64(median(all, func(m measurement) float64 { return float64(m.states) })),
		}
	}
	return outcomes, nil
}

func median(runs []measurement, figure func(measurement) float64) float64 {
	var values []float64
	for _, m := range runs {
		values = append(values, figure(m))
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// cells are the time, the memory and the states.
func (o outcome) cells() []string {
	if o.missing != "" {
		return []string{string(o.missing), "", ""}
	}
	return []string{fmt.Sprintf("%.3f", o.seconds), fmt.Sprintf("%.0f", o.megabytes), fmt.Sprint(o.states)}
}

// timeRatio is blank unless both have figures.
func timeRatio(dividend, divisor outcome) string {
	if dividend.missing != "" || divisor.missing != "" {
		return ""
	}
	return fmt.Sprintf("%.2f", dividend.seconds/divisor.seconds)
}
