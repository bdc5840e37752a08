package e2e

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of the workbench's views")

type bench struct {
	jdk             *classpath.JDK
	chromium        context.Context
	folder, address string
}

func TestWorkbench(t *testing.T) {
	jdk, err := classpath.FindJDK("")
	check(t, err)
	w := bench{jdk: jdk, chromium: startBrowser(t), folder: filepath.Join(t.TempDir(), "мои программы")}
	check(t, os.CopyFS(w.folder, os.DirFS("testdata/pages")))
	var server *process
	server, w.address = serving(t, jdk, w.folder, "ui")
	t.Run("counterexample", w.counterexample)
	t.Run("scripts", w.scripts)
	t.Run("stopping", w.stopping)
	t.Run("stored traces", w.storedTraces)
	t.Run("guards", w.guards)
	check(t, server.Process.Signal(os.Interrupt))
	server.wantStatus(t, 0)
}

// awaits is shows, for what comes from the server.
func (b *browser) awaits(selector, pattern string) {
	b.Helper()
	wanted := regexp.MustCompile(pattern)
	for began := time.Now(); time.Since(began) < 30*time.Second && !slices.ContainsFunc(b.texts(selector), wanted.MatchString); {
		time.Sleep(20 * time.Millisecond)
	}
	b.shows(selector, pattern)
}

func (b *browser) fill(selector, text string) {
	evaluate[bool](b, fmt.Sprintf(`{ const box = document.querySelector(%q); box.value = %q; box.dispatchEvent(new Event("input", {bubbles: true})) }`, selector, text))
}

func (b *browser) photograph(view string) {
	for _, scheme := range []string{"light", "dark"} {
		if *screenshots != "" {
			_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
			check(b.T, err)
			picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
			check(b.T, err)
			check(b.T, os.WriteFile(filepath.Join(*screenshots, view+"-"+scheme+".png"), picture, 0o600))
		}
	}
}

func (b *browser) openView(name string) { b.click(fmt.Sprintf(".tabs [name=%q]", name)) }

func (w bench) open(t *testing.T, target string) *browser {
	b := openTab(t, w.chromium, w.address)
	b.awaits(".folder", "мои программы$")
	b.fill("[name=target]", target)
	return b
}

func (w bench) counterexample(t *testing.T) {
	b := w.open(t, "Till.java")
	b.click("[name=coverage]")
	b.click("[name=graph]")
	b.shows(".command-line", "^sojourner check --coverage Till.java$")
	b.click(".start")
	b.awaits(".finding h2", "^Lost update$")
	b.photograph("counterexample")

	b.press(kb.End)
	b.shows(".line.present", "^17 assert till.total == 7")
	last := b.texts(".position")[0]
	b.press(kb.ArrowLeft)
	b.shows(".line.present", `^7 total = seen \+ price`)
	b.shows(".variables .written", "^till.total")
	b.press("f")
	b.shows(presentStep, `▸ Till.add: \d steps?`)
	b.press("f")
	b.fill(".filter", "clerk write")
	if steps := b.texts(".step .deeds"); len(steps) != 1 || b.texts(".position")[0] == last {
		t.Errorf("the filter leaves %q", steps)
	}

	for _, view := range [][3]string{
		{"Report", ".report pre", "Violation: assertion failed"}, {"Output", ".printed pre", "^<i>closing</i>$"},
		{"Coverage", ".coverage .line", `</script><img src=x`}, {"State graph", ".graph .chip", "^<b>clerk</b>$"}, {"Analyzers", ".answer", "."},
	} {
		b.openView(view[0])
		b.awaits(view[1], view[2])
		b.holds(`!document.querySelector("b, u, img")`)
		b.photograph(view[0])
	}
	b.fill("[name=analyzer]", "methods")
	b.click(".analyzers .action")
	b.awaits(".answer", `add\(5\)`)

	b.fill("[name=target]", "Tlil.java")
	b.click(".start")
	b.awaits(".report pre", "Did you mean Till.java")
}

func (w bench) scripts(t *testing.T) {
	check(t, os.WriteFile(filepath.Join(w.folder, "till.jpf"), []byte("target = Nothing\r\n"), 0o600))
	b := w.open(t, "till.jpf")
	b.click(".edit-target")
	b.awaits(".editor h2", "till.jpf")
	b.fill("textarea", "target = Till.java\n")
	b.photograph("Editor")
	b.click(".start")
	b.awaits(".finding h2", "^Lost update$")
	if saved, _ := os.ReadFile(filepath.Join(w.folder, "till.jpf")); string(saved) != "target = Till.java\r\n" {
		t.Errorf("saved %q", saved)
	}

	b.fill("[name=target]", "Door.java")
	b.fill("[name=script]", "door.es")
	b.click(".edit-script")
	b.awaits(".editor .state", "A new file")
	b.fill("textarea", "$Lock.doClick()\n$Open.doClick()\n")
	b.click(".start")
	b.awaits(".banner", "it is locked")
	b.openView("Components")
	b.shows(".tree .leaf", `JButton ?"Lock" ?disabled`)
	b.shows(".tree .leaf", `JTextField ?code ?"<b>1234</b>"`)
	b.photograph("Components")
}

