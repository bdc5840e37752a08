// Command bench times whole Sojourner processes on the programs beside it, and prints Markdown.
// Run it from the top of the checkout, on idle cores: go run ./bench -help
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

const usage = `Usage: go run ./bench [flags] [PROGRAM...]

A PROGRAM is a name, or a quoted name with its own arguments, such as 'ChoiceGrid 50'.

Modes:
  speed    bench/programs with one worker, beside any peers asked for
  workers  one worker against two
  hunts    bench/hunts with default flags, on each of ten seeds
  scaling  ChoiceGrid at several sizes, plotted in docs/scaling.svg

Flags:
`

type settings struct {
	mode, jdk, jpf, plot string
	spin                 bool
	runs                 int
	limit                time.Duration
}

type mode struct {
	folder   string
	defaults []string // none means the whole folder
	run      func(*workspace, context.Context, []program) error
}

var modes = map[string]mode{
	"speed":   {"bench/programs", nil, (*workspace).speed},
	"workers": {"bench/programs", []string{"ChoiceGrid 50", "Philosophers 13 1", "LockFreeQueue 3 8"}, (*workspace).workers},
	"hunts":   {"bench/hunts", nil, (*workspace).hunts},
	"scaling": {"bench/programs", []string{
		"ChoiceGrid 10", "ChoiceGrid 20", "ChoiceGrid 34", "ChoiceGrid 43", "ChoiceGrid 50", "ChoiceGrid 55", "ChoiceGrid 60",
	}, (*workspace).scaling},
}

func main() {
	var s settings
	flag.StringVar(&s.mode, "mode", "speed", "speed, workers, hunts or scaling")
	flag.StringVar(&s.jdk, "jdk", "", "the JDK's `folder` (default: JAVA_HOME, else the java on PATH); Java PathFinder needs 11")
	flag.StringVar(&s.jpf, "jpf", "", "also time Java PathFinder, started by `command`, such as 'java -ea -jar /path/RunJPF.jar'")
	flag.BoolVar(&s.spin, "spin", false, "also time Spin on the programs that have a Promela twin; needs spin and cc")
	flag.StringVar(&s.plot, "plot", "docs/scaling.svg", "the `file` that the scaling mode writes")
	flag.IntVar(&s.runs, "runs", 3, "report the median of this many runs")
	flag.DurationVar(&s.limit, "limit", 2*time.Minute, "give up on a run after this long")
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := run(s, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(s settings, chosen []string) error {
	m, known := modes[s.mode]
	switch {
	case !known:
		return fmt.Errorf("there is no mode %q; see -help", s.mode)
	case s.runs < 1 || s.limit <= 0:
		return errors.New("-runs and -limit must be positive")
	case s.mode != "speed" && (s.spin || s.jpf != ""):
		return errors.New("-jpf and -spin belong to -mode speed")
	}
	if len(chosen) == 0 {
		chosen = m.defaults
	}
	programs, err := readPrograms(m.folder, chosen)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	scratch, err := os.MkdirTemp("", "sojourner-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	w, err := prepare(ctx, s, scratch, m.folder)
	if err != nil {
		return err
	}
	return m.run(w, ctx, programs)
}

func printHeader(columns ...string) {
	printRow(columns...)
	fmt.Println("| --- |" + strings.Repeat(" ---: |", len(columns)-1))
}

func printRow(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }
