package vfs

import (
	"io"
	"os"
	"slices"
	"syscall"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

const (
	// blockSize is the unit in which contents are hashed, so a write costs about what it writes.
	blockSize = 256
	// cachedSize is the largest real file that is kept in memory merely for being read.
	cachedSize = 1 << 20
	// maxSize is the largest file that the model can change.
	maxSize = 1 << 30

	tooLarge = Unmodelled("writing to a file of more than 1 GiB")
)

// node is a file, folder or link of the model. It is also the File that Open returns.
type node struct {
	model *Model
	status
	// origin is the real path that the node was read from, or "" if the program made it.
	origin string
	// data is a file's contents or a link's target, once loaded.
	data   []byte
	loaded bool
	// children holds the entries of a folder that have been looked up or changed; nil is absent.
	children map[string]*node
	// realNames caches the origin's listing.
	realNames []string
}

type status struct {
	Info
	opens uint32
	// restricted is set once the mode, and not the real file, decides what is permitted.
	restricted bool
}

func (s *status) sum() hash.Sum {
	if s.Links == 0 && s.opens == 0 {
		return hash.Sum{}
	}
	words := []uint64{s.Inode, uint64(s.Mode)<<32 | uint64(s.Links), uint64(s.User)<<32 | uint64(s.Group), uint64(s.Size), uint64(s.Accessed), uint64(s.Modified), uint64(s.opens) << 1}
	if s.restricted {
		words[len(words)-1]++
	}
	return hash.Words(words)
}

// edit changes a node's status. A node that can no longer be reached leaves no trace.
func (n *node) edit(change func(*status)) {
	old := n.status
	if change(&n.status); n.status == old {
		return
	}
	n.model.journal(n.sum().Minus(old.sum()), func() { n.status = old })
	if n.Links == 0 && n.opens == 0 && n.origin == "" {
		n.splice(0, nil, 0)
		put(n.model, n.model.made, n.Inode, false, hash.Sum{})
	}
}

// put changes a map, in which the zero value stands for no entry.
func put[K, V comparable](m *Model, table map[K]V, key K, value V, delta hash.Sum) {
	old := table[key]
	table[key] = value
	m.journal(delta, func() { table[key] = old })
}

func (n *node) load() error {
	if n.loaded {
		return nil
	}
	if n.Size > maxSize {
		return tooLarge
	}
	data, err := os.ReadFile(n.origin)
	n.data, n.loaded = data, err == nil
	return err
}

// sumBlocks hashes the blocks that hold a range of the contents.
func (n *node) sumBlocks(from, to int) (sum hash.Sum) {
	for at := from - from%blockSize; at < min(to, len(n.data)); at += blockSize {
		block, place := hash.Bytes(n.data[at:min(at+blockSize, len(n.data))]), hash.Derive(n.Inode, uint64(at))
		sum = sum.Plus(hash.Words([]uint64{place, block.Lo, block.Hi}))
	}
	return sum
}

// splice gives the loaded contents a size, and then copies data into them.
func (n *node) splice(offset int, data []byte, size int) {
	oldSize := len(n.data)
	from, to := min(offset, oldSize), offset+len(data)
	if size != oldSize {
		to = max(size, oldSize)
	}
	before, overwritten := n.sumBlocks(from, to), slices.Clone(n.data[from:min(to, oldSize)])
	n.resize(size)
	copy(n.data[offset:], data)
	n.model.journal(n.sumBlocks(from, to).Minus(before), func() {
		n.resize(oldSize)
		copy(n.data[from:], overwritten)
	})
}

func (n *node) resize(size int) {
	n.data = append(n.data[:min(size, len(n.data))], make([]byte, max(size-len(n.data), 0))...)
}

func (n *node) write(offset int64, data []byte, size int64) error {
	if size > maxSize || offset > maxSize {
		return tooLarge
	}
	n.splice(int(offset), data, int(size))
	n.edit(func(s *status) { s.Size, s.Modified = size, n.model.now })
	return nil
}

func (n *node) ReadAt(data []byte, offset int64) (int, error) {
	if n.Is(syscall.S_IFDIR) {
		return 0, syscall.EISDIR
	}
	if !n.loaded && n.Size > cachedSize {
		return readReal(n.origin, data, offset)
	}
	err := n.load()
	return copy(data, n.data[min(offset, int64(len(n.data))):]), err
}

// readReal keeps no descriptor, since backtracking would never close it.
func readReal(path string, data []byte, offset int64) (int, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	count, err := file.ReadAt(data, offset)
	if err == io.EOF {
		err = nil
	}
	return count, err
}

func (n *node) WriteAt(data []byte, offset int64) error {
	if err := n.load(); err != nil || len(data) == 0 {
		return err
	}
	return n.write(offset, data, max(int64(len(n.data)), offset+int64(len(data))))
}

func (n *node) Truncate(size int64) error {
	if size < 0 {
		return syscall.EINVAL
	}
	if err := n.load(); err != nil {
		return err
	}
	return n.write(size, nil, size)
}

func (n *node) Update(change Change) error {
	user := n.model.user
	givesAway := change.Owner != nil && change.Owner[0] >= 0 && uint32(change.Owner[0]) != user
	if user != superuser && (n.User != user || givesAway) {
		return syscall.EPERM
	}
	n.edit(func(s *status) {
		if change.Mode != nil {
			s.Mode, s.restricted = s.Mode&^PermissionBits|*change.Mode&PermissionBits, true
		}
		if change.Owner != nil && change.Owner[0] >= 0 {
			s.User = uint32(change.Owner[0])
		}
		if change.Owner != nil && change.Owner[1] >= 0 {
			s.Group = uint32(change.Owner[1])
		}
		if change.Times != nil {
			s.Accessed, s.Modified = change.Times[0], change.Times[1]
		}
	})
	return nil
}

func (n *node) permits(permissions uint32) error {
	granted := n.Mode
	switch {
	case !n.restricted:
		return Real{}.Access(n.origin, permissions)
	case n.model.user == superuser && (n.Is(syscall.S_IFDIR) || n.Mode&0o111 != 0):
		return nil
	case n.model.user == superuser:
		granted = Readable | Writable
	case n.model.user == n.User:
		granted >>= 6
	case n.model.group == n.Group:
		granted >>= 3
	}
	if permissions&^granted != 0 {
		return syscall.EACCES
	}
	return nil
}

func (n *node) Close() error {
	n.edit(func(s *status) { s.opens-- })
	return nil
}

func (n *node) Stat() (Info, error) { return n.Info, nil }
func (n *node) Sync() error         { return nil }

// Lock always succeeds: locks exclude only other processes, and the model has none.
func (n *node) Lock(int16, int64, int64, bool) error { return nil }