func (w bench) stopping(t *testing.T) {
	t.Run("by closing the tab", func(t *testing.T) {
		b := w.open(t, "Marathon.java")
		b.click(".start")
		b.awaits(".progress", `\d states`)
		b.photograph("progress")
		if status, _ := w.post(t, "api/search", `{"args": ["check"]}`); status != http.StatusConflict {
			t.Errorf("a second search got %d", status)
		}
	})
	for began := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if status, _ := w.post(t, "api/search", `{"args": ["check"]}`); status == http.StatusOK {
			break
		} else if time.Since(began) > time.Minute {
			t.Fatal("the search outlives its tab")
		}
	}
	b := w.open(t, "Marathon.java")
	b.click(".start")
	b.awaits(".progress", `\d states`)
	b.click(".stop")
	b.awaits(".gaps .item", "(?i)interrupted")
	b.photograph("Verdict")
}

func (w bench) storedTraces(t *testing.T) {
	_, server := serving(t, w.jdk, t.TempDir(), "trace", "serve", "--listen", "127.0.0.1:0", "--store", "store")
	newProcess(t, w.jdk, sojourner(t), "check", "--trace", server, filepath.Join(w.folder, "Marathon.java"), "--", "13000").wantStatus(t, 1)
	b := w.open(t, "")
	b.click(".modes .traces")
	b.fill("[name=server]", server)
	b.click(".browse")
	b.awaits(".stores .choice", `Marathon: .*AssertionError.* 1\d\d,\d\d\d events`)
	began := time.Now()
	b.click(".stores .choice")
	b.awaits(".position", "^Step")
	t.Logf("%s opened in %v", b.texts(".stores .choice"), time.Since(began))
	b.press("a" + kb.Home)
	b.click("button.skipped-steps")
	b.awaits(".position", `^Step \d+,\d\d\d of \d+,\d\d\d`)
	middle := b.texts(".position")[0]
	if b.press(kb.ArrowLeft); b.texts(".position")[0] == middle {
		t.Errorf("it stays at %s", middle)
	}
	b.photograph("Traces")
}

func (w bench) post(t *testing.T, route, body string, header ...string) (int, string) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, w.address+route, strings.NewReader(body))
	check(t, err)
	if header != nil && header[0] == "Host" {
		request.Host = header[1]
	} else if header != nil {
		request.Header.Set(header[0], header[1])
	}
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer func() { check(t, response.Body.Close()) }()
	answer, err := io.ReadAll(response.Body)
	check(t, err)
	return response.StatusCode, string(answer)
}

func (w bench) guards(t *testing.T) {
	outside := filepath.Join(filepath.Dir(w.folder), "outside.jpf")
	check(t, os.WriteFile(outside, []byte("private"), 0o600))
	check(t, os.Symlink(outside, filepath.Join(w.folder, "link.jpf")))
	refuses := func(want int, from bench, route, body string, header ...string) {
		t.Helper()
		if status, answer := from.post(t, route, body, header...); status != want {
			t.Errorf("%s %s %q: %d %s", route, body, header, status, answer)
		}
	}
	refuses(http.StatusOK, w, "api/folder", "{}")
	refuses(http.StatusForbidden, w, "api/folder", "{}", "Host", "rebound.test")
	refuses(http.StatusForbidden, w, "api/folder", "{}", "Origin", "http://127.0.0.1:1")
	refuses(http.StatusForbidden, bench{address: strings.TrimSuffix(w.address, "/") + "x/"}, "api/folder", "{}")
	for _, path := range []string{"../outside.jpf", outside, "link.jpf", "Till.java"} {
		refuses(http.StatusBadRequest, w, "api/read", fmt.Sprintf(`{"path": %q}`, path))
		refuses(http.StatusBadRequest, w, "api/write", fmt.Sprintf(`{"path": %q}`, path))
	}
	refuses(http.StatusOK, w, "api/write", `{"path": "new.star", "text": "# first"}`)
	refuses(http.StatusBadRequest, w, "api/write", `{"path": "new.star", "text": "# from a tab that has not seen the first"}`)
	refuses(http.StatusBadRequest, w, "api/search", `{"args": ["run", "Till.java"]}`)
}
