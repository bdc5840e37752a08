package engine

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	runHeapBytes = 2 << 30
	flushEvery   = 20 * time.Millisecond
)

// Run takes one execution with real streams and files, and returns its exit status. If the program
// needs something that we lack, it returns that gap instead.
func Run(ctx context.Context, p Program, s Streams, fittings ...Fitting) (status int, gap *verdict.Gap, err error) {
	var cancel atomic.Bool
	defer context.AfterFunc(ctx, func() { cancel.Store(true) })()
	out := &bufferedOutput{buffer: bufio.NewWriter(s.Out)}
	defer out.flush()
	h := &host.Host{In: flushing{out, s}, Out: out, Err: flushing{out, s}}
	m, err := boot(p, h, nil, runHeapBytes, &cancel, func(m *vm.Machine) { fit(m, fittings) })
	if err != nil {
		return 0, nil, err
	}
	defer m.Close()
	if err := m.Guarded(func() { status = m.Run() }); err != nil {
		return 0, nil, explain(err)
	}
	switch m.Status() {
	case vm.Abandoned:
		gap := m.Gap()
		return 0, &gap, nil
	case vm.Cancelled:
		return 0, nil, ctx.Err()
	case vm.Failed: // where java would hang
		for _, thread := range m.Violation().Threads {
			_, _ = fmt.Fprintf(h.Err, "sojourner: deadlock: %q %s\n", thread.Name, thread.Doing)
		}
		return 1, nil, nil
	}
	return status, nil, nil
}

// bufferedOutput spares a system call for each print, yet shows output within a moment.
type bufferedOutput struct {
	mutex  sync.Mutex
	buffer *bufio.Writer
}

func (b *bufferedOutput) Write(data []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.buffer.Buffered() == 0 {
		time.AfterFunc(flushEvery, b.flush)
	}
	return b.buffer.Write(data)
}

func (b *bufferedOutput) flush() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	_ = b.buffer.Flush() // as on a JVM, a program does not hear of a closed standard output
}

// flushing keeps standard input and error in order with the buffered output.
type flushing struct {
	out *bufferedOutput
	Streams
}

var _ io.ReadWriter = flushing{}

func (f flushing) Read(data []byte) (int, error) {
	f.out.flush()
	return f.In.Read(data)
}

func (f flushing) Write(data []byte) (int, error) {
	f.out.flush()
	return f.Err.Write(data)
}
