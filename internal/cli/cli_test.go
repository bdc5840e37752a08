package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

func TestNonsenseValuesNameTheirFlag(t *testing.T) {
	for flag, values := range map[string][]string{
		"--time-limit": {"soon", "30", "-1s", "0"}, "--memory-limit": {"lots", "4", "-1G", "NaN", "1e30G", "G"},
		"--workers": {"0", "-2", "1.5"}, "--seed": {"-1"}, "--search": {"best"}, "--timeouts": {"some"}, "--reduction": {"off"},
		"--json": {"", t.TempDir(), "no/such/folder/x"}, "--save": {"no/such/folder/x"}, "--stdin": {"no/such/file"},
		"--ignore-race": {""}, "--jdk": {""}, "-D": {"=1"},
	} {
		for _, value := range values {
			var out, errOut strings.Builder
			status := Main([]string{"check", flag, value, "Main"}, nil, &out, &errOut)
			if status != statusBadInput || out.Len() > 0 || !strings.Contains(errOut.String(), flag) {
				t.Errorf("%s %q gave %d: %s", flag, value, status, &errOut)
			}
		}
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]uint64{"4G": 4 << 30, "512m": 512 << 20, "1.5GiB": 3 << 29, "2 GB": 2 << 30, "2097152": 2 << 20} {
		if got, err := parseSize(text); got != want {
			t.Errorf("%s is %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestJavaSpellingsStopAtTheProgramsArguments(t *testing.T) {
	got := respellJavaFlags(strings.Fields("run -ea -cp a -classpath=b Main -- -cp -ea"))
	if want := strings.Fields("run --classpath a --classpath=b Main -- -cp -ea"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNearestClass(t *testing.T) {
	classes := []string{"Inventory", "shop/Main", "shop/Maid", "util/Main"}
	for name, want := range map[string]string{
		"Inventroy": "Inventory", "inventory": "Inventory", "Main": "shop/Main", "utl/Main": "util/Main", "Banana": "",
	} {
		if got := nearestClass(name, classes); got != want {
			t.Errorf("the nearest to %s is %q, want %q", name, got, want)
		}
	}
}

func TestCgroupMemory(t *testing.T) {
	for want, files := range map[uint64]map[string]string{
		math.MaxUint64: {"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "max\n"},
		100:            {"proc/self/cgroup": "0::/a/b\n", "sys/fs/cgroup/a/b/memory.max": "900\n", "sys/fs/cgroup/a/memory.max": "100\n"},
		200:            {"proc/self/cgroup": "3:cpu:/\n2:memory:/docker/1\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "200\n"},
	} {
		root := fstest.MapFS{}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := cgroupMemory(root); got != want {
			t.Errorf("got %d from %v", got, files)
		}
	}
}

func TestFaultsAndMistakes(t *testing.T) {
	outcome := func(body func() error) (int, string) {
		var errOut strings.Builder
		a := &app{Streams: engine.Streams{Err: &errOut}}
		a.action(func(*cobra.Command, []string) (int, error) { return statusSuccess, body() })(nil, nil)
		return a.status, errOut.String()
	}
	if status, text := outcome(func() error { return fmt.Errorf("loading: %w", inputErrorf("typo")) }); status != statusBadInput || text != "sojourner: typo\n" {
		t.Errorf("a mistake gave %d: %s", status, text)
	}
	if status, text := outcome(func() error { return errors.New("odd") }); status != statusFault || !strings.Contains(text, "odd") {
		t.Errorf("an error gave %d: %s", status, text)
	}
	for _, debug := range []string{"", "1"} {
		t.Setenv(debugVariable, debug)
		status, text := outcome(func() error { panic("boom") })
		if status != statusFault || !strings.Contains(text, "boom") || strings.Contains(text, "goroutine") != (debug != "") {
			t.Errorf("with %s=%s a panic gave %d: %s", debugVariable, debug, status, text)
		}
	}
}

func TestProgressStaysOutOfTheReport(t *testing.T) {
	var terminal strings.Builder
	line := &progressLine{terminal: &terminal}
	line.show(verdict.Stats{States: 1200})
	line.erase()
	line.show(verdict.Stats{States: 1300})
	if got := terminal.String(); !strings.Contains(got, "1,200 states") || !strings.HasSuffix(got, eraseLine) {
		t.Errorf("got %q", got)
	}
}
