package swing

import (
	"slices"
	"testing"
)

func TestATextIsSpeltAsAName(t *testing.T) {
	for text, want := range map[string]string{"Save  as...": "Save_as", " Name: ": "Name", "Open…": "Open", "...": "...", "+1": "+1", "1.5": "1.5"} {
		if got := spell(text); got != want {
			t.Errorf("%q is spelt %q, not %q", text, got, want)
		}
	}
}

func TestATargetIsSplitFromTheInside(t *testing.T) {
	for target, want := range map[string][]string{"$Send": {"Send"}, "$Name::input": {"input", "Name"}, "$File:Open...": {"Open", "File"}, "$:": nil} {
		if got := partsOf(target); !slices.Equal(got, want) {
			t.Errorf("%q has the parts %q, not %q", target, got, want)
		}
	}
}
