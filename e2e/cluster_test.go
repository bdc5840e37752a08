package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// testCluster is a server on loopback, and the means to start workers.
type testCluster struct {
	*ledger
	server  *process
	address string
}

func startCluster(t *testing.T, l *ledger, flags ...string) *testCluster {
	c := &testCluster{ledger: l}
	c.server, c.address = serving(t, l.jdk, t.TempDir(), append([]string{"cluster", "serve", "--listen", "127.0.0.1:0"}, flags...)...)
	return c
}

// testWorker is a process that writes its news in a file.
type testWorker struct {
	*process
	log string
}

func (c *testCluster) startWorker(t *testing.T, binary, address string, flags ...string) testWorker {
	w := testWorker{newProcess(t, c.jdk, binary, append([]string{"worker", "--workers", "1", "--cluster", address}, flags...)...), filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(w.log)
	check(t, err)
	w.Stderr = log
	check(t, w.Start())
	t.Cleanup(func() { _, _ = w.Wait(), log.Close() }) // its context has ended
	w.awaits(t, "has joined")
	return w
}

func (w testWorker) awaits(t *testing.T, news string) {
	t.Helper()
	await(t, "a worker says "+news, func() bool {
		said, _ := os.ReadFile(w.log) // it is there
		return strings.Contains(string(said), news)
	})
}

func (c *testCluster) visit(t *testing.T, status int, pattern string, args ...string) *process {
	t.Helper()
	search := newProcess(t, c.jdk, sojourner(t), slices.Concat([]string{"check", "--cluster", c.address, "-cp", c.classes, "Visitor"}, args)...)
	if search.wantStatus(t, status); !regexp.MustCompile(pattern).MatchString(search.String()) {
		t.Errorf("the output lacks %s:\n%s", pattern, search)
	}
	return search
}

// relay stands between a worker and the server. Once it is cut it drops all that it gets, and closes nothing.
type relay struct {
	net.Listener
	// passed counts the bytes from the worker.
	passed atomic.Int64
	cut    atomic.Bool
}

func startRelay(t *testing.T, server string) *relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	r := &relay{Listener: listener}
	pass := func(to io.WriteCloser, from io.Reader, count *atomic.Int64) {
		defer func() { _ = to.Close() }()
		for buffer := make([]byte, 1<<16); ; {
			n, err := from.Read(buffer)
			if count.Add(int64(n)); err != nil {
				return
			} else if !r.cut.Load() {
				_, _ = to.Write(buffer[:n])
			}
		}
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", strings.TrimPrefix(server, "nats://")); err == nil {
				go pass(far, near, &r.passed)
				go pass(near, far, new(atomic.Int64))
			} else {
				_ = near.Close()
			}
		}
	}()
	return r
}

func TestCluster(t *testing.T) {
	l := newLedger(t)
	// Each mishap comes in the midst of a search on two workers.
	for name, mishap := range map[string]func(*testing.T, *testCluster, testWorker, *relay){
		"a worker is killed": func(t *testing.T, _ *testCluster, w testWorker, _ *relay) { check(t, w.Process.Kill()) },
		"one leaves and one joins": func(t *testing.T, c *testCluster, w testWorker, _ *relay) {
			check(t, w.Process.Signal(os.Interrupt))
			c.startWorker(t, sojourner(t), c.address)
		},
		"the server restarts": func(t *testing.T, c *testCluster, _ testWorker, _ *relay) {
			check(t, c.server.Process.Kill())
			_ = c.server.Wait() // it was killed
			serving(t, l.jdk, t.TempDir(), "cluster", "serve", "--listen", strings.TrimPrefix(c.address, "nats://"))
		},
		"a link is cut": func(_ *testing.T, _ *testCluster, _ testWorker, r *relay) { r.cut.Store(true) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := startCluster(t, l)
			c.startWorker(t, sojourner(t), c.address)
			r := startRelay(t, c.address)
			w, search := c.startWorker(t, sojourner(t), "nats://"+r.Addr().String()), l.search(t, "--cluster", c.address)
			check(t, search.Start())
			await(t, "claims flow", func() bool { return r.passed.Load() > 200<<10 })
			mishap(t, c, w, r)
			if l.agrees(t, search); !strings.Contains(search.errOut.String(), "done again") {
				t.Errorf("it never noticed:\n%s", search)
			}
		})
	}
	t.Run("jobs", func(t *testing.T) { testJobs(t, l) })
	t.Run("credentials", func(t *testing.T) { testCredentials(t, l) })
}

func testJobs(t *testing.T, l *ledger) {
	t.Parallel()
	c := startCluster(t, l)
	c.visit(t, 2, "has no workers", "--", "fail")

	other := filepath.Join(t.TempDir(), "sojourner")
	newProcess(t, l.jdk, "cp", sojourner(t), other).wantStatus(t, 0)
	newProcess(t, l.jdk, "truncate", "--size=+1", other).wantStatus(t, 0)
	stranger := c.startWorker(t, other, c.address)
	c.visit(t, 2, "turned away, since it runs build", "--", "fail")
	stranger.awaits(t, "turned this worker away")

	c.startWorker(t, sojourner(t), c.address)
	report := c.visit(t, 1, "found 12345", "--search", "dfs", "--", "fail").out.String()
	newProcess(t, l.jdk, sojourner(t), strings.Fields(replayLine.FindStringSubmatch(report)[1])...).wantStatus(t, 1)
	c.visit(t, 1, "found 12345", "--search", "random", "--time-limit", "1m", "--", "fail")
	c.visit(t, 0, "States held by each worker", "--search", "dfs", "--", "resource")
	c.visit(t, 3, "reading /.* on a\\s+worker,\\s+outside", "--search", "dfs", "--", "file", stranger.log)
	c.visit(t, 3, "environment variables of a worker", "--search", "dfs", "--", "variable")
}

func testCredentials(t *testing.T, l *ledger) {
	t.Parallel()
	web := httptest.NewTLSServer(nil) // only for its certificate, which is for loopback
	web.Close()
	key, err := x509.MarshalPKCS8PrivateKey(web.TLS.Certificates[0].PrivateKey)
	check(t, err)
	file := filepath.Join(t.TempDir(), "server.pem")
	check(t, os.WriteFile(file, slices.Concat(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: web.Certificate().Raw}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})), 0o600))
	guarded := newProcess(t, l.jdk, sojourner(t), "cluster", "serve", "--listen", "127.0.0.1:0", "--tls-cert", file, "--tls-key", file)
	guarded.Env = append(guarded.Env, "SOJOURNER_CLUSTER_TOKEN=sesame")
	c := &testCluster{ledger: l, address: guarded.firstAddress(t)}
	c.visit(t, 2, "certificate", "--", "fail")
	c.visit(t, 2, "(?i)authorization", "--cluster-ca", file, "--", "fail")
	c.address = strings.Replace(c.address, "://", "://sesame@", 1)
	c.startWorker(t, sojourner(t), c.address, "--cluster-ca", file)
	c.visit(t, 0, "Verified", "--cluster-ca", file, "--", "resource")
}
