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

func TestVersion1InputsStillOpen(t *testing.T) {
	const call = "S.f(ILjava/lang/String;[ILS$N;)V/"
	want := []verdict.Input{
		{Key: call + "0", Name: "a", Text: "7", Bits: 7},
		{Key: call + "1", Name: "s", Text: `"hi"`, Bits: 'a', Class: "java/lang/String", Length: 2, Elements: map[int]uint64{0: 'h', 1: 'i'}},
		{Key: call + "2", Name: "b", Text: "{0, 5}", Class: "[I", Length: 2, Elements: map[int]uint64{1: 5}},
		{Key: call + "3", Name: "n", Text: "new S$N", Class: "S$N"},
		{Key: call + "3/S$N.v", Name: "n.v", Text: "0"},
		{Key: call + "3/S$N.next", Name: "n.next", Text: "n", Same: call + "3"},
	}
	got, err := Load("testdata/version1-inputs.replay")
	if err != nil || !reflect.DeepEqual(got.Schedule.Inputs, want) || got.Semantics.Asked["symbolic"] != `{"methods":["S.f(sym#sym#sym#sym)"]}` {
		t.Errorf("got %+v, %v", got, err)
	}
}
