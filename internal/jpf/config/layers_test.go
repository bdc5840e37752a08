package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestLayersApplyInOrder(t *testing.T) {
	folder := inFolder(t,
		"home/.jpf/site.properties", "order=site\nalways=${config_path}/../../always\nlib=lib\nextensions=${always},${gone}/gone",
		"always/jpf.properties", "order+=,always\nalways.classpath=a",
		"lib/jpf.properties", "order+=,lib\nlib=${config_path}\nlib.classpath=l",
		"jpf.properties", "order+=,here",
		"app.jpf", "@using=always,jpf-core\n@using lib\n@using lib\norder+=,app\nclasspath=own")
	c := mustLoad(t, "+order+=,line", "++order=first,")
	if got := c.String("order", ""); got != "first,site,always,here,lib,app,line" {
		t.Errorf("the order is %s", got)
	}
	if got, want := c.AllPaths("classpath"), []string{"own", folder + "/lib/l", folder + "/always/a"}; !slices.Equal(got, want) {
		t.Errorf("the class path is %q, want %q", got, want)
	}
}

func TestSiteCanBeNamed(t *testing.T) {
	inFolder(t, "site.properties", "from=nearest", "a", "from=file", "b", "from=line", "app.jpf", "site=${config_path}/a")
	if got := mustLoad(t).String("from", "") + " " + mustLoad(t, "+site=b").String("from", ""); got != "file line" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyAProjectsFolderIsSetAheadOfTheFile(t *testing.T) {
	inFolder(t, "app.jpf", "classpath=${jpf-core}/build${other}")
	if got := mustLoad(t, "+jpf-core=/far", "+other=x").String("classpath", ""); got != "/far/build" {
		t.Errorf("the class path is %s", got)
	}
}

func TestIncludes(t *testing.T) {
	folder := inFolder(t,
		"app.jpf", "on=1\n@include=a,b\\inner\nafter=${config}\n@include_if=?off?absent\n@include_unless=?on?absent\n@include_if=?on?guarded\nlast=1",
		"a,b/inner", "inside=${config_path}/x\n@include=deeper", "a,b/deeper", "deep=1",
		"guarded", "@requires=on\nbefore=1\n@requires=on,off\nskipped=1")
	c := mustLoad(t)
	if got := c.Paths("inside"); !slices.Equal(got, []string{folder + "/a,b/x"}) || c.String("after", "") != filepath.Join(folder, "app.jpf") {
		t.Errorf("config_path gave %q, and config %q", got, c.String("after", ""))
	}
	if !c.Has("deep") || !c.Has("before") || c.Has("skipped") || !c.Has("last") {
		t.Errorf("got %v", c.Values())
	}
}

func TestMistakesHaveTheirPlace(t *testing.T) {
	doubling := []string{"f30", ""}
	for i := range 30 {
		doubling = append(doubling, fmt.Sprint("f", i), strings.Repeat(fmt.Sprintf("@include=f%d\n", i+1), 2))
	}
	for file, want := range map[string]string{
		"\n@include=loop":  "loop:2: the includes form a cycle: app.jpf -> loop -> app.jpf.",
		"\n\n@include=lop": "app.jpf:3: cannot read lop: no such file or directory.\nDid you mean loop?",
		"@include=.":       "app.jpf:1: cannot read .: is a directory.",
		"@include=f0":      "more than 1000 files",
		"@include=":        "app.jpf:1: this includes no file.",
		"@include_if=a":    "app.jpf:1: @include_if cannot be",
		"@inclde=a":        "Did you mean @include?",
		"@using=jpf-cor":   "app.jpf:1: the project \"jpf-cor\" is not known.\nDid you mean jpf-core?",
		"p=far\n@using=p":  "app.jpf:2: cannot read far/jpf.properties",
		"a=\\\n 1\n=2":     "app.jpf:3: this names no key.",
		"a\x00=\x00":       "app.jpf:1: this is not text.",
		"a=x\n" + strings.Repeat("a=${a}${a}\n", 40): "app.jpf:22: this expands past the limit of 1 MB",
	} {
		inFolder(t, append(doubling, "app.jpf", file, "loop", "a=1\n@include=app.jpf")...)
		if _, err := loadApp(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", file, err, want)
		}
	}
}
