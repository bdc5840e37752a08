// Package vfs is the file system that a program sees: the real one, or a model that reads the real
// one and keeps every change to itself.
//
// Flags, modes and errors are the host's (syscall.O_RDWR, syscall.ENOENT), because the JDK that
// uses them was built for the host.
package vfs

import "syscall"

// System is a file system. A relative path starts at the working folder.
type System interface {
	Open(path string, flags int, mode uint32) (File, error)
	// Stat describes a file. With follow, a symbolic link stands for its target.
	Stat(path string, follow bool) (Info, error)
	// List returns the names in a folder, sorted.
	List(path string) ([]string, error)
	ReadLink(path string) (string, error)
	// Resolve returns the absolute path of an existing file, free of symbolic links.
	Resolve(path string) (string, error)
	// Access checks a set of the permissions Readable, Writable and Executable.
	Access(path string, permissions uint32) error

	MakeFolder(path string, mode uint32) error
	Symlink(target, path string) error
	Link(existing, path string) error
	// Remove removes an empty folder, or else anything but a folder.
	Remove(path string, folder bool) error
	Rename(from, to string) error
	Update(path string, follow bool, change Change) error
}

// File is an open file. It has no position: that belongs to the descriptor.
type File interface {
	// ReadAt returns 0 and no error at the end of the file.
	ReadAt(data []byte, offset int64) (int, error)
	WriteAt(data []byte, offset int64) error
	Truncate(size int64) error
	Stat() (Info, error)
	Update(change Change) error
	// Lock takes or releases an advisory lock, whose kind is such as syscall.F_WRLCK.
	Lock(kind int16, offset, length int64, wait bool) error
	Sync() error
	Close() error
}

// The permissions, as a mode has them for others.
const (
	Executable = 1 << iota
	Writable
	Readable
)

// PermissionBits is the part of a mode that can be changed.
const PermissionBits = 0o7777

// Info describes a file. Times are in nanoseconds since 1970.
type Info struct {
	Device, Inode            uint64
	Mode, Links, User, Group uint32
	Size, Accessed, Modified int64
}

// Is reports whether the file is of a kind such as syscall.S_IFDIR.
func (i Info) Is(kind uint32) bool { return i.Mode&syscall.S_IFMT == kind }

// Change is new metadata for a file. What is nil stays as it is.
type Change struct {
	Mode *uint32
	// Owner is a user and a group; -1 leaves one as it is.
	Owner *[2]int
	// Times are those of access and of modification.
	Times *[2]int64
}

// Unmodelled is the error for what the model cannot represent. It is a phrase that names it.
type Unmodelled string

func (u Unmodelled) Error() string { return string(u) }
