package jpf

import (
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/engine"
)

func TestSemanticKeysRefuseBadValues(t *testing.T) {
	for settings, want := range map[string]string{
		"+cg.max_processors=0":                              "at least 1",
		"+cg.enumerate_random +vm.random_ints=1,3000000000": `lists "3000000000"`,
		"+vm.cache.high_int=1000":                           "at most 127",
		"+vm.sysprop.source=FILE +vm.sysprop.file=absent":   "cannot read absent",
		"+vm.time.class=.vm.ConstInsnPathTime":              "not supported",
	} {
		if err := Configure(&engine.Options{}, strings.Fields(settings)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
}

func TestOnlyKeysThatTheSearchReadsSteerIt(t *testing.T) {
	for key, want := range map[string]bool{
		"listener": true, "jpf.listener": true, "cg.enable_atomic": true, "vm.time.class": true,
		"mine": false, "log.level": false, "vm.por.sync_detection": false,
	} {
		if got := (Keys{}).Steers(key); got != want {
			t.Errorf("%s: got %v", key, got)
		}
	}
}
