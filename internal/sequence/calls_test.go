package sequence_test

import (
	"slices"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/cli"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/sequence"
)

// The two executions differ only in who the participant is, so a search that matched them would miss a call.
func TestCallsKeepsBindingsInTheState(t *testing.T) {
	for _, c := range []struct{ methods, want []string }{
		{nil, []string{"Door.open", "Door.shut"}},
		{[]string{"add", "open"}, []string{"Door.open", "Log.add"}},
	} {
		var told []string
		calls := sequence.Calls(func(_ *ext.Event, participant, method string) { told = append(told, participant+"."+method) }, c.methods...)
		if _, report, err := cli.Check(t.Context(), []string{"--annotations", "none", "testdata/Doors.java"}, []ext.Extension{calls}); err != nil {
			t.Fatal(report, err)
		}
		if slices.Sort(told); !slices.Equal(slices.Compact(told), c.want) {
			t.Errorf("of %v, was told %v, want %v", c.methods, told, c.want)
		}
	}
}
