package classpath

import (
	"archive/zip"
	"errors"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	manifestName   = "META-INF/MANIFEST.MF"
	versionsFolder = "META-INF/versions/"
)

// jar is a class path entry that is a zip archive.
type jar struct {
	file     string
	archive  *zip.ReadCloser
	members  map[string]*zip.File
	manifest manifest
}

func openJar(file string, release int) (*jar, error) {
	archive, err := zip.OpenReader(file)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is ever extracted
		return nil, mistake("cannot read %s as a jar: %v; rebuild it, or take it off the class path", file, err)
	}
	j := &jar{file: file, archive: archive, members: make(map[string]*zip.File, len(archive.File))}
	for _, member := range archive.File {
		j.members[member.Name] = member
		if strings.EqualFold(member.Name, manifestName) {
			j.members[manifestName] = member
		}
	}
	text, err := j.read(manifestName)
	if err != nil {
		_ = j.close()
		return nil, err
	}
	j.manifest = parseManifest(string(text))
	if strings.EqualFold(j.manifest["multi-release"], "true") {
		j.selectVersions(release)
	}
	return j, nil
}

// selectVersions replaces each member by its newest version that a release can use.
func (j *jar) selectVersions(release int) {
	const oldestVersion = 8
	selected := map[string]int{}
	for _, member := range j.archive.File {
		rest, ok := strings.CutPrefix(member.Name, versionsFolder)
		if !ok {
			continue
		}
		number, name, _ := strings.Cut(rest, "/")
		if version, err := strconv.Atoi(number); err == nil && version >= max(oldestVersion, selected[name]) && version <= release {
			selected[name], j.members[name] = version, member
		}
	}
}

func (j *jar) path() string { return j.file }
func (j *jar) close() error { return j.archive.Close() }

func (j *jar) files() iter.Seq[string] { return slices.Values(slices.Sorted(maps.Keys(j.members))) }

func (j *jar) read(name string) ([]byte, error) {
	member := j.members[name]
	if member == nil {
		return nil, nil
	}
	data, err := inflate(member)
	if err != nil {
		return nil, mistake("cannot read %s in %s: %v; rebuild the jar, or take it off the class path", member.Name, j.file, err)
	}
	return data, nil
}

func inflate(member *zip.File) ([]byte, error) {
	stream, err := member.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.Close() }()
	return readExactly(stream, member.UncompressedSize64)
}

// Manifest returns the text of the manifest of an entry that Class has named; nil if it has none.
func (p *Path) Manifest(entry string) []byte {
	for _, s := range p.sources {
		if j, ok := s.(*jar); ok && j.file == entry {
			text, _ := j.read(manifestName) // it was read without error when the jar was opened
			return text
		}
	}
	return nil
}

// MainClass returns the class that a jar's manifest names, as Java writes it: "shop.Main".
func MainClass(jar string) (string, error) {
	if !exists(jar) {
		return "", mistake("the jar %s does not exist; check its name, or build it first", jar)
	}
	j, err := openJar(jar, 0)
	if err != nil {
		return "", err
	}
	defer func() { _ = j.close() }()
	name := j.manifest["main-class"]
	if name == "" {
		return "", mistake("%s has no Main-Class in its manifest; give it as --classpath and name the class to run", jar)
	}
	return strings.ReplaceAll(name, "/", "."), nil
}
