package javac

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/java"
)

// apiRelease is the oldest Java that Sojourner runs.
const apiRelease = "11"

// builtAPI is the outcome of building the API, which is tried at most once.
type builtAPI struct {
	once sync.Once
	jar  string
	err  error
}

// APIJar returns the path of the API's jar in the cache, where it outlives this process.
func (c *Compiler) APIJar(ctx context.Context) (string, error) {
	if err := c.needAPI(ctx); err != nil {
		return "", err
	}
	if c.cache.temporary != "" {
		return "", c.cache.unusableError()
	}
	return c.api.jar, nil
}

// IsAPIClass reports whether an internal name is that of a class of the API.
func IsAPIClass(name string) bool {
	outermost, _, _ := strings.Cut(name, "$")
	_, err := fs.Stat(java.Sources(), path.Join(java.Root, outermost+".java"))
	return err == nil
}

// AddAPI makes the API's classes win over a path's own. javac starts only if one of them is wanted.
func (c *Compiler) AddAPI(ctx context.Context, classes *classpath.Path) {
	classes.Override(IsAPIClass, func() (string, error) {
		err := c.needAPI(ctx)
		return c.api.jar, err
	})
	classes.Override(isSwingClass, func() (string, error) { return c.swingJar(ctx) })
}

func (c *Compiler) needAPI(ctx context.Context) error {
	c.api.once.Do(func() { c.api.jar, c.api.err = c.buildAPI(ctx) })
	return c.api.err
}

// apiJarName changes with the JDK's release and with the API's sources.
func (c *Compiler) apiJarName() (string, error) {
	sources, err := readTree(java.Sources())
	return c.jarName("api", sources), err
}

func (c *Compiler) jarName(label string, sources map[string][]byte) string {
	return fmt.Sprintf("sojourner-%s-%d-%.16s.jar", label, c.jdk.Release, digestOf(sources))
}

func (c *Compiler) buildAPI(ctx context.Context) (string, error) {
	return c.buildJar(ctx, "api", "Sojourner's Java API", java.Sources())
}

// buildJar compiles embedded sources, unless the cache has them.
func (c *Compiler) buildJar(ctx context.Context, label, what string, tree fs.FS, options ...string) (string, error) {
	sources, err := readTree(tree)
	if err != nil {
		return "", err
	}
	name := c.jarName(label, sources)
	if jar, files := c.cache.load(apiFolder, name); files != nil {
		return jar, nil
	}
	folder, err := temporaryFolder()
	if err != nil {
		return "", err
	}
	defer removeTemporary(folder)
	if err := os.CopyFS(folder, tree); err != nil {
		return "", err
	}
	args := append([]string{"--release", apiRelease, "-classpath", folder, "-sourcepath", filepath.Join(folder, java.Stubs), "-implicit:none"}, options...)
	for source := range sources {
		if !strings.HasPrefix(source, java.Stubs+"/") {
			args = append(args, filepath.Join(folder, source))
		}
	}
	compiled, err := c.run(ctx, what, args...)
	if err != nil {
		return "", err
	}
	return c.cache.store(apiFolder, name, compiled.classes)
}
