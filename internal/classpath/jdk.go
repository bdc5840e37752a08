package classpath

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/sojourner-mc/sojourner/internal/classfile"
)

// The releases of Java whose class libraries can run.
const (
	OldestRelease = 11
	NewestRelease = 25
)

// majorOfReleaseZero converts between class file versions and releases.
const majorOfReleaseZero = 44

// homeFolders are the places of a JDK's real home: in itself, a conda prefix or a macOS bundle.
var homeFolders = []string{".", "lib/jvm", "Library/lib/jvm", "Contents/Home", "libexec/openjdk.jdk/Contents/Home"}

var chooseJDK = fmt.Sprintf("name a JDK from %d to %d with --jdk or JAVA_HOME", OldestRelease, NewestRelease)

// JDK is an installed Java class library. The bytes that it returns must not be modified.
type JDK struct {
	Home    string // absolute, with symbolic links resolved
	Release int    // such as 17

	data     []byte
	image    *image
	identity string
	damage   atomic.Pointer[error]
}

// FindJDK opens the JDK in a folder. For "" it uses JAVA_HOME, or else the java on PATH.
func FindJDK(dir string) (*JDK, error) {
	shown := dir
	if dir == "" {
		var err error
		if dir, shown, err = defaultJDK(); err != nil {
			return nil, err
		}
	}
	for _, folder := range homeFolders {
		home := filepath.Join(dir, folder)
		if info, err := os.Stat(imagePath(home)); err == nil && info.Mode().IsRegular() {
			return openJDK(resolve(home), info)
		}
	}
	switch {
	case !exists(dir):
		return nil, mistake("the JDK folder %s does not exist; %s", shown, chooseJDK)
	case exists(filepath.Join(dir, "lib", "rt.jar")), exists(filepath.Join(dir, "jre", "lib", "rt.jar")):
		return nil, mistake("%s is Java 8 or older; %s", shown, chooseJDK)
	}
	return nil, mistake("%s is not a JDK: it has no lib/modules; %s", shown, chooseJDK)
}

// defaultJDK also returns the folder's name for messages, which says where it came from.
func defaultJDK() (dir, shown string, err error) {
	if dir = os.Getenv("JAVA_HOME"); dir != "" {
		return dir, dir + " (from JAVA_HOME)", nil
	}
	java, err := exec.LookPath("java")
	if err != nil {
		return "", "", mistake("found no JDK: JAVA_HOME is not set and there is no java on PATH; "+
			"install one (on Debian or Ubuntu: apt install default-jdk-headless), or %s", chooseJDK)
	}
	dir = filepath.Dir(filepath.Dir(resolve(java)))
	return dir, dir + " (from the java on PATH)", nil
}

// ImagePath is that of lib/modules.
func (j *JDK) ImagePath() string { return imagePath(j.Home) }

func imagePath(home string) string { return filepath.Join(home, "lib", "modules") }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

func resolve(path string) string {
	path = absolute(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func openJDK(home string, info os.FileInfo) (*JDK, error) {
	j := &JDK{Home: home, identity: fmt.Sprintf("%s:%d:%d", home, info.Size(), info.ModTime().UnixNano())}
	if err := j.load(info.Size()); err != nil {
		return nil, j.unreadable(err)
	}
	if j.Release < OldestRelease || j.Release > NewestRelease {
		return nil, mistake("%s is Java %d, which is not supported; %s", home, j.Release, chooseJDK)
	}
	return j, nil
}

func (j *JDK) load(size int64) (err error) {
	if j.data, err = mapFile(imagePath(j.Home), size); err != nil {
		return err
	}
	if j.image, err = parseImage(j.data); err != nil {
		return err
	}
	object, err := j.image.resource("/java.base/java/lang/Object.class")
	if err != nil {
		return err
	}
	major, _, ok := classfile.Version(object)
	if !ok {
		return errors.New("it has no valid java.lang.Object")
	}
	j.Release = int(major) - majorOfReleaseZero
	return nil
}

func (j *JDK) unreadable(cause error) error {
	return mistake("cannot read %s: %v; reinstall that JDK, or %s", imagePath(j.Home), cause, chooseJDK)
}

func (j *JDK) note(err error) {
	if err != nil {
		damage := j.unreadable(err)
		j.damage.CompareAndSwap(nil, &damage)
	}
}

// Err returns the first damage that made a look-up in the image fail, or nil.
// Checking the whole image when it is opened would slow every run.
func (j *JDK) Err() error {
	if damage := j.damage.Load(); damage != nil {
		return *damage
	}
	return nil
}

// Class returns the bytes of a class such as "java/lang/String", and the name of its module.
func (j *JDK) Class(internalName string) (data []byte, module string, ok bool) {
	slash := strings.LastIndexByte(internalName, '/')
	if slash < 0 {
		return nil, "", false
	}
	if module = j.ModuleOf(internalName[:slash]); module == "" {
		return nil, "", false
	}
	if data, ok = j.Resource("/" + module + "/" + internalName + ".class"); !ok {
		return nil, "", false
	}
	return data, module, true
}

// ModuleOf returns the module that holds a package such as "java/lang", or "" if none does.
func (j *JDK) ModuleOf(packageInternalName string) string {
	module, err := j.image.moduleOf(packageInternalName)
	j.note(err)
	return module
}

// Resource returns an entry of the image, such as "/java.base/module-info.class".
func (j *JDK) Resource(fullImageName string) ([]byte, bool) {
	data, err := j.image.resource(fullImageName)
	j.note(err)
	return data, data != nil
}

// Image returns the whole of lib/modules.
func (j *JDK) Image() []byte { return j.data }

// Tool returns the path of a program such as "javac". A bare runtime may not have it.
func (j *JDK) Tool(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(j.Home, "bin", name)
}

// Identity returns a text that changes when the JDK does, for keys of caches.
func (j *JDK) Identity() string { return j.identity }

// ClassNames returns the internal names of all the image's classes, in no particular order.
func (j *JDK) ClassNames() []string {
	var names []string
	for i := range uint32(len(j.image.offsets) / 4) {
		loc, err := j.image.location(i)
		j.note(err)
		if parent := j.image.text(loc[attrParent]); len(parent) > 0 && string(j.image.text(loc[attrExtension])) == "class" {
			if module := string(j.image.text(loc[attrModule])); module != "packages" && module != "modules" {
				names = append(names, string(parent)+"/"+string(j.image.text(loc[attrBase])))
			}
		}
	}
	return names
}
