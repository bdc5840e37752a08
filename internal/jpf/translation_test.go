package jpf

import (
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/engine"
)

func TestConfigureAppliesSettings(t *testing.T) {
	var options engine.Options
	err := Configure(&options, []string{"+listener+=,.tools.PreciseRaceDetector", "+search.multiple_errors=no", "+test.search.multiple_errors"})
	if err != nil || !options.Races || !options.All {
		t.Errorf("got %+v, %v", options, err)
	}
}

func TestConfigureRefusesMistakes(t *testing.T) {
	for setting, want := range map[string]string{
		"+listener=org.example.Mine":              "docs/extending.md",
		"+listener=.listener.PreciseRaceDetecter": "Did you mean .listener.PreciseRaceDetector?",
		"+search.multiple_errors=maybe":           `+search.multiple_errors=maybe: search.multiple_errors cannot be "maybe"`,
	} {
		if err := Configure(&engine.Options{}, []string{setting}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
}
