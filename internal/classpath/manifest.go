package classpath

import (
	"net/url"
	"path/filepath"
	"strings"
)

// manifest holds the main section of a jar's manifest, by lower-case name.
type manifest map[string]string

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func parseManifest(text string) manifest {
	section, _, _ := strings.Cut(lineEnds.Replace(text), "\n\n")
	m := manifest{}
	for line := range strings.Lines(strings.ReplaceAll(section, "\n ", "")) {
		if name, value, ok := strings.Cut(line, ":"); ok {
			m[strings.ToLower(name)] = strings.TrimSpace(value)
		}
	}
	return m
}

// classPath returns the local files among the URLs of Class-Path, which are relative to dir.
func (m manifest) classPath(dir string) []string {
	var paths []string
	for field := range strings.FieldsSeq(m["class-path"]) {
		u, err := url.Parse(field)
		if err != nil || u.Scheme != "" && u.Scheme != "file" || u.Host != "" && u.Host != "localhost" {
			continue
		}
		path := filepath.FromSlash(u.Path + u.Opaque)
		if path != "" && filepath.VolumeName(path[1:]) != "" { // file:/C:/lib
			path = path[1:]
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		paths = append(paths, filepath.Clean(path))
	}
	return paths
}
