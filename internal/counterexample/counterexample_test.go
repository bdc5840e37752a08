package counterexample

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

func sample() *Counterexample {
	return &Counterexample{
		JDK: JDK{Home: "/no/such/jdk", Release: 99}, Folder: "/shop", Target: "shop.Main", ClassPath: []string{"/no/such/classes"},
		Args: []string{"", "two words"}, Properties: map[string]string{"k": "v"},
		Semantics: engine.Semantics{Races: true, Stdin: []byte{0, 0xff}}, Kind: verdict.Deadlock,
		Schedule: verdict.Schedule{
			Choices: []int{0, 7}, Learned: verdict.Learned{Conflicts: []uint64{math.MaxUint64}},
			Classes: map[string]string{"Main": digest([]byte("old"))},
		},
	}
}

// resave loads the sample after an edit of its file.
func resave(t *testing.T, edit func(string) string) (*Counterexample, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "saved")
	if err := sample().Save(path); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err := errors.Join(err, os.WriteFile(path, []byte(edit(string(data))), 0o644)); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func wantMistake(t *testing.T, err error, phrase string) {
	t.Helper()
	if _, ok := errors.AsType[*verdict.InputError](err); !ok || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got %v, want an input error with %q", err, phrase)
	}
}

func TestRoundTrip(t *testing.T) {
	onWindows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	for _, edit := range []func(string) string{replacing(), onWindows} {
		if got, err := resave(t, edit); err != nil || !reflect.DeepEqual(got, sample()) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestBadFiles(t *testing.T) {
	for phrase, edit := range map[string]func(string) string{
		"is damaged":                 func(text string) string { return text[:len(text)/2] },
		"not a saved counterexample": func(string) string { return `{"verdict": "violation"}` },
		"format version 2":           replacing(`"version": 1`, `"version": 2`, `"shop.Main"`, `{}`),
		"no target":                  replacing(`"target"`, `"tragte"`),
		"no classes":                 replacing(`"schedule"`, `"s"`),
		"negative choice":            replacing(" 7\n", " -7\n"),
	} {
		_, err := resave(t, edit)
		wantMistake(t, err, phrase)
	}
}

func TestWrongJDK(t *testing.T) {
	_, err := sample().OpenJDK("")
	wantMistake(t, err, "/no/such/jdk, is missing")
	installed, err := classpath.FindJDK("")
	if err != nil {
		t.Fatal(err)
	}
	_, err = sample().OpenJDK(installed.Home)
	wantMistake(t, err, "found on JDK 99")
}

func TestChangedClasses(t *testing.T) {
	folder := t.TempDir()
	classes, err := classpath.Open(folder, classpath.OldestRelease)
	if err != nil {
		t.Fatal(err)
	}
	checkWith := func(content string) error {
		if err := os.WriteFile(filepath.Join(folder, "Main.class"), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		return sample().CheckClasses(classes)
	}
	wantMistake(t, sample().CheckClasses(classes), "/no/such/classes")
	wantMistake(t, checkWith("new"), "has changed")
	if err := checkWith("old"); err != nil {
		t.Error(err)
	}
}
