package main

import (
	"context"
	"slices"
	"testing"
)

func TestProgramsTakeTheirArguments(t *testing.T) {
	programs, err := readPrograms("programs", []string{"Philosophers", "ChoiceGrid 7"})
	if err != nil {
		t.Fatal(err)
	}
	if len(programs[0].args) != 2 || programs[0].expect != "verified" || programs[1].String() != "ChoiceGrid 7" {
		t.Errorf("got %#v", programs)
	}
}

func TestCompareTakesMediansAndDropsWhatHasNoAnswer(t *testing.T) {
	seconds, failures := []float64{9, 1, 2}, 0
	outcomes, err := (&workspace{settings: settings{runs: 3}}).compare(t.Context(),
		func(context.Context) (m measurement, _ error) {
			m.seconds, seconds = seconds[0], seconds[1:]
			return m, nil
		},
		func(context.Context) (measurement, error) {
			failures++
			return measurement{}, noAnswer("late")
		})
	want := []outcome{{measurement: measurement{seconds: 2}}, {missing: "late"}}
	if err != nil || !slices.Equal(outcomes, want) || failures != 1 {
		t.Errorf("got %v, %v, after %d failures", outcomes, err, failures)
	}
}

func TestPathFinderMustReachTheSameVerdict(t *testing.T) {
	for _, c := range []struct {
		output, expect string
		agrees         bool
	}{
		{"== results\nno errors detected", "verified", true},
		{"== search constraint\n== results\nno errors detected", "verified", false},
		{"== results\nno errors detected", "assertion", false},
		{"== results\nerror #1: java.lang.AssertionError", "assertion", true},
		{"== results\nerror #1: java.lang.NoSuchMethodError", "assertion", false},
	} {
		if got := pathFinderAgrees(c.output, c.expect); got != c.agrees {
			t.Errorf("%q for %s: got %v", c.output, c.expect, got)
		}
	}
}

func TestAxesEndOnRoundNumbers(t *testing.T) {
	for most, want := range map[float64]axis{0: {1, 1}, 7: {1, 7}, 12.96: {2, 7}, 410: {100, 5}} {
		if got := axisUpTo(most); got != want {
			t.Errorf("up to %g: got %v, want %v", most, got, want)
		}
	}
}
