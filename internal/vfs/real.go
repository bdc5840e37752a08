package vfs

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// Real is the host's own file system.
type Real struct{}

// Open implements System.
func (Real) Open(path string, flags int, mode uint32) (File, error) {
	fd, err := retry(func() (int, error) { return unix.Open(path, flags|unix.O_CLOEXEC, mode) })
	if err != nil {
		return nil, err
	}
	_, err = unix.Seek(fd, 0, 1)
	return &realFile{fd: fd, path: path, sequential: err != nil, appends: flags&unix.O_APPEND != 0}, nil
}

// Stat implements System.
func (Real) Stat(path string, follow bool) (Info, error) {
	var stat unix.Stat_t
	err := unix.Fstatat(unix.AT_FDCWD, path, &stat, linkFlag(follow))
	return describe(&stat), err
}

// List implements System.
func (Real) List(path string) ([]string, error) {
	entries, err := os.ReadDir(path)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

// ReadLink implements System.
func (Real) ReadLink(path string) (string, error) { return os.Readlink(path) }

// Resolve implements System.
func (r Real) Resolve(path string) (string, error) {
	if _, err := r.Stat(path, true); err != nil {
		return "", err
	}
	if !filepath.IsAbs(path) {
		folder, err := unix.Getwd()
		if err != nil {
			return "", err
		}
		path = folder + "/" + path // not cleaned, since ".." may follow a link
	}
	return filepath.EvalSymlinks(path)
}

// Access implements System.
func (Real) Access(path string, permissions uint32) error { return unix.Access(path, permissions) }

// MakeFolder implements System.
func (Real) MakeFolder(path string, mode uint32) error { return unix.Mkdir(path, mode) }

// Symlink implements System.
func (Real) Symlink(target, path string) error { return unix.Symlink(target, path) }

// Link implements System.
func (Real) Link(existing, path string) error { return unix.Link(existing, path) }

// Remove implements System.
func (Real) Remove(path string, folder bool) error {
	if folder {
		return unix.Rmdir(path)
	}
	return unix.Unlink(path)
}

// Rename implements System.
func (Real) Rename(from, to string) error { return unix.Rename(from, to) }

// Update implements System.
func (Real) Update(path string, follow bool, change Change) error {
	var errs [3]error
	if change.Mode != nil {
		errs[0] = unix.Fchmodat(unix.AT_FDCWD, path, *change.Mode, linkFlag(follow))
	}
	if change.Owner != nil {
		errs[1] = unix.Fchownat(unix.AT_FDCWD, path, change.Owner[0], change.Owner[1], linkFlag(follow))
	}
	if change.Times != nil {
		times := []unix.Timespec{unix.NsecToTimespec(change.Times[0]), unix.NsecToTimespec(change.Times[1])}
		errs[2] = unix.UtimesNanoAt(unix.AT_FDCWD, path, times, linkFlag(follow))
	}
	return errors.Join(errs[:]...)
}

func linkFlag(follow bool) int {
	if follow {
		return 0
	}
	return unix.AT_SYMLINK_NOFOLLOW
}

//nolint:unconvert // the widths differ between systems
func describe(stat *unix.Stat_t) Info {
	return Info{
		Device: uint64(stat.Dev), Inode: stat.Ino, Mode: uint32(stat.Mode), Links: uint32(stat.Nlink), User: stat.Uid, Group: stat.Gid,
		Size: stat.Size, Accessed: stat.Atim.Nano(), Modified: stat.Mtim.Nano(),
	}
}

func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return max(n, 0), err
		}
	}
}

type realFile struct {
	fd   int
	path string
	// sequential files, such as pipes and terminals, have no offsets.
	sequential, appends bool
}

func (f *realFile) ReadAt(data []byte, offset int64) (int, error) {
	return retry(func() (int, error) {
		if f.sequential {
			return unix.Read(f.fd, data)
		}
		return unix.Pread(f.fd, data, offset)
	})
}

func (f *realFile) WriteAt(data []byte, offset int64) error {
	for len(data) > 0 {
		n, err := retry(func() (int, error) {
			if f.sequential || f.appends {
				return unix.Write(f.fd, data)
			}
			return unix.Pwrite(f.fd, data, offset)
		})
		if err != nil {
			return err
		}
		data, offset = data[n:], offset+int64(n)
	}
	return nil
}

func (f *realFile) Stat() (Info, error) {
	var stat unix.Stat_t
	err := unix.Fstat(f.fd, &stat)
	return describe(&stat), err
}

// Update goes by the path, because not every system can set an open file's times exactly.
func (f *realFile) Update(change Change) error { return Real{}.Update(f.path, true, change) }

func (f *realFile) Lock(kind int16, offset, length int64, wait bool) error {
	command := unix.F_SETLK
	if wait {
		command = unix.F_SETLKW
	}
	return unix.FcntlFlock(uintptr(f.fd), command, &unix.Flock_t{Type: kind, Start: offset, Len: length})
}

func (f *realFile) Truncate(size int64) error { return unix.Ftruncate(f.fd, size) }
func (f *realFile) Sync() error               { return unix.Fsync(f.fd) }
func (f *realFile) Close() error              { return unix.Close(f.fd) }
