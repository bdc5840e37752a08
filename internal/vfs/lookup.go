package vfs

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

const (
	maxLinkDepth = 40
	// MaxName is the length of the longest file name.
	MaxName = 255
)

// entry is a name in a folder, and what it names, which is nil if it is free.
type entry struct {
	// folders leads from the root to the folder that holds the name. The root itself has none.
	folders []*node
	path    string
	node    *node
}

func (e entry) folder() *node { return e.folders[len(e.folders)-1] }
func (e entry) name() string  { return path.Base(e.path) }

// adopt reads a real file's status. Each is read once, so the model sees one version of it.
func (m *Model) adopt(origin string) (*node, error) {
	info, err := Real{}.Stat(origin, false)
	if err != nil {
		return nil, err
	}
	inode := hash.Name(origin)
	if info.Links > 1 && !info.Is(syscall.S_IFDIR) {
		inode = hash.Derive(info.Device, info.Inode)
	}
	// Reading may move the real time of access, which must not tell two machines apart.
	info.Device, info.Inode, info.Accessed = modelDevice, inode>>1|1, info.Modified
	if known := m.adopted[info.Inode]; known != nil {
		return known, nil
	}
	n := &node{model: m, status: status{Info: info}, origin: origin}
	switch {
	case info.Is(syscall.S_IFDIR):
		n.children = map[string]*node{}
	case info.Is(syscall.S_IFLNK):
		target, err := Real{}.ReadLink(origin)
		if err != nil {
			return nil, err
		}
		n.data, n.loaded = []byte(target), true
	}
	m.adopted[info.Inode] = n
	return n, nil
}

func (m *Model) admit(origin string, lists bool) error {
	if m.Gate == nil {
		return nil
	}
	return m.Gate.Admit(origin, lists)
}

func (n *node) child(name string) (*node, error) {
	if len(name) > MaxName {
		return nil, syscall.ENAMETOOLONG
	}
	if n.restricted {
		if err := n.permits(Executable); err != nil {
			return nil, err
		}
	}
	child, known := n.children[name]
	if known || n.origin == "" {
		return child, nil
	}
	if err := n.model.admit(path.Join(n.origin, name), false); err != nil {
		return nil, err
	}
	child, err := n.model.adopt(path.Join(n.origin, name))
	if err != nil && !errors.Is(err, syscall.ENOENT) {
		return nil, err
	}
	n.children[name] = child
	return child, nil
}

func (n *node) list() (names []string, err error) {
	if n.origin != "" && n.realNames == nil {
		if err := n.model.admit(n.origin, true); err != nil {
			return nil, err
		} else if names, err = (Real{}).List(n.origin); err != nil {
			return nil, err
		}
		n.realNames = names
	}
	names = slices.AppendSeq(slices.Clone(n.realNames), maps.Keys(n.children))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		child, known := n.children[name]
		return known && child == nil
	}), nil
}

// locate walks a path whose last name need not exist.
func (m *Model) locate(name string, follow bool) (entry, error) {
	if name == "" {
		return entry{}, syscall.ENOENT
	}
	if !path.IsAbs(name) {
		name = m.workingFolder + "/" + name
	}
	root := entry{path: "/", node: m.root}
	at, rest := root, strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		name, rest = rest[0], rest[1:]
		switch {
		case at.node == nil:
			return entry{}, syscall.ENOENT
		case !at.node.Is(syscall.S_IFDIR):
			return entry{}, syscall.ENOTDIR
		case name == ".." && len(at.folders) > 0:
			at = entry{at.folders[:len(at.folders)-1], path.Dir(at.path), at.folder()}
		case name != "" && name != "." && name != "..":
			child, err := at.node.child(name)
			if err != nil {
				return entry{}, err
			}
			if child == nil || !child.Is(syscall.S_IFLNK) || len(rest) == 0 && !follow {
				at = entry{append(at.folders, at.node), path.Join(at.path, name), child}
				continue
			}
			if links++; links > maxLinkDepth {
				return entry{}, syscall.ELOOP
			}
			target := string(child.data)
			if rest = append(strings.Split(target, "/"), rest...); path.IsAbs(target) {
				at = root
			}
		}
	}
	return at, nil
}

// find walks the path of a file that must exist.
func (m *Model) find(name string, follow bool) (entry, error) {
	e, err := m.locate(name, follow)
	if err == nil && e.node == nil {
		err = syscall.ENOENT
	}
	return e, err
}

// changeable checks that an entry may be made or removed.
func (e entry) changeable() error {
	if len(e.folders) == 0 {
		return syscall.EBUSY
	}
	return e.folder().permits(Writable | Executable)
}

// bind makes an entry name another node, or nothing.
func (e entry) bind(n *node) {
	folder, name := e.folder(), e.name()
	sum := func(n *node) hash.Sum {
		if n == nil {
			return hash.Sum{}
		}
		return hash.Pair(hash.Derive(folder.Inode, hash.Name(name)), n.Inode)
	}
	put(folder.model, folder.children, name, n, sum(n).Minus(sum(e.node)))
	folder.edit(func(s *status) { s.Modified = folder.model.now })
	if n != nil {
		n.edit(func(s *status) { s.Links++ })
	}
	if e.node != nil {
		e.node.edit(func(s *status) { s.Links-- })
	}
}
