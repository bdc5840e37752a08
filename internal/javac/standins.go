package javac

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"
)

// CompileStandIns compiles the sources that lie under a folder, and returns their classes by file name.
// Those in a package of the JDK's are compiled as part of its module.
func (c *Compiler) CompileStandIns(ctx context.Context, root string, sources, classPath []string) (map[string][]byte, error) {
	if err := c.needAPI(ctx); err != nil {
		return nil, err
	}
	byModule := map[string][]string{}
	for _, source := range sources {
		text, err := os.ReadFile(source)
		if err != nil {
			return nil, inputErrorf("cannot read %s: %v.\nCheck the file's permissions.", source, cause(err))
		}
		module := c.jdk.ModuleOf(strings.Join(packageOf(text), "/"))
		byModule[module] = append(byModule[module], source)
	}
	classes := map[string][]byte{}
	for _, module := range slices.Sorted(maps.Keys(byModule)) {
		args := []string{"-classpath", joinPaths(append([]string{c.api.jar}, classPath...)...), "-implicit:none"}
		if module != "" {
			args = append(args, "--patch-module", module+"="+root, "--add-reads", module+"=ALL-UNNAMED")
		}
		compiled, err := c.run(ctx, "the model in "+root, append(args, byModule[module]...)...)
		if err != nil {
			return nil, err
		}
		maps.Copy(classes, compiled.classes)
	}
	return classes, nil
}
