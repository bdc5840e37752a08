package e2e

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sojourner-mc/sojourner/internal/cache"
	"github.com/sojourner-mc/sojourner/internal/classpath"
)

const commandTimeout = 2 * time.Minute

// scratch holds the binary and its cache, for one run of the tests.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "sojourner-e2e-"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

var build = sync.OnceValues(func() (string, error) {
	// go test reuses a result unless a file that the test itself looked at has changed.
	for _, sources := range []string{"../cmd", "../internal", "../java", "../web"} {
		if err := filepath.WalkDir(sources, func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			return "", err
		}
	}
	path := filepath.Join(scratch, "bin", "sojourner")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "../cmd/sojourner").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building sojourner: %w\n%s", err, out)
	}
	return path, nil
})

func sojourner(t *testing.T) string {
	t.Helper()
	path, err := build()
	check(t, err)
	return path
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func forEachJDK(t *testing.T, test func(*testing.T, *classpath.JDK)) {
	for dir := range strings.SplitSeq(os.Getenv("SOJOURNER_TEST_JDKS"), string(os.PathListSeparator)) {
		jdk, err := classpath.FindJDK(dir)
		check(t, err)
		t.Run(fmt.Sprint("jdk", jdk.Release), func(t *testing.T) { test(t, jdk) })
	}
}

var everyJDK = flag.Bool("every-jdk", false, "run every case and script on every JDK")

// shareOf gives the next JDK its turn at the work, and all that only it and its like can do.
func shareOf[T any](work []T, turns *int, needsIt func(T) bool) (share []T) {
	jdks := max(len(filepath.SplitList(os.Getenv("SOJOURNER_TEST_JDKS"))), 1)
	for _, item := range work {
		if *everyJDK || needsIt(item) || int(crc32.ChecksumIEEE(fmt.Append(nil, item)))%jdks == *turns {
			share = append(share, item)
		}
	}
	*turns++
	return share
}

func environment(jdk *classpath.JDK) []string {
	return []string{"JAVA_HOME=" + jdk.Home, "LC_ALL=C.UTF-8", "CLASSPATH=", "GOGC=", cache.Variable + "=" + filepath.Join(scratch, "cache")}
}

// process is a command that runs in an empty folder.
type process struct {
	*exec.Cmd
	out, errOut strings.Builder
}

func newProcess(t *testing.T, jdk *classpath.JDK, program string, args ...string) *process {
	ctx, cancel := context.WithTimeout(t.Context(), commandTimeout)
	t.Cleanup(cancel)
	p := &process{Cmd: exec.CommandContext(ctx, program, args...)}
	p.Dir, p.Env = t.TempDir(), append(os.Environ(), environment(jdk)...)
	p.Stdout, p.Stderr = &p.out, &p.errOut
	return p
}

// finish runs the process, unless it was started already, and returns its exit status.
func (p *process) finish(t *testing.T) int {
	t.Helper()
	if p.Process == nil {
		check(t, p.Start())
	}
	err := p.Wait()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || !exit.Exited()) {
		t.Fatalf("%v\n%s", err, p)
	}
	return p.ProcessState.ExitCode()
}

func (p *process) wantStatus(t *testing.T, want int) {
	t.Helper()
	if got := p.finish(t); got != want {
		t.Fatalf("exit status %d, want %d\n%s", got, want, p)
	}
}

func (p *process) String() string {
	return fmt.Sprintf("$ %s\n%s%s", strings.Join(p.Args, " "), &p.out, &p.errOut)
}

// serving starts a server, and gives the address that it prints.
func serving(t *testing.T, jdk *classpath.JDK, folder string, args ...string) (*process, string) {
	p := newProcess(t, jdk, sojourner(t), args...)
	p.Dir, p.Env = folder, append(p.Env, "TMPDIR="+t.TempDir())
	return p, p.firstAddress(t)
}

func (p *process) firstAddress(t *testing.T) string {
	p.Stdout = nil
	out, err := p.StdoutPipe()
	check(t, err)
	check(t, p.Start())
	t.Cleanup(func() { _ = p.Wait() }) // its context has ended
	line, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	return regexp.MustCompile(`\w+://\S+`).FindString(line)
}
