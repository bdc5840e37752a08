package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
)

// browser is a tab of a headless Chromium.
type browser struct {
	*testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatalf("%v; scripts/test installs it", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // as root, Chromium refuses to start with its sandbox
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, cancel := chromedp.NewContext(allocator)
	t.Cleanup(cancel)
	check(t, chromedp.Do(ctx))
	return ctx
}

// openTab shows a page. Any message on the page's console fails the test: a script's error, or a breach of its policy.
func openTab(t *testing.T, parent context.Context, address string) *browser {
	tab, closeTab := chromedp.NewContext(parent)
	ctx, cancel := context.WithTimeout(tab, commandTimeout)
	b := &browser{t, ctx}
	console := chromedp.Console(ctx)
	t.Cleanup(func() {
		defer closeTab()
		defer cancel()
		const last = "the test is over"
		evaluate[bool](b, fmt.Sprintf("console.log(%q), true", last))
		for message, err := range console {
			if check(t, err); message.Text == last {
				return
			}
			t.Errorf("on the console: %v", message)
		}
	})
	b.do(chromedp.EmulateViewport(1400, 900), chromedp.Navigate(address))
	return b
}

func (b *browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	check(b.T, chromedp.Do(b.ctx, actions...))
}

func (b *browser) press(keys string) { b.do(chromedp.KeyEvent(keys)) }

func (b *browser) click(selector string) {
	b.Helper()
	b.shows(selector, "")
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func evaluate[T any](b *browser, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	check(b.T, err)
	return value
}

// texts lists the visible text of each node that fits a selector, with its white space collapsed.
func (b *browser) texts(selector string) []string {
	return evaluate[[]string](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(node => node.innerText.replace(/\s+/g, " ").trim())`, selector))
}

// shows requires that the text of some node that fits a selector match a pattern.
func (b *browser) shows(selector, pattern string) {
	b.Helper()
	texts, wanted := b.texts(selector), regexp.MustCompile(pattern)
	for _, text := range texts {
		if wanted.MatchString(text) {
			return
		}
	}
	b.Fatalf("%s shows %q, want %s", selector, texts, pattern)
}

// holds requires that an expression be true once the page has been laid out and painted.
func (b *browser) holds(expression string) {
	b.Helper()
	if !evaluate[bool](b, "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))).then(() => "+expression+")") {
		b.Errorf("false: %s", expression)
	}
}
