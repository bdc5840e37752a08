package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// echoWindow is how soon after the first a signal is taken for its echo: timeout(1) and some
// CI runners signal both the process and its group.
const echoWindow = 250 * time.Millisecond

// interruptible returns a context that Ctrl-C cancels, so that the report still prints.
// A second Ctrl-C ends the process. An embedded command leaves signals to its host.
func (a *app) interruptible(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(parent)
	if a.embedded {
		return ctx, cancel
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		var first time.Time
		for range signals {
			if first.IsZero() {
				first = time.Now()
				cancel()
			} else if time.Since(first) > echoWindow {
				os.Exit(statusInterrupted)
			}
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
		cancel()
	}
}
