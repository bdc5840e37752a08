// Package javac compiles the Java API and .java targets with the user's JDK, and caches the results.
package javac

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Compiler runs the javac of one JDK. Making one touches no file.
type Compiler struct {
	jdk   *classpath.JDK
	cache cache
	api   builtAPI
}

// New returns a compiler, which must be closed after the last use of the jars that it made.
func New(jdk *classpath.JDK) *Compiler {
	return &Compiler{jdk: jdk, cache: userCache()}
}

// Close removes the jars that could not be kept in the cache.
func (c *Compiler) Close() error { return c.cache.close() }

// compilation is what one run of javac produced.
type compilation struct {
	classes map[string][]byte // by slash-separated file name
	// consulted holds the lines of javac's log that name a file it read.
	consulted []string
}

// run compiles into memory, by way of a temporary folder.
func (c *Compiler) run(ctx context.Context, what string, args ...string) (*compilation, error) {
	javac := c.jdk.Tool("javac")
	if _, err := exec.LookPath(javac); err != nil {
		return nil, inputErrorf("compiling %s needs javac, and the Java at %s has none.\n"+
			"Install a full JDK and name it with --jdk or JAVA_HOME.", what, c.jdk.Home)
	}
	out, err := temporaryFolder()
	if err != nil {
		return nil, err
	}
	defer removeTemporary(out)
	command := exec.CommandContext(ctx, javac, slices.Concat([]string{
		// javac is over in a second, so start-up time is all that counts.
		"-J-Xshare:auto", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData",
		// Its log is parsed, so it must not follow the locale.
		"-J-Duser.language=en", "-J-Dfile.encoding=UTF-8", "-J-Dstderr.encoding=UTF-8", "-verbose",
		"-g", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-Xlint:none", "-d", out,
	}, args)...)
	output, err := command.CombinedOutput()
	consulted, complaints := splitLog(string(output))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && len(complaints) == 0:
		return nil, inputErrorf("%s failed on %s: %v.\nCheck that the JDK works, or name another with --jdk.", javac, what, err)
	case err != nil:
		return nil, inputErrorf("%s does not compile:\n%s", what, firstComplaints(complaints))
	}
	classes, err := readTree(os.DirFS(out))
	return &compilation{classes: classes, consulted: consulted}, err
}

func readTree(tree fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(tree, name)
		}
		return err
	})
	return files, err
}

func inputErrorf(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}

// cause strips the operation and the path from a file error, for messages that name the file already.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func joinPaths(paths ...string) string { return strings.Join(paths, string(os.PathListSeparator)) }
