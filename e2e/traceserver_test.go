package e2e

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

// serveTraces starts a server on a free port, and returns its URL.
func serveTraces(t *testing.T, jdk *classpath.JDK, folder string) (*process, string) {
	server := newProcess(t, jdk, sojourner(t), "trace", "serve", "--listen", "127.0.0.1:0", "--store", folder)
	server.Stdout = nil
	out, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	line, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	return server, strings.TrimSpace(line[strings.LastIndexByte(line, ' '):])
}

func filesIn(t *testing.T, folder, pattern string) []string {
	files, err := filepath.Glob(filepath.Join(folder, pattern))
	check(t, err)
	return files
}

func (p *process) wantText(t *testing.T, status int, pattern string) string {
	t.Helper()
	p.wantStatus(t, status)
	match := regexp.MustCompile(pattern).FindStringSubmatch(p.out.String() + p.errOut.String())
	if match == nil {
		t.Fatalf("nothing matches %s in\n%s", pattern, p)
	}
	return match[len(match)-1]
}

// beginUpload returns once the server has written a part of an upload that never ends.
func beginUpload(t *testing.T, url, folder string, part []byte) {
	rest, stalled := io.Pipe()
	t.Cleanup(func() { _ = stalled.Close() })
	go func() {
		if response, err := http.Post(url+"/v1/traces", "", io.MultiReader(bytes.NewReader(part), rest)); err == nil {
			_ = response.Body.Close()
		}
	}()
	for deadline := time.Now().Add(commandTimeout); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		for _, draft := range filesIn(t, folder, ".*") {
			if info, err := os.Stat(draft); err == nil && info.Size() > 0 {
				return
			}
		}
	}
	t.Fatal("the upload did not begin")
}

func TestKilledServerKeepsWhatItAcknowledged(t *testing.T) {
	forEachJDK(t, func(t *testing.T, jdk *classpath.JDK) {
		run := func(args ...string) *process { return newProcess(t, jdk, sojourner(t), args...) }
		source, err := filepath.Abs("../examples/LostUpdate.java")
		check(t, err)
		folder := filepath.Join(t.TempDir(), "store")
		server, url := serveTraces(t, jdk, folder)
		var routes []string
		for range 3 {
			search := run("check", "--trace", url, source)
			routes = append(routes, search.wantText(t, 1, `The trace is at `+url+`(\S+)\n\z`))
			if left := filesIn(t, search.Dir, "*"); len(left) > 0 {
				t.Errorf("the upload left %v", left)
			}
		}
		whole, err := os.ReadFile(filesIn(t, folder, "*.db")[0])
		check(t, err)
		beginUpload(t, url, folder, whole[:len(whole)/2])
		check(t, server.Process.Kill())
		if server.Wait() == nil || len(filesIn(t, folder, "*.db")) != len(routes) {
			t.Fatalf("after the kill, the folder holds %v", filesIn(t, folder, "*"))
		}

		server, url = serveTraces(t, jdk, folder)
		if files := filesIn(t, folder, "*"); len(files) != len(routes) {
			t.Errorf("after the restart, the folder holds %v", files)
		}
		script, copied := filepath.Join(t.TempDir(), "mine.star"), filepath.Join(t.TempDir(), "copy.db")
		check(t, os.WriteFile(script, []byte("def analyze(trace):\n    print(trace.program)\n"), 0o644))
		for _, route := range routes {
			run("trace", "list", url).wantText(t, 0, route+` .* LostUpdate: `)
			run("trace", "query", url+route, "SELECT program FROM traces").wantText(t, 0, `\nLostUpdate\n`)
			run("trace", "analyze", url+route, "slice").wantText(t, 0, `LostUpdate\.java:\d+`)
			run("trace", "analyze", url+route, script).wantText(t, 0, `\ALostUpdate\n`)
			run("trace", "get", url+route, copied).wantStatus(t, 0)
			run("trace", "analyze", copied, "slice").wantText(t, 0, `LostUpdate\.java:\d+`)
		}

		// A server that is stopped still holds its port, and never answers.
		check(t, server.Process.Signal(syscall.SIGSTOP))
		search := run("check", "--trace", url, source)
		kept := search.wantText(t, 1, `The trace is kept in (\S+\.db), as the upload failed`)
		run("trace", "list", filepath.Join(search.Dir, kept)).wantText(t, 0, `LostUpdate`)
		check(t, server.Process.Signal(syscall.SIGCONT))
		check(t, server.Process.Signal(syscall.SIGTERM))
		server.wantStatus(t, 0)
	})
}
