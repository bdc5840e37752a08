package classpath

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantMistake(t *testing.T, err error, phrases ...string) {
	t.Helper()
	var input *verdict.InputError
	if !errors.As(err, &input) {
		t.Fatalf("got %v, want an input error", err)
	}
	for _, phrase := range phrases {
		if !strings.Contains(input.Text, phrase) {
			t.Errorf("%q lacks %q", input.Text, phrase)
		}
	}
}

func write(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o755)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestInstalledJDK(t *testing.T) {
	jdk := must(FindJDK(""))
	for name, want := range map[string]string{
		"java/lang/String": "java.base", "java/util/logging/Logger": "java.logging",
		"java/lang/Absent": "", "java/Object": "", "Main": "", "": "",
	} {
		data, module, ok := jdk.Class(name)
		if module != want || ok != (want != "") || ok && must(classfile.Parse(data)).Name != name {
			t.Errorf("Class(%q) is in %q, %v; want %q", name, module, ok, want)
		}
	}
	if _, ok := jdk.Resource("/java.base/module-info.class"); !ok {
		t.Error("java.base has no module-info")
	}
	if !exists(jdk.Tool("java")) || !strings.HasPrefix(jdk.Identity(), jdk.Home) {
		t.Errorf("java is %s and the identity is %s", jdk.Tool("java"), jdk.Identity())
	}
	names := jdk.ClassNames()
	if !slices.Contains(names, "java/util/Map$Entry") {
		t.Error("ClassNames lacks Map.Entry")
	}
	for _, name := range names {
		if _, _, ok := jdk.Class(name); !ok {
			t.Fatalf("%s is listed but not found: %v", name, jdk.Err())
		}
	}
}
