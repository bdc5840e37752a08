package traceserver

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sojourner-mc/sojourner/internal/store"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantMistake(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*verdict.InputError](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an input error with %q", err, want)
	}
}

func start(t *testing.T, adjust func(*Config)) *Server {
	config := Config{Address: "127.0.0.1:0", Folder: t.TempDir(), MaxUpload: 1 << 20, MaxResult: 1 << 20, TimeLimit: time.Minute, Log: t.Output()}
	if adjust != nil {
		adjust(&config)
	}
	server, err := Listen(config)
	must(t, err)
	ended := make(chan error)
	go func() { ended <- server.Serve(t.Context()) }()
	t.Cleanup(func() { must(t, <-ended) })
	return server
}

func connect(t *testing.T, address, token string) *Client {
	client, err := NewClient(address, token)
	must(t, err)
	client.patience = time.Minute // the machine may be busy
	return client
}

// storeOf writes a trace of that many calls.
func storeOf(t *testing.T, program string, calls int32) string {
	thread, method := &trace.Thread{ID: 1, Name: "main"}, &trace.Member{ID: 1, Class: program, Name: "tick"}
	recorded := &trace.Trace{Program: program, Threads: []*trace.Thread{thread}, Members: []*trace.Member{method}}
	for i := range calls {
		recorded.Events = append(recorded.Events,
			trace.Event{ID: 2*i + 1, Kind: trace.Call, Thread: thread, Member: method},
			trace.Event{ID: 2*i + 2, Kind: trace.Return, Thread: thread, Member: method, Call: 2*i + 1})
	}
	path := filepath.Join(t.TempDir(), "found.db")
	must(t, store.Write(path, []*trace.Trace{recorded}))
	return path
}

// uploaded is a client for a new store on the server.
func uploaded(t *testing.T, server *Server) *Client {
	address, err := connect(t, server.URL(), "").Upload(t.Context(), storeOf(t, "Clock", 3))
	must(t, err)
	return connect(t, address, "")
}

