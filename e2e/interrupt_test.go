package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

const endlessCount = `public class Count {
    public static void main(String[] args) {
        for (long n = 0; ; n += gov.nasa.jpf.vm.Verify.getInt(1, 2)) {
            assert n >= 0;
        }
    }
}`

func TestInterruptStillReports(t *testing.T) {
	forEachJDK(t, func(t *testing.T, jdk *classpath.JDK) {
		source := filepath.Join(t.TempDir(), "Count.java")
		check(t, os.WriteFile(source, []byte(endlessCount), 0o644))
		// A first check fills the cache, so that the signal finds the second one searching.
		newProcess(t, jdk, sojourner(t), "check", "--time-limit", "1ms", source).wantStatus(t, 3)
		search := newProcess(t, jdk, sojourner(t), "check", source)
		check(t, search.Start())
		time.Sleep(time.Second)
		check(t, search.Process.Signal(os.Interrupt))
		search.wantStatus(t, 3)
		if !strings.Contains(search.out.String(), "Interrupted") {
			t.Errorf("the report does not name the interrupt:\n%s", search)
		}
	})
}
