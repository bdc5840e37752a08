package config

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// inFolder writes files, given as names and contents in turn, to a new working and home folder.
func inFolder(t *testing.T, files ...string) string {
	folder, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	t.Setenv("HOME", filepath.Join(folder, "home"))
	for i := 0; i < len(files); i += 2 {
		if err := errors.Join(os.MkdirAll(filepath.Dir(files[i]), 0o755), os.WriteFile(files[i], []byte(files[i+1]), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func loadApp(settings ...string) (*Config, error) {
	c := New(nil)
	_, err := c.Load(Layers{File: "app.jpf", Settings: settings, BuiltIn: []string{"jpf-core"}})
	return c, err
}

func mustLoad(t *testing.T, settings ...string) *Config {
	t.Helper()
	c, err := loadApp(settings...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestSyntax(t *testing.T) {
	for file, want := range map[string]string{
		"k=v":                             "v",
		"  k : v \t":                      "v",
		"k v w":                           "v w",
		"k==v":                            "=v",
		"k=\u00a0v\u00a0":                 "v",
		"# k=x\\\nk=v\n! k=y":             "v",
		"k=a,\\\n   b,\\ \n\t#c":          "a,b,#c",
		"k=a\\\\\nj=b":                    `a\`,
		"k=a\\":                           "a",
		"k=a\\tb\\u00e9\\ud83d\\ude00\\q": "a\tbé😀q",
		`k=\\u0041\u005cn`:                `\u0041\n`,
		"k=a\nk+=b\nk += c\nk + = d":      "abcd",
		"k=a\n+k=b":                       "ba",
		"k = +1":                          "+1",
		"k=YES":                           "true",
		"k=a\nk=Nil":                      "",
		"j=1\nk=${j}${none}${j\nj=2":      "1${j",
		"k=a\nk=${k}${k}":                 "aa",
		"j=k\n${j}=v":                     "v",
		"j=$\nk=${j}{j}":                  "${j}",
		"\ufeffk=v\r\nj=w\r\n":            "v",
		"j=w\rk=v\r":                      "v",
		"k=caf\xe9":                       "café",
		"k=café":                          "café",
		"\xff\xfek\x00=\x00\xe9\x00":      "é",
		"\xfe\xff\x00k\x00=\x00\xe9":      "é",
	} {
		inFolder(t, "app.jpf", file)
		if got := mustLoad(t).String("k", ""); got != want {
			t.Errorf("%q gives %q, want %q", file, got, want)
		}
	}
}

func TestPathsKeepTheirBackslashes(t *testing.T) {
	for file, want := range map[string][]string{
		`k=build\test;lib\new.jar`:          {"build/test", "lib/new.jar"},
		`k=build\\classes, \users\me`:       {"build/classes", "/users/me"},
		"k=build\\classes\\\ntarget = Main": {"build/classes/"},
		"k=a\\b;\\\nc\\d":                   {"a/b", "c/d"},
		"j=out\\run\nk=${j}\\test:b":        {"out/run/test", "b"},
		"k=my\\ classes:caf\\u00e9:a`,b":    {"my classes", "café", "a,b"},
	} {
		inFolder(t, "app.jpf", file)
		if got := mustLoad(t).Paths("k"); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", file, got, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, seed := range []string{
		"a=1\na+=${a},\\\n 2\n+a=\\u0041", "@include=app.jpf", "@include_if=?a?other\n@requires=a\n@using jpf-core", "\xff\xfea\x00=\x001",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file := decode(data); strings.Contains(file, "@") && strings.ContainsAny(file, `/\$`) {
			t.Skip("it could name a file outside the folder")
		}
		inFolder(t, "app.jpf", string(data), "other", "b=${a}")
		c, err := loadApp()
		for key := range c.Values() {
			c.Paths(key)
			c.Path(key, "")
			c.Classes(key)
			c.Size(key, 0)
			c.Duration(key, 0)
		}
		for _, err := range []error{err, c.Err()} {
			if _, ok := errors.AsType[*verdict.InputError](err); err != nil && (!ok || strings.Count(err.Error(), "\n") != 1) {
				t.Errorf("%q is not a cause and a cure", err)
			}
		}
	})
}
