package trace

import (
	"slices"
	"testing"
)

func TestAbridge(t *testing.T) {
	steps := make([]Step, 100)
	steps[40].Key = true
	if got, want := Abridge(steps, 10), []int{0, 40, 92, 93, 94, 95, 96, 97, 98, 99}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := Abridge(steps[:3], 10), []int{0, 1, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
