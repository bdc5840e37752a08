package e2e

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

var (
	kills      = flag.Int("kills", 4, "how often to kill a search that has a checkpoint")
	ledgerSide = flag.Int("ledger.side", 11, "the size of the search that is killed")
)

// ledger is a search whose answer a plain one has given.
type ledger struct {
	jdk     *classpath.JDK
	classes string
	want    answer
}

type answer struct {
	Verdict  string
	Outcomes []string
	Stats    struct{ States int }
}

func newLedger(t *testing.T) *ledger {
	jdk, err := classpath.FindJDK("")
	check(t, err)
	l := &ledger{jdk: jdk}
	_, l.classes = compileFolder(t, jdk, "testdata/long")
	if l.want = l.answerOf(t, l.search(t)); l.want.Verdict != "verified" || len(l.want.Outcomes) < 10 {
		t.Fatalf("a plain search gives %+v", l.want)
	}
	return l
}

func (l *ledger) search(t *testing.T, flags ...string) *process {
	args := slices.Concat([]string{"check", "--outcomes", "--json", "result.json", "-cp", l.classes}, flags, []string{"Ledger", "--", strconv.Itoa(*ledgerSide), "ticks"})
	return newProcess(t, l.jdk, sojourner(t), args...)
}

func (l *ledger) answerOf(t *testing.T, search *process) (got answer) {
	t.Helper()
	search.wantStatus(t, 0)
	data, err := os.ReadFile(filepath.Join(search.Dir, "result.json"))
	check(t, err)
	check(t, json.Unmarshal(data, &got))
	return got
}

// agrees allows for more states, since some may be explored twice.
func (l *ledger) agrees(t *testing.T, search *process) {
	t.Helper()
	if got := l.answerOf(t, search); !slices.Equal(got.Outcomes, l.want.Outcomes) || got.Stats.States < l.want.Stats.States {
		t.Errorf("got %+v, want %+v\n%s", got, l.want, search)
	}
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

func TestKilledSearchesResume(t *testing.T) {
	l, folder, random := newLedger(t), t.TempDir(), rand.New(rand.NewPCG(1, 0))
	manifest := func() string {
		data, _ := os.ReadFile(filepath.Join(folder, "checkpoint")) // there is none at first
		return string(data)
	}
	for range *kills {
		search, before := l.search(t, "--checkpoint", folder, "--checkpoint-every", "10ms", "--workers", strconv.Itoa(1+random.IntN(2))), manifest()
		check(t, search.Start())
		await(t, "it has saved again", func() bool { return manifest() != before })
		time.Sleep(time.Duration(random.IntN(30_000)) * time.Microsecond)
		check(t, search.Process.Signal(syscall.SIGKILL))
		if _ = search.Wait(); search.ProcessState.Exited() {
			t.Fatalf("it ended before it was killed:\n%s", search)
		}
	}
	last := l.search(t, "--checkpoint", folder)
	if l.agrees(t, last); !strings.Contains(last.errOut.String(), "resumes") {
		t.Errorf("it did not resume:\n%s", last)
	}
	t.Log(&last.errOut, l.want.Stats)
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("the search has ended, but %v are left", left)
	}
}