func contents(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

type textTable struct{ strings.Builder }

func (t *textTable) Columns(names []string) error { _, err := fmt.Fprint(t, names); return err }
func (t *textTable) Row(cells []any) error        { _, err := fmt.Fprint(t, cells); return err }

func TestTwentyUploadsAtOnce(t *testing.T) {
	server := start(t, nil)
	var paths, addresses [20]string
	var errs [20]error
	for i := range paths {
		paths[i] = storeOf(t, fmt.Sprint("Program", i), int32(2000+i))
	}
	var clients sync.WaitGroup
	for i := range paths {
		client := connect(t, server.URL(), "")
		clients.Go(func() { addresses[i], errs[i] = client.Upload(t.Context(), paths[i]) })
	}
	clients.Wait()
	must(t, errors.Join(errs[:]...))
	for i, address := range addresses {
		var got bytes.Buffer
		if must(t, connect(t, address, "").Download(t.Context(), &got)); !bytes.Equal(got.Bytes(), contents(t, paths[i])) {
			t.Errorf("upload %d changed", i)
		}
	}
	entries, err := connect(t, server.URL(), "").List(t.Context())
	must(t, err)
	if files, _ := os.ReadDir(server.config.Folder); len(entries) != len(paths) || len(files) != len(paths) {
		t.Errorf("%d stores are listed, of %d files", len(entries), len(files))
	}
}

func TestQuestions(t *testing.T) {
	server := start(t, nil)
	client := uploaded(t, server)
	var table textTable
	must(t, client.Query(t.Context(), "SELECT id, method, result, 9007199254740993 AS n FROM calls LIMIT 2", &table))
	if want := "[id method result n][1 Clock.tick <nil> 9007199254740993][3 Clock.tick <nil> 9007199254740993]"; table.String() != want {
		t.Errorf("got %s", &table)
	}
	for pattern, shown := range map[string]bool{"Clock": true, "Other": false} {
		answer, err := client.Analyze(t.Context(), "methods", []string{pattern}, 1)
		if must(t, err); strings.Contains(answer, "tick") != shown {
			t.Errorf("--include %s gives:\n%s", pattern, answer)
		}
	}
	_, err := client.Analyze(t.Context(), "mine.star", nil, 0)
	wantMistake(t, err, "no analyzer")
	wantMistake(t, client.Query(t.Context(), "SELECT nope", &table), "line 1, column 8")
	wantMistake(t, client.Query(t.Context(), "", &table), "no statement")
	wantMistake(t, client.Query(t.Context(), "DELETE FROM events", &table), "can only read")
	wantMistake(t, client.Query(t.Context(), counting+"SELECT i FROM n", &table), "limit of 1.0 MiB")
	wantMistake(t, client.Query(t.Context(), "SELECT zeroblob(2000000)", &table), "too big")
	wantMistake(t, client.Query(t.Context(), "SELECT 1"+strings.Repeat(", 1", maxColumns), &table), "too many columns")
	wantMistake(t, connect(t, client.URL("absent"), "").Query(t.Context(), "SELECT 1", &table), `no store "absent"`)
	wantMistake(t, connect(t, server.URL(), "").Query(t.Context(), "SELECT 1", &table), "trace list")
}

const counting = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "

func TestClientWaitsUntilTheTimeLimit(t *testing.T) {
	client := uploaded(t, start(t, func(c *Config) { c.TimeLimit = 6 * pulse }))
	client.patience = 4 * pulse
	wantMistake(t, client.Query(t.Context(), counting+"SELECT i FROM n WHERE i = 1", &textTable{}), "time limit of 3s")
}

func status(t *testing.T, method, address string, body io.Reader, adjust func(*http.Request)) int {
	request, err := http.NewRequestWithContext(t.Context(), method, address, body)
	must(t, err)
	request.Close = true
	if adjust != nil {
		adjust(request)
	}
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	must(t, response.Body.Close())
	return response.StatusCode
}

func TestBadUploadsLeaveNothing(t *testing.T) {
	whole := contents(t, storeOf(t, "Clock", 500))
	server := start(t, func(c *Config) { c.MaxUpload = int64(len(whole)) })
	path := filepath.Join(t.TempDir(), "bad.db")
	for want, data := range map[string][]byte{
		"not a trace store":       []byte("class Clock {}"),
		"the upload is damaged":   whole[:len(whole)/2],
		`"retain" is unknown`:     bytes.ReplaceAll(whole, []byte("return"), []byte("retain")),
		"over the server's limit": make([]byte, 32<<20),
	} {
		must(t, os.WriteFile(path, data, 0o644))
		_, err := connect(t, server.URL(), "").Upload(t.Context(), path)
		wantMistake(t, err, want)
	}
	ofUnknownLength := io.MultiReader(bytes.NewReader(whole), strings.NewReader("!"))
	if got := status(t, "POST", server.URL()+storesRoute, ofUnknownLength, nil); got != http.StatusRequestEntityTooLarge {
		t.Errorf("status %d", got)
	}
	if files, _ := os.ReadDir(server.config.Folder); len(files) > 0 {
		t.Errorf("files are left: %v", files)
	}
}

func TestToken(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0"} {
		_, err := Listen(Config{Address: address, Folder: t.TempDir()})
		wantMistake(t, err, "needs a token")
	}
	server, path := start(t, func(c *Config) { c.Token = "sesame" }), storeOf(t, "Clock", 1)
	for _, token := range []string{"", "sesam"} {
		_, err := connect(t, server.URL(), token).Upload(t.Context(), path)
		wantMistake(t, err, TokenVariable)
		_, err = connect(t, server.URL(), token).List(t.Context())
		wantMistake(t, err, TokenVariable)
	}
	_, err := connect(t, server.URL(), "sesame").Upload(t.Context(), path)
	must(t, err)
}

func TestWebPagesAreRefused(t *testing.T) {
	address := start(t, nil).URL() + storesRoute
	for name, c := range map[string]struct {
		adjust func(*http.Request)
		want   int
	}{
		"localhost":   {func(r *http.Request) { r.Host = "localhost:1" }, http.StatusOK},
		"address bar": {func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "none") }, http.StatusOK},
		"rebound":     {func(r *http.Request) { r.Host = "localhost.invalid" }, http.StatusForbidden},
		"script":      {func(r *http.Request) { r.Header.Set("Origin", "null") }, http.StatusForbidden},
		"image":       {func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") }, http.StatusForbidden},
	} {
		if got := status(t, "GET", address, nil, c.adjust); got != c.want {
			t.Errorf("%s: status %d", name, got)
		}
	}
}

func TestOnlyItsFolderIsServed(t *testing.T) {
	outside := storeOf(t, "Clock", 1)
	server := start(t, func(c *Config) { c.Folder = filepath.Join(filepath.Dir(outside), "store") })
	if got := status(t, "GET", server.URL()+storesRoute+"/..%2Ffound", nil, nil); got != http.StatusNotFound {
		t.Errorf("status %d", got)
	}
}

func TestAStrayFileDoesNotSpoilTheList(t *testing.T) {
	server := start(t, nil)
	client := uploaded(t, server)
	must(t, os.WriteFile(server.path("stray"), []byte("notes"), 0o644))
	entries, err := client.List(t.Context())
	if must(t, err); len(entries) != 2 || entries[0].Traces[0].Events != 6 || !strings.Contains(entries[1].Error, "not a trace store") {
		t.Errorf("got %+v", entries)
	}
}
