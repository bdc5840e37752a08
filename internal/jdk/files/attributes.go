package files

import (
	"maps"
	"os/user"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vfs"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const extendedAttributes = "a file's extended attributes"

func registerAttributes(l *vm.Library) {
	l.Class("sun/nio/fs/LinuxUserDefinedFileAttributeView").Native("<init>", host.Refuse(extendedAttributes))
	l.Class("jdk/internal/misc/VM").
		Native("getuid geteuid", func(c *vm.Call) { c.ReturnLong(int64(syscall.Geteuid())) }).
		Native("getgid getegid", func(c *vm.Call) { c.ReturnLong(int64(syscall.Getegid())) })
	l.Class("sun/nio/fs/UnixFileAttributes").Native("lastModifiedTime", func(c *vm.Call) {
		noteTimeRead(c, int64(c.Get(c.Ref(0), "st_mtime_sec"))*int64(time.Second))
		c.Proceed()
	})
}

func noteTimeRead(c *vm.Call, modified int64) {
	if modified == writeTime {
		c.Assume("A write does not move a file's time of modification beyond the start of the execution.")
	}
}

// attributeCalls has the system calls that read and change what a file's inode holds.
func attributeCalls() map[string]vm.Native {
	const changesMode = writesNames | writesFile
	mode := func(c *vm.Call, arg int) vfs.Change { return vfs.Change{Mode: new(uint32(c.Int(arg)))} }
	owner := func(c *vm.Call) vfs.Change { return vfs.Change{Owner: &[2]int{c.Int(1), c.Int(2)}} }
	times := func(c *vm.Call, arg int, unit time.Duration) vfs.Change {
		return vfs.Change{Times: &[2]int64{c.Long(arg) * int64(unit), c.Long(arg+1) * int64(unit)}}
	}
	follows := func(c *vm.Call, arg int) bool { return c.Int(arg)&unix.AT_SYMLINK_NOFOLLOW == 0 }
	calls := map[string]vm.Native{
		"stat":    func(c *vm.Call) { stat(c, text(c, 0), true, c.Ref(1)) },
		"lstat":   func(c *vm.Call) { stat(c, text(c, 0), false, c.Ref(1)) },
		"fstatat": func(c *vm.Call) { stat(c, textAt(c, 0), follows(c, 2), c.Ref(3)) },
		"fstat": onNumber(readsFile, func(c *vm.Call, _ *world, d descriptor) error {
			info, err := d.file.Stat()
			fillAttributes(c, c.Ref(1), info)
			return err
		}),
		"stat1": onNames(readsNames, func(c *vm.Call, w *world) error {
			info, _ := w.Stat(text(c, 0), true)
			c.ReturnInt(int(info.Mode))
			return nil
		}),
		"exists": onNames(readsNames, func(c *vm.Call, w *world) error {
			c.ReturnBool(w.Access(text(c, 0), 0) == nil)
			return nil
		}),
		"access": onNames(readsNames, func(c *vm.Call, w *world) error { return answer(c, w.Access(text(c, 0), uint32(c.Int(1)))) }),

		"chmod":     func(c *vm.Call) { update(c, text(c, 0), true, mode(c, 1)) },
		"fchmodat":  func(c *vm.Call) { update(c, textAt(c, 0), follows(c, 3), mode(c, 2)) },
		"chown":     func(c *vm.Call) { update(c, text(c, 0), true, owner(c)) },
		"lchown":    func(c *vm.Call) { update(c, text(c, 0), false, owner(c)) },
		"utimes":    func(c *vm.Call) { update(c, text(c, 0), true, times(c, 1, time.Microsecond)) },
		"lutimes":   func(c *vm.Call) { update(c, text(c, 0), false, times(c, 1, time.Microsecond)) },
		"utimensat": func(c *vm.Call) { update(c, textAt(c, 0), follows(c, 4), times(c, 2, time.Nanosecond)) },
		"fchmod":    onNumber(changesMode, func(c *vm.Call, _ *world, d descriptor) error { return d.file.Update(mode(c, 1)) }),
		"fchown":    onNumber(changesMode, func(c *vm.Call, _ *world, d descriptor) error { return d.file.Update(owner(c)) }),
		"futimes":   onNumber(writesFile, func(c *vm.Call, _ *world, d descriptor) error { return d.file.Update(times(c, 1, time.Microsecond)) }),
		"futimens":  onNumber(writesFile, func(c *vm.Call, _ *world, d descriptor) error { return d.file.Update(times(c, 1, time.Nanosecond)) }),

		"fchmodatNoFollowSupported": host.Nothing,
	}
	maps.Copy(calls, principalCalls())
	maps.Copy(calls, extendedAttributeCalls())
	return calls
}

// answer makes an error's number the result, in the releases whose native does not throw it.
func answer(c *vm.Call, err error) error {
	if !strings.HasSuffix(c.Target.Descriptor, ")I") {
		return err
	}
	c.ReturnInt(int(errno(c, err)))
	return nil
}

func stat(c *vm.Call, path string, follow bool, attributes vm.Ref) {
	if w := stepOn(c, readsFile, path); w != nil {
		info, err := w.Stat(path, follow)
		fillAttributes(c, attributes, info)
		checkUnix(c, answer(c, err))
	}
}

func update(c *vm.Call, path string, follow bool, change vfs.Change) {
	if w := stepOn(c, writesNames|writesFile, path); w != nil {
		checkUnix(c, w.Update(path, follow, change))
	}
}

func fillAttributes(c *vm.Call, attributes vm.Ref, info vfs.Info) {
	for field, value := range map[string]uint64{
		"st_mode": uint64(info.Mode), "st_ino": info.Inode, "st_dev": info.Device, "st_nlink": uint64(info.Links),
		"st_uid": uint64(info.User), "st_gid": uint64(info.Group), "st_size": uint64(info.Size),
	} {
		c.Set(attributes, field, value)
	}
	for field, nanos := range map[string]int64{"st_atime": info.Accessed, "st_mtime": info.Modified, "st_ctime": info.Modified} {
		moment := time.Unix(0, nanos)
		c.Set(attributes, field+"_sec", uint64(moment.Unix()))
		c.Set(attributes, field+"_nsec", uint64(moment.Nanosecond()))
	}
}

// principalCalls looks up users and groups.
func principalCalls() map[string]vm.Native {
	returnID := func(c *vm.Call, id string) {
		number, _ := strconv.Atoi(id)
		c.ReturnInt(number)
	}
	return map[string]vm.Native{
		"getpwuid": func(c *vm.Call) {
			found, err := user.LookupId(strconv.Itoa(c.Int(0)))
			checkUnix(c, err)
			returnBytes(c, found.Username, nil)
		},
		"getgrgid": func(c *vm.Call) {
			found, err := user.LookupGroupId(strconv.Itoa(c.Int(0)))
			checkUnix(c, err)
			returnBytes(c, found.Name, nil)
		},
		"getpwnam": func(c *vm.Call) {
			c.ReturnInt(-1)
			if found, err := user.Lookup(text(c, 0)); err == nil {
				returnID(c, found.Uid)
			}
		},
		"getgrnam": func(c *vm.Call) {
			c.ReturnInt(-1)
			if found, err := user.LookupGroup(text(c, 0)); err == nil {
				returnID(c, found.Gid)
			}
		},
	}
}

// extendedAttributeCalls refuses all but the listing that copying a file asks for, which is empty.
func extendedAttributeCalls() map[string]vm.Native {
	refuse := host.Refuse(extendedAttributes)
	return map[string]vm.Native{"flistxattr": host.Nothing, "fgetxattr": refuse, "fsetxattr": refuse, "fremovexattr": refuse}
}
