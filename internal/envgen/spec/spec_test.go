package spec

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const sample = `environment {
  setup { Door door; java.util.List<String> keys = new ArrayList<>(); int[] codes; door.code = -3; }
  properties { ring = door.ring('\'', "a\"b"); }
  driver-assumptions {
    re { Main: (open() | ring;)^{1,3}; shut()? # 2 Guest: ring* # knock+ # }
    ltl { [] (ring --> X !ring) & ring U open() # }
  }
  stub-assumptions { Bell { int n = 1; <T> void sound(Map<T, int[]> a, final lab.Key[] b, int... c) { if (n > 0) { n--; } } } }
}
`

func TestSampleIsUnderstood(t *testing.T) {
	e, err := Parse("a.env", sample)
	if err != nil {
		t.Fatal(err)
	}
	regular, method := e.Threads[0].Regular, e.Stubs[0].Members[1]
	least, most := regular[0].Body.Ways[0].Steps[0].Bounds()
	got := []any{e.Setup[1].Declared.Name, regular[1].Head.Count(), regular[2].Head.Name, least, most, len(e.Threads[1].Temporal[0].Items),
		method.Name().Text, method.Parameters(), method.Block()}
	want := []any{"keys", 2, "", 1, 3, 12, "sound", []Parameter{{"Map", "a"}, {"Key[]", "b"}, {"int[]", "c"}}, "{ if (n > 0) { n--; } }"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMistakesHaveAPlaceAndACure(t *testing.T) {
	for _, c := range [][3]string{
		{"environment", "envronmen", "1:1: \"envronmen\" is not expected here.\nDid you mean environment?"},
		{"driver-assumptions", "driver-assumption", "4:3: \"driver-assumption\" is not expected here.\nDid you mean driver-assumptions?"},
		{"knock+ #", "knock+", `5:74: "}" is not expected here.` + "\n" + `Join actions`},
		{"  setup", "# first\nsetup", "2:1: \"#\" is not expected here.\nA comment starts with //."},
		{"-3;", "-3", `2:99: "}" is not expected`},
		{"^{1,3}", "^{3,1}", "5:16: this is to be done at least 3 and at most 1 times.\nDid you mean ^{1,3}?"},
		{"^{1,3}", "^{99999999999999999999}", "the limit is 100000"},
		{"ring;)^{1,3}", "ring^{400})^{400}", "5:26: a count"},
		{"2 Guest", "65 Guest", "limit is 64 threads"},
		{"2 Guest", "Main", "a thread named Main already"},
		{`"a\"b"`, `"a`, `3:39: this " is never closed`},
		{"ring*", strings.Repeat("(", 5000), "deeper than the limit"},
		{"ring*", strings.Repeat("ring;", 501), "longer than the limit"},
	} {
		if _, err := Parse("a.env", strings.Replace(sample, c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %.40s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestWindowsFilesReadAlike(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.env")
	if err := os.WriteFile(file, []byte("\ufeff"+strings.ReplaceAll(sample, "\n", "\r\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	want, _ := Parse(file, sample)
	if got, err := Read(file); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("it reads differently: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, source string) {
		e, err := Parse("a.env", source)
		if _, isInput := errors.AsType[*verdict.InputError](err); err != nil && !isInput {
			t.Fatalf("%v is not the user's mistake", err)
		} else if err != nil {
			return
		}
		for _, class := range e.Stubs {
			for _, member := range class.Members {
				if member.IsMethod() && (len(member.Parameters()) > len(member.Words) || !strings.HasSuffix(member.Block(), "}")) {
					t.Fatalf("%q is misread", member.Text)
				}
			}
		}
	})
}
