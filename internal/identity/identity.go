// Package identity tells whether two processes have the same JDK and the same build, and so see the same states.
package identity

import (
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

// JDK is by the content of the class library, wherever that lies.
func JDK(jdk *classpath.JDK) string {
	return fmt.Sprintf("JDK %d (%.12s)", jdk.Release, File(jdk.ImagePath()))
}

// Build is by the content of the running program.
var Build = sync.OnceValue(func() string {
	const running = "/proc/self/exe" // which an upgrade does not replace
	path := running
	if _, err := os.Stat(running); err != nil {
		path, _ = os.Executable()
	}
	return fmt.Sprintf("build %.12s", File(path))
})

// File is a digest of a file's content, or else says that there is none.
func File(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return "unreadable"
	}
	defer func() { _ = file.Close() }() // it was only read
	sum := xxh3.New()
	if _, err := io.Copy(sum, file); err != nil {
		return "unreadable"
	}
	return fmt.Sprintf("%032x", sum.Sum128().Bytes())
}
