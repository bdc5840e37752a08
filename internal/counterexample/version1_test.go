package counterexample

import (
	"reflect"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Users keep these files, so the sample never changes: a new format gets a new version.
func TestVersion1StillOpens(t *testing.T) {
	want := &Counterexample{
		JDK: JDK{Home: "/no/such/jdk", Release: 25}, Folder: "/shop", Target: "shop.Main", ClassPath: []string{"/shop/classes"},
		Args: []string{"", "two words"}, Properties: map[string]string{"k": "v"},
		Semantics: engine.Semantics{
			Outcomes: true, Races: true, IgnoreRaces: []string{"Cache.*"}, Spurious: true, AnyTimeout: true,
			EnumerateRandom: true, NoReduction: true, Preemptions: new(2), Stdin: []byte{0, 0xff},
		},
		Kind: verdict.Assertion,
		Schedule: verdict.Schedule{
			Choices: []int{0, 0, 1},
			Learned: verdict.Learned{
				Conflicts: []uint64{16223807731914440175}, Hoisted: []string{"java/util/ArrayDeque"}, Observed: []string{"clock"},
			},
			Classes: map[string]string{"shop/Main": "3234fcd09776a39eaa725bc8d85959b7"},
		},
	}
	if got, err := Load("testdata/version1.replay"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}
