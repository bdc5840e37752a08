package classpath

import "path/filepath"

// Through returns the path with its folders read by a function, which gives nil for an absent file.
// The view shares the path's jars, and needs no closing.
func (p *Path) Through(read func(file string) []byte) *Path {
	p.mu.RLock()
	defer p.mu.RUnlock()
	view := &Path{release: p.release, entries: p.entries, overrides: p.overrides}
	for _, s := range p.sources {
		if f, isFolder := s.(folder); isFolder {
			s = viewedFolder{f, read}
		}
		view.sources = append(view.sources, s)
	}
	return view
}

type viewedFolder struct {
	folder
	readFile func(file string) []byte
}

func (f viewedFolder) read(name string) ([]byte, error) {
	return f.readFile(filepath.Join(f.path(), name)), nil
}
