package classpath

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// zipOf takes names and contents in turn.
func zipOf(members ...string) []byte {
	var buffer bytes.Buffer
	w := zip.NewWriter(&buffer)
	for member := range slices.Chunk(members, 2) {
		must(must(w.Create(member[0])).Write([]byte(member[1])))
	}
	must(0, w.Close())
	return buffer.Bytes()
}

func open(t *testing.T, entries ...string) *Path {
	p := must(Open(strings.Join(entries, string(os.PathListSeparator)), 17))
	t.Cleanup(func() { must(0, p.Close()) })
	return p
}

func wantClasses(t *testing.T, p *Path, contents map[string]string) {
	t.Helper()
	for name, want := range contents {
		if data, _, err := p.Class(name); string(data) != want || err != nil || want == "" && data != nil {
			t.Errorf("Class(%q) = %q, %v; want %q", name, data, err, want)
		}
	}
}

func TestSearchOrder(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "out/p/A.class", []byte("folder"))
	write(t, "out/Empty.class", nil)
	write(t, "out/𝒳.class", []byte("astral"))
	write(t, "lib/a.jar", zipOf(manifestName, "Class-Path: ../ext/with%20sp\r\n ace.jar a.jar\r\n", "p/A.class", "a", "module-info.class", "m"))
	write(t, "lib/b.jar", zipOf("B.class", "b", "C.class", "b"))
	write(t, "lib/notes.txt", nil)
	write(t, "ext/with space.jar", zipOf("C.class", "ext"))
	p := open(t, "absent", "out", "lib/*")
	wantClasses(t, p, map[string]string{"p/A": "folder", "B": "b", "C": "ext", "D": "", "\xED\xA0\xB5\xED\xB2\xB3": "astral"})
	if data, entry, _ := p.Class("Empty"); data == nil || entry != absolute("out") {
		t.Errorf("an empty file is %v in %s", data, entry)
	}
	if want := []string{absolute("absent"), absolute("out"), absolute("lib/a.jar"), absolute("lib/b.jar")}; !slices.Equal(p.Entries(), want) {
		t.Errorf("the entries are %v", p.Entries())
	}
	if names := p.ClassNames(); !slices.Equal(names, []string{"B", "C", "Empty", "p/A", "𝒳"}) {
		t.Errorf("the classes are %v", names)
	}
}

func TestMultiRelease(t *testing.T) {
	members := []string{"A.class", "base", versionsFolder + "21/A.class", "21", versionsFolder + "11/A.class", "11", versionsFolder + "9/A.class", "9"}
	for manifest, want := range map[string]string{"Multi-Release: true\n": "11", "A: b\n\nName: x\nMulti-Release: true\n": "base"} {
		jar := write(t, filepath.Join(t.TempDir(), "m.jar"), zipOf(append(members, manifestName, manifest)...))
		wantClasses(t, open(t, jar), map[string]string{"A": want})
	}
}

func TestNamesStayInsideEntries(t *testing.T) {
	dir := t.TempDir()
	outside := strings.TrimSuffix(write(t, filepath.Join(dir, "Outside.class"), []byte("x")), ".class")
	write(t, filepath.Join(dir, "out", "p", "A.class"), []byte("x"))
	wantClasses(t, open(t, filepath.Join(dir, "out")), map[string]string{
		"../Outside": "", "p/../../Outside": "", "\xC0\xAE\xC0\xAE/Outside": "", `..\Outside`: "", outside: "", "/p/A": "", "p//A": "", "": "",
	})
}

func TestDamagedJars(t *testing.T) {
	dir, good := t.TempDir(), zipOf("A.class", "content")
	_, err := Open(write(t, filepath.Join(dir, "cut.jar"), good[:len(good)/2]), 17)
	wantMistake(t, err, "cut.jar")

	const sizeField = 24 // in the central directory's entry
	for phrase, size := range map[string][]byte{"256 MiB": {0, 0, 0, 0x7F}, "A.class": {2, 0, 0, 0}} {
		lying := slices.Clone(good)
		copy(lying[bytes.Index(lying, []byte("PK\x01\x02"))+sizeField:], size)
		_, _, err = open(t, write(t, filepath.Join(t.TempDir(), "lying.jar"), lying)).Class("A")
		wantMistake(t, err, "lying.jar", phrase)
	}
}

func TestOverride(t *testing.T) {
	dir := t.TempDir()
	p, made := open(t, write(t, filepath.Join(dir, "user.jar"), zipOf("api/A.class", "user", "api/B.class", "user", "C.class", "user"))), 0
	p.Override(func(name string) bool { return strings.HasPrefix(name, "api/") }, func() (string, error) {
		made++
		return write(t, filepath.Join(dir, "api.jar"), zipOf("api/A.class", "api")), nil
	})
	if wantClasses(t, p, map[string]string{"C": "user"}); made != 0 {
		t.Error("the jar was made before it was needed")
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { wantClasses(t, p, map[string]string{"api/A": "api", "api/B": "user"}) })
	}
	if group.Wait(); made != 1 {
		t.Errorf("the jar was made %d times", made)
	}
	p.Override(func(string) bool { return true }, func() (string, error) { return "", os.ErrPermission })
	if _, _, err := p.Class("C"); !errors.Is(err, os.ErrPermission) {
		t.Errorf("got %v from a jar that cannot be made", err)
	}
}

func TestMainClass(t *testing.T) {
	t.Chdir(t.TempDir())
	if name := must(MainClass(write(t, "app.jar", zipOf(manifestName, "Main-Class: shop.Ma\n in\n")))); name != "shop.Main" {
		t.Errorf("the main class is %q", name)
	}
	_, err := MainClass(write(t, "lib.jar", zipOf("A.class", "")))
	wantMistake(t, err, "lib.jar", "Main-Class")
	_, err = MainClass("absent.jar")
	wantMistake(t, err, "absent.jar", "does not exist")
}
