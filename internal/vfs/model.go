package vfs

import (
	"errors"
	"os"
	"slices"
	"syscall"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

const (
	superuser   = 0
	umask       = 0o022
	modelDevice = 1
	folderSize  = 4096
)

// Journal is told of each change to a model: what it adds to a fingerprint, and how to undo it.
// The changes that lead to equal files add up to equal sums.
type Journal func(delta hash.Sum, undo func())

// Gate may refuse, with Unmodelled, a look at a real file or the listing of a real folder. Any worker may call it.
type Gate interface {
	Admit(path string, lists bool) error
	// Environment gives the program's variables, unless they are not to be had.
	Environment() (variables []string, known bool)
}

// Model is a file system that starts as a view of the real one, and never changes the real one.
type Model struct {
	// Gate, if set, is shown each real file but the root before the model looks at it.
	Gate Gate

	journal       Journal
	now           int64
	root          *node
	workingFolder string
	user, group   uint32
	// adopted holds the real files by their inode numbers, which are odd; made has the even ones in use.
	adopted map[uint64]*node
	made    map[uint64]bool
}

// NewModel returns a model in which every write happens at one time, now.
func NewModel(journal Journal, now int64) (*Model, error) {
	m := &Model{journal: journal, now: now, user: uint32(os.Geteuid()), group: uint32(os.Getegid()), adopted: map[uint64]*node{}, made: map[uint64]bool{}}
	var errs [2]error
	m.root, errs[0] = m.adopt("/")
	m.workingFolder, errs[1] = syscall.Getwd()
	return m, errors.Join(errs[:]...)
}

// create makes a node at a free entry.
func (m *Model) create(e entry, mode uint32) (*node, error) {
	if e.node != nil {
		return nil, syscall.EEXIST
	}
	if err := e.changeable(); err != nil {
		return nil, err
	}
	n := m.newNode(e.path, mode)
	e.bind(n)
	return n, nil
}

// newNode numbers a node by its path, not by a counter.
func (m *Model) newNode(path string, mode uint32) *node {
	inode := hash.Name(path) >> 2 << 1
	for m.made[inode] {
		inode += 2
	}
	put(m, m.made, inode, true, hash.Sum{})
	info := Info{Device: modelDevice, Inode: inode, Mode: mode, User: m.user, Group: m.group, Accessed: m.now, Modified: m.now}
	n := &node{model: m, status: status{Info: info, restricted: true}, loaded: true}
	if n.Is(syscall.S_IFDIR) {
		n.children, n.Size = map[string]*node{}, folderSize
	}
	return n
}

// Open implements System.
func (m *Model) Open(path string, flags int, mode uint32) (File, error) {
	creates := flags&syscall.O_CREAT != 0
	exclusive := creates && flags&syscall.O_EXCL != 0
	e, err := m.locate(path, !exclusive && flags&syscall.O_NOFOLLOW == 0)
	n := e.node
	switch {
	case err != nil:
	case exclusive || creates && n == nil:
		n, err = m.create(e, syscall.S_IFREG|mode&PermissionBits&^umask)
	case n == nil:
		err = syscall.ENOENT
	default:
		err = n.prepare(flags)
	}
	if err != nil {
		return nil, err
	}
	n.edit(func(s *status) { s.opens++ })
	return n, nil
}

// prepare checks that an existing node may be opened, and truncates it if that is asked.
func (n *node) prepare(flags int) error {
	needs := map[int]uint32{syscall.O_RDONLY: Readable, syscall.O_WRONLY: Writable, syscall.O_RDWR: Readable | Writable}[flags&syscall.O_ACCMODE]
	switch {
	case n.Is(syscall.S_IFLNK):
		return syscall.ELOOP
	case n.Is(syscall.S_IFDIR) && needs != Readable:
		return syscall.EISDIR
	case !n.Is(syscall.S_IFDIR) && flags&syscall.O_DIRECTORY != 0:
		return syscall.ENOTDIR
	case !n.Is(syscall.S_IFDIR) && !n.Is(syscall.S_IFREG):
		return Unmodelled("opening the device or pipe " + n.origin)
	}
	if err := n.permits(needs); err != nil || flags&syscall.O_TRUNC == 0 || needs == Readable {
		return err
	}
	return n.Truncate(0)
}

// Stat implements System.
func (m *Model) Stat(path string, follow bool) (Info, error) {
	e, err := m.find(path, follow)
	if err != nil {
		return Info{}, err
	}
	return e.node.Info, nil
}

// List implements System.
func (m *Model) List(path string) ([]string, error) {
	e, err := m.find(path, true)
	if err == nil {
		err = e.node.prepare(syscall.O_RDONLY | syscall.O_DIRECTORY)
	}
	if err != nil {
		return nil, err
	}
	return e.node.list()
}

// ReadLink implements System.
func (m *Model) ReadLink(path string) (string, error) {
	e, err := m.find(path, false)
	if err != nil {
		return "", err
	}
	if !e.node.Is(syscall.S_IFLNK) {
		return "", syscall.EINVAL
	}
	return string(e.node.data), nil
}

// Resolve implements System.
func (m *Model) Resolve(path string) (string, error) {
	e, err := m.find(path, true)
	return e.path, err
}

// Access implements System.
func (m *Model) Access(path string, permissions uint32) error {
	e, err := m.find(path, true)
	if err != nil || permissions == 0 {
		return err
	}
	return e.node.permits(permissions)
}

// MakeFolder implements System.
func (m *Model) MakeFolder(path string, mode uint32) error {
	e, err := m.locate(path, false)
	if err == nil {
		_, err = m.create(e, syscall.S_IFDIR|mode&PermissionBits&^umask)
	}
	return err
}

// Symlink implements System.
func (m *Model) Symlink(target, path string) error {
	e, err := m.locate(path, false)
	if err != nil {
		return err
	}
	if target == "" {
		return syscall.ENOENT
	}
	n, err := m.create(e, syscall.S_IFLNK|0o777)
	if err != nil {
		return err
	}
	return n.WriteAt([]byte(target), 0)
}

// Link implements System.
func (m *Model) Link(existing, path string) error {
	source, err := m.find(existing, false)
	if err != nil {
		return err
	}
	target, err := m.locate(path, false)
	switch {
	case err != nil:
		return err
	case target.node != nil:
		return syscall.EEXIST
	case source.node.Is(syscall.S_IFDIR):
		return syscall.EPERM
	}
	if err = target.changeable(); err == nil {
		target.bind(source.node)
	}
	return err
}

// removable checks that an entry may give way, to nothing or to a file of the same sort.
func (e entry) removable(folder bool) error {
	if err := e.changeable(); err != nil || e.node == nil {
		return err
	}
	switch isFolder := e.node.Is(syscall.S_IFDIR); {
	case isFolder && !folder:
		return syscall.EISDIR
	case !isFolder && folder:
		return syscall.ENOTDIR
	case !isFolder:
		return nil
	}
	names, err := e.node.list()
	if len(names) > 0 {
		return syscall.ENOTEMPTY
	}
	return err
}

// Remove implements System.
func (m *Model) Remove(path string, folder bool) error {
	e, err := m.find(path, false)
	if err != nil {
		return err
	}
	if err = e.removable(folder); err == nil {
		e.bind(nil)
	}
	return err
}

// Rename implements System.
func (m *Model) Rename(from, to string) error {
	source, err := m.find(from, false)
	if err != nil {
		return err
	}
	target, err := m.locate(to, false)
	switch {
	case err != nil || target.node == source.node:
		return err
	case slices.Contains(target.folders, source.node):
		return syscall.EINVAL
	}
	if err = errors.Join(source.changeable(), target.removable(source.node.Is(syscall.S_IFDIR))); err == nil {
		target.bind(source.node)
		source.bind(nil)
	}
	return err
}

// Update implements System.
func (m *Model) Update(path string, follow bool, change Change) error {
	e, err := m.find(path, follow)
	if err != nil {
		return err
	}
	return e.node.Update(change)
}
