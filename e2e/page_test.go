package e2e

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

const (
	presentStep = ".step[aria-selected=true]"
	fitsWindow  = "document.documentElement.scrollWidth <= innerWidth"
	junitJars   = "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar"
)

// pages writes reports with the real binary, and opens them.
type pages struct {
	jdk      *classpath.JDK
	chromium context.Context
}

func (p pages) open(t *testing.T, status int, command string, args ...string) *browser {
	file := filepath.Join(t.TempDir(), "report.html")
	run := newProcess(t, p.jdk, sojourner(t), slices.Concat([]string{command, "--html", file, "--workers", "1"}, args)...)
	run.Dir = ".."
	run.wantStatus(t, status)
	return openTab(t, p.chromium, (&url.URL{Scheme: "file", Path: file}).String())
}

// compile returns a folder of the classes of testdata/pages.
func (p pages) compile(t *testing.T, debugFlag string) string {
	classes := t.TempDir()
	javac := newProcess(t, p.jdk, p.jdk.Tool("javac"), debugFlag, "-cp", junitJars, "-d", classes, "Till.java", "TillTest.java")
	javac.Dir = "testdata/pages"
	javac.wantStatus(t, 0)
	return classes
}

func TestPage(t *testing.T) {
	jdk, err := classpath.FindJDK("")
	check(t, err)
	p := pages{jdk, startBrowser(t)}
	t.Run("stepping", p.stepping)
	t.Run("many threads", p.manyThreads)
	t.Run("no sources", p.noSources)
	t.Run("suite", p.suite)
	t.Run("incomplete", p.incomplete)
}

func (p pages) stepping(t *testing.T) {
	b := p.open(t, 1, "check", "e2e/testdata/pages/Till.java")
	b.shows("h1", `^Assertion failed in thread "main"`)
	b.shows(".finding h2", "^Lost update$")

	b.shows(".lane-names .chip", "^<b>clerk</b>$")
	b.shows(".banner .detail", "<u>short</u>")
	b.shows(".output pre", "^<i>closing</i>$")
	b.shows(".line", `</script><img src=x`)
	b.holds(`!document.querySelector("b, u, img") && performance.getEntriesByType("resource").length == 0`)

	b.press(kb.Home)
	b.shows(".position", "^Step 1 of")
	b.press(kb.ArrowRight + "jk")
	b.shows(".position", "^Step 2 of")
	b.click("button.forward")
	b.shows(presentStep, "^3 ")
	b.click("button.back")
	b.shows(presentStep, "^2 ")

	b.press(kb.End)
	b.shows(".line.present", "^17 assert till.total == 7")
	b.shows(".variables .row", "^till.total [25] by ")
	b.shows(".frame", `^Till.main\(.*\) Till.java:17`)

	// The clerk's write, where its own local and the other thread's write are to be seen.
	write := slices.IndexFunc(b.texts(".step .deeds"), func(deeds string) bool { return deeds == "write till.total = 5" })
	b.click(fmt.Sprint("#step-", write+1))
	b.shows(".line.present", `^7 total = seen \+ price; <b>clerk</b>`)
	b.shows(".variables .written", "^till.total [02] → 5 by <b>clerk</b>$")
	b.shows(".frame", `^till.add\(5\) Till.java:7 .*seen 0`)
	b.shows(".standing .chip", "^main$")

	b.press("a")
	b.shows(".switch [aria-pressed=true]", "^All")
	b.shows(presentStep, "write till.total = 5")
	b.press(kb.Home + "n")
	b.shows(presentStep+".key", "till.total")
	b.click(".links button:last-of-type")
	b.shows(presentStep+".key", "write till.total")
}

func (p pages) manyThreads(t *testing.T) {
	b := p.open(t, 1, "check", "examples/Philosophers.java", "--", "17")
	b.press("a") // the relevant steps tell a long cycle by its first threads
	b.press(kb.End)
	b.shows(".locks .row", "held by")
	b.shows(".blocked .item", "waits to lock")
	const presentIsInView = `(() => {
		const step = document.querySelector("` + presentStep + `").getBoundingClientRect(), lanes = document.querySelector(".lanes").getBoundingClientRect();
		return step.top >= lanes.top && step.bottom <= lanes.bottom })()`
	for _, width := range []int64{1400, 380} {
		b.do(chromedp.EmulateViewport(width, 800))
		b.holds(`document.querySelectorAll(".rails i").length >= 17`)
		b.holds(fitsWindow)
		b.holds(presentIsInView)
	}
}

func (p pages) noSources(t *testing.T) {
	b := p.open(t, 1, "check", "-cp", p.compile(t, "-g:none"), "Till")
	b.shows(".step .place", `Till\.add$`)
	b.shows(".missing", "javac -g.*--sourcepath")
}

func (p pages) suite(t *testing.T) {
	b := p.open(t, 1, "test", "-cp", p.compile(t, "-g")+":"+junitJars, "--sourcepath", "e2e/testdata/pages", "TillTest")
	b.shows(".choice[aria-current=true]", "^TillTest#addsTogether assertion failed")
	b.shows(".source-pane .path", "^e2e/testdata/pages/Till.java$")
	b.click(".choice.verified")
	b.shows("h1", "^Every execution was covered")
	b.shows(".figures", `\d states`)
	b.press("[")
	b.shows(".position", "^Step ")
}

func (p pages) incomplete(t *testing.T) {
	b := p.open(t, 3, "check", "--preemptions", "0", "e2e/testdata/pages/Till.java")
	b.shows(".badge", "(?i)^incomplete$")
	b.shows(".gaps .item", "cut off at a bound.*--preemptions")
}
