package classpath

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

// tinyImage returns an image that holds only java.lang.Object, packed if a method is named.
func tinyImage(major byte, method string) []byte {
	words := func(values ...uint32) []byte { return must(binary.Append(nil, binary.LittleEndian, values)) }
	texts := "\x00java.base\x00java/lang\x00Object\x00class\x00" + method + "\x00"
	content, packedSize := []byte{0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, major}, 0
	if method != "" {
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		must(w.Write(content))
		must(0, w.Close())
		content = slices.Concat(words(packedMagic, uint32(packed.Len()), 0, 8, 0, 34, 0), []byte{1}, packed.Bytes())
		packedSize = len(content)
	}
	loc := []byte{
		attrModule << 3, 1, attrParent << 3, 11, attrBase << 3, 21, attrExtension << 3, 28,
		attrPackedSize << 3, byte(packedSize), attrSize << 3, 8, 0,
	}
	index := words(imageMagic, imageMajor<<16, 0, 1, 1, uint32(len(loc)), uint32(len(texts)), 0xFFFFFFFF, 0)
	return slices.Concat(index, loc, []byte(texts), content)
}

func fakeJDK(t *testing.T, home string, image []byte) string {
	t.Helper()
	root := t.TempDir()
	write(t, imagePath(filepath.Join(root, home)), image)
	return root
}

func TestLayoutsAndCompression(t *testing.T) {
	for home, method := range map[string]string{".": "zip", "lib/jvm": "", "Contents/Home": ""} {
		root := fakeJDK(t, home, tinyImage(61, method))
		if jdk := must(FindJDK(root)); jdk.Release != 17 || jdk.Home != resolve(filepath.Join(root, home)) {
			t.Errorf("found Java %d in %s", jdk.Release, jdk.Home)
		}
	}
}

func TestUnusableJDKs(t *testing.T) {
	good := tinyImage(61, "")
	for phrase, image := range map[string][]byte{
		"is Java 10": tinyImage(54, ""), "is Java 26": tinyImage(70, ""), "compact-cp": tinyImage(61, "compact-cp"),
		"truncated": good[:len(good)-1], "not a module image": make([]byte, 100), "cannot read": {},
	} {
		_, err := FindJDK(fakeJDK(t, ".", image))
		wantMistake(t, err, phrase, "--jdk")
	}
	dir := t.TempDir()
	_, err := FindJDK(dir)
	wantMistake(t, err, dir, "not a JDK")
	write(t, filepath.Join(dir, "jre", "lib", "rt.jar"), nil)
	_, err = FindJDK(dir)
	wantMistake(t, err, "Java 8")
}

func TestDamageIsReportedWhenMet(t *testing.T) {
	data := tinyImage(61, "")
	jdk := &JDK{Home: "cut", image: must(parseImage(data[:len(data)-1]))}
	if _, ok := jdk.Resource("/absent"); ok || jdk.Err() != nil {
		t.Errorf("an absent resource: %v, %v", ok, jdk.Err())
	}
	jdk.Resource("/java.base/java/lang/Object.class")
	wantMistake(t, jdk.Err(), "cut", "truncated")
}

func TestDefaultJDK(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	t.Setenv("JAVA_HOME", filepath.Join(bin, "absent"))
	_, err := FindJDK("")
	wantMistake(t, err, "from JAVA_HOME", "does not exist")
	t.Setenv("JAVA_HOME", "")
	_, err = FindJDK("")
	wantMistake(t, err, "no java on PATH")
	if runtime.GOOS == "windows" {
		return
	}
	home := fakeJDK(t, ".", tinyImage(65, ""))
	must(0, os.Symlink(write(t, filepath.Join(home, "bin", "java"), nil), filepath.Join(bin, "java")))
	if release := must(FindJDK("")).Release; release != 21 {
		t.Errorf("found Java %d through the link", release)
	}
}

func FuzzImage(f *testing.F) {
	f.Add(tinyImage(61, ""), "/java.base/java/lang/Object.class")
	f.Add(tinyImage(61, "zip"), "/java.base/java/lang/Object.class")
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		im, err := parseImage(data)
		if err != nil {
			return
		}
		if content, err := im.resource(name); content != nil && err != nil {
			t.Fatalf("got both content and %v", err)
		}
		jdk := &JDK{image: im}
		for _, class := range append(jdk.ClassNames(), name) {
			jdk.Class(class)
		}
	})
}
